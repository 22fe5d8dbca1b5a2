// Asks the server what the rules make of a position. Nothing is stored, so no question can play a move.

import { request } from "./request.js";
import { Refusal } from "./transport.js";

/** @import { Position, Problem, Setup } from "./types.js" */

const REMEMBERED_POSITIONS = 200;

/** @type {Map<string, Position>} */
const known = new Map();

/** @param {Setup} setup @param {AbortSignal} [signal] */
export async function judge(setup, signal) {
  const key = JSON.stringify(setup);
  const position = known.get(key) ?? (await request("POST /v1/position", { body: setup, signal }));
  if (known.size >= REMEMBERED_POSITIONS) known.clear();
  known.set(key, position);
  return position;
}

/** What is wrong with a setup, if anything. @param {Setup} setup @param {AbortSignal} [signal] @returns {Promise<Problem | null>} */
export async function objectionTo(setup, signal) {
  try {
    await judge(setup, signal);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.problem;
    throw error;
  }
}
