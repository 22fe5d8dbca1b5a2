// A position that is being set up. It need not be legal, and keeps whatever was chosen for it.

import { art, familyOf } from "../board/art.js";
import { EMPTY, fenOfRows, letterOn, rowsOf } from "../board/position.js";

/** @import { VariantInfo } from "../api/types.js" */
/**
 * @typedef {object} Draft
 * @property {string[]} rows
 * @property {number} turn 0 or 1.
 * @property {string} castling The letters of the rights that are wanted. The pieces may rule some of them out for now.
 * @property {string} passed The square for en passant, or nothing.
 * @property {string} counters The rest of the FEN.
 */

/** @param {VariantInfo} variant */
const turnLetters = ({ id }) => (familyOf(id) === "gomoku" ? "bw" : "wb");

/** Undefined unless the rows have this game's shape and letters. @param {VariantInfo} variant @param {string} fen @returns {Draft | undefined} */
export function readDraft(variant, fen) {
  const [field, turn, castling = "", passed = "", ...counters] = fen.trim().split(/\s+/);
  const rows = rowsOf(field);
  const { pieces } = art.boards[familyOf(variant.id)];
  const [width, height] = variant.sizes.includes(rows.length)
    ? [rows.length, rows.length]
    : [variant.board[0].length, variant.board.length];
  const fits = (/** @type {string} */ row) =>
    row.length === width && [...row].every((letter) => letter === EMPTY || letter in pieces);
  if (rows.length !== height || !rows.every(fits) || !counters.every((counter) => /^\d+$/.test(counter)))
    return undefined;
  return {
    rows,
    turn: Number(turn === turnLetters(variant)[1]),
    castling: castling.replace("-", ""),
    passed: passed.replace("-", ""),
    counters: counters.join(" "),
  };
}

/** @param {VariantInfo} variant @param {Draft} draft */
export function writeDraft(variant, { rows, turn, castling, passed, counters }) {
  const rest = familyOf(variant.id) === "chess" || counters ? [castling || "-", passed || "-", counters] : [];
  return [fenOfRows(rows), turnLetters(variant)[turn], ...rest].join(" ").trim();
}

/** The FEN, without the rights that the pieces rule out. @param {VariantInfo} variant @param {Draft} draft */
export function fenOfDraft(variant, draft) {
  if (familyOf(variant.id) !== "chess") return writeDraft(variant, draft);
  const castling = [...draft.castling].filter((right) => canCastle(variant, draft, right)).join("");
  return writeDraft(variant, {
    ...draft,
    castling,
    passed: passedSquares(draft).includes(draft.passed) ? draft.passed : "",
  });
}

/** Whether the king and a rook stand where a right needs them. @param {VariantInfo} variant @param {Draft} draft @param {string} right */
export function canCastle(variant, { rows }, right) {
  const [home, king, rook] = right < "a" ? [rows[7], "K", "R"] : [rows[0], "k", "r"];
  const [kingFile, wing] = [home.indexOf(king), right.toLowerCase()];
  if (kingFile < 0) return false;
  // Chess960 can name the rook by its file.
  if (wing !== "k" && wing !== "q") return home["abcdefgh".indexOf(wing)] === rook;
  if (variant.id === "chess") return kingFile === 4 && home[wing === "k" ? 7 : 0] === rook;
  return (wing === "k" ? home.slice(kingFile) : home.slice(0, kingFile)).includes(rook);
}

/** The squares that a pawn of the side not to move may just have passed over. @param {Draft} draft */
export function passedSquares({ rows, turn }) {
  const [start, passed, reached, pawn] = turn ? "234P" : "765p";
  const on = (/** @type {string} */ square) => letterOn("chess", rows, square);
  return [..."abcdefgh"]
    .filter(
      (file) => on(file + reached) === pawn && on(file + passed) === EMPTY && on(file + start) === EMPTY,
    )
    .map((file) => file + passed);
}

/** Keeps the stones around the centre. @param {string[]} rows @param {number} size */
export function resized(rows, size) {
  const shift = Math.trunc((rows.length - size) / 2);
  const places = Array.from({ length: size }, (_, index) => index + shift);
  return places.map((row) => places.map((column) => rows[row]?.[column] ?? EMPTY).join(""));
}
