// A position as rows of FEN letters, from the top, with a dot for an empty point.
// This knows how a legal move changes the rows, so that it can be shown at once, and nothing of what is legal.

import { art, ownerOf } from "./art.js";

/** @import { Family } from "./art.js" */

export const EMPTY = ".";

/** The points that a move names. @param {string | null} [move] @returns {string[]} */
export const pointsOf = (move) => move?.match(/[a-z]\d+/g) ?? [];

/** @param {string} fen */
export const rowsOf = (fen) =>
  fen
    .split(" ")[0]
    .replace(/\d{1,2}/g, (count) => EMPTY.repeat(Number(count)))
    .split("/");

/** The first field of a FEN. @param {string[]} rows */
export const fenOfRows = (rows) => rows.join("/").replace(/\.+/g, (dots) => String(dots.length));

/** @param {Family} family @param {string[]} rows @param {string} point */
export function cellOf(family, rows, point) {
  const rank = Number(point.slice(1)) - art.boards[family].lowest_rank;
  return { column: point.charCodeAt(0) - "a".charCodeAt(0), row: rows.length - 1 - rank };
}

/** @param {Family} family @param {string[]} rows @param {string} point */
export function letterOn(family, rows, point) {
  const { column, row } = cellOf(family, rows, point);
  return rows[row]?.[column] ?? EMPTY;
}

/** @param {Family} family @param {string[]} rows @param {Record<string, string>} letters By point. */
export function withLetters(family, rows, letters) {
  const cells = rows.map((line) => [...line]);
  for (const [point, letter] of Object.entries(letters)) {
    const { column, row } = cellOf(family, rows, point);
    if (cells[row]?.[column]) cells[row][column] = letter;
  }
  return cells.map((line) => line.join(""));
}

/** @param {Family} family @param {string[]} rows @param {string} move In canonical form. @param {number} mover 0 or 1. */
export function afterMove(family, rows, move, mover) {
  const [from, to] = pointsOf(move);
  if (!from) return rows;
  if (!to) return withLetters(family, rows, { [from]: "bw"[mover] });

  // A promotion, or a jieqi piece that is turned up, is named after the points.
  const named = move.slice(from.length + to.length);
  const letter = named ? (mover ? named.toLowerCase() : named.toUpperCase()) : letterOn(family, rows, from);
  const plain = { [from]: EMPTY, [to]: letter };
  return withLetters(family, rows, (family === "chess" && specialChessMove(rows, from, to, mover)) || plain);
}

/** What castling or en passant changes. @param {string[]} rows @param {string} from @param {string} to @param {number} mover */
function specialChessMove(rows, from, to, mover) {
  const [piece, target] = [letterOn("chess", rows, from), letterOn("chess", rows, to)];
  const [files, rank] = [to.charCodeAt(0) - from.charCodeAt(0), from[1]];
  if (piece === "Pp"[mover] && files !== 0 && target === EMPTY) {
    return { [from]: EMPTY, [to[0] + rank]: EMPTY, [to]: piece };
  }
  // In Chess960 the king takes its own rook.
  const takesRook = ownerOf("chess", target) === mover;
  if (piece !== "Kk"[mover] || !(takesRook || Math.abs(files) === 2)) return null;
  const [corner, rookFile, kingFile] = files > 0 ? "hfg" : "adc";
  return {
    [from]: EMPTY,
    [takesRook ? to : corner + rank]: EMPTY,
    [rookFile + rank]: "Rr"[mover],
    [kingFile + rank]: piece,
  };
}
