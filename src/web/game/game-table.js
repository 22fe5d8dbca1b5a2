// One game: to play it, to watch it, or to go through it.

import { api } from "../api/api.js";
import { EMPTY, letterOn, pointsOf } from "../board/position.js";
import { ownInvitations } from "../state/memory.js";
import { setQuery } from "../state/router.js";
import { bestMoveIn, useHint } from "../study/hint.js";
import { AT_HEAD, useStudy } from "../study/line.js";
import { MoveList } from "../study/move-list.js";
import { betterMove } from "../study/notes.js";
import { useReplay } from "../study/replay.js";
import { ScoreGraph, useReview } from "../study/review.js";
import { useStepping } from "../study/stepping.js";
import { StudyTable } from "../study/study-table.js";
import { useChange, useJustChanged } from "../ui/hooks.js";
import { LinkBox } from "../ui/link-box.js";
import { Fragment, h, useLayoutEffect } from "../ui/preact.js";
import { playSound } from "../ui/sound.js";
import { namedPlayer } from "../words/phrases.js";
import { words } from "../words/words.js";
import { toolbarOf } from "./actions.js";
import { Clock } from "./clock.js";
import { GameDialogs } from "./dialogs.js";
import { usePremove } from "./premove.js";
import { usePuzzle } from "./puzzle.js";
import { useRematch } from "./rematch.js";
import { Seat } from "./seat.js";
import { isOver } from "./session.js";
import { GameStatus } from "./status.js";

/** @import { Game, Side } from "../api/types.js" */
/** @import { Study } from "../study/line.js" */
/** @import { Session } from "./session.js" */

const CHECK_STAMP_DURATION = 1300;

/**
 * Why the board takes no move. While a game is played, only its own position does, so that no move is merely tried
 * in the belief that it was played.
 * @param {Session} session @param {Study} study
 */
function barrierOf({ game, pending, isSpectator }, study) {
  if (study.isTrial || game.status === "archived") return undefined;
  if (isOver(game)) return study.isAtHead ? words.game.isOver : undefined;
  if (isSpectator) return words.game.onlyWatching;
  if (!study.isAtHead) return words.game.isEarlier;
  if (game.status !== "playing") return game.status === "paused" ? words.game.isPaused : words.game.notBegun;
  if (pending) return words.game.stillSending;
  return game.you.includes(game.turn) ? undefined : words.refusals.not_your_turn;
}

/** @param {Game} game @returns {import("../board/marks.js").Marks} */
const marksOfPresent = ({ undone, result, forbidden }) => ({
  undone: undone[0],
  five: result?.line,
  forbidden: forbidden.map(({ move }) => move),
});

/** Calls out a check for a moment, even if it has been answered already. @param {{game: Game}} props */
function CheckStamp({ game }) {
  const checks = game.moves.filter(({ check }) => check).length;
  const isShown = useJustChanged(checks, CHECK_STAMP_DURATION) && game.undone.length === 0;
  const text = game.result?.reason === "checkmate" ? words.game.mateStamp : words.game.checkStamp;
  return isShown && h("div", { class: "stamp", "aria-hidden": true, key: checks }, text);
}

/** @param {{session: Session}} props */
export function GameTable({ session }) {
  const { game, access, pending, arrivedAt } = session;
  const study = useStudy(game, useReplay(access, game));
  const reviewer = useReview(access, game, study);
  const [puzzle, rematch, stepping] = [usePuzzle(session, study), useRematch(session), useStepping(study)];
  const isAtPresent = study.isAtHead && !isOver(game);
  const premove = usePremove(session);

  const hint = useHint(
    JSON.stringify([study.ply, study.rows, pending]),
    isAtPresent
      ? (waiting) =>
          api("POST /v1/games/{id}/hint", {
            path: { id: game.id },
            body: { version: game.version },
            token: access.token,
            ...waiting,
          })
      : bestMoveIn(study.setup),
  );

  // A player is brought back to the game when it goes on. A spectator may keep looking around.
  useChange(`${game.ply} ${game.fen}`, () => session.isSpectator || setQuery(AT_HEAD));
  useLayoutEffect(() => {
    if (game.invite) ownInvitations.set(game.invite, game.id);
  }, [game.invite]);

  /** @param {string} move */
  function onMove(move) {
    const target = letterOn(study.family, study.rows, String(pointsOf(move).at(-1)));
    playSound(target === EMPTY ? "move" : "capture");
    if (isAtPresent) session.play(move);
    else (puzzle?.playInstead ?? study.explore)(move);
  }

  /** @param {Side} side */
  const seat = (side) =>
    h(
      Seat,
      {
        key: side,
        study,
        side,
        player: namedPlayer(game, side),
        isToMove: game.status === "playing" && game.turn === side,
      },
      game.clock && h(Clock, { clock: game.clock, side, arrivedAt, isOwn: game.you.includes(side) }),
    );

  const verdictAt = (/** @type {number} */ ply) =>
    ply <= study.lastMainPly ? reviewer.verdicts[ply - 1] : undefined;
  const verdict = verdictAt(study.ply);
  const barrier = puzzle?.playInstead ? undefined : barrierOf(session, study);
  /** @type {import("../ui/button.js").Action} */
  const review = {
    label: words.actions.review,
    icon: "review",
    isDisabled: game.ply === 0,
    run: reviewer.start,
  };
  const tools = toolbarOf(session, {
    hint: { ...hint.action, isDisabled: isAtPresent && Boolean(barrier) },
    review,
    stepping,
  });

  return h(
    Fragment,
    null,
    h(
      StudyTable,
      {
        study,
        nearSide:
          game.you.length === 1 ? study.variant.sides.indexOf(game.you[0]) : game.goal ? study.firstMover : 0,
        seat,
        tools,
        phase: String(isOver(game)),
        kind: game.invite ? "inviting" : game.mode,
        marks: {
          ...(study.isAtHead && marksOfPresent(game)),
          advice: hint.advice?.move ?? puzzle?.better ?? (isAtPresent ? undefined : betterMove(verdict)),
        },
        pending: study.isAtHead ? pending : undefined,
        barrier,
        premove: isAtPresent ? premove : undefined,
        legalMoves: isAtPresent ? game.legal_moves : undefined,
        onMove,
        overlay: h(CheckStamp, { game }),
      },
      h(GameStatus, {
        session,
        study,
        puzzle,
        rematch,
        verdict,
        reviewProgress: reviewer.progress,
        advice: hint.advice,
        hasPremove: Boolean(premove?.move),
      }),
      game.invite
        ? h(LinkBox, { label: words.game.invitation, address: `#/invite/${game.invite}` })
        : h(MoveList, { study, verdictAt }),
      reviewer.isShown && h(ScoreGraph, { study, verdicts: reviewer.verdicts }),
    ),
    h(GameDialogs, { session, study, review }),
  );
}
