// What stands beside the board: the players with their clocks, and how the game stands.

import { linkBox } from "./dialogs.js";
import { button, fill, html } from "./dom.js";
import { nameOf, playerName, resultText, t } from "./words.js";

/** @import { Game } from "./types.js" */

const LOW_TIME = 20_000;

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {HTMLElement} bar @param {Game} game @param {string} side @param {number} elapsed Since the game's state arrived. */
export function drawPlayer(bar, game, side, elapsed) {
  const { clock } = game;
  const isRunning = clock?.running === side;
  const left = clock && clock.remaining_ms[side] - (isRunning ? elapsed : 0);
  const forMove = isRunning && clock.per_move_ms ? ` (${clockText(clock.move_remaining_ms - elapsed)})` : "";
  bar.className = `player${game.status === "playing" && game.turn === side ? " to-move" : ""}`;
  fill(
    bar,
    html("span", { class: `dot ${side}`, role: "img", "aria-label": nameOf(side) }),
    html("span", { class: "name" }, playerName(game.players[side], side)),
    left !== null &&
      html(
        "span",
        { class: left < LOW_TIME ? "clock low" : "clock", role: "timer" },
        clockText(left) + forMove,
      ),
  );
}

/** @param {Game} game */
function headline({ result, status, turn, check, you, players }) {
  if (result) return resultText(result);
  if (status !== "playing") return nameOf(status);
  const yours = you.length === 1 && you[0] === turn && t("Your move", "轮到你走");
  const mover =
    players[turn].kind === "ai"
      ? t("The computer is thinking…", "电脑思考中……")
      : t(`${nameOf(turn)} to move`, `轮到${nameOf(turn)}走`);
  return (check ? t("Check! ", "将军！") : "") + (yours || mover);
}

/** @param {Game} game */
function goalText({ goal }) {
  const open =
    goal?.kind === "win" ? t("Goal: win.", "目标：取胜。") : t("Goal: hold the draw.", "目标：守和。");
  return (
    goal &&
    ({
      achieved: t("Solved!", "挑战成功！"),
      failed: t("Not this time. Restart to try again.", "挑战失败，可以重来。"),
    }[goal.state] ??
      open)
  );
}

/** @param {HTMLElement} card @param {Game} game @param {(action: string) => unknown} act */
export function drawStatus(card, game, act) {
  const { offer, repetition, you, result } = game;
  const [offender, asker] = [nameOf(repetition?.offender ?? ""), nameOf(offer?.by ?? "")];
  const warning = offender
    ? t(`Repetition: ${offender} must vary, or lose.`, `局面重复：${offender}不变着将判负。`)
    : t("Repetition: once more is a draw.", "局面重复：再重复将判和。");
  const answers = [
    button(t("Accept", "同意"), () => act("offers/accept"), { class: "primary" }),
    button(t("Decline", "拒绝"), () => act("offers/decline")),
  ];
  fill(
    card,
    html("h1", { class: game.check && !result && "alarm" }, headline(game)),
    html(
      "p",
      { class: "faint" },
      [game.title, game.opening?.name, goalText(game)].filter(Boolean).join(" · "),
    ),
    repetition && !result && html("p", { class: "alarm" }, warning),
    offer &&
      html(
        "p",
        {},
        offer.kind === "draw"
          ? t(`${asker} offers a draw.`, `${asker}提和。`)
          : t(`${asker} asks for an undo.`, `${asker}请求悔棋。`),
      ),
    offer && you.some((side) => side !== offer.by) && html("div", { class: "buttons" }, ...answers),
    game.invite && linkBox(t("Send your friend this link", "把这个链接发给朋友"), `#/invite/${game.invite}`),
    game.rematch && html("p", {}, t("A rematch is proposed.", "有人邀请再来一局。")),
  );
}
