// What a record or a review says about a move: its mark, its comment, and PGN's commands inside that comment.

import { clockText } from "../state/time.js";

/** @import { ReviewedMove, Score } from "../api/types.js" */
/** @import { Step, Study } from "./line.js" */

/** PGN's numeric annotation glyphs. @type {Record<number, string>} */
const GLYPHS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  146: "N",
};

/** @type {Record<string, string | undefined>} */
const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {ReviewedMove | undefined} reviewed */
export const isError = (reviewed) => reviewed !== undefined && reviewed.grade in GRADE_MARKS;

/** The review's mark goes before the record's own. @param {Step} step @param {ReviewedMove} [reviewed] */
export const markOf = ({ glyphs = [] }, reviewed) =>
  (reviewed && GRADE_MARKS[reviewed.grade]) ?? glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");

/** @param {number} number @param {number} decimals */
const signed = (number, decimals) => (number > 0 ? "+" : "") + number.toFixed(decimals).replace("-", "−");

/** A score beyond this counts no material. It is a table's win by perpetual check, which has no distance to mate. */
const DECIDED = 20_000;

/** @param {Score} score @param {number} sign -1 turns it to the other side's view. */
export function scoreText(score, sign) {
  if ("mate" in score) return `#${sign * score.mate}`.replace("-", "−");
  if (Math.abs(score.cp) > DECIDED) return sign * score.cp > 0 ? "+−" : "−+";
  return signed((sign * score.cp) / 100, 2);
}

/** Takes the commands, such as `[%clk 0:03:00]`, out of a comment. @param {Step} step */
export function notesOf({ comment, clock_ms }) {
  /** @type {Record<string, string | undefined>} */
  const commands = {};
  const text = (comment ?? "").replace(/\[%(\w+)\s+([^\]]*)\] ?/g, (_, name, value) => {
    commands[name] = value.trim();
    // A label on a gomoku point is meant to be read.
    return name === "label" ? `${value.replace(" ", ": ")} ` : "";
  });
  const evaluation = commands.eval?.split(",")[0];
  return {
    text: text.trim(),
    clock:
      commands.clk?.replace(/^0+:0?(?=\d+:)/, "") ??
      (typeof clock_ms === "number" ? clockText(clock_ms) : undefined),
    evaluation:
      evaluation && (Number.isFinite(Number(evaluation)) ? signed(Number(evaluation), 2) : evaluation),
  };
}

/** The number of the round that a ply belongs to. @param {Pick<Study, "position" | "firstMover">} study @param {number} ply */
export function roundOf({ position, firstMover }, ply) {
  const firstRound = Number(position.start_fen.split(" ")[5]) || 1;
  return firstRound + Math.floor((firstMover + ply - 1) / 2);
}
