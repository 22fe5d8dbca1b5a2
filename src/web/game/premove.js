// A move that is chosen while the opponent thinks. It answers the opponent's next move, if it is legal then, or lapses.

import { tell } from "../ui/notices.js";
import { useLayoutEffect, useState } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @typedef {{move?: string, set: (move?: string) => void}} Premove */

/** @param {import("./session.js").Session} session @returns {Premove | undefined} Undefined while none can be made. */
export function usePremove({ game, pending, play }) {
  const [chosen, setChosen] = useState(/** @type {{move: string, ply: number} | null} */ (null));
  const isTimed = game.clock !== null && game.status === "playing" && game.you.length === 1;
  const isWaiting = isTimed && game.you[0] !== game.turn && !pending;

  useLayoutEffect(() => {
    if (!chosen || (isWaiting && game.ply === chosen.ply)) return;
    setChosen(null);
    if (!isTimed || game.ply !== chosen.ply + 1 || game.undone.length > 0) return;
    const move = [chosen.move, `${chosen.move}q`].find((one) => game.legal_moves.includes(one));
    if (move) play(move);
    else tell(words.game.premoveDropped);
  }, [game.version, chosen]);

  if (!isWaiting) return undefined;
  return { move: chosen?.move, set: (move) => setChosen(move ? { move, ply: game.ply } : null) };
}
