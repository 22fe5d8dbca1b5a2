// A board that shows a position and reports which points were chosen: by click, touch, drag or keyboard.
// It knows no rules.

import { familyOf, ground, ownerOf, piece, pieceName } from "./art.js";
import { fill, svg } from "./dom.js";
import { nameOf, t } from "./words.js";

/**
 * @typedef {{
 *   rows: string[], isFlipped?: boolean, selected?: string | null, targets?: string[], last?: string, undone?: string,
 *   hint?: string, checked?: number, line?: string[], forbidden?: string[],
 * }} View `checked` is the side in check, 0 for the first mover. `last`, `undone` and `hint` are moves.
 */

/** The points that a move names. @param {string} [move] @returns {string[]} */
export const pointsOf = (move = "") => move.match(/[a-z]\d+/g) ?? [];

/** @param {string} fen */
export const rowsOf = (fen) =>
  fen
    .split(" ")[0]
    .replace(/\d+/g, (count) => ".".repeat(Number(count)))
    .split("/");

/** The last move's marks: a whole square in chess, and elsewhere four corners around the point. */
const TILE = "M-.5-.5h1v1h-1z";
const CORNERS = "M-.46-.26v-.2h.2M.26-.46h.2v.2M.46.26v.2h-.2M-.26.46h-.2v-.2";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  element = svg("svg", { role: "group", "aria-label": t("Board", "棋盘") });
  #marks = svg("g");
  #pieces = svg("g");
  #overlay = svg("g");
  /** @type {Map<string, SVGElement>} */
  #squares = new Map();
  /** @type {View} */
  #view = { rows: [] };
  #layout = "";

  /** @param {import("./types.js").Variant} variant @param {(point: string) => unknown} choose */
  constructor(variant, choose) {
    this.family = familyOf(variant.id);
    this.sides = variant.sides;
    this.choose = choose;
    this.element.classList.add("board", this.family);
  }

  /** The FEN letter on a point, or a dot. @param {string} point */
  letterOn(point) {
    const [column, row] = this.indices(point);
    return this.#view.rows[row][column];
  }

  /** @param {string} point */
  indices(point) {
    const lowest = this.family === "xiangqi" ? 0 : 1;
    return [point.charCodeAt(0) - 97, this.#view.rows.length - 1 - (Number(point.slice(1)) - lowest)];
  }

  /** Where a point is drawn. @param {string} point */
  #place(point) {
    const [[column, row], { rows, isFlipped }] = [this.indices(point), this.#view];
    return isFlipped ? { x: rows[0].length - 1 - column, y: rows.length - 1 - row } : { x: column, y: row };
  }

  /** @param {string} point @param {SVGElement} shape */
  #put(point, shape) {
    const { x, y } = this.#place(point);
    return svg("g", { transform: `translate(${x} ${y})`, "data-at": point }, shape);
  }

  #layOut() {
    const [height, width] = [this.#view.rows.length, this.#view.rows[0].length];
    const margin = { xiangqi: 0.82, chess: 0.86, gomoku: 0.55 + width / 26 }[this.family];
    const box = { x: -margin, y: -margin, width: width - 1 + 2 * margin, height: height - 1 + 2 * margin };
    const labels = svg("g", { class: "labels", "font-size": width / 38, "aria-hidden": "true" });
    this.#squares.clear();
    for (let index = 0; index < width * height; index += 1) {
      const point =
        String.fromCharCode(97 + (index % width)) +
        (Math.floor(index / width) + Number(this.family !== "xiangqi"));
      const [{ x, y }, edge] = [this.#place(point), margin - width / 52];
      this.#squares.set(point, this.#square(point, x, y));
      if (x === 0) labels.append(svg("text", { x: -edge, y }, point.slice(1)));
      if (y === height - 1) labels.append(svg("text", { x, y: y + edge }, point[0]));
    }
    this.#squares.get("e2")?.setAttribute("tabindex", "0");
    this.element.setAttribute("viewBox", Object.values(box).join(" "));
    const scenery = [
      svg("rect", { class: "wood", rx: width / 70, ...box }),
      ...ground(this.family, width),
      labels,
    ];
    fill(this.element, ...scenery, this.#marks, this.#pieces, this.#overlay, ...this.#squares.values());
  }

  /** @param {string} point @param {number} x @param {number} y */
  #square(point, x, y) {
    const onpointerdown = (/** @type {PointerEvent} */ event) => this.#press(point, event);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(point, event);
    // A click without a pointer comes from a screen reader. A stone waits for the click, so that scrolling plays none.
    const onclick = (/** @type {MouseEvent} */ event) =>
      (event.detail === 0 || this.family === "gomoku") && this.choose(point);
    const shape = { x: x - 0.5, y: y - 0.5, width: 1, height: 1 };
    return svg("rect", {
      class: "square",
      role: "button",
      tabindex: -1,
      "data-square": point,
      ...shape,
      onpointerdown,
      onkeydown,
      onclick,
    });
  }

  /** @param {string} point @param {KeyboardEvent} event */
  #key(point, event) {
    const [step, { x, y }] = [ARROWS[event.key], this.#place(point)];
    if (event.key === "Enter" || event.key === " ") this.choose(point);
    else if (step) this.#focus(point, this.#pointAt(x + step[0], y + step[1]) ?? point);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} from @param {string} to */
  #focus(from, to) {
    this.#squares.get(from)?.setAttribute("tabindex", "-1");
    this.#squares.get(to)?.setAttribute("tabindex", "0");
    this.#squares.get(to)?.focus();
  }

  /** @param {number} x @param {number} y */
  #pointAt(x, y) {
    return [...this.#squares.keys()].find(
      (point) => this.#place(point).x === Math.round(x) && this.#place(point).y === Math.round(y),
    );
  }

  /** Chooses a point, and if that selects its piece, lets the piece be dragged to a second one. @param {string} point @param {PointerEvent} event */
  #press(point, event) {
    if (event.button !== 0 || this.family === "gomoku") return;
    // The arrow keys stay with the move list unless the board was reached by keyboard.
    event.preventDefault();
    this.choose(point);
    const dragged = this.#pieces.querySelector(`[data-at="${point}"]`);
    if (this.#view.selected !== point || !dragged) return;
    this.#pieces.append(dragged);
    const drag = new AbortController();
    /** @param {PointerEvent} step */
    const onStep = (step) => {
      const { x, y } = new DOMPoint(step.clientX, step.clientY).matrixTransform(
        this.element.getScreenCTM()?.inverse(),
      );
      if (step.type === "pointermove") return dragged.setAttribute("transform", `translate(${x} ${y})`);
      drag.abort();
      this.show(this.#view);
      const target = step.type === "pointerup" && this.#pointAt(x, y);
      if (target && target !== point) this.choose(target);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
      addEventListener(type, onStep, { signal: drag.signal });
  }

  /** @param {View} view */
  show(view) {
    const [before, layout] = [this.#view, `${view.rows.length} ${view.isFlipped}`];
    this.#view = view;
    if (layout !== this.#layout) this.#layOut();
    this.#layout = layout;

    const pieces = [];
    for (const [point, square] of this.#squares) {
      const letter = this.letterOn(point);
      const name =
        letter === "."
          ? ""
          : ` ${nameOf(this.sides[ownerOf(this.family, letter)])} ${pieceName(this.family, letter)}`;
      square.setAttribute("aria-label", point + name);
      square.setAttribute("aria-pressed", String(point === view.selected));
      square.toggleAttribute("data-target", view.targets?.includes(point) ?? false);
      if (letter !== ".") pieces.push(this.#put(point, piece(this.family, letter)));
    }
    fill(this.#pieces, ...pieces);
    this.#mark(view);
    const [from, to] = pointsOf(view.last);
    if (to && before.rows.length > 0 && view.last !== before.last) this.#slide(from, to);
  }

  /** @param {View} view */
  #mark(view) {
    /** @param {string[] | undefined} points @param {string} kind @param {number} r */
    const circles = (points, kind, r) =>
      (points ?? []).map((point) => this.#put(point, svg("circle", { class: kind, r })));
    /** @param {string[]} points @param {string} kind */
    const stroke = (points, kind) =>
      svg("polyline", {
        class: kind,
        points: points.map((point) => Object.values(this.#place(point))).join(" "),
      });
    const king = [...this.#squares.keys()].filter(
      (point) => view.checked !== undefined && this.letterOn(point) === "Kk"[view.checked],
    );
    const [last, targets, isStone] = [pointsOf(view.last), view.targets ?? [], this.family === "gomoku"];
    fill(
      this.#marks,
      ...last.map((point) =>
        this.#put(point, svg("path", { class: "last", d: this.family === "chess" ? TILE : CORNERS })),
      ),
      ...circles(king, "check", 0.56),
      ...circles(view.selected ? [view.selected] : [], "selected", 0.54),
      stroke(pointsOf(view.undone), "undone"),
      ...circles(pointsOf(view.undone).slice(-1), "undone", 0.42),
    );
    fill(
      this.#overlay,
      ...circles(
        targets.filter((point) => this.letterOn(point) === "."),
        "target",
        0.13,
      ),
      ...circles(
        targets.filter((point) => this.letterOn(point) !== "."),
        "capture",
        0.47,
      ),
      ...circles(isStone ? last : [], "newest", 0.13),
      ...(view.forbidden ?? []).map((point) =>
        this.#put(point, svg("path", { class: "forbidden", d: "M-.22-.22l.44.44m0-.44l-.44.44" })),
      ),
      stroke(view.line ?? [], "five"),
      stroke(pointsOf(view.hint), "hint"),
      ...circles(pointsOf(view.hint).slice(-1), "hint", 0.4),
    );
  }

  /** @param {string} from @param {string} to */
  #slide(from, to) {
    const [start, end, moved] = [
      this.#place(from),
      this.#place(to),
      this.#pieces.querySelector(`[data-at="${to}"]`),
    ];
    if (!moved || matchMedia("(prefers-reduced-motion)").matches) return;
    this.#pieces.append(moved);
    moved.firstElementChild?.animate(
      { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] },
      { duration: 200, easing: "ease-out" },
    );
  }
}
