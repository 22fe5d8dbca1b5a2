// A save or a library entry on the board. Looking at it, and trying moves in it, makes no game.

import { Seat } from "../game/seat.js";
import { preloadScreen } from "../shell/screens.js";
import { openDialog, route } from "../state/router.js";
import { ActionMenu } from "../ui/dialog.js";
import { useTitle } from "../ui/hooks.js";
import { Fragment, h, useLayoutEffect } from "../ui/preact.js";
import { Status } from "../ui/table.js";
import { words } from "../words/words.js";
import { bestMoveIn, useHint } from "./hint.js";
import { MoveList } from "./move-list.js";
import { moveHeadline, Notes, studyActions } from "./notes.js";
import { SaveDialog } from "./save-dialog.js";
import { useStepping } from "./stepping.js";
import { flipAction, StudyTable } from "./study-table.js";

/** @import { Actions } from "../ui/button.js" */
/**
 * @typedef {object} Props
 * @property {import("./line.js").Study} study
 * @property {string} title
 * @property {string} [headline] By default the title.
 * @property {string | null} [description]
 * @property {number} nearSide
 * @property {Actions} actions
 * @property {Actions} [more] For the menu.
 * @property {string} [pending] A move that is on its way into a game.
 * @property {(move: string) => void} [onMove] By default a move is only tried.
 */

/** @param {Props} props */
export function Preview({
  study,
  title,
  headline = title,
  description,
  nearSide,
  actions,
  more = [],
  pending,
  onMove = study.explore,
}) {
  const stepping = useStepping(study);
  const hint = useHint(JSON.stringify(study.setup), bestMoveIn(study.setup));
  useTitle(title);
  useLayoutEffect(() => preloadScreen("game"), []);

  const isAtEnd = study.isAtHead || study.ply === 0;
  const { dialog } = route.value;
  return h(
    Fragment,
    null,
    h(
      StudyTable,
      {
        study,
        nearSide,
        kind: "preview",
        seat: (side) => h(Seat, { study, side, isToMove: study.variant.sides[study.mover] === side }),
        tools: [
          { label: words.actions.more, icon: "more", run: () => openDialog("more") },
          flipAction(),
          hint.action,
          stepping.first,
          stepping.autoplay,
          stepping.previous,
          stepping.next,
        ],
        marks: { advice: hint.advice?.move },
        pending,
        barrier: pending && words.game.stillSending,
        legalMoves: study.isAtHead ? study.position.legal_moves : undefined,
        onMove,
      },
      h(
        Status,
        {
          headline: isAtEnd ? headline : moveHeadline(study),
          actions: study.isMain ? actions : studyActions(study),
        },
        h(Notes, { study }),
        hint.advice && h("p", { class: "advice" }, words.game.advice(hint.advice.notation)),
        !study.isTrial && h("p", { class: "faint comment" }, description),
      ),
      // A problem has no moves to list, and its text needs the room.
      onMove === study.explore && h(MoveList, { study, verdictAt: () => undefined }),
    ),
    dialog === "more" &&
      h(ActionMenu, {
        title,
        actions: [...more, { label: words.actions.save, icon: "save", run: () => openDialog("save") }],
      }),
    dialog === "save" &&
      h(SaveDialog, { variant: study.variant.id, rows: study.rows, source: study.setup, name: title }),
  );
}
