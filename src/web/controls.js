// The buttons of a game.

import { call, send } from "./api.js";
import { ask, choose, confirmed, dialog, linkBox } from "./dialogs.js";
import { button, field, html, select, toast } from "./dom.js";
import { levels } from "./setup.js";
import { nameOf, t } from "./words.js";

/** @import { Game, Variant } from "./types.js" */
/**
 * @typedef {{
 *   game: Game, variant: Variant, path: (rest: string) => string, isSpectator: boolean, flip: () => void, hint: () => unknown,
 *   review: () => unknown, act: (action: string, body?: object, method?: string) => Promise<unknown>,
 * }} Table
 */

/** @type {Record<string, string[]>} */
const FORMATS = { xiangqi: ["pgn", "text", "dhtmlxq", "xqf"], gomoku: ["sgf", "psq", "pgn"] };

/** @param {Table} table */
async function changeMode({ game, variant, act }) {
  const level = Object.values(game.players).find((player) => player.level !== undefined)?.level ?? 3;
  const content = [
    field(
      t("Opponent", "对手"),
      select(
        "mode",
        [
          ["ai", t("The computer", "电脑")],
          ["hotseat", t("Two players here", "同屏双人")],
        ],
        game.mode,
      ),
    ),
    field(
      t("My side against the computer", "对电脑时我执"),
      select(
        "side",
        variant.sides.map((side) => [side, nameOf(side)]),
        game.you.length === 1 ? game.you[0] : game.turn,
      ),
    ),
    field(t("Level", "难度"), select("level", levels(), level)),
  ];
  const values = await dialog(t("Mode", "对局模式"), content, t("Change", "更改"));
  if (values) await act("", { mode: values.mode, side: values.side, level: Number(values.level) }, "PATCH");
}

/** @param {Table} table */
async function save({ game }) {
  const name = await ask(
    t("A name for this position", "给这个残局起个名字"),
    game.title ?? new Date().toLocaleString(),
  );
  if (name) toast(t("Saved: ", "已保存：") + (await call("POST", "saves", { name, game: game.id })).name);
}

/** @param {Table} table */
async function share({ game, path }) {
  const { key } = await call("POST", path("/share"));
  const links = [
    linkBox(t("To watch", "观战链接"), `#/game/${game.id}?key=${key}`),
    linkBox(t("Picture", "图片"), `v1/games/${game.id}/board.png?key=${key}`),
    linkBox(t("Animation", "动图"), `v1/games/${game.id}/replay.gif?key=${key}`),
    html("button", { value: "revoke" }, t("Revoke these links", "撤销这些链接")),
  ];
  if (await dialog(t("Share", "分享"), links)) await call("DELETE", path("/share"));
}

/** A plain link could not carry the token, so the file is fetched first. @param {Table} table */
async function download({ variant, path }) {
  const formats = FORMATS[variant.sizes.length ? "gomoku" : variant.id] ?? ["pgn"];
  const format = await choose(
    t("Export as", "导出格式"),
    formats.map((id) => [id, id === "text" ? t("Text", "文本") : id.toUpperCase()]),
  );
  if (!format) return;
  const response = await send("GET", path(`/export?format=${format}`));
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: response.headers.get("Content-Disposition")?.split('"')[1] }).click();
  URL.revokeObjectURL(href);
}

/** @param {Table} table */
async function restart({ game, path }) {
  const isOnline = game.mode === "online";
  if (
    !game.result &&
    !(await confirmed(
      t("Start again? This game stays in your list.", "重新开始？本局仍会保留在对局列表中。"),
      t("Restart", "重来"),
    ))
  )
    return;
  location.hash = `#/game/${(await call("POST", path("/restart?wait=false"), { swap_sides: isOnline })).id}`;
}

/** @param {Table} table */
export function controls(table) {
  const { game, variant, act, isSpectator } = table;
  const [isOnline, isPaused, isOwn] = [game.mode === "online", game.status === "paused", !isSpectator];
  const isLive = isOwn && (game.status === "playing" || isPaused);
  /** @param {string} question @param {string} label @param {() => unknown} action @param {boolean} [disabled] */
  const careful = (question, label, action, disabled) =>
    button(label, async () => (await confirmed(question, label)) && action(), { disabled });
  const undo = () => (isOnline ? act("offers", { kind: "undo" }) : act("undo"));
  const offerDraw = async () => {
    await act("offers", { kind: "draw" });
    if (game.mode === "ai" && !table.game.result) toast(t("The computer plays on.", "电脑不同意和棋。"));
  };
  const guide = variant.how_to_play
    .split("\n\n")
    .map((paragraph) => html("p", { class: "prose" }, paragraph));
  return [
    isLive &&
      game.undo !== "off" &&
      careful(t("Take your move back?", "确定要悔棋吗？"), t("Undo", "悔棋"), undo, game.ply === 0),
    isLive && !isOnline && button(t("Hint", "提示"), table.hint),
    isLive &&
      !isOnline &&
      button(isPaused ? t("Resume", "继续") : t("Pause", "暂停"), () => act(isPaused ? "resume" : "pause"), {
        class: isPaused && "primary",
      }),
    isLive && button(t("Offer draw", "提和"), offerDraw),
    isLive && careful(t("Resign this game?", "确定要认输吗？"), t("Resign", "认输"), () => act("resign")),
    isOwn &&
      (!isOnline || game.result) &&
      button(isOnline ? t("Rematch", "再来一局") : t("Restart", "重来"), () => restart(table), {
        class: game.status === "finished" && "primary",
      }),
    isLive && !isOnline && button(t("Mode", "模式"), () => changeMode(table)),
    isOwn &&
      (!isOnline || game.result) &&
      button(t("Review", "复盘分析"), table.review, { disabled: game.ply === 0 }),
    button(t("Flip", "翻转"), table.flip),
    isOwn && button(t("Save", "存残局"), () => save(table)),
    isOwn && button(t("Share", "分享"), () => share(table)),
    button(t("Export", "导出"), () => download(table)),
    button(t("How to play", "游戏说明"), () => dialog(variant.name, guide), { class: "guide" }),
  ];
}
