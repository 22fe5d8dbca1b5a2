// The screen of one game: to play it, to watch it, or to go through it.

import { call, follow, Refusal, variantOf } from "./api.js";
import { ownerOf, pieceName } from "./art.js";
import { Board, pointsOf } from "./board.js";
import { controls } from "./controls.js";
import { choose } from "./dialogs.js";
import { fill, html, toast } from "./dom.js";
import { drawPlayer, drawStatus } from "./panel.js";
import { soundOf } from "./sound.js";
import { Study } from "./study.js";
import { t } from "./words.js";

/** @import { Game, Screen, Variant } from "./types.js" */

const CLOCK_TICK = 200;

class Table {
  /** @type {string | null} */
  selected = null;
  hinted = "";
  arrivedAt = performance.now();
  isSending = false;
  bars = [html("div"), html("div")];
  status = html("section", { class: "card status", "aria-live": "polite" });
  buttons = html("div", { class: "buttons controls" });

  /** @param {Game} game @param {Variant} variant @param {(rest: string) => string} path @param {Screen} screen */
  constructor(game, variant, path, { root, signal, query }) {
    this.game = game;
    this.variant = variant;
    this.path = path;
    this.signal = signal;
    this.isSpectator = query.has("key");
    this.isFlipped = game.you.length === 1 && game.you[0] === variant.sides[1] && variant.sizes.length === 0;
    this.board = new Board(variant, (point) => this.choose(point));
    this.study = new Study(game, path, signal, () => this.drawBoard());
    this.side = html("div", { class: "side" }, this.status, this.buttons, this.study.element);
    fill(
      root,
      html(
        "div",
        { class: "table" },
        html("div", { class: `stage ${this.board.family}` }, this.bars[0], this.board.element, this.bars[1]),
        this.side,
      ),
    );

    const ticks = setInterval(() => this.game.clock?.running && this.drawPlayers(), CLOCK_TICK);
    signal.addEventListener("abort", () => clearInterval(ticks));
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const plies = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!plies || event.altKey || /** @type {Element} */ (event.target).closest("input, dialog")) return;
    event.preventDefault();
    this.study.step(plies);
  }

  /** Answers and events can overtake each other, so only the version tells which is newer. @param {Game} game */
  show(game) {
    const old = this.game;
    if (game.version < old.version || this.signal.aborted) return;
    [this.game, this.arrivedAt] = [game, performance.now()];
    if (game.version === old.version) return this.drawPlayers();
    if (game.ply > old.ply) soundOf(game.moves[game.ply - 1]);
    if (game.fen !== old.fen) [this.selected, this.hinted] = [null, ""];
    this.draw();
  }

  /** @param {string} action @param {object} [body] @param {string} [method] */
  act = async (action, body = {}, method = "POST") => {
    try {
      this.show(
        await call(method, this.path(`${action && "/"}${action}?wait=false`), {
          version: this.game.version,
          ...body,
        }),
      );
    } catch (error) {
      if (error instanceof Refusal && error.problem.game) this.show(error.problem.game);
      throw error;
    }
  };

  flip = () => {
    this.isFlipped = !this.isFlipped;
    this.draw();
  };

  hint = async () => {
    const { move, notation } = await call(
      "POST",
      this.path("/hint"),
      { version: this.game.version },
      this.signal,
    );
    this.hinted = move;
    toast(t(`Try ${notation}`, `建议：${notation}`));
    this.drawBoard();
  };

  review = () => this.study.review();

  movesOfSelected() {
    return this.game.legal_moves.filter((move) => pointsOf(move)[0] === this.selected);
  }

  /** A move that is not among the legal ones is sent all the same, since the server knows why it is not. @param {string} point */
  async choose(point) {
    const { game, board, selected } = this;
    if (this.study.shown) return this.study.go(game.ply);
    if (this.isSending || !game.you.includes(game.turn) || game.result) return;
    if (board.family === "gomoku") return this.send(point);
    const [moves, letter] = [
      this.movesOfSelected().filter((move) => pointsOf(move)[1] === point),
      board.letterOn(point),
    ];
    const isOwn = letter !== "." && this.variant.sides[ownerOf(board.family, letter)] === game.turn;
    this.selected = isOwn && moves.length === 0 ? point : null;
    this.drawBoard();
    if (!selected || this.selected) return;
    const promotions = moves.map((move) => [move, pieceName(board.family, move.slice(-1))]);
    const move =
      moves.length > 1 ? await choose(t("Promote to", "升变为"), promotions) : (moves[0] ?? selected + point);
    if (move) await this.send(move);
  }

  /** @param {string} move */
  async send(move) {
    this.isSending = true;
    await this.act("moves", { move }).finally(() => {
      this.isSending = false;
    });
  }

  draw() {
    this.side.classList.toggle("is-over", ["finished", "archived"].includes(this.game.status));
    this.study.update(this.game);
    this.drawBoard();
    this.drawPlayers();
    drawStatus(this.status, this.game, this.act);
    fill(this.buttons, ...controls(this));
  }

  drawPlayers() {
    const fromTop = this.isFlipped ? this.variant.sides : [...this.variant.sides].reverse();
    for (const [index, side] of fromTop.entries())
      drawPlayer(this.bars[index], this.game, side, performance.now() - this.arrivedAt);
  }

  drawBoard() {
    const [{ game, isFlipped }, { shown }] = [this, this.study];
    const mover = this.variant.sides.indexOf(game.turn);
    if (shown)
      return this.board.show({
        ...shown,
        isFlipped,
        checked: shown.check ? (mover + game.ply + shown.ply) % 2 : undefined,
      });
    this.board.show({
      rows: game.board,
      isFlipped,
      selected: this.selected,
      targets: this.movesOfSelected().map((move) => pointsOf(move)[1]),
      last: game.moves.at(-1)?.move,
      undone: game.undone[0],
      hint: this.hinted,
      checked: game.check ? mover : undefined,
      line: game.result?.line,
      forbidden: game.forbidden.map(({ move }) => move),
    });
  }
}

/** @param {Screen} screen */
export async function playScreen(screen) {
  const key = screen.query.get("key");
  const path = (/** @type {string} */ rest) =>
    `games/${encodeURIComponent(screen.argument)}${rest}${key ? `${rest.includes("?") ? "&" : "?"}key=${encodeURIComponent(key)}` : ""}`;
  /** @type {Game} */
  const game = await call("GET", path(""), undefined, screen.signal);
  const table = new Table(game, await variantOf(game.variant), path, screen);
  await follow(path("/events"), screen.signal, (newer) => table.show(newer));
}
