// Says and sounds what has happened between two states of a game.

import { announcement, clearNotice, tell } from "../ui/notices.js";
import { playSound } from "../ui/sound.js";
import { resultText, rulingText } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Game } from "../api/types.js" */

/** The offer that the player is asked to answer. @param {Game} game */
export const incomingOffer = ({ offer, you }) =>
  offer && you.some((side) => side !== offer.by) ? offer : null;

export function callAttention() {
  playSound("attention");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

/** @param {Game} old @param {Game} game @param {string | undefined} pending The player's own move, which has had its sound. */
export function tellNews(old, game, pending) {
  const played = game.moves.slice(old.ply);
  const last = played.at(-1);
  if (last) clearNotice();
  if (last && !(pending && played.length === 1)) playSound(last.captured ? "capture" : "move");
  if (played.some(({ check }) => check)) playSound("check");
  if (game.result && !old.result) playSound("end");

  const offer = incomingOffer(game);
  const isNewOffer =
    offer && game.mode === "online" && (offer.kind !== old.offer?.kind || offer.by !== old.offer?.by);
  const hasBegun = old.status === "waiting" && game.status === "playing";
  const rulings = game.rulings.slice(old.rulings.length);
  if (isNewOffer || hasBegun || rulings.length) callAttention();

  const outcome = hasBegun
    ? words.game.opponentJoined
    : game.ply < old.ply
      ? words.game.takenBack
      : fateOfOffer(old, game);
  if (outcome) tell(outcome);

  const spoken = [
    ...played.map(({ notation, check }) => (check ? `${notation}, ${words.study.check}` : notation)),
    ...rulings.map(rulingText),
    isNewOffer && words.offers[offer.kind].made(words.sides[offer.by]),
    game.result && !old.result && resultText(game.result, game.variant),
    last && !game.result && game.you.length === 1 && game.you[0] === game.turn && words.game.yourMove,
  ].filter(Boolean);
  if (spoken.length) announcement.set(spoken.join(". "));
}

/** An offer that has gone without being granted. @param {Game} old @param {Game} game */
function fateOfOffer({ offer, you, turn, ply }, game) {
  if (!offer || game.offer?.by === offer.by || game.result || you.length === 0) return undefined;
  const isWithdrawn = offer.kind === "undo" && game.ply > ply && turn === offer.by;
  if (isWithdrawn) return words.offers.withdrawn;
  return you.includes(offer.by) ? words.offers[offer.kind].declined : words.offers.youDeclined;
}
