// My games, my saves (残局) and the library, as cards with thumbnails; and importing records.

import { call, openNewGame, variants } from "./api.js";
import { confirmed, dialog } from "./dialogs.js";
import { button, field, fill, html, select, toast } from "./dom.js";
import { nameOf, playerName, resultText, t } from "./words.js";

/** @import { Game, Screen } from "./types.js" */
/** @typedef {{title: string, detail: string, open: () => unknown, deletes?: string}} Card */

const PAGE = 24;
const LISTED_REMARKS = 20;

/** @param {{variant: string, fen: string}} position */
export const thumbnail = ({ variant, fen }) =>
  html("img", {
    class: "thumbnail",
    alt: "",
    loading: "lazy",
    src: `v1/board.svg?${new URLSearchParams({ variant, fen })}`,
  });

/** @param {any} item @param {Card} card */
function drawCard(item, { title, detail, open, deletes }) {
  const remove = async () => {
    if (!deletes || !(await confirmed(t(`Delete “${title}”?`, `删除“${title}”？`), t("Delete", "删除"))))
      return;
    await call("DELETE", deletes);
    element.remove();
  };
  const face = html(
    "button",
    { class: "face", onclick: open },
    thumbnail(item),
    html("strong", {}, title),
    html("span", { class: "faint" }, detail),
  );
  const element = html(
    "li",
    { class: "card" },
    face,
    deletes && button("×", remove, { class: "remove", "aria-label": t(`Delete ${title}`, `删除 ${title}`) }),
  );
  return element;
}

/** @param {Screen} screen @param {string} title @param {string} path @param {HTMLElement[]} tools @param {(item: any) => Card} describe */
async function listScreen({ root, signal }, title, path, tools, describe) {
  const games = select("variant", [
    ["", t("All games", "全部棋种")],
    ...(await variants()).map(({ id, name }) => [id, name]),
  ]);
  games.setAttribute("aria-label", t("Game", "棋种"));
  const [cards, footer] = [html("ul", { class: "cards" }), html("p", { class: "faint end" })];
  let loads = 0;
  const load = async (cursor = "") => {
    const filled = [...new FormData(filters), ["limit", PAGE], ["cursor", cursor]]
      .filter(([, value]) => value)
      .map((pair) => pair.map(String));
    const turn = ++loads;
    const { items, next } = await call("GET", `${path}?${new URLSearchParams(filled)}`, undefined, signal);
    if (turn !== loads) return;
    fill(
      cards,
      ...(cursor ? cards.children : []),
      ...items.map((/** @type {unknown} */ item) => drawCard(item, describe(item))),
    );
    fill(
      footer,
      next && button(t("More", "更多"), () => load(next)),
      cards.children.length === 0 && t("Nothing here yet.", "这里还没有内容。"),
    );
  };
  const filters = html(
    "form",
    { class: "tools", oninput: () => load(), onsubmit: (event) => event.preventDefault() },
    html("h1", {}, title),
    games,
    ...tools,
  );
  fill(root, filters, cards, footer);
  await load();
}

const search = () =>
  html("input", {
    type: "search",
    name: "q",
    placeholder: t("Search", "搜索"),
    "aria-label": t("Search", "搜索"),
  });

/** @param {string} instant */
const day = (instant) => new Date(instant).toLocaleDateString(document.documentElement.lang);

/** @param {Screen} screen */
export async function gamesScreen(screen) {
  const sides = Object.fromEntries((await variants()).map(({ id, sides }) => [id, sides]));
  return listScreen(
    screen,
    t("My games", "我的对局"),
    "games",
    [search(), button(t("Import", "导入棋谱"), importDialog)],
    (/** @type {Game} */ game) => ({
      title:
        game.title ?? sides[game.variant].map((side) => playerName(game.players[side], side)).join(" – "),
      detail: `${game.result ? resultText(game.result) : nameOf(game.status)} · ${day(game.created_at)}`,
      open: () => location.assign(`#/game/${game.id}`),
      deletes: `games/${game.id}`,
    }),
  );
}

/** @param {Screen} screen */
export const savesScreen = (screen) =>
  listScreen(screen, t("My saves", "我的残局"), "saves", [search()], (save) => ({
    title: save.name,
    detail: save.note ?? day(save.created_at),
    open: () => openNewGame({ from: { save: save.id }, title: save.name }),
    deletes: `saves/${save.id}`,
  }));

/** @param {Screen} screen */
export function libraryScreen(screen) {
  const kinds = select("kind", [
    ["", t("Everything", "全部")],
    ["composition", t("Compositions", "名局")],
    ["mate", t("Mates", "杀法")],
    ["opening", t("Openings", "开局")],
    ["game", t("Games", "古谱")],
  ]);
  kinds.setAttribute("aria-label", t("Kind", "类别"));
  return listScreen(
    screen,
    t("Library", "特色棋谱"),
    "library",
    [kinds],
    ({ id, title, description, kind, ply }) => ({
      title,
      detail: description,
      // A game is opened with all its moves, to be gone through.
      open: () => openNewGame({ from: { library: id, ply: kind === "game" ? ply : undefined }, title }),
    }),
  );
}

/** @param {Blob[]} files */
export async function importFiles(files) {
  /** @type {{game: string | null, warnings: string[], error?: {detail: string}}[]} */
  const records = [];
  for (const file of files) {
    const refused = (/** @type {Error} */ error) => ({
      records: [{ game: null, warnings: [], error: { detail: error.message } }],
    });
    for (const record of (await call("POST", "imports", file).catch(refused)).records) records.push(record);
  }
  const games = records.filter(({ game }) => game);
  const remarks = records.flatMap(({ warnings, error }, index) =>
    (error ? [error.detail] : warnings).map((text) => `#${index + 1} ${text}`),
  );
  const summary = t(
    `Imported ${games.length} of ${records.length}`,
    `共 ${records.length} 局，已导入 ${games.length} 局`,
  );
  const unlisted = remarks.splice(LISTED_REMARKS).length;
  if (unlisted > 0) remarks.push(t(`And ${unlisted} more.`, `另有 ${unlisted} 条。`));
  if (remarks.length === 0) toast(summary);
  else
    await dialog(
      summary,
      remarks.map((text) => html("p", {}, text)),
    );
  if (games.length > 0)
    location.hash = games.length === 1 ? `#/game/${games[0].game}` : `#/games?at=${Date.now()}`;
}

async function importDialog() {
  const [text, files] = [
    html("textarea", { rows: 7, placeholder: "1. 炮二平五 马8进7 …" }),
    html("input", { type: "file", multiple: true }),
  ];
  const content = [
    field(t("Paste a record", "粘贴棋谱"), text),
    field(
      t("Or choose files. You can also drop them on the page.", "或选择文件，也可以直接拖到页面上。"),
      files,
    ),
  ];
  if (!(await dialog(t("Import", "导入棋谱"), content, t("Import", "导入")))) return;
  await importFiles([...(text.value.trim() ? [new Blob([text.value])] : []), ...(files.files ?? [])]);
}
