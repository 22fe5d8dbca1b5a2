// The boards of one round, live, with what an arbiter does to a round.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { Thumbnail } from "../board/drawing.js";
import { isOver } from "../game/session.js";
import { openDialog, route, setQuery } from "../state/router.js";
import { Button, buttons } from "../ui/button.js";
import { Question } from "../ui/dialog.js";
import { Select } from "../ui/fields.js";
import { tell } from "../ui/notices.js";
import { classes, Fragment, h, useMemo } from "../ui/preact.js";
import { joined } from "../words/phrases.js";
import text from "../words/tournaments.js";
import { wordFor, words } from "../words/words.js";
import { ResultDialog, RulingDialog, resultsOf } from "./arbiter.js";

/** @import { Game } from "../api/types.js" */
/** @import { Followed } from "./follow.js" */
/** @typedef {import("../api/types.js").Schemas["Pairing"]} Pairing */

/** @param {Pairing} pairing @param {Game | undefined} game */
function standingOf(pairing, game) {
  if (!pairing.second) return text.boards.bye;
  if (pairing.result) return resultsOf(pairing)[pairing.result];
  if (!game) return text.boards.pending;
  return joined([wordFor(words.statuses, game.status), game.moves.at(-1)?.notation]);
}

/** @param {Followed & {pairing: Pairing}} props */
function BoardCard({ pairing, tournament, games, access, isArbiter }) {
  const { id, board, first, second, first_name, second_name, result } = pairing;
  const game = games.get(pairing.game ?? "");
  const picture = useMemo(() => game && h(Thumbnail, { variant: game.variant, fen: game.fen }), [game?.fen]);
  const { sides } = variantOf(tournament.variant);
  const isOwn = tournament.entrant !== null && [first, second].includes(tournament.entrant);
  const content = [
    picture,
    h(
      "span",
      { class: "row-text" },
      h("span", { class: "faint" }, text.boards.board(board)),
      [first_name, second_name].map(
        (name, index) =>
          name !== null &&
          h(
            "strong",
            { class: "entrant" },
            second &&
              h("span", {
                class: `dot ${sides[index]}`,
                role: "img",
                "aria-label": words.sides[sides[index]],
              }),
            name,
          ),
      ),
      h("span", { class: result ? "decided" : "faint" }, standingOf(pairing, game)),
    ),
  ];
  const href = pairing.game && `#/game/${pairing.game}${access.key ? `?key=${access.key}` : ""}`;
  const canRule = game && !isOver(game) && !isOwn;
  return h(
    "li",
    { class: classes("pairing", isOwn && "own") },
    href ? h("a", { class: "row", href }, content) : h("div", { class: "row" }, content),
    isArbiter &&
      second &&
      h(
        "div",
        { class: "pairing-tools" },
        h(Button, { label: text.boards.result, run: () => openDialog(`result ${id}`) }),
        game &&
          h(Button, { label: text.ruling.open, isDisabled: !canRule, run: () => openDialog(`rule ${id}`) }),
      ),
  );
}

/** @param {Followed} props */
function RoundDialogs(props) {
  const { tournament, round, games, access, refresh } = props;
  const { boards } = text;
  const [name, subject] = route.value.dialog?.split(" ") ?? [];
  const pairing = round?.pairings.find(({ id }) => id === subject);
  const game = games.get(pairing?.game ?? "");
  if (name === "result" && pairing) return h(ResultDialog, { ...props, pairing });
  if (name === "rule" && pairing && game) return h(RulingDialog, { ...props, pairing, game });

  // The dialog's name has the round, so another arbiter's pairing does not change what is being asked.
  const [number, { id, token }] = [Number(subject), access];
  const call = { path: { id, number }, token };
  /** @param {string} title @param {string} effect @param {string} label @param {() => Promise<unknown>} work */
  const ask = (title, effect, label, work) =>
    h(Question, { title, text: effect, answers: [{ label, run: () => work().then(refresh) }] });
  if (name === "pair") {
    return ask(boards.pair(number), boards.pairEffect, boards.confirmPair, async () => {
      if (number > tournament.round)
        await request("POST /v1/tournaments/{id}/rounds", { path: { id }, body: {}, token });
      setQuery({ round: null });
    });
  }
  if (name === "start") {
    return ask(boards.start, boards.startEffect, boards.start, () =>
      request("POST /v1/tournaments/{id}/rounds/{number}/start", call).then(() => tell(boards.started)),
    );
  }
  const takeBack = () => deleted(request("DELETE /v1/tournaments/{id}/rounds/{number}", call));
  return name === "take-back" && ask(boards.takeBack, boards.takeBackEffect, boards.takeBack, takeBack);
}

/** @param {Followed} props */
export function Boards(props) {
  const { tournament, round, games, isArbiter } = props;
  const { boards } = text;
  const pairings = round?.pairings ?? [];
  const isLatest = round?.number === tournament.round;
  // An earlier round does not tell whether the latest is finished.
  const cannotPair =
    round !== null && (!isLatest || pairings.some(({ second, result }) => second && !result));
  const awaitsStart = pairings.some(
    ({ game, result }) => !result && games.get(game ?? "")?.clock?.running === null,
  );
  const next = Math.min(tournament.round + 1, Math.max(1, tournament.rounds));
  const choice = h(Select, {
    label: boards.choose,
    name: "round",
    value: route.value.query.get("round") ?? String(tournament.round),
    options: Array.from({ length: tournament.round }, (_, index) => [
      String(index + 1),
      boards.round(index + 1),
    ]),
    onChange: (number) => setQuery({ round: Number(number) === tournament.round ? null : number }),
  });
  // Each keeps its place, and is only disabled, as the round goes on by itself.
  const tools = buttons([
    {
      label: boards.pair(next),
      isPrimary: true,
      isDisabled: cannotPair || next === tournament.round,
      run: () => openDialog(`pair ${next}`),
    },
    tournament.clock && {
      label: boards.start,
      isDisabled: !awaitsStart,
      run: () => openDialog(`start ${round?.number}`),
    },
    {
      label: boards.takeBack,
      isDisabled: !isLatest || pairings.some(({ second, result }) => second && result),
      run: () => openDialog(`take-back ${round?.number}`),
    },
  ]);
  return h(
    Fragment,
    null,
    h("div", { class: "round-tools" }, round && choice, isArbiter && tools),
    round
      ? h(
          "ul",
          { class: "pairings" },
          pairings.map((pairing) => h(BoardCard, { key: pairing.id, ...props, pairing })),
        )
      : h("div", { class: "placeholder" }, boards.empty),
    isArbiter && h(RoundDialogs, props),
  );
}
