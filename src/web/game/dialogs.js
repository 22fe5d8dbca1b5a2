// Shows the dialog of a game that the route names, for as long as it applies.

import { closeDialog, route } from "../state/router.js";
import { SaveDialog } from "../study/save-dialog.js";
import { ActionMenu } from "../ui/dialog.js";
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
import { DetailsDialog, GuideDialog, ModeDialog, RenameDialog } from "./settings-dialogs.js";
import { ExportDialog, RevokeQuestion, ShareDialog } from "./sharing-dialogs.js";

/** @import { Session } from "./session.js" */
/** @typedef {Record<string, ((props: {session: Session}) => import("../ui/preact.js").Children) | undefined>} Dialogs */

/** @type {Dialogs} */
const WHILE_PLAYED = {
  undo: UndoQuestion,
  draw: DrawQuestion,
  resign: ResignQuestion,
  restart: RestartQuestion,
  mode: ModeDialog,
};

/** @type {Dialogs} */
const ALWAYS = {
  share: ShareDialog,
  revoke: RevokeQuestion,
  export: ExportDialog,
  rename: RenameDialog,
  details: DetailsDialog,
  guide: GuideDialog,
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
