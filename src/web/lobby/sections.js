// The links between the screens of online play.

import { route } from "../state/router.js";
import { h } from "../ui/preact.js";
import text from "../words/lobby.js";
import { words } from "../words/words.js";

export function Sections() {
  const { play, players, tournaments, account } = words.menu;
  return h(
    "nav",
    { class: "sections", "aria-label": text.sections },
    Object.entries({ play, players, tournaments, account }).map(([screen, label]) =>
      h(
        "a",
        { href: `#/${screen}`, "aria-current": screen === route.value.screen ? "page" : undefined },
        label,
      ),
    ),
  );
}
