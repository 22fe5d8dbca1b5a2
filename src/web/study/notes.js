// What is said about the move on the board: its verdict, its comment, and the moves that could stand in its place.

import { Button } from "../ui/button.js";
import { useLoad } from "../ui/hooks.js";
import { Icon } from "../ui/icons.js";
import { Fragment, h } from "../ui/preact.js";
import { words } from "../words/words.js";
import { isError, markOf, notesOf, roundOf, scoreText } from "./annotations.js";

/** @import { ReviewedMove } from "../api/types.js" */
/** @import { Study } from "./line.js" */

/** The move on the board, as a headline. @param {Study} study @param {ReviewedMove} [verdict] */
export function moveHeadline(study, verdict) {
  const { ply, steps, mover } = study;
  if (ply === 0) return words.study.start;
  const step = steps[ply];
  return `${roundOf(study, ply)}${mover ? "." : "…"} ${step.notation ?? ""}${markOf(step, verdict)}`;
}

/** The move that the computer prefers, where the one played was an error. @param {ReviewedMove} [verdict] */
export const betterMove = (verdict) =>
  (isError(verdict) && verdict?.best !== verdict?.move && verdict?.best) || undefined;

/** @param {Study} study @param {ReviewedMove} [verdict] @returns {import("../ui/button.js").Actions} */
export function studyActions(study, verdict) {
  const better = betterMove(verdict);
  return [
    !!better && { label: words.study.tryIt, run: () => study.explore(better, study.ply - 1) },
    !study.isMain && { label: study.isTrial ? words.study.endTrial : words.study.mainLine, run: study.leave },
  ];
}

/** @param {{study: Study, line: number | null}} props */
function Fork({ study, line }) {
  const { ply, position, readVariation } = study;
  const replay = useLoad(() => (line === null ? null : readVariation?.(line)), [line]).value;
  const step = line === null ? position.moves[ply - 1] : replay?.frames[ply];
  return h(Button, {
    icon: "fork",
    label: step?.notation ?? words.study.variation,
    run: () => study.enter(line),
  });
}

/** @param {{study: Study, verdict?: ReviewedMove}} props */
export function Notes({ study, verdict }) {
  const { text, clock, evaluation } = notesOf(study.steps[study.ply]);
  const score = verdict ? scoreText(verdict.score, study.mover ? 1 : -1) : evaluation;
  return h(
    Fragment,
    null,
    verdict && !betterMove(verdict) && h("span", { class: `chip verdict ${verdict.grade}` }, verdict.label),
    score && h("span", { class: "chip" }, h(Icon, { name: "review", label: words.study.evaluation }), score),
    clock &&
      !study.isAtHead &&
      h("span", { class: "chip" }, h(Icon, { name: "clock", label: words.study.timeLeft }), clock),
    study.forksAt(study.ply).map((line) => h(Fork, { key: line, study, line })),
    verdict &&
      betterMove(verdict) &&
      h(
        "p",
        { class: `verdict ${verdict.grade}` },
        words.study.better(verdict.label, verdict.best_notation ?? ""),
      ),
    text && h("p", { class: "comment" }, text),
    study.isTrial && h("p", { class: "faint" }, words.study.trial),
  );
}
