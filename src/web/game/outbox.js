// Moves that the server has yet to confirm. They are stored, so they outlive a reload and a change of screen.
// A move is only ever played in the position that it was made in.

import { request } from "../api/request.js";
import { isRefusal, Refusal, randomKey } from "../api/transport.js";
import { observable } from "../state/observable.js";
import { storedMap } from "../state/storage.js";
import { tellError, warn } from "../ui/notices.js";
import { words } from "../words/words.js";

/** @import { Game, Token } from "../api/types.js" */
/** @typedef {{move: string, fen: string, ply: number, version: number, token: Token, idempotencyKey: string}} Unsent */

/** By game. @type {import("../state/memory.js").StoredMap<Unsent>} */
const stored = storedMap("qiju.outbox", 100);

/** By game. @type {Map<string, {unsent: Unsent, sending: AbortController}>} */
const underWay = new Map();

/** Changes whenever a move enters or leaves. */
export const outboxChanges = observable(0);

/** The last state of any game that an answer has brought. */
export const answered = observable(/** @type {Game | null} */ (null));

/** @param {Unsent} unsent @param {Game} game */
const stillFits = (unsent, game) =>
  game.status === "playing" && game.ply === unsent.ply && game.fen === unsent.fen;

/** @param {Game} game */
export function pendingMove(game) {
  const unsent = underWay.get(game.id)?.unsent;
  return unsent && stillFits(unsent, game) ? unsent.move : undefined;
}

/** @param {Game} game @param {Token} token @param {string} move */
export function sendMove({ id, fen, ply, version }, token, move) {
  const unsent = { move, fen, ply, version, token, idempotencyKey: randomKey() };
  drop(id);
  stored.set(id, unsent);
  deliver(id, unsent);
}

export function resumeDeliveries() {
  for (const [id, unsent] of stored.all()) deliver(id, unsent);
}

/** Ends the delivery of a move that the game has taken, or has gone on without. @param {Game} game */
export function settle(game) {
  const unsent = underWay.get(game.id)?.unsent;
  if (!unsent || game.version <= unsent.version || stillFits(unsent, game)) return;
  drop(game.id);
  // In jieqi the move comes back with the piece that it has turned up.
  if (!game.moves[unsent.ply]?.move.startsWith(unsent.move))
    warn(game.result ? words.game.moveTooLate : words.game.moveDropped);
}

/** @param {string} id */
function drop(id) {
  const delivery = underWay.get(id);
  if (!delivery) return;
  delivery.sending.abort();
  underWay.delete(id);
  // Another tab may have stored a later move.
  if (stored.get(id)?.idempotencyKey === delivery.unsent.idempotencyKey) stored.set(id, undefined);
  outboxChanges.set(outboxChanges.value + 1);
}

/** @param {string} id @param {Unsent} unsent */
async function deliver(id, unsent) {
  const { move, token, idempotencyKey } = unsent;
  const sending = new AbortController();
  const { signal } = sending;
  underWay.set(id, { unsent, sending });
  outboxChanges.set(outboxChanges.value + 1);

  for (let { version } = unsent; !signal.aborted; ) {
    try {
      const call = {
        path: { id },
        query: { wait: false },
        body: { move, version },
        token,
        idempotencyKey,
        signal,
      };
      answered.set(await request("POST /v1/games/{id}/moves", call));
    } catch (error) {
      const game = error instanceof Refusal ? error.problem.game : undefined;
      if (game) {
        answered.set(game);
        settle(game);
      }
      // Something other than the position has changed, such as an offer. A refusal leaves the key unused.
      if (game && game.version > version && stillFits(unsent, game)) {
        version = game.version;
        continue;
      }
      // A key that is used up has played the move, for another version.
      if (!signal.aborted && !isRefusal(error, "idempotency_key_reused")) tellError(error);
    }
    if (!signal.aborted) drop(id);
  }
}
