// What can be done with a game as it stands: the toolbar, and the menu behind its first button.

import { api } from "../api/api.js";
import { navigate, openDialog } from "../state/router.js";
import { flipAction } from "../study/study-table.js";
import { words } from "../words/words.js";
import { goToGame, startGame } from "./open.js";
import { isOver } from "./session.js";

/** @import { Action, Actions } from "../ui/button.js" */
/** @import { Session } from "./session.js" */
/** @import { Study } from "../study/line.js" */

/** @param {string} dialog @param {string} label @param {Action["icon"]} icon @param {boolean} [isDisabled] @returns {Action} */
const opens = (dialog, label, icon, isDisabled) => ({
  label,
  icon,
  isDisabled,
  run: () => openDialog(dialog),
});

/** @param {Session} session @param {AbortSignal} [signal] */
export async function restart({ access: { id, token } }, signal) {
  goToGame(
    await api("POST /v1/games/{id}/restart", {
      path: { id },
      query: { wait: false },
      body: {},
      token,
      signal,
    }),
    token,
  );
}

/** The position on the board, as a save or a new game takes it. @param {Session} session @param {Study} study */
export const shownPosition = ({ game }, study) =>
  study.isMain ? { game: game.id, ply: study.ply } : study.setup;

/** @param {Session} session @param {Study} study @returns {Action} */
function playOn(session, study) {
  const shown = shownPosition(session, study);
  const start = "game" in shown ? { from: shown } : shown;
  const side = study.variant.sides[study.mover];
  return {
    label: words.actions.playOn,
    icon: "play",
    run: () => startGame({ ...start, mode: "ai", side }, { token: session.access.token }),
  };
}

/** @param {Session} session */
function canUndo({ game, pending }) {
  // The asker's own last move goes, and with it the reply.
  const plies = game.you.length === 1 && game.you[0] === game.turn ? 2 : 1;
  const isForbidden = game.undo === "off" || (game.undo === "once" && game.undone.length > 0);
  return !isForbidden && !pending && game.ply >= plies;
}

/**
 * A tool keeps its place for as long as the game is played.
 * @param {Session} session
 * @param {{hint: Action, review: Action, stepping: ReturnType<typeof import("../study/stepping.js").useStepping>}} parts
 * @returns {Actions}
 */
export function toolbarOf(session, { hint, review, stepping: { first, autoplay, previous, next } }) {
  const { game, isSpectator } = session;
  const more = opens("more", words.actions.more, "more");
  if (isSpectator) return [more, flipAction(), first, autoplay, previous, next];
  if (isOver(game)) return [more, review, hint, first, autoplay, previous, next];
  const isWaiting = game.status === "waiting";
  return [
    more,
    opens("undo", words.actions.undo, "undo", isWaiting || !canUndo(session)),
    game.mode === "online" ? flipAction() : hint,
    // A problem that is to be won is not settled by a draw.
    game.mode === "ai" && game.goal?.kind === "win"
      ? flipAction()
      : opens("draw", words.actions.draw, "draw", isWaiting || game.offer !== null),
    opens("resign", words.actions.resign, "resign", isWaiting),
    previous,
    next,
  ];
}

/** @param {Session} session @param {Study} study @param {Action} review @returns {Actions} */
export function menuOf(session, study, review) {
  const { game, access, command, pending } = session;
  const [isOwn, isOnline, isLive] = [!session.isSpectator, game.mode === "online", !isOver(game)];
  const isAtOneDevice = isOwn && isLive && !isOnline;
  return [
    flipAction(),
    game.tournament !== null && {
      label: words.game.toTournament,
      icon: "people",
      run: () => navigate(`#/tournaments/${game.tournament}${access.key ? `?key=${access.key}` : ""}`),
    },
    isAtOneDevice &&
      (game.status === "paused"
        ? { label: words.actions.resume, icon: "play", run: () => command("POST /v1/games/{id}/resume", {}) }
        : {
            label: words.actions.pause,
            icon: "pause",
            isDisabled: Boolean(pending),
            run: () => command("POST /v1/games/{id}/pause", {}),
          }),
    // A problem counts only against the computer at full strength.
    isAtOneDevice && !game.goal && opens("mode", words.actions.mode, "people"),
    isAtOneDevice && opens("restart", words.actions.restart, "restart"),
    (isAtOneDevice || (!isOwn && !isLive)) && review,
    isOwn && (isLive ? !isOnline && !study.isAtHead : true) && playOn(session, study),
    isOwn &&
      !isLive && {
        label: words.actions.annotate,
        icon: "comment",
        run: () => navigate(`#/study/${game.id}?ply=${Math.min(study.ply, study.lastMainPly)}`),
      },
    isOwn && opens("save", words.actions.save, "save", Boolean(pending)),
    isOwn && opens("share", words.actions.share, "share"),
    opens("export", words.actions.export, "download"),
    isOwn && opens("rename", words.actions.rename, "edit"),
    opens("details", words.actions.details, "info"),
    opens("guide", words.actions.guide, "help"),
  ];
}
