// One player's ratings and results, and the way to challenge them.

import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { Row } from "../lists/rows.js";
import { navigate, openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { Fragment, h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/lobby.js";
import { joined } from "../words/phrases.js";
import { handleOf, nameOf, ratingText } from "./phrases.js";
import { SeekDialog } from "./seek-dialog.js";
import { asOnlinePlayer } from "./seeks.js";

/** @param {string} id @param {AbortSignal} signal */
const readWithOwn = (id, signal) =>
  asOnlinePlayer(
    (token) =>
      Promise.all([
        request("GET /v1/players/{id}", { path: { id }, token, signal }),
        request("GET /v1/players/me", { token, signal }),
      ]),
    signal,
  );

/** @param {{id: string}} props */
export function Profile({ id }) {
  const { players } = text;
  const load = useLoad((signal) => readWithOwn(id, signal), []);
  useTitle(load.value ? nameOf(load.value[0]) : players.title);
  if (!load.value) return h(Waiting, { load, missing: players.missing });

  const [player, self] = load.value;
  const ratings = Object.entries(player.ratings).map(([variant, rating]) =>
    h(Row, {
      title: variantOf(variant).name,
      detail: players.games(rating.games),
      end: h("span", { class: "figure" }, ratingText(rating)),
    }),
  );
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "page-title" },
      h("h1", null, nameOf(player)),
      player.id !== self.id &&
        h(Button, { label: players.challenge, isPrimary: true, run: () => openDialog("challenge") }),
    ),
    h(
      "p",
      { class: "faint" },
      joined([handleOf(player), players.record(player.wins, player.draws, player.losses)]),
    ),
    h("h2", null, players.ratings),
    ratings.length ? h("ul", { class: "rows" }, ratings) : h("p", { class: "faint" }, players.unrated),
    route.value.dialog === "challenge" &&
      h(SeekDialog, {
        title: players.challengeTo(nameOf(player)),
        opponent: player.id,
        onWaiting: () => navigate("#/play"),
      }),
  );
}
