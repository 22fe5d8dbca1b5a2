// Setting up a position. The server says whether it is a legal one.

import { call, openNewGame, variants } from "./api.js";
import { LETTERS, ownerOf, piece, pieceName } from "./art.js";
import { Board, rowsOf } from "./board.js";
import { ask } from "./dialogs.js";
import { button, field, fill, html, select, svg } from "./dom.js";
import { nameOf, t } from "./words.js";

/** @param {import("./types.js").Screen} screen */
export async function editorScreen({ root, argument }) {
  const editable = (await variants()).filter(({ id }) => id !== "jieqi");
  const variant = editable.find(({ id }) => id === argument) ?? editable[0];
  const board = new Board(variant, (point) => place(point));
  const { family } = board;
  let [rows, brush] = [variant.board, LETTERS[family][0]];

  const games = select(
    "variant",
    editable.map(({ id, name }) => [id, name]),
    variant.id,
  );
  games.addEventListener("change", () => location.assign(`#/editor/${games.value}`));
  const turn = select(
    "turn",
    variant.sides.map((side, index) => [(family === "gomoku" ? "bw" : "wb")[index], nameOf(side)]),
  );
  turn.addEventListener("change", () => show(rows));
  /** @type {HTMLInputElement} */
  const fen = html("input", {
    spellcheck: "false",
    onchange: async () => load(await call("POST", "position", position())),
  });
  const palette = html("div", { class: "palette" });
  const position = () => ({ variant: variant.id, fen: fen.value });

  /** @param {string[]} newRows */
  function show(newRows) {
    rows = newRows;
    board.show({ rows });
    // The server drops the castling rights that the pieces rule out.
    fen.value = `${rows.join("/").replace(/\.+/g, (dots) => String(dots.length))} ${turn.value}${family === "chess" ? " KQkq" : ""}`;
  }

  /** @param {import("./types.js").Position} judged */
  function load(judged) {
    turn.selectedIndex = variant.sides.indexOf(judged.turn);
    show(rowsOf(judged.fen));
    fen.value = judged.fen;
  }

  /** The same piece again takes it away. @param {string} point */
  function place(point) {
    const [column, row] = board.indices(point);
    const letter = board.letterOn(point) === brush ? "." : brush;
    show(
      rows.map((line, index) =>
        index === row ? line.slice(0, column) + letter + line.slice(column + 1) : line,
      ),
    );
  }

  /** @param {string} chosen */
  function pick(chosen) {
    brush = chosen;
    const swatch = (/** @type {string} */ letter) => {
      const label =
        letter === "."
          ? t("Eraser", "擦除")
          : `${nameOf(variant.sides[ownerOf(family, letter)])} ${pieceName(family, letter)}`;
      const face =
        letter === "."
          ? "×"
          : svg("svg", { class: family, viewBox: "-.55 -.55 1.1 1.1" }, piece(family, letter));
      return html(
        "button",
        { "aria-label": label, "aria-pressed": String(letter === brush), onclick: () => pick(letter) },
        face,
      );
    };
    fill(palette, ...[...LETTERS[family], "."].map(swatch));
  }

  const save = async () => {
    await call("POST", "position", position());
    const name = await ask(t("A name for this position", "给这个残局起个名字"));
    if (name) await call("POST", "saves", { name, ...position() }).then(() => location.assign("#/saves"));
  };
  const actions = [
    button(t("Play the computer", "与电脑对弈"), () => openNewGame({ ...position(), mode: "ai" }), {
      class: "primary",
    }),
    button(t("Two players", "同屏双人"), () => openNewGame(position())),
    button(t("Save", "存残局"), save),
    button(t("Clear", "清空"), () => show(rows.map((line) => line.replace(/[^Kk]/g, ".")))),
    button(t("Start position", "初始局面"), () => show(variant.board)),
  ];
  const settings = html(
    "div",
    { class: "fields" },
    field(t("Game", "棋种"), games),
    field(t("To move", "先走方"), turn),
  );
  const side = html(
    "section",
    { class: "card side" },
    html("h1", {}, t("Set up a position", "摆棋")),
    palette,
    settings,
    field("FEN", fen),
    html("div", { class: "buttons" }, ...actions),
  );
  fill(root, html("div", { class: "table" }, html("div", { class: `stage ${family}` }, board.element), side));
  pick(brush);
  show(rows);
}
