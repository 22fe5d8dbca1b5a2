// How the boards and pieces look. `art.json` and the glyphs are the source that the server's pictures use too.

import { send } from "../api/transport.js";

/**
 * A circle, a path or a glyph. One unit is the distance between two points.
 * @typedef {{radius?: number, path?: string, glyph?: string, size?: number, x?: number, y?: number, fill?: string,
 *   stroke?: string, width?: number, dash?: number[], opacity?: number}} Shape
 */
/** @typedef {"xiangqi" | "gomoku" | "chess"} Family */
/**
 * @typedef {object} BoardArt
 * @property {string[]} variants
 * @property {number} lowest_rank
 * @property {number} margin
 * @property {string} background
 * @property {{size: number, fill: string, inside: boolean, files?: string[]}} labels
 * @property {{stroke: string, width: number, frame_width: number, star_radius: number, stars: {from_size: number, inset: number}[]}} [grid]
 * @property {Shape[]} ground
 * @property {Record<string, Shape[]>} looks
 * @property {Record<string, {side: number, look: string, glyph?: string}>} pieces By FEN letter.
 * @property {Record<"last_over" | "last_under" | "check" | "undone", Shape[]>} marks
 */
/** @typedef {{boards: Record<Family, BoardArt>, strokes: Record<"undone" | "five", Shape>}} Art */

const DOWNLOAD_PATIENCE = 8000;

/** @type {Art} */
export let art;

/** Outlines in a box of 1,000 units. @type {Record<string, string>} */
export let glyphs;

export async function loadArt() {
  const files = ["../art.json", "../glyphs.json"].map((path) =>
    send({ url: new URL(path, import.meta.url).href, patience: DOWNLOAD_PATIENCE }),
  );
  [art, glyphs] = /** @type {[Art, Record<string, string>]} */ (await Promise.all(files));
}

export const families = () => /** @type {Family[]} */ (Object.keys(art.boards));

/** @param {string} variant */
export const familyOf = (variant) =>
  families().find((family) => art.boards[family].variants.includes(variant)) ?? "xiangqi";

/** 0 for the side that moves first, and undefined for an empty point. @param {Family} family @param {string} letter */
export const ownerOf = (family, letter) => art.boards[family].pieces[letter]?.side;
