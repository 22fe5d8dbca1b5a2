// `#/train`: the course of endings. `#/train/mates` has the mates, and `#/train/problems` those that the player has set.

import { Exercises } from "../train/exercises.js";
import { OwnProblems } from "../train/own-problems.js";
import { useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import text from "../words/training.js";
import { words } from "../words/words.js";

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function TrainScreen({ argument }) {
  const section = argument === "mates" || argument === "problems" ? argument : "course";
  useTitle(text.sections[section]);
  return h(
    "div",
    { class: "page medium" },
    h(
      "nav",
      { class: "sections", "aria-label": words.menu.train },
      Object.entries(text.sections).map(([name, label]) =>
        h(
          "a",
          {
            href: name === "course" ? "#/train" : `#/train/${name}`,
            "aria-current": name === section ? "page" : undefined,
          },
          label,
        ),
      ),
      h("a", { href: "#/library" }, words.menu.library),
    ),
    h("h1", null, text.sections[section]),
    section === "problems"
      ? h(OwnProblems, null)
      : h(Exercises, { kind: section === "mates" ? "mate" : "endgame" }),
  );
}
