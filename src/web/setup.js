// Ways into a game: the new-game form, an invitation, and the game that the page opens with.

import { becomeGuest, call, openNewGame, variantOf, variants } from "./api.js";
import { dialog } from "./dialogs.js";
import { field, fill, html, select } from "./dom.js";
import { thumbnail } from "./lists.js";
import { nameOf, t } from "./words.js";

/** @import { Game, Screen } from "./types.js" */

const MINUTE = 60_000;

/** Each with its label and its settings. @type {[string, object | undefined][]} */
const CLOCKS = [
  [t("No clock", "不计时"), undefined],
  [t("3 min + 2 s", "3 分钟，每步加 2 秒"), { initial_ms: 3 * MINUTE, increment_ms: 2000 }],
  [t("10 min + 5 s", "10 分钟，每步加 5 秒"), { initial_ms: 10 * MINUTE, increment_ms: 5000 }],
  [t("15 min, 60 s a move", "局时 15 分钟，步时 60 秒"), { initial_ms: 15 * MINUTE, per_move_ms: MINUTE }],
  [t("30 min + 10 s", "30 分钟，每步加 10 秒"), { initial_ms: 30 * MINUTE, increment_ms: 10_000 }],
];

/** @type {Record<number, string>} */
const LEVEL_NOTES = { 0: t("random", "随机"), 1: t("first lesson", "入门"), 10: t("full strength", "全力") };

export const levels = () =>
  Array.from({ length: 11 }, (_, level) => [
    level,
    LEVEL_NOTES[level] ? `${level} · ${LEVEL_NOTES[level]}` : level,
  ]);

export async function newGame() {
  const variant = select(
    "variant",
    (await variants()).map(({ id, name }) => [id, name]),
  );
  const mode = select("mode", [
    ["ai", t("The computer", "电脑")],
    ["hotseat", t("Two players here", "同屏双人")],
    ["online", t("A friend, by link", "邀请朋友")],
  ]);
  const rest = html("div", { class: "fields" });
  const redraw = async () => {
    const { sides, sizes, default_size, default_undo, handicaps } = await variantOf(variant.value);
    const undo = [
      ["free", t("Allowed", "不限")],
      ["once", t("One step at a time", "不能连悔")],
      ["off", t("Not allowed", "不允许")],
    ];
    fill(
      rest,
      sizes.length > 0 &&
        field(
          t("Board", "棋盘"),
          select(
            "size",
            sizes.map((size) => [size, `${size} × ${size}`]),
            default_size,
          ),
        ),
      mode.value !== "hotseat" &&
        field(
          t("My side", "我执"),
          select("side", [...sides.map((side) => [side, nameOf(side)]), ["random", t("Random", "随机")]]),
        ),
      mode.value === "ai" && field(t("Level", "难度"), select("level", levels(), 3)),
      handicaps.length > 0 &&
        field(
          t("Handicap", "让子"),
          select("handicap", [["", t("None", "不让")], ...handicaps.map(({ id, name }) => [id, name])]),
        ),
      field(t("Undo", "悔棋"), select("undo", undo, default_undo)),
      field(
        t("Clock", "用时"),
        select(
          "clock",
          CLOCKS.map(([label], index) => [index, label]),
        ),
      ),
    );
  };
  await redraw();
  const first = html(
    "div",
    { class: "fields", onchange: redraw },
    field(t("Game", "棋种"), variant),
    field(t("Opponent", "对手"), mode),
  );
  const values = await dialog(t("New game", "新对局"), [first, rest], t("Start", "开始"));
  if (!values) return;
  const { size, side, level, handicap, undo, clock } = values;
  const settings = {
    side,
    undo,
    size: size && Number(size),
    level: level && Number(level),
    handicap: handicap || undefined,
  };
  await openNewGame({
    variant: values.variant,
    mode: values.mode,
    clock: CLOCKS[Number(clock)][1],
    ...settings,
  });
}

/** Goes to the newest unfinished game of xiangqi against the computer, or to a new one. */
export async function homeScreen() {
  /** @type {{items: Game[]}} */
  const { items } = await call("GET", "games?variant=xiangqi&mode=ai&status=playing&limit=10");
  const unfinished = items.find(({ goal }) => !goal);
  location.replace(`#/game/${(unfinished ?? (await call("POST", "games", { mode: "ai" }))).id}`);
}

/** @param {number} millis */
const span = (millis) =>
  `${Math.floor(millis / 60_000)}:${String(Math.floor(millis / 1000) % 60).padStart(2, "0")}`;

/**
 * What the guest agrees to, beside the position.
 * @param {{turn: string, undo: string, moves: string[], clock: import("./types.js").Clock | null}} invitation
 */
function termsOf({ turn, undo, moves, clock }) {
  const terms = [t(`${nameOf(turn)} is to move.`, `轮到${nameOf(turn)}走棋。`)];
  if (moves.length) terms.push(t(`Moves played already: ${moves.length}.`, `已经走了 ${moves.length} 步。`));
  if (undo === "off") terms.push(t("Undo is off.", "不能悔棋。"));
  if (!clock) return [...terms, t("There is no clock.", "不计时。")];
  for (const [side, left] of Object.entries(clock.remaining_ms))
    terms.push(
      t(`${nameOf(side)} has ${span(left)} on the clock.`, `${nameOf(side)}的时间是 ${span(left)}。`),
    );
  const [added, cap] = [clock.increment_ms / 1000, clock.per_move_ms];
  if (added) terms.push(t(`Each move adds ${added} s.`, `每步加 ${added} 秒。`));
  if (cap) terms.push(t(`A move may take ${span(cap)}.`, `步时 ${span(cap)}。`));
  return terms;
}

/** Even on an open server the guest needs a token, or both players would be `local`. @param {Screen} screen */
export async function invitationScreen({ root, argument }) {
  const path = `invites/${encodeURIComponent(argument)}`;
  const invitation = await call("GET", path);
  const [host, game, side] = [
    invitation.host ?? t("A friend", "朋友"),
    (await variantOf(invitation.variant)).name,
    nameOf(invitation.side),
  ];
  const name = html("input", { maxlength: 50, value: (await call("GET", "players/me")).name });
  const accept = async () => {
    await becomeGuest();
    if (name.value.trim()) await call("PATCH", "players/me", { name: name.value });
    location.replace(`#/game/${(await call("POST", `${path}/accept`)).id}`);
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return accept();
  };
  const content = [
    html("h1", {}, t(`${host} invites you to play ${game}`, `${host}邀请你下${game}`)),
    thumbnail(invitation),
    html("p", {}, t(`You play ${side}.`, `你是${side}。`)),
    html("ul", {}, ...termsOf(invitation).map((term) => html("li", {}, term))),
    field(t("Your name (optional)", "你的名字（可不填）"), name),
    html("button", { class: "primary" }, t("Accept", "接受邀请")),
  ];
  fill(root, html("form", { class: "card narrow", onsubmit }, ...content));
}
