// Shows the dialog of a game that the route names, for as long as it applies.

import { closeDialog, route } from "../state/router.js";
import { ActionMenu } from "../ui/dialog.js";
import { lazyDialog } from "../ui/lazy.js";
import { h, useLayoutEffect } from "../ui/preact.js";
import { words } from "../words/words.js";
import { menuOf, shownPosition } from "./actions.js";
import {
  DrawQuestion,
  ResignQuestion,
  RestartQuestion,
  UndoQuestion,
  WithdrawQuestion,
} from "./questions.js";
import { isOver } from "./session.js";

/** @import { Session } from "./session.js" */
/** @typedef {Record<string, ((props: {session: Session}) => import("../ui/preact.js").Children) | undefined>} Dialogs */

// The questions are loaded with the game, so that it can be played on while the network is down.
const settings = () => import("./settings-dialogs.js");
const sharing = () => import("./sharing-dialogs.js");
const SaveDialog = lazyDialog(async () => (await import("../study/save-dialog.js")).SaveDialog);

/** @type {Dialogs} */
const WHILE_PLAYED = {
  undo: UndoQuestion,
  draw: DrawQuestion,
  resign: ResignQuestion,
  restart: RestartQuestion,
  mode: lazyDialog(async () => (await settings()).ModeDialog),
};

/** @type {Dialogs} */
const ALWAYS = {
  share: lazyDialog(async () => (await sharing()).ShareDialog),
  revoke: lazyDialog(async () => (await sharing()).RevokeQuestion),
  export: lazyDialog(async () => (await sharing()).ExportDialog),
  rename: lazyDialog(async () => (await settings()).RenameDialog),
  details: lazyDialog(async () => (await settings()).DetailsDialog),
  guide: lazyDialog(async () => (await settings()).GuideDialog),
};

/** @param {{session: Session, study: import("../study/line.js").Study, review: import("../ui/button.js").Action}} props */
export function GameDialogs({ session, study, review }) {
  const { game, access } = session;
  const name = route.value.dialog ?? "";
  const isMoot = name === "withdraw" ? game.status !== "waiting" : name in WHILE_PLAYED && isOver(game);
  useLayoutEffect(() => {
    if (isMoot) closeDialog();
  }, [isMoot]);

  if (isMoot) return null;
  if (name === "more")
    return h(ActionMenu, { title: words.actions.more, actions: menuOf(session, study, review) });
  if (name === "save") {
    return h(SaveDialog, {
      variant: game.variant,
      rows: study.rows,
      source: shownPosition(session, study),
      name: game.title,
      token: access.token,
    });
  }
  const Shown = name === "withdraw" ? WithdrawQuestion : (WHILE_PLAYED[name] ?? ALWAYS[name]);
  return Shown && h(Shown, { session });
}
