// Finds the way in a record's tree of variations. Undefined stands for the main line.

/** @import { Variation } from "../api/types.js" */

/** @param {Variation[]} all @param {Variation} variation */
const parentOf = (all, { parent }) => all.find(({ id }) => id === parent);

/**
 * The line that a ply of `line` belongs to: itself, or one that it has branched from.
 * @param {Variation[]} all @param {Variation | undefined} line @param {number} ply @returns {Variation | undefined}
 */
export const ownerOfPly = (all, line, ply) =>
  line && line.ply > ply ? ownerOfPly(all, parentOf(all, line), ply) : line;

/**
 * The other lines that share the moves of `line` before a ply, and differ at it.
 * @param {Variation[]} all @param {Variation | undefined} line @param {number} ply @returns {(number | null)[]} Their ids.
 */
export function alternativesAt(all, line, ply) {
  const trunk = ownerOfPly(all, line, ply - 1);
  const branches = all.filter((other) => other.ply === ply && ownerOfPly(all, other, ply - 1) === trunk);
  const own = ownerOfPly(all, line, ply);
  return [trunk, ...branches].filter((other) => other !== own).map((other) => other?.id ?? null);
}
