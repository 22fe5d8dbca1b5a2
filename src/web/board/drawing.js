// Draws the art as SVG: shapes, the empty board and the pieces.

import { h } from "../ui/preact.js";
import { art, families, familyOf, glyphs } from "./art.js";
import { gridOf } from "./grid.js";
import { EMPTY, letterOn, rowsOf } from "./position.js";

/** @import { Family, Shape } from "./art.js" */
/** @import { Grid, Place } from "./grid.js" */

const GLYPH_BOX = 1000;

/** @param {Shape} shape */
export function drawShape({
  radius,
  path,
  glyph,
  size = 1,
  x = 0,
  y = 0,
  fill = "none",
  stroke,
  width,
  dash,
  opacity,
}) {
  const scale = glyph ? size / GLYPH_BOX : 1;
  const paint = {
    fill,
    stroke,
    opacity,
    "stroke-width": width && width / scale,
    "stroke-dasharray": dash?.join(" "),
    transform: `translate(${x} ${y}) scale(${scale})`,
  };
  return radius
    ? h("circle", { r: radius, ...paint })
    : h("path", { d: glyph ? glyphs[glyph] : path, ...paint });
}

/** @param {Place} place */
export const at = ({ x, y }) => `translate(${x} ${y})`;

/** @param {Grid} grid */
export const viewBoxOf = ({ box }) => `${box.x} ${box.y} ${box.width} ${box.height}`;

/** The lines and stars of a board whose size varies. @param {Grid} grid @returns {Shape[]} */
function ruling({ style, width: size }) {
  if (!style.grid) return [];
  const { stroke, width, frame_width, star_radius, stars } = style.grid;
  const [last, inset] = [size - 1, stars.find(({ from_size }) => size >= from_size)?.inset];
  const lines = Array.from({ length: size }, (_, index) => `M0 ${index}H${last}M${index} 0V${last}`);
  const insets = inset ? [inset, last - inset] : [];
  const centre = size % 2 ? [{ x: last / 2, y: last / 2 }] : [];
  const places = [...insets.flatMap((x) => insets.map((y) => ({ x, y }))), ...centre];
  return [
    { path: lines.join(""), stroke, width },
    { path: `M0 0H${last}V${last}H0z`, stroke, width: frame_width },
    ...places.map((place) => ({ ...place, radius: star_radius, fill: stroke })),
  ];
}

/** @param {Grid} grid */
export function drawGround(grid) {
  const { style, box, labels, fontSize } = grid;
  // Browsers lay out tiny fonts badly, so the labels are set large and scaled down.
  const scale = fontSize / 20;
  return h(
    "g",
    { class: "ground", "aria-hidden": true },
    h("rect", { ...box, fill: style.background }),
    [...style.ground, ...ruling(grid)].map(drawShape),
    h(
      "g",
      { class: "labels", fill: style.labels.fill, transform: `scale(${scale})` },
      labels.map(({ x, y, text }) => h("text", { x: x / scale, y: y / scale }, text)),
    ),
  );
}

/** Defines every piece once, for all the boards on the page. */
export function PieceDefinitions() {
  const definitions = families().flatMap((family) => {
    const { pieces, looks } = art.boards[family];
    return Object.entries(pieces).map(([letter, { look, glyph = "" }]) =>
      h(
        "g",
        { id: `${family}-${letter}` },
        looks[look].map((shape) => drawShape({ ...shape, glyph: shape.glyph?.replace("$", glyph) })),
      ),
    );
  });
  return h("svg", { class: "definitions", "aria-hidden": true }, h("defs", null, definitions));
}

/** @param {Family} family @param {string} letter */
export const drawPiece = (family, letter) => h("use", { href: `#${family}-${letter}` });

/** A piece away from any board. @param {{family: Family, letter: string}} props */
export const PieceIcon = ({ family, letter }) =>
  h(
    "svg",
    { class: "piece-icon", viewBox: "-.53 -.53 1.06 1.06", "aria-hidden": true },
    drawPiece(family, letter),
  );

/** @param {{variant: string, fen: string, isFlipped?: boolean}} props */
export function Thumbnail({ variant, fen, isFlipped = false }) {
  const [family, rows] = [familyOf(variant), rowsOf(fen)];
  const grid = gridOf(family, rows, isFlipped, false);
  const pieces = grid.points.map((point) => {
    const letter = letterOn(family, rows, point);
    return letter !== EMPTY && h("use", { href: `#${family}-${letter}`, ...grid.placeOf(point) });
  });
  return h(
    "svg",
    { class: "thumbnail", viewBox: viewBoxOf(grid), "aria-hidden": true },
    drawGround(grid),
    pieces.filter(Boolean),
  );
}
