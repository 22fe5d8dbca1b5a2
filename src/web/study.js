// Looking back through a game: the move list, comments, variations, autoplay and the computer's review.

import { call, openNewGame } from "./api.js";
import { rowsOf } from "./board.js";
import { button, fill, html, pause, svg } from "./dom.js";
import { t } from "./words.js";

/** @import { Game, Replay, Review, ReviewedMove, Variation } from "./types.js" */
/** @typedef {{rows: string[], last?: string, check: boolean, ply: number}} Shown */

const AUTOPLAY_DELAY = 900;
const REVIEW_POLL = 400;

/** The lead, in centipawns, at which the graph has gone most of the way to its edge. */
const GRAPH_SCALE = 400;

/** @type {Record<string, string>} */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export class Study {
  /** What the board shows in the place of the game as it is now. @type {Shown | null} */
  shown = null;
  /** @type {Replay | null} */
  #replay = null;
  /** @type {Review | null} */
  #review = null;
  /** The variation being followed, with all the moves from the start. @type {{variation: Variation, frames: Replay["frames"], moves: string[], notation: string[]} | null} */
  #detour = null;
  #autoplay = 0;
  #steps = 0;
  #list = html("ol", {
    class: "moves",
    "aria-label": t("Moves", "着法"),
    "data-empty": t("No moves yet", "尚未走棋"),
  });
  #notes = html("div", { class: "notes" });
  #graph = html("div");
  /** @type {HTMLInputElement} */
  #slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": t("Move number", "步数"),
    oninput: () => this.go(this.#slider.valueAsNumber),
  });
  #playButton = button("▶", () => this.#toggleAutoplay(), { "aria-label": t("Autoplay", "自动播放") });
  element = html(
    "section",
    { class: "card study" },
    html(
      "div",
      { class: "row" },
      button("‹", () => this.step(-1), { "aria-label": t("Previous move", "上一步") }),
      this.#slider,
      button("›", () => this.step(1), { "aria-label": t("Next move", "下一步") }),
      this.#playButton,
    ),
    this.#graph,
    this.#list,
    this.#notes,
  );

  /** @param {Game} game @param {(rest: string) => string} path @param {AbortSignal} signal @param {() => void} redraw */
  constructor(game, path, signal, redraw) {
    this.game = game;
    this.path = path;
    this.signal = signal;
    this.redraw = redraw;
    signal.addEventListener("abort", () => clearInterval(this.#autoplay));
  }

  get #ply() {
    return this.shown?.ply ?? this.game.ply;
  }

  get #moves() {
    return this.#detour?.moves ?? this.game.moves.map(({ move }) => move);
  }

  /** A new move, or an undo, brings the board back to the present. @param {Game} game */
  async update(game) {
    if (game.fen !== this.game.fen)
      [this.shown, this.#detour, this.#replay, this.#review] = [null, null, null, null];
    this.game = game;
    this.#draw();
    if (game.mode === "record" && !this.#replay) await this.go(game.ply);
  }

  /** @param {number} plies */
  step(plies) {
    return this.go(this.#ply + plies);
  }

  /** @param {number} wanted */
  async go(wanted) {
    const [ply, step] = [Math.max(0, Math.min(wanted, this.#moves.length)), ++this.#steps];
    if (this.#detour && ply < this.#detour.variation.ply) this.#detour = null;
    /** @type {Replay} */
    const replay =
      this.#replay?.frames.length === this.game.ply + 1
        ? this.#replay
        : await call("GET", this.path("/replay"), undefined, this.signal);
    const frame = (this.#detour ?? replay).frames[ply];
    if (step !== this.#steps || !frame) return;
    this.#replay = replay;
    this.shown =
      ply === this.game.ply && !this.#detour
        ? null
        : { rows: rowsOf(frame.fen), last: this.#moves[ply - 1], check: frame.check, ply };
    this.#draw();
    this.redraw();
  }

  /** @param {Variation} variation */
  async #enter(variation) {
    /** @type {Replay} */
    const { frames } = await call(
      "GET",
      this.path(`/replay?variation=${variation.id}`),
      undefined,
      this.signal,
    );
    const played = frames.slice(1);
    this.#detour = {
      variation,
      frames,
      moves: played.map(({ move }) => move),
      notation: played.map(({ notation }) => notation),
    };
    await this.go(variation.ply);
  }

  async #toggleAutoplay() {
    const wasOn = this.#autoplay !== 0;
    clearInterval(this.#autoplay);
    this.#autoplay = wasOn
      ? 0
      : setInterval(
          () => (this.#ply < this.#moves.length ? this.step(1) : this.#toggleAutoplay()),
          AUTOPLAY_DELAY,
        );
    fill(this.#playButton, wasOn ? "▶" : "■");
    if (!wasOn && this.#ply === this.#moves.length) await this.go(0);
  }

  async review() {
    /** @type {Review} */
    let review = await call("POST", this.path("/review"), {}, this.signal);
    for (
      const { fen } = this.game;
      fen === this.game.fen;
      review = await call("GET", this.path("/review"), undefined, this.signal)
    ) {
      this.#review = review;
      this.#draw();
      if (review.state === "done") return review.turning_point && this.go(review.turning_point);
      await pause(REVIEW_POLL);
    }
  }

  #draw() {
    const reviewed = this.#detour ? [] : (this.#review?.moves ?? []);
    const entries = (this.#detour?.notation ?? this.game.moves.map(({ notation }) => notation)).map(
      (notation, index) => {
        const [ply, grade] = [index + 1, reviewed[index]?.grade];
        return html(
          "li",
          {},
          button(notation + (MARKS[grade] ?? ""), () => this.go(ply), {
            "data-ply": ply,
            class: grade,
            "aria-current": ply === this.#ply && "step",
          }),
        );
      },
    );
    const [current, hadFocus] = [entries[this.#ply - 1], this.#list.contains(document.activeElement)];
    fill(this.#list, ...entries).scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    if (hadFocus) current?.querySelector("button")?.focus({ preventScroll: true });
    Object.assign(this.#slider, { max: entries.length, value: this.#ply });
    fill(this.#graph, this.#review && this.#drawGraph(this.#review));
    this.#drawNotes(reviewed[this.#ply - 1]);
  }

  /** @param {ReviewedMove | undefined} reviewed */
  #drawNotes(reviewed) {
    const [ply, variation] = [this.#ply, this.#detour?.variation];
    const comment = (this.#detour ?? this.#replay)?.frames[ply]?.comment;
    const forks = (this.#replay?.variations ?? []).filter(
      (fork) => fork.parent === (variation?.id ?? null) && fork.ply === ply,
    );
    const start = variation
      ? { variant: this.game.variant, fen: this.game.start_fen, moves: this.#moves.slice(0, ply) }
      : { from: { game: this.game.id, ply } };
    const mayPlayOn = (this.shown || this.game.mode === "record") && !this.path("").includes("key=");
    const better = reviewed && reviewed.grade in MARKS && reviewed.best_notation;
    fill(
      this.#notes,
      reviewed &&
        html(
          "p",
          { class: `verdict ${reviewed.grade}` },
          reviewed.label,
          better && t(`. Better was ${better}.`, `，应走 ${better}。`),
        ),
      comment && html("p", { class: "comment" }, comment),
      html(
        "div",
        { class: "buttons" },
        ...forks.map((fork, index) =>
          button(t(`Variation ${index + 1}`, `变着 ${index + 1}`), () => this.#enter(fork)),
        ),
        variation && button(t("Main line", "回到主线"), () => this.go(variation.ply - 1)),
        mayPlayOn &&
          button(t("Play on from here", "从这里续弈"), () => openNewGame({ ...start, mode: "ai" })),
      ),
    );
  }

  /** The first mover's lead after each move. @param {Review} review */
  #drawGraph({ moves, state, progress }) {
    const height = (/** @type {ReviewedMove} */ { score, side }) =>
      (score.mate ? Math.sign(score.mate) : Math.tanh((score.cp ?? 0) / GRAPH_SCALE)) *
      (side === moves[0].side ? -1 : 1);
    const points = ["0,0", ...moves.map((move) => `${move.ply},${height(move)}`), `${moves.length},0`].join(
      " ",
    );
    const onclick = (/** @type {MouseEvent} */ event) =>
      this.go(Math.round((event.offsetX / this.#graph.clientWidth) * this.game.ply));
    const box = {
      viewBox: `0 -1 ${this.game.ply || 1} 2`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": t("Score graph", "局势图"),
    };
    const graph = svg(
      "svg",
      { class: "graph", ...box, onclick },
      svg("polygon", { points }),
      svg("path", { d: `M0 0H${this.game.ply}M${this.#ply} -1v2` }),
    );
    return html(
      "div",
      {},
      graph,
      state !== "done" && html("progress", { value: progress, "aria-label": t("Reviewing", "正在分析") }),
    );
  }
}
