// How a game stands, in a headline, a line or two beneath it, and the buttons that answer it.

import { navigate, openDialog, setQuery } from "../state/router.js";
import { AT_HEAD } from "../study/line.js";
import { moveHeadline, Notes, studyActions } from "../study/notes.js";
import { useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Status } from "../ui/table.js";
import { dateOf, handicapText, joined, resultText, rulingText, titleOf } from "../words/phrases.js";
import { words } from "../words/words.js";
import { restart } from "./actions.js";
import { incomingOffer } from "./news.js";
import { isOver } from "./session.js";

/** @import { Game, ReviewedMove } from "../api/types.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{headline: string, tone?: string | false, actions?: import("../ui/button.js").Actions}} Standing */
/**
 * @typedef {object} Props
 * @property {Session} session
 * @property {import("../study/line.js").Study} study
 * @property {import("./puzzle.js").Puzzle} puzzle
 * @property {import("./rematch.js").Rematch} rematch
 * @property {ReviewedMove} [verdict] On the move that is on the board.
 * @property {boolean} hasPremove
 * @property {number} [reviewProgress]
 * @property {import("../study/hint.js").Advice} [advice]
 */

/** @param {Game} game */
const isOwnTurn = ({ you, turn, status }) => status === "playing" && you.length === 1 && you[0] === turn;

/** @param {Game} game */
function turnText(game) {
  const { turn, players, check } = game;
  const other = players[turn].kind === "ai" ? words.game.thinking : words.game.toMove(words.sides[turn]);
  return (check ? words.game.check : "") + (isOwnTurn(game) ? words.game.yourMove : other);
}

/** What the opponent asks. It is shown wherever in the game the player is looking. @param {Props} props @returns {Standing | undefined} */
function request({ session: { game, command, pending }, rematch }) {
  if (rematch.state === "offered")
    return { headline: words.rematch.offered, tone: "asking", actions: rematch.actions };
  const offer = incomingOffer(game);
  // A move declines the offer.
  if (!offer || pending) return undefined;
  const { version } = game;
  return {
    headline: words.offers[offer.kind].made(words.sides[offer.by]),
    tone: "asking",
    actions: [
      { label: words.offers.decline, run: () => command("POST /v1/games/{id}/offers/decline", { version }) },
      {
        label: words.offers.accept,
        isPrimary: true,
        run: () => command("POST /v1/games/{id}/offers/accept", { version }),
      },
    ],
  };
}

/** @param {Props} props @returns {Standing} */
function present({ session, study, puzzle, rematch, verdict }) {
  const { game, pending, command, isSpectator } = session;
  if (pending) return { headline: words.game.sending };
  if (puzzle?.headline) return { headline: puzzle.headline, tone: puzzle.tone, actions: puzzle.actions };
  if (game.status === "waiting") {
    return {
      headline: words.statuses.waiting,
      actions: [{ label: words.game.withdraw, run: () => openDialog("withdraw") }],
    };
  }
  if (game.status === "paused") {
    const resume = {
      label: words.actions.resume,
      isPrimary: true,
      run: () => command("POST /v1/games/{id}/resume", {}),
    };
    return { headline: words.statuses.paused, actions: [!game.tournament && resume] };
  }
  if (!isOver(game))
    return { headline: turnText(game), tone: game.check && "alarm", actions: studyActions(study, verdict) };

  const again = {
    label: words.actions.again,
    isPrimary: true,
    run: (/** @type {AbortSignal} */ signal) => restart(session, signal),
  };
  const toTournament = {
    label: words.game.toTournament,
    isPrimary: true,
    run: () => navigate(`#/tournaments/${game.tournament}`),
  };
  const online = game.tournament ? [toTournament] : rematch.actions;
  const sequel = isSpectator || game.mode === "record" ? [] : game.mode === "online" ? online : [again];
  return {
    headline: game.result ? resultText(game.result, game.variant) : moveHeadline(study, verdict),
    actions: [...studyActions(study, verdict), ...sequel],
  };
}

/** @param {Props} props @returns {Standing} */
function past({ session: { game }, study, puzzle, verdict }) {
  if (puzzle?.better && puzzle.actions.some(Boolean))
    return { headline: moveHeadline(study, verdict), actions: puzzle.actions };
  const actions = studyActions(study, verdict).filter(Boolean);
  const back = !isOver(game) && {
    label: words.game.backToPresent,
    isPrimary: true,
    run: () => setQuery(AT_HEAD),
  };
  return {
    headline: moveHeadline(study, verdict),
    actions: [study.isMain && actions[0], back || (!study.isMain && actions[0])],
  };
}

/** What the player should know now, beside whose turn it is. @param {Props} props */
function remarks({ session: { game, pending }, puzzle, rematch, hasPremove }) {
  const { offer, repetition, result, moves } = game;
  const ownLast = isOwnTurn(game) && !pending ? moves.at(-2) : undefined;
  const ruling = game.rulings.at(-1);
  return [
    hasPremove && words.game.premoveSet,
    ruling && ruling.ply + 1 >= game.ply && rulingText(ruling),
    offer &&
      !pending &&
      (incomingOffer(game)
        ? turnText(game)
        : game.you.length
          ? words.offers[offer.kind].waiting
          : words.offers[offer.kind].made(words.sides[offer.by])),
    rematch.state === "asked" && words.rematch.asked,
    repetition &&
      !result &&
      (repetition.offender ? words.game.mustVary(words.sides[repetition.offender]) : words.game.repetition),
    // The answer to a check can come before anyone has seen the check.
    ownLast?.check && !puzzle && words.game.checkAnswered(ownLast.notation, moves[moves.length - 1].notation),
    puzzle?.task,
  ].filter(Boolean);
}

/** @param {Props} props */
export function GameStatus(props) {
  const { session, study, puzzle, rematch, verdict, reviewProgress, advice } = props;
  const { game, isSpectator } = session;
  const asked = request(props);
  const { headline, tone, actions = [] } = asked ?? (study.isAtHead ? present(props) : past(props));
  useTitle(joined([asked?.headline ?? (isOwnTurn(game) && words.game.yourMove), titleOf(game)]));

  const about = [
    isSpectator && words.game.watching,
    game.title,
    game.rated && words.game.rated,
    (game.mode === "record" || game.tournament) && game.tags.Event?.replace(/^\?$/, ""),
    game.mode === "record" && dateOf(game),
    handicapText(study.variant, game.handicap),
    game.opening?.name,
  ];
  return h(
    Status,
    {
      headline,
      tone,
      actions: isSpectator && study.isAtHead && !puzzle?.headline ? [] : actions,
      prompt: String([asked?.headline, game.status, rematch.state, puzzle?.headline]),
    },
    advice && h("p", { class: "advice" }, words.game.advice(advice.notation)),
    !asked && h(Notes, { study, verdict }),
    reviewProgress !== undefined &&
      h("p", { class: "faint" }, words.review.running(Math.round(100 * reviewProgress))),
    puzzle?.better && h("p", { class: "advice" }, puzzle.task),
    study.isAtHead && remarks(props).map((remark) => h("p", null, remark)),
    !asked && (study.isAtHead || study.ply === 0) && h("p", { class: "faint about" }, joined(about)),
  );
}
