// What a teacher and a pupil both see of a problem.

import { Thumbnail } from "../board/drawing.js";
import { useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { joined } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Save } from "../api/types.js" */

/** @param {Save} save */
export const fenOfProblem = ({ goal_fen, fen }) => goal_fen ?? fen;

/** @param {{save: Save, side: import("../api/types.js").Side, children: import("../ui/preact.js").Children}} props `side` is the solver's. */
export function ProblemSheet({ save, side, children }) {
  useTitle(save.name);
  const task = joined([words.game.toMove(words.sides[side]), save.goal && words.puzzle.goals[save.goal]]);
  return [
    h("h1", null, save.name),
    h(
      "div",
      { class: "terms" },
      h(Thumbnail, { variant: save.variant, fen: fenOfProblem(save) }),
      h("div", { class: "form" }, h("strong", null, task), h("p", { class: "comment" }, save.note)),
    ),
    children,
  ];
}
