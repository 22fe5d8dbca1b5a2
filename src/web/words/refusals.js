// Says why something failed, in a player's words. The server's own sentences are written for programmers too.

import { Refusal } from "../api/transport.js";
import { wordFor, words } from "./words.js";

/** @import { Code, Problem } from "../api/types.js" */

/** These have so many causes that only the server's sentence tells them apart. @type {Code[]} */
const EXPLAINED_BY_SERVER = [
  "forbidden",
  "invalid_request",
  "invalid_position",
  "unreadable_record",
  "too_large",
  "offer_open",
];

/** Leaves out the sentences that name a field, a parameter or a route. @param {string} detail */
export function forPlayers(detail) {
  const sentences = detail.match(/.+?(?:\. |。|$)/gs) ?? [];
  return sentences
    .filter((sentence) => !/`|\/v1\/|Idempotency-Key|\?\w+=/.test(sentence))
    .join("")
    .trim();
}

/** @param {Problem} problem */
export function problemText({ code, detail, reason }) {
  const told = EXPLAINED_BY_SERVER.includes(code) ? forPlayers(detail) : wordFor(words.faults, reason);
  return told || (wordFor(words.refusals, code) ?? (forPlayers(detail) || words.refusals.invalid_request));
}

/** Why a move is illegal. @param {Problem} problem @param {import("../board/art.js").Family} family */
export function faultText({ reason }, family) {
  if (reason === "king_in_check" && family === "xiangqi") return words.board.generalInCheck;
  return wordFor(words.faults, reason) ?? words.board.illegal;
}

/** @param {unknown} error */
export function errorText(error) {
  if (error instanceof Refusal) return problemText(error.problem);
  console.error(error);
  return words.pageFailed;
}
