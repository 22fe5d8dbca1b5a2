// A game's comments, marks and variations. Its moves can be gone through without them, even offline.

import { api } from "../api/api.js";
import { route } from "../state/router.js";
import { useLoad } from "../ui/hooks.js";
import { useMemo } from "../ui/preact.js";

/** @import { Access, Game, Replay } from "../api/types.js" */

/** @param {Access} access @param {Game} game */
export function useReplay({ id, token, key }, game) {
  /** @param {number} [variation] @param {AbortSignal} [signal] */
  const read = (variation, signal) =>
    api("GET /v1/games/{id}/replay", { path: { id }, query: { key, variation }, token, signal });
  // A game that is being played is spared the request until someone looks back.
  const isWanted = game.mode === "record" || game.result !== null || route.value.query.has("ply");
  const replay = useLoad(
    (signal) => (isWanted ? read(undefined, signal) : undefined),
    [isWanted, game.ply, game.fen],
  ).value;

  const variations = useMemo(() => /** @type {Map<number, Promise<Replay>>} */ (new Map()), []);
  /** @param {number} variation */
  function readVariation(variation) {
    const reading = variations.get(variation) ?? read(variation);
    variations.set(variation, reading);
    reading.catch(() => variations.delete(variation));
    return reading;
  }
  return { replay, readVariation };
}
