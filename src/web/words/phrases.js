// Puts the API's values into words: pieces, players, results, handicaps and dates.

import { variantOf } from "../api/server.js";
import { familyOf, ownerOf } from "../board/art.js";
import { rowsOf } from "../board/position.js";
import { clockText } from "../state/time.js";
import { wordFor, words } from "./words.js";

/** @import { GameResult, GameSummary, Participant, Side, VariantInfo } from "../api/types.js" */

/** @param {import("../board/art.js").Family} family @param {string} letter */
export function pieceName(family, letter) {
  const isRed = family === "xiangqi" && ownerOf(family, letter) === 0;
  return wordFor({ ...words.pieces[family], ...(isRed && words.redPieces) }, letter.toLowerCase()) ?? letter;
}

/** With its side. @param {VariantInfo} variant @param {string} letter */
export function pieceText(variant, letter) {
  const family = familyOf(variant.id);
  return `${words.sides[variant.sides[ownerOf(family, letter)]]} ${pieceName(family, letter)}`;
}

/**
 * Who plays a side, if there is a name to give. Two people at one device share the account, and so its name.
 * @param {Pick<GameSummary, "players" | "mode">} game @param {Side} side
 */
export function namedPlayer({ players, mode }, side) {
  const player = players[side];
  return mode !== "hotseat" && (player.name || player.kind === "ai") ? player : undefined;
}

/** @param {Participant | undefined} player @param {Side} side */
export const playerName = (player, side) =>
  player?.kind === "ai" ? words.computerAt(player.level ?? 0) : (player?.name ?? words.sides[side]);

/** @param {GameResult} result @param {string} variant */
export function resultText({ winner, reason }, variant) {
  if (reason === "aborted") return words.endings.aborted;
  const outcome = winner ? words.wins(words.sides[winner]) : words.drawn;
  if (reason === "recorded") return outcome;
  const isBlockade = reason === "stalemate" && familyOf(variant) === "xiangqi";
  return `${outcome} · ${isBlockade ? words.noLegalMove : (wordFor(words.endings, reason) ?? reason)}`;
}

/** @param {import("../api/types.js").Schemas["Ruling"]} ruling */
export function rulingText({ action, side, ms, note }) {
  const time = side && ms !== null && `${words.sides[side]} +${clockText(ms)}`;
  return joined([wordFor(words.rulings, action), time, note]);
}

/**
 * The side with fewer pieces gives a handicap. Extra moves go to the first side, so the second gives those.
 * @param {VariantInfo} variant @param {string | null} id
 */
export function handicapOf(variant, id) {
  const handicap = variant.handicaps.find((known) => known.id === id);
  if (!handicap) return undefined;
  const owners = [...rowsOf(handicap.fen).join("")].map((letter) => ownerOf(familyOf(variant.id), letter));
  const [first, second] = [0, 1].map((side) => owners.filter((owner) => owner === side).length);
  return { name: handicap.name, giver: variant.sides[first < second ? 0 : 1] };
}

/** @param {VariantInfo} variant @param {string | null} id */
export function handicapText(variant, id) {
  const handicap = handicapOf(variant, id);
  return handicap && words.gives(words.sides[handicap.giver], handicap.name);
}

/** @param {string} instant */
export const dayText = (instant) =>
  new Date(instant).toLocaleDateString(words.locale, { dateStyle: "medium" });

/** A record has the date of its game, as far as that is known. @param {Pick<GameSummary, "mode" | "tags" | "created_at">} game */
export function dateOf({ mode, tags, created_at }) {
  if (mode !== "record") return dayText(created_at);
  return tags.Date?.replace(/[.-]?\?+/g, "").replace(/^(\d{4})\.(\d\d)\b\.?/, (whole) =>
    whole.replaceAll(".", "-"),
  );
}

/** @param {(string | false | null | undefined)[]} parts */
export const joined = (parts) => [...new Set(parts.filter(Boolean))].join(" · ");

/** @param {number[]} levels */
export const levelOptions = (levels) =>
  levels.map((level) => [String(level), joined([String(level), wordFor(words.levelNotes, String(level))])]);

/** Undefined if nobody in the game has a name. @param {Pick<GameSummary, "variant" | "players" | "mode">} game */
export function playersText(game) {
  const { sides } = variantOf(game.variant);
  const isAnyoneNamed = sides.some((side) => namedPlayer(game, side));
  return isAnyoneNamed
    ? sides.map((side) => playerName(namedPlayer(game, side), side)).join(" – ")
    : undefined;
}

/** @param {Pick<GameSummary, "variant" | "players" | "title" | "mode">} game */
export const titleOf = (game) => game.title ?? playersText(game) ?? wordFor(words.untitled, game.mode) ?? "";

/** @param {{kind: "win" | "draw", mate_in: number | null}} goal */
export const goalText = ({ kind, mate_in }) =>
  mate_in ? words.puzzle.winIn(mate_in) : words.puzzle.goals[kind];

/** @param {import("../api/types.js").ClockSettings} clock */
export function clockSettingsText({ initial_ms, increment_ms, per_move_ms }) {
  const minutes = Math.round(initial_ms / 600) / 100;
  return words.clock.settings(minutes, (increment_ms ?? 0) / 1000, (per_move_ms ?? 0) / 1000);
}
