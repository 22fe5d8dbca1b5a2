// The words of the database and its explorer.

import { inLanguage } from "./words.js";

/** @typedef {(count: number) => string} CountedPhrase */

export const en = {
  title: "Database",
  collections: "Collections",
  all: "All my games",
  allShared: "All shared games",
  missing: "This collection is not here. It may have been deleted, or its link revoked.",
  empty: "There are no games here yet.",
  howToFill: "Drop a zip or other record files on this page, or choose Import.",
  /** @type {CountedPhrase} */
  total: (count) => `${count.toLocaleString("en")} game${count === 1 ? "" : "s"}`,
  create: "New collection",
  edit: "Rename or move",
  name: "Name",
  parent: "Inside",
  top: "No other collection",
  shareLink: "Anyone with this link reads the games, without your comments",
  exportAs: "Export these games",
  removeEffect: "The collections inside it go too.",
  removeOnly: "Keep the games",
  removeGames: "Delete the games too",
  filters: {
    title: "Filters",
    clear: "Clear",
    any: "Any",
    player: "Player (whole name)",
    side: "Playing",
    event: "Event",
    opening: "Opening code",
    since: "From",
    until: "Until",
    result: "Result",
    results: { first: "First mover wins", draw: "Draw", second: "Second mover wins" },
    sort: "Order",
    sorts: { created: "Newest added", date: "By date played", order: "As in the files" },
    mirror: "Count the mirror image too",
  },
  import: {
    choose: "Import",
    /** @param {string} file */
    running: (file) => `Importing ${file}…`,
    isBusy: "Another import is still under way.",
    /** @type {(imported: number, skipped: number, failed: number) => string} */
    tally: (imported, skipped, failed) => `${imported} imported, ${skipped} there already, ${failed} failed`,
  },
  explorer: {
    title: "Explorer",
    moves: "Moves played here",
    none: "No game has reached this position.",
    list: "List",
    /** @type {(first: string, draws: number, second: string) => string} */
    outcomes: (first, draws, second) => `${first}, ${draws} drawn, ${second}`,
    /** @type {(side: string, wins: number) => string} */
    won: (side, wins) => `${wins} won by ${side}`,
  },
};

/** @type {typeof en} */
export const zh = {
  title: "棋谱库",
  collections: "棋谱集",
  all: "我的全部对局",
  allShared: "全部分享的对局",
  missing: "找不到这个棋谱集。它可能已被删除，或链接已被撤销。",
  empty: "这里还没有对局。",
  howToFill: "把 zip 或其他棋谱文件拖到本页，或点“导入”。",
  total: (count) => `共 ${count.toLocaleString("zh")} 局`,
  create: "新建棋谱集",
  edit: "改名或移动",
  name: "名称",
  parent: "放在",
  top: "最上层",
  shareLink: "有此链接就能看这些棋谱，但看不到你的注释",
  exportAs: "导出这些对局",
  removeEffect: "其中的棋谱集也会被删除。",
  removeOnly: "保留对局",
  removeGames: "连同对局删除",
  filters: {
    title: "筛选",
    clear: "清除",
    any: "不限",
    player: "棋手（全名或拼音）",
    side: "执",
    event: "赛事",
    opening: "开局编号",
    since: "起始日期",
    until: "截止日期",
    result: "结果",
    results: { first: "先手胜", draw: "和棋", second: "后手胜" },
    sort: "排序",
    sorts: { created: "最近加入", date: "对局日期", order: "文件顺序" },
    mirror: "包括左右对称的局面",
  },
  import: {
    choose: "导入",
    running: (file) => `正在导入 ${file}……`,
    isBusy: "上一次导入还没有完成。",
    tally: (imported, skipped, failed) => `导入 ${imported} 局，已有 ${skipped} 局，失败 ${failed} 局`,
  },
  explorer: {
    title: "局面检索",
    moves: "此局面下的着法",
    none: "没有对局走到这个局面。",
    list: "列表",
    outcomes: (first, draws, second) => `${first}，和 ${draws} 局，${second}`,
    won: (side, wins) => `${side}胜 ${wins} 局`,
  },
};

export default inLanguage({ en, zh });
