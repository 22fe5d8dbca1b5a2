// One tournament while it is on the screen: all that is known of it, kept current by its stream.

import { findOwn } from "../api/api.js";
import { request } from "../api/request.js";
import { keepStream } from "../api/stream.js";
import { route } from "../state/router.js";
import { useChange, useRedraw } from "../ui/hooks.js";
import { useLive } from "../ui/live.js";
import { useLayoutEffect, useMemo } from "../ui/preact.js";

/** @import { Access, Game, Schemas, Token } from "../api/types.js" */
/** @typedef {Awaited<ReturnType<typeof readAll>> & {games: Map<string, Game>, refresh: () => Promise<void>}} Followed */

/** Namesakes get their number in the entry list, and their team. @param {Schemas["Pairing"][]} pairings @param {Schemas["Entrant"][]} entrants */
function withDistinctNames(pairings, entrants) {
  const names = entrants.map(({ name }) => name);
  const labels = new Map(
    entrants
      .filter(({ name }) => names.indexOf(name) !== names.lastIndexOf(name))
      .map(({ id, name, number, team }) => [
        id,
        `${name} (${[`#${number}`, team].filter(Boolean).join(" ")})`,
      ]),
  );
  return pairings.map((pairing) => ({
    ...pairing,
    first_name: labels.get(pairing.first) ?? pairing.first_name,
    second_name: labels.get(pairing.second ?? "") ?? pairing.second_name,
  }));
}

/** @param {string} id @param {string | undefined} key @param {AbortSignal} signal */
async function readAll(id, key, signal) {
  const call = (/** @type {Token} */ token) => ({ path: { id }, query: { key }, token, signal });
  const read = (/** @type {Token} */ token) => request("GET /v1/tournaments/{id}", call(token));
  const { found: tournament, token } = key ? { found: await read(null), token: null } : await findOwn(read);
  const wanted = Number(route.value.query.get("round"));
  const number =
    Number.isInteger(wanted) && wanted > 0 ? Math.min(wanted, tournament.round) : tournament.round;
  const [entrants, standings, round] = await Promise.all([
    request("GET /v1/tournaments/{id}/entrants", call(token)),
    request("GET /v1/tournaments/{id}/standings", call(token)),
    // The round may be taken back between the two requests.
    number > 0
      ? request("GET /v1/tournaments/{id}/rounds/{number}", { ...call(token), path: { id, number } }).catch(
          () => null,
        )
      : null,
  ]);
  return {
    tournament,
    /** @type {Access} */
    access: { id, token, key },
    /** Only arbiters are told the invitation. */
    isArbiter: tournament.invite !== null,
    entrants: entrants.items,
    standings: standings.items,
    round: round && { ...round, pairings: withDistinctNames(round.pairings, entrants.items) },
  };
}

/** @param {string} id @param {string | undefined} key */
export function useTournament(id, key) {
  const redraw = useRedraw();
  const live = useLive((signal) => readAll(id, key, signal));
  const games = useMemo(() => /** @type {Map<string, Game>} */ (new Map()), []);
  const { value, refresh } = live;
  useChange(route.value.query.get("round"), refresh);

  /** @param {string} event @param {unknown} data */
  function onEvent(event, data) {
    if (event !== "game") return refresh();
    const game = /** @type {Game} */ (data);
    if (game.version >= (games.get(game.id)?.version ?? 0)) games.set(game.id, game);
    return redraw();
  }
  useLayoutEffect(() => {
    if (!value) return undefined;
    const following = new AbortController();
    const path = `/v1/tournaments/${encodeURIComponent(id)}/events`;
    keepStream(path, value.access, { onEvent, onBreak: refresh }, following.signal);
    return () => following.abort();
  }, [value?.access.token]);

  return { load: live, followed: value && { ...value, games, refresh } };
}
