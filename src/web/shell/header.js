// The bar over every screen.

import { language } from "../state/preferences.js";
import { openDialog } from "../state/router.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icons.js";
import { classes, h } from "../ui/preact.js";
import { words } from "../words/words.js";
import { SCREENS } from "./screens.js";

/** @param {string} [current] The screen that is open. @param {number} [calls] How many games and challenges wait. */
export const screenLinks = (current, calls = 0) =>
  Object.entries(SCREENS).map(
    ([name, { label, rank }]) =>
      label &&
      h(
        "a",
        {
          href: `#/${name}`,
          class: classes(rank),
          "aria-current": name === current ? "page" : undefined,
        },
        label(),
        name === "play" &&
          calls > 0 &&
          h("span", { class: "count", role: "img", "aria-label": words.calls.count(calls) }, calls),
      ),
  );

/** The server writes in the page's language too, so all is read anew. The address keeps the place. */
function switchLanguage() {
  language.set(language.value === "zh" ? "en" : "zh");
  location.reload();
}

/** @param {{screen: string, calls: number}} props */
export function Header({ screen, calls }) {
  return h(
    "header",
    { class: "header" },
    h("a", { class: "brand", href: "#/", lang: "zh-Hans" }, "棋局"),
    h("nav", null, screenLinks(screen, calls)),
    h(
      "a",
      { class: "button primary new-game", href: "#/new", "aria-label": words.setup.title },
      h(Icon, { name: "plus" }),
      h("span", { class: "long" }, words.setup.title),
      h("span", { class: "short" }, words.menu.new),
    ),
    h(
      "button",
      { type: "button", class: "button language", lang: words.otherLanguage.locale, onClick: switchLanguage },
      words.otherLanguage.name,
    ),
    h(Button, { label: words.menu.title, icon: "menu", isIconOnly: true, run: () => openDialog("menu") }),
  );
}
