// The part of a position that is not on the board: the game, the side to move, the rights, and the FEN.

import { judge } from "../api/referee.js";
import { variants } from "../api/server.js";
import { familyOf } from "../board/art.js";
import { navigate, route } from "../state/router.js";
import { Checkbox, Field, Segments, Select } from "../ui/fields.js";
import { useAction, useChange } from "../ui/hooks.js";
import { tellError } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { words } from "../words/words.js";
import { canCastle, fenOfDraft, passedSquares, readDraft, resized } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{variant: import("../api/types.js").VariantInfo, draft: Draft, change: (changes: Partial<Draft>) => void}} Props */

const RIGHTS = /** @type {const} */ (["K", "Q", "k", "q"]);

/** Jieqi's pieces are drawn by chance, so it cannot be set up. */
export const editableVariants = () => variants.filter(({ id }) => id !== "jieqi");

/** @param {Props} props */
function Castling({ variant, draft, change }) {
  const boxes = RIGHTS.map((right) => {
    const isPossible = canCastle(variant, draft, right);
    const onChange = (/** @type {boolean} */ isOn) => {
      const others = [...draft.castling].filter((other) => !RIGHTS.some((known) => known === other));
      change({
        castling: [
          ...RIGHTS.filter((other) => (other === right ? isOn : draft.castling.includes(other))),
          ...others,
        ].join(""),
      });
    };
    return h(Checkbox, {
      label: words.editor.rights[right],
      isOn: isPossible && draft.castling.includes(right),
      disabled: !isPossible,
      onChange,
    });
  });
  return h(
    "fieldset",
    { class: "field" },
    h("legend", null, words.editor.castling),
    h("div", { class: "fields" }, boxes),
  );
}

/** Text that is no position yet stays as it was typed. @param {Props} props */
function FenField({ variant, draft, change }) {
  const fen = fenOfDraft(variant, draft);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const reading = useAction(tellError);
  useChange(fen, () => document.activeElement?.id === "fen" || setTyped(null));

  /** @param {string} text */
  function type(text) {
    setTyped(text);
    const read = readDraft(variant, text);
    if (read) change(read);
  }

  /** The server reads more dialects than the page does, and says what is wrong with the rest. @param {string} text */
  const finish = (text) =>
    reading.run(async (signal) => {
      if (text.trim() && !readDraft(variant, text)) {
        change(
          readDraft(variant, (await judge({ variant: variant.id, fen: text, moves: [] }, signal)).fen) ?? {},
        );
      }
      setTyped(null);
    });

  return h(
    Field,
    { label: "FEN" },
    h("input", {
      id: "fen",
      value: typed ?? fen,
      spellcheck: false,
      autocapitalize: "off",
      autocomplete: "off",
      onInput: (event) => type(event.currentTarget.value),
      onChange: (event) => finish(event.currentTarget.value),
    }),
  );
}

/** @param {Props} props */
export function Settings(props) {
  const { variant, draft, change } = props;
  const isChess = familyOf(variant.id) === "chess";
  const goal = route.value.query.get("goal");
  const passed = isChess ? passedSquares(draft) : [];
  return h(
    "div",
    { class: "form" },
    h(
      "div",
      { class: "fields" },
      h(Segments, {
        label: words.editor.turn,
        name: "turn",
        value: String(draft.turn),
        options: variant.sides.map((side, index) => [String(index), words.sides[side]]),
        onChange: (turn) => change({ turn: Number(turn) }),
      }),
      h(Select, {
        label: words.setup.game,
        name: "variant",
        value: variant.id,
        options: editableVariants().map(({ id, name }) => [id, name]),
        onChange: (id) => navigate(`#/editor/${id}${goal ? `?goal=${goal}` : ""}`, { replace: true }),
      }),
    ),
    variant.sizes.length > 0 &&
      h(Select, {
        label: words.setup.size,
        name: "size",
        value: String(draft.rows.length),
        options: variant.sizes.map((size) => [String(size), `${size} × ${size}`]),
        onChange: (size) => change({ rows: resized(draft.rows, Number(size)) }),
      }),
    isChess && h(Castling, props),
    isChess &&
      h(Select, {
        label: words.editor.enPassant,
        name: "passed",
        value: passed.includes(draft.passed) ? draft.passed : "",
        options: [["", words.editor.none], ...passed.map((square) => [square, square])],
        onChange: (square) => change({ passed: square }),
      }),
    h(FenField, props),
  );
}
