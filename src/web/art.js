// How the three boards and their pieces look. One unit is the distance between two points.

import { svg } from "./dom.js";
import { t } from "./words.js";

/** Outlines in a box of 1,000 units, the same that the server's pictures use. @type {Record<string, string>} */
const GLYPHS = await (await fetch("web/glyphs.json")).json();

/** @typedef {"xiangqi" | "gomoku" | "chess"} Family */

/** @param {string} variant @returns {Family} */
export const familyOf = (variant) =>
  variant.startsWith("chess") ? "chess" : ["xiangqi", "jieqi"].includes(variant) ? "xiangqi" : "gomoku";

/** The FEN letters of each game, and what stands for them. */
export const LETTERS = { xiangqi: "KABNRCPkabnrcp", chess: "KQRBNPkqrbnp", gomoku: "bw" };
const SYMBOLS = { xiangqi: "帥仕相馬車炮兵將士象馬車砲卒", chess: "♔♕♖♗♘♙♚♛♜♝♞♟", gomoku: "" };
const NAMES = {
  xiangqi: t("general advisor elephant horse chariot cannon soldier", "将 士 象 马 车 炮 兵").split(" "),
  chess: t("king queen rook bishop knight pawn", "王 后 车 象 马 兵").split(" "),
  gomoku: [t("stone", "棋子")],
};

/** 0 for the side that moves first. @param {Family} family @param {string} letter */
export const ownerOf = (family, letter) => Number(family === "gomoku" ? letter === "w" : letter > "Z");

/** @param {Family} family @param {string} letter */
export const pieceName = (family, letter) =>
  NAMES[family][LETTERS[family].indexOf(letter) % NAMES[family].length] ?? t("face-down piece", "暗子");

/** @param {string} name @param {number} size @param {string} kind @param {number} x @param {number} y */
const glyph = (name, size, kind, x = 0, y = 0) =>
  svg("path", { d: GLYPHS[name], class: kind, transform: `translate(${x} ${y}) scale(${size / 1000})` });

/** @param {Family} family @param {string} letter */
export function piece(family, letter) {
  const symbol = SYMBOLS[family][LETTERS[family].indexOf(letter)];
  const shadow = svg("circle", { class: "shadow", cx: 0.025, cy: 0.05, r: 0.45 });
  const parts = {
    chess: () => [glyph(`${symbol}#`, 1.06, "backing"), glyph(symbol, 1.06, "figure")],
    gomoku: () => [
      shadow,
      svg("circle", { class: "stone", r: 0.46 }),
      svg("ellipse", { class: "shine", cx: -0.14, cy: -0.17, rx: 0.15, ry: 0.11 }),
    ],
    xiangqi: () => [
      shadow,
      svg("circle", { class: "disc", r: 0.45 }),
      svg("circle", { class: "ring", r: 0.37 }),
      symbol && glyph(symbol, 0.57, "character"),
    ],
  }[family]();
  return svg(
    "g",
    { class: `piece side-${ownerOf(family, letter)}${family === "xiangqi" && !symbol ? " face-down" : ""}` },
    ...parts,
  );
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

function xiangqiGround() {
  const ranks = upTo(10).map((y) => `M0 ${y}H8`);
  const files = upTo(9).map((x) => (x % 8 ? `M${x} 0v4m0 1v4` : `M${x} 0V9`));
  const posts = [
    [1, 2],
    [7, 2],
    [0, 3],
    [2, 3],
    [4, 3],
    [6, 3],
    [8, 3],
  ].flatMap(([x, y]) => [
    [x, y],
    [x, 9 - y],
  ]);
  const corners = posts.flatMap(([x, y]) =>
    [-1, 1]
      .filter((dx) => x + dx >= 0 && x + dx <= 8)
      .flatMap((dx) => [-1, 1].map((dy) => `M${x + dx * 0.07} ${y + dy * 0.2}v${-dy * 0.13}h${dx * 0.13}`)),
  );
  return [
    svg("path", {
      class: "lines",
      d: [...ranks, ...files, ...corners, "M3 0l2 2m0-2l-2 2M3 7l2 2m0-2l-2 2"].join(""),
    }),
    svg("path", { class: "lines frame", d: "M-.1-.1h8.2v9.2h-8.2z" }),
    ...[..."楚河漢界"].map((character, index) =>
      glyph(character, 0.62, "ink", [1.5, 2.5, 5.5, 6.5][index], 4.5),
    ),
  ];
}

/** @param {number} size */
function gomokuGround(size) {
  const [last, inset] = [size - 1, size > 12 ? 3 : 2];
  const stars =
    size > 8
      ? [inset, last - inset].flatMap((x) => [
          [x, inset],
          [x, last - inset],
        ])
      : [];
  return [
    svg("path", {
      class: "lines",
      d: upTo(size)
        .map((index) => `M0 ${index}H${last}M${index} 0V${last}`)
        .join(""),
    }),
    ...[...stars, ...(size % 2 ? [[last / 2, last / 2]] : [])].map(([cx, cy]) =>
      svg("circle", { class: "ink", cx, cy, r: 0.1 }),
    ),
  ];
}

const chessGround = () =>
  upTo(64).map((index) =>
    svg("rect", {
      class: (index + (index >> 3)) % 2 ? "dark" : "light",
      x: (index % 8) - 0.5,
      y: (index >> 3) - 0.5,
      width: 1,
      height: 1,
    }),
  );

/** @param {Family} family @param {number} size */
export const ground = (family, size) =>
  ({ xiangqi: xiangqiGround, gomoku: gomokuGround, chess: chessGround })[family](size);
