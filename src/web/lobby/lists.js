// The lobby's lists. They change by themselves, so a tap on a seek only opens a question that names it.

import { api } from "../api/api.js";
import { variantOf } from "../api/server.js";
import { Thumbnail } from "../board/drawing.js";
import { Row } from "../lists/rows.js";
import { closeDialog, openDialog, route } from "../state/router.js";
import { Question } from "../ui/dialog.js";
import { useLoad } from "../ui/hooks.js";
import { classes, h, useLayoutEffect } from "../ui/preact.js";
import text from "../words/lobby.js";
import { joined } from "../words/phrases.js";
import { words } from "../words/words.js";
import { handleOf, nameOf, termsText } from "./phrases.js";
import { accept, awaited, withdraw } from "./seeks.js";

/** @import { GameSummary, Seek } from "../api/types.js" */

/** @param {string} label @param {boolean} [isUrgent] */
const tag = (label, isUrgent) => h("span", { class: classes("tag", isUrgent && "urgent") }, label);

/** @param {GameSummary} game */
function gameRow(game) {
  const { id, variant, fen, you, turn, players, tags } = game;
  const opponent = variantOf(variant).sides.find((side) => !you.includes(side)) ?? turn;
  const isOwnTurn = you.includes(turn);
  return h(Row, {
    key: id,
    href: `#/game/${id}`,
    start: h(Thumbnail, { variant, fen }),
    title: players[opponent].name ?? words.guest,
    detail: joined([tags.Event, termsText(game)]),
    end: tag(isOwnTurn ? words.game.yourMove : text.theirMove, isOwnTurn),
  });
}

/** @param {Seek} seek */
const detailOf = (seek) =>
  joined([termsText(seek), seek.side !== "random" && text.takes(words.sides[seek.side])]);

/** A guest has no rating to show. @param {Seek} seek */
const makerOf = ({ player, rating }) =>
  [nameOf(player), handleOf(player), player.username && `(${rating})`].filter(Boolean).join(" ");

/** @param {{id: string}} props The player who is challenged. */
function OwnChallenge({ id }) {
  const player = useLoad((signal) => api("GET /v1/players/{id}", { path: { id }, signal }), [id]).value;
  return joined([text.ownChallenge, player && nameOf(player)]);
}

/** @param {Seek} seek */
function seekRow(seek) {
  const [title, action] = awaited.has(seek.id)
    ? [seek.opponent ? h(OwnChallenge, { id: seek.opponent }) : text.ownSeek, tag(words.game.withdraw)]
    : seek.opponent
      ? [text.challengeFrom(makerOf(seek)), tag(text.answer, true)]
      : [makerOf(seek), tag(text.play)];
  const onClick = () => openDialog(`seek ${seek.id}`);
  return h(Row, { key: seek.id, title, detail: detailOf(seek), end: action, onClick });
}

/** @param {{seeks: Seek[], refresh: () => Promise<void>}} props */
function SeekQuestion({ seeks, refresh }) {
  const seek = seeks.find(({ id }) => route.value.dialog === `seek ${id}`);
  useLayoutEffect(() => {
    if (!seek) closeDialog();
  }, [!seek]);
  if (!seek) return null;
  const drop = () => withdraw(seek).then(refresh);
  const take = { label: text.play, run: () => accept(seek).then(refresh) };
  const question = awaited.has(seek.id)
    ? { title: text.withdrawQuestion, answers: [{ label: words.game.withdraw, run: drop }] }
    : {
        title: text.playAgainst(makerOf(seek)),
        answers: seek.opponent
          ? [{ label: words.offers.decline, isPrimary: false, run: drop }, take]
          : [take],
      };
  return h(Question, { ...question, text: detailOf(seek) });
}

/** @param {{games: GameSummary[], others: Seek[], refresh: () => Promise<void>}} props */
export function LobbyLists({ games, others, refresh }) {
  const own = [...awaited.values()];
  const isOwnTurn = (/** @type {GameSummary} */ { you, turn }) => Number(you.includes(turn));
  const personal = [
    ...others.filter(({ opponent }) => opponent).map(seekRow),
    ...[...games].sort((a, b) => isOwnTurn(b) - isOwnTurn(a)).map(gameRow),
  ];
  const open = [...own, ...others.filter(({ opponent }) => !opponent)].map(seekRow);
  return h(
    "div",
    { class: "form" },
    h("h2", null, text.ownGames),
    personal.length
      ? h("ul", { class: "rows" }, personal)
      : h(
          "p",
          { class: "faint" },
          text.noGames,
          " ",
          h("a", { href: "#/new?mode=online" }, text.inviteFriend),
        ),
    h("h2", null, text.seeks),
    open.length ? h("ul", { class: "rows" }, open) : h("p", { class: "faint" }, text.noSeeks),
    route.value.dialog?.startsWith("seek ") && h(SeekQuestion, { seeks: [...own, ...others], refresh }),
  );
}
