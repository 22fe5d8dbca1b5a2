// The page's own words, in English and Chinese. Refusals and guides come from the server in the same language.

export const language =
  localStorage.getItem("qiju.language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/** @param {string} english @param {string} chinese */
export const t = (english, chinese) => (language === "zh" ? chinese : english);

export function switchLanguage() {
  localStorage.setItem("qiju.language", t("zh", "en"));
  location.reload();
}

/** @type {Record<string, string>} */
const NAMES = {
  red: t("Red", "红方"),
  black: t("Black", "黑方"),
  white: t("White", "白方"),
  waiting: t("Waiting for an opponent", "等待对手"),
  playing: t("In play", "对局中"),
  paused: t("Paused", "已暂停"),
  archived: t("Record", "棋谱"),
  checkmate: t("checkmate", "将死"),
  stalemate: t("no legal move", "困毙"),
  perpetual_check: t("perpetual check", "长将"),
  perpetual_chase: t("perpetual chase", "长捉"),
  repetition: t("repetition", "重复局面"),
  move_limit: t("move limit", "限着"),
  insufficient_material: t("too few pieces", "子力不足"),
  five_in_a_row: t("five in a row", "五连"),
  board_full: t("full board", "棋盘已满"),
  resignation: t("resignation", "认输"),
  agreement: t("agreement", "议和"),
  timeout: t("time", "超时"),
  aborted: t("aborted", "对局取消"),
  recorded: t("as recorded", "棋谱记载"),
};

/** A side, a status or an ending. The server may add new ones, which then show as they come. @param {string} value */
export const nameOf = (value) => NAMES[value] ?? value;

/** @param {import("./types.js").Result} result */
export const resultText = ({ winner, reason }) =>
  `${winner ? t(`${nameOf(winner)} wins`, `${nameOf(winner)}胜`) : t("Draw", "和棋")} · ${nameOf(reason)}`;

/** @param {import("./types.js").Player} player @param {string} side */
export const playerName = (player, side) =>
  player.kind === "ai"
    ? t(`Computer, level ${player.level}`, `电脑 ${player.level} 级`)
    : (player.name ?? nameOf(side));
