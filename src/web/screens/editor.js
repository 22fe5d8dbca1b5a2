// `#/editor/VARIANT?fen=`: setting up a position. The server says whether it is a legal one.

import { objectionTo } from "../api/referee.js";
import { familyOf } from "../board/art.js";
import { Board } from "../board/board.js";
import { gridOf } from "../board/grid.js";
import { EMPTY, letterOn, withLetters } from "../board/position.js";
import { fenOfDraft, readDraft, writeDraft } from "../editor/draft.js";
import { HAND, Palette } from "../editor/palette.js";
import { editableVariants, Settings } from "../editor/settings.js";
import { navigate, openDialog, route, setQuery } from "../state/router.js";
import { storedMap } from "../state/storage.js";
import { SaveDialog } from "../study/save-dialog.js";
import { flipAction } from "../study/study-table.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { clearNotice, warn } from "../ui/notices.js";
import { Fragment, h, useState } from "../ui/preact.js";
import { Status, Table } from "../ui/table.js";
import { problemText } from "../words/refusals.js";
import { words } from "../words/words.js";

/** @import { Draft } from "../editor/draft.js" */

/** By variant, the last edited last. @type {import("../state/memory.js").StoredMap<string>} */
const lastDrafts = storedMap("qiju.editor", 20);

/** @param {string} argument @param {URLSearchParams} query */
function useDraft(argument, query) {
  const wanted = argument || [...lastDrafts.all().keys()].at(-1);
  const variant = editableVariants().find(({ id }) => id === wanted) ?? editableVariants()[0];
  const start = /** @type {Draft} */ (readDraft(variant, variant.start_fen));
  const draft = readDraft(variant, query.get("fen") ?? lastDrafts.get(variant.id) ?? "") ?? start;
  const [earlier, setEarlier] = useState(/** @type {Draft[]} */ ([]));

  /** @param {Draft} next */
  function keep(next) {
    const fen = writeDraft(variant, next);
    lastDrafts.set(variant.id, fen);
    setQuery({ fen });
    clearNotice();
  }

  return {
    variant,
    draft,
    start,
    /** @param {Partial<Draft>} changes */
    change(changes) {
      setEarlier([...earlier, draft]);
      keep({ ...draft, ...changes });
    },
    canUndo: earlier.length > 0,
    undo() {
      keep(earlier[earlier.length - 1]);
      setEarlier(earlier.slice(0, -1));
    },
  };
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function EditorScreen({ argument, query }) {
  useTitle(words.editor.title);
  const { variant, draft, start, change, canUndo, undo } = useDraft(argument, query);
  const [family, { rows }] = [familyOf(variant.id), draft];
  const [tool, setTool] = useState(family === "gomoku" ? "b" : HAND);
  const [selected, setSelected] = useState(/** @type {string | undefined} */ (undefined));
  const setup = { variant: variant.id, fen: fenOfDraft(variant, draft), moves: [] };
  const objection = useLoad((signal) => objectionTo(setup, signal), [setup.fen]).value;
  const letterAt = (/** @type {string} */ point) => letterOn(family, rows, point);

  /** @param {Record<string, string>} letters By point. */
  function put(letters) {
    const next = withLetters(family, rows, letters);
    const count = (/** @type {string} */ letter) => next.join("").split(letter).length;
    // In gomoku the stones say whose turn it is.
    change({ rows: next, turn: family === "gomoku" ? Number(count("b") > count("w")) : draft.turn });
    setSelected(undefined);
  }

  /** @type {import("../board/gestures.js").Gestures} */
  const gestures = {
    onTap(point) {
      // The same piece again takes it away.
      if (tool !== HAND) put({ [point]: letterAt(point) === tool ? EMPTY : tool });
      else if (selected && selected !== point) put({ [selected]: EMPTY, [point]: letterAt(selected) });
      else setSelected(selected || letterAt(point) === EMPTY ? undefined : point);
    },
    onLift: (point) => letterAt(point) !== EMPTY,
    onDrop: (from, to) =>
      to === from ? gestures.onTap(from) : put({ [from]: EMPTY, ...(to && { [to]: letterAt(from) }) }),
  };

  /** @param {() => void} proceed @returns {(signal: AbortSignal) => Promise<void>} */
  const ifLegal = (proceed) => async (signal) =>
    (await objectionTo(setup, signal)) ? warn(words.editor.mendFirst) : proceed();
  const play = () =>
    navigate(
      `#/new?${new URLSearchParams({ variant: variant.id, fen: setup.fen, side: String(draft.turn) })}`,
    );
  /** @type {import("../ui/button.js").Actions} */
  const tools = [
    { label: words.editor.undo, icon: "undo", isDisabled: !canUndo, run: undo },
    {
      label: words.editor.clear,
      icon: "trash",
      run: () => change({ rows: rows.map((row) => row.replace(/[^Kk]/g, EMPTY)), turn: 0 }),
    },
    { label: words.editor.reset, icon: "restart", run: () => change(start) },
    flipAction(),
    { label: words.actions.save, icon: "save", run: ifLegal(() => openDialog("save")) },
    { label: words.editor.play, icon: "play", isPrimary: true, run: ifLegal(play) },
  ];

  const grid = gridOf(family, rows, query.has("flip"));
  const marks = { selected, culprits: objection?.squares?.filter((point) => grid.points.includes(point)) };
  /** @param {string} next */
  const pick = (next) => {
    setTool(next);
    setSelected(undefined);
  };
  return h(
    Fragment,
    null,
    h(
      Table,
      { kind: "editor", grid, tools, board: h(Board, { variant, grid, rows, marks, gestures }) },
      h(Palette, { variant, tool, onPick: pick }),
      h(Status, {
        headline: objection ? problemText(objection) : words.editor.help,
        tone: Boolean(objection) && "alarm",
      }),
      h(Settings, { variant, draft, change }),
    ),
    route.value.dialog === "save" && h(SaveDialog, { variant: variant.id, rows, source: setup }),
  );
}
