// The words of the screen on which a record is written and annotated.

import { inLanguage } from "./words.js";

export const en = {
  newRecord: "New record",
  newRecordUse:
    "Type in a game, or work out an opening. To annotate a game that you have, open it and choose More.",
  howTo: "Move a piece to add a move or a variation. Each change is saved at once.",
  saving: "Saving…",
  edit: "Edit",
  comment: "Comment",
  save: "Save",
  /** @param {string} comment */
  commentChanged: (comment) =>
    `Another device has changed this comment to “${comment}”. Save again to replace it.`,
  mark: "Mark",
  marks: {
    "!": "Good",
    "?": "Mistake",
    "!!": "Brilliant",
    "??": "Blunder",
    "!?": "Interesting",
    "?!": "Dubious",
  },
  promote: "Promote",
  remove: "Delete from here",
  /** @param {string} move */
  removeQuestion: (move) => `Delete ${move}?`,
  /** @param {number} count */
  removeEffect: (count) =>
    count ? `The ${count === 1 ? "move" : `${count} moves`} after it will go too.` : "",
  engine: "Engine",
  lines: "The engine's lines",
  table: {
    title: "The exact verdict on each move",
    win: { inMoves: (/** @type {number} */ moves) => `wins in ${moves}`, byRule: "wins by rule" },
    loss: { inMoves: (/** @type {number} */ moves) => `loses in ${moves}`, byRule: "loses by rule" },
    draw: "draws",
    unknown: "unknown",
    /** @param {string} name */
    source: (name) => `Exact, from the endgame table: ${name}.`,
    rule: "By rule: the loser can put off mate only by perpetual check, which loses too.",
    moveLimit: "The limit on moves without a capture would draw this line first.",
  },
  asGame: "Review, share or export",
  header: "Players and event",
  collect: "Add to a collection",
  collection: "Collection",
  noCollections: "You have no collection yet. Make one under Database.",
  /** @param {string} name */
  collected: (name) => `Added to “${name}”.`,
  noResult: "None",
};

/** @type {typeof en} */
export const zh = {
  newRecord: "新建棋谱",
  newRecordUse: "录入一盘棋，或研究一个布局。要给已有的对局加注释，请打开它再点“更多”。",
  howTo: "走棋即可添加着法或变着，每次修改都会立即保存。",
  saving: "正在保存……",
  edit: "编辑",
  comment: "注释",
  save: "保存",
  commentChanged: (comment) => `另一台设备已把这条注释改为“${comment}”。再次保存将覆盖它。`,
  mark: "标记",
  marks: { "!": "好棋", "?": "错着", "!!": "妙手", "??": "败着", "!?": "值得注意", "?!": "疑问手" },
  promote: "提升变着",
  remove: "从这步删除",
  removeQuestion: (move) => `删除 ${move}？`,
  removeEffect: (count) => (count ? `其后的 ${count} 步也会被删除。` : ""),
  engine: "分析",
  lines: "引擎的着法",
  table: {
    title: "每步棋的确切结论",
    win: { inMoves: (moves) => `${moves} 步胜`, byRule: "棋规胜" },
    loss: { inMoves: (moves) => `${moves} 步负`, byRule: "棋规负" },
    draw: "和",
    unknown: "未知",
    source: (name) => `残局库的确切结论：${name}。`,
    rule: "棋规胜负：负方只有长将才能不被将死，而长将判负。",
    moveLimit: "这一路着法走完之前，就会因自然限着判和。",
  },
  asGame: "复盘、分享或导出",
  header: "棋手和赛事",
  collect: "加入棋谱集",
  collection: "棋谱集",
  noCollections: "还没有棋谱集，请到“棋谱库”新建。",
  collected: (name) => `已加入“${name}”。`,
  noResult: "未定",
};

export default inLanguage({ en, zh });
