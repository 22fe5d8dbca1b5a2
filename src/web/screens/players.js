// `#/players`: the leaderboard, or the players whom a search finds. `#/players/ID` is one's profile.

import { api } from "../api/api.js";
import { variantOf, variants } from "../api/server.js";
import { Row, rowList } from "../lists/rows.js";
import { handleOf, nameOf, ratingText } from "../lobby/phrases.js";
import { Profile } from "../lobby/profile.js";
import { Sections } from "../lobby/sections.js";
import { route, setQuery } from "../state/router.js";
import { choices, typed } from "../ui/choices.js";
import { Checkbox, Select, TextField } from "../ui/fields.js";
import { useSettled, useTitle } from "../ui/hooks.js";
import { Fragment, h } from "../ui/preact.js";
import text from "../words/lobby.js";
import { joined } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Schemas, Variant } from "../api/types.js" */

const TYPING_PAUSE = 250;

/** @param {Schemas["Player"]} player @param {Schemas["Rating"] | undefined} rating @param {number} [place] */
const playerRow = (player, rating, place) =>
  h(Row, {
    key: player.id,
    href: `#/players/${player.id}`,
    start: place && h("span", { class: "place" }, place),
    title: nameOf(player),
    detail: joined([handleOf(player), text.players.games(rating?.games ?? 0)]),
    end: rating && h("span", { class: "figure" }, ratingText(rating)),
  });

/** @param {Variant} variant @param {boolean} provisional */
const leaders = (variant, provisional) =>
  rowList({
    key: `leaders ${variant} ${provisional}`,
    read: (cursor, signal) => api("GET /v1/leaderboard", { query: { variant, provisional, cursor }, signal }),
    row: (leader, index) => playerRow(leader.player, leader, index + 1),
    empty: provisional ? text.players.empty : text.players.noneSettled,
  });

/** @param {Variant} variant @param {string} q */
const matches = (variant, q) =>
  rowList({
    key: `matches ${q}`,
    read: (cursor, signal) => api("GET /v1/players", { query: { q, cursor }, signal }),
    row: (player) => playerRow(player, player.ratings[variant]),
    empty: words.lists.noMatch,
  });

function Leaderboard() {
  const { players } = text;
  useTitle(players.title);
  const search = typed("q", players.search);
  const q = useSettled(search.value.trim(), TYPING_PAUSE);
  const game = choices()(
    "variant",
    words.setup.game,
    variants.map(({ id, name }) => [id, name]),
  );
  const variant = variantOf(game.value).id;
  // On a small server few ratings are settled, so all are shown unless the player asks.
  const provisional = !route.value.query.has("settled");
  return h(
    Fragment,
    null,
    h("div", { class: "fields" }, h(Select, game), h(TextField, { ...search, type: "search" })),
    h("h1", null, q ? players.title : players.leaderboard),
    !q &&
      h(Checkbox, {
        label: players.provisional,
        isOn: provisional,
        onChange: (isOn) => setQuery({ settled: isOn ? null : 1 }),
      }),
    q ? matches(variant, q) : leaders(variant, provisional),
  );
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function PlayersScreen({ argument }) {
  return h(
    "div",
    { class: "page medium" },
    h(Sections, null),
    h("div", { class: "form column" }, argument ? h(Profile, { id: argument }) : h(Leaderboard, null)),
  );
}
