// The table at which a record is annotated: the board, the tree of moves, and the engine.

import { judge } from "../api/referee.js";
import { variantOf } from "../api/server.js";
import { familyOf } from "../board/art.js";
import { rowsOf } from "../board/position.js";
import { Seat } from "../game/seat.js";
import { navigate, openDialog, route, setQuery } from "../state/router.js";
import { markOf, notesOf, roundOf } from "../study/annotations.js";
import { useStepping } from "../study/stepping.js";
import { flipAction, StudyTable } from "../study/study-table.js";
import { Button } from "../ui/button.js";
import { ActionMenu } from "../ui/dialog.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { Fragment, h } from "../ui/preact.js";
import { Status } from "../ui/table.js";
import text from "../words/annotating.js";
import { namedPlayer, titleOf } from "../words/phrases.js";
import { words } from "../words/words.js";
import { EngineLines, useEngine } from "./engine.js";
import { CommentDialog, EditDialog, RemovalQuestion } from "./move-dialogs.js";
import { MoveTree } from "./move-tree.js";
import { goTo, useRecord } from "./record.js";
import { CollectDialog, HeaderDialog } from "./record-dialogs.js";
import { lineThrough } from "./tree.js";
import { Verdicts } from "./verdicts.js";

/** @import { EditedRecord } from "./record.js" */
/** @import { Action } from "../ui/button.js" */

/** @param {string} dialog @param {string} label @param {Action["icon"]} icon @param {boolean} [isDisabled] @returns {Action} */
const opens = (dialog, label, icon, isDisabled) => ({
  label,
  icon,
  isDisabled,
  run: () => openDialog(dialog),
});

/** @param {{record: EditedRecord, move: string}} props */
function Menu({ record: { game, tree, node } }) {
  const asGame = `#/game/${game.id}${node.main ? `?ply=${node.ply}` : ""}`;
  return h(ActionMenu, {
    title: titleOf(game),
    actions: [
      flipAction(),
      { label: words.actions.first, icon: "first", run: () => goTo(tree.root) },
      game.mode === "record" && opens("header", text.header, "people"),
      opens("collect", text.collect, "save"),
      { label: text.asGame, icon: "share", run: () => navigate(asGame) },
    ],
  });
}

/** @type {Record<string, typeof Menu | undefined>} */
const DIALOGS = {
  more: Menu,
  edit: EditDialog,
  comment: CommentDialog,
  remove: RemovalQuestion,
  header: HeaderDialog,
  collect: CollectDialog,
};

/** @param {{stored: import("./record.js").Stored, refresh: () => Promise<void>}} props */
export function Workbench({ stored, refresh }) {
  const record = useRecord(stored, refresh);
  const { game, tree, token, node, pendingMove, isSaving } = record;
  useTitle(titleOf(game));
  const variant = variantOf(game.variant);
  const firstMover = (variant.sides.indexOf(game.turn) + game.ply) % 2;
  const [steps, { ply }] = [lineThrough(node), node];
  const mover = (firstMover + ply) % 2;
  const setup = { variant: game.variant, fen: node.fen, moves: [] };
  const position = useLoad((signal) => judge(setup, signal), [node.fen]).value;
  const study = { variant, family: familyOf(game.variant), steps, ply, mover, setup, rows: rowsOf(node.fen) };

  const lastPly = steps.length - 1;
  const { previous, next } = useStepping({
    ply,
    lastPly,
    go: (to) => goTo(steps[Math.max(0, Math.min(to, lastPly))]),
  });
  const hasEngine = route.value.query.has("engine");
  const analysis = useEngine(hasEngine ? setup : null, token);

  /** @type {import("./move-tree.js").Numbering} */
  function numberOf({ ply }, isAlone) {
    const round = roundOf({ position: game, firstMover }, ply);
    return (firstMover + ply) % 2 ? `${round}. ` : isAlone ? `${round}… ` : "";
  }
  const move = ply ? numberOf(node, true) + node.notation + markOf(node) : words.study.start;
  const comment = notesOf(node).text;
  const alternatives = node.above?.below.filter((other) => other !== node) ?? [];
  const Dialog = DIALOGS[route.value.dialog ?? ""];
  return h(
    Fragment,
    null,
    h(
      StudyTable,
      {
        study,
        nearSide: game.you.length === 1 ? variant.sides.indexOf(game.you[0]) : 0,
        kind: "workbench",
        seat: (side) =>
          h(Seat, { study, side, player: namedPlayer(game, side), isToMove: variant.sides[mover] === side }),
        tools: [
          opens("more", words.actions.more, "more"),
          opens("edit", text.edit, "edit", ply === 0 || isSaving),
          opens("comment", text.comment, "comment", isSaving),
          {
            label: text.engine,
            icon: "review",
            isPressed: hasEngine,
            run: () => setQuery({ engine: hasEngine ? null : 1 }),
          },
          previous,
          next,
        ],
        marks: { advice: analysis.lines?.[0]?.move, checked: position?.check ? mover : undefined },
        pending: pendingMove,
        barrier: isSaving ? words.game.stillSending : undefined,
        legalMoves: position?.legal_moves,
        onMove: record.play,
      },
      h(
        Status,
        { headline: pendingMove ? text.saving : move },
        alternatives.map((other) =>
          h(Button, { key: other.id, icon: "fork", label: other.notation ?? "", run: () => goTo(other) }),
        ),
        comment ? h("p", { class: "comment" }, comment) : ply === 0 && h("p", { class: "faint" }, text.howTo),
      ),
      h(MoveTree, { root: tree.root, current: node, numberOf }),
      analysis.ending
        ? h(Verdicts, { ending: analysis.ending, onMove: (move) => isSaving || record.play(move) })
        : hasEngine && h(EngineLines, { ...analysis, sides: variant.sides, mover }),
    ),
    Dialog && h(Dialog, { record, move }),
  );
}
