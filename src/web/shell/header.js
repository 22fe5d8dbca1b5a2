// The bar over every screen.

import { language } from "../state/preferences.js";
import { openDialog } from "../state/router.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icons.js";
import { classes, h } from "../ui/preact.js";
import { words } from "../words/words.js";
import { SCREENS } from "./screens.js";

/** @param {string} [current] The screen that is open. */
export const screenLinks = (current) =>
  Object.entries(SCREENS).map(
    ([name, { label, isProminent }]) =>
      label &&
      h(
        "a",
        {
          href: `#/${name}`,
          class: classes(isProminent && "prominent"),
          "aria-current": name === current ? "page" : undefined,
        },
        label(),
      ),
  );

/** The server writes in the page's language too, so all is read anew. The address keeps the place. */
function switchLanguage() {
  language.set(language.value === "zh" ? "en" : "zh");
  location.reload();
}

/** @param {{screen: string}} props */
export function Header({ screen }) {
  return h(
    "header",
    { class: "header" },
    h("a", { class: "brand", href: "#/", lang: "zh-Hans" }, "棋局"),
    h("nav", null, screenLinks(screen)),
    h(
      "a",
      { class: "button primary new-game", href: "#/new", "aria-label": words.setup.title },
      h(Icon, { name: "plus" }),
      h("span", null, words.setup.title),
    ),
    h(
      "button",
      { type: "button", class: "button language", lang: words.otherLanguage.locale, onClick: switchLanguage },
      words.otherLanguage.name,
    ),
    h(Button, { label: words.menu.title, icon: "menu", isIconOnly: true, run: () => openDialog("menu") }),
  );
}
