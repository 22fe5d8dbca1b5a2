// The words of the screens for training: the course, the mates, and a teacher's problems.

import { inLanguage } from "./words.js";

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  sections: { course: "Endings", mates: "Mates", problems: "My problems" },
  difficulty: "Difficulty",
  all: "All",
  /** @param {number} solved @param {number} total */
  solvedOf: (solved, total) => `${solved} of ${total} solved`,
  nextUnsolved: "Next unsolved",
  none: "There is no problem of this difficulty.",
  named: "Named mates",
  setProblem: "Set a problem",
  noProblems:
    "Set up a position and save it with a goal. Pupils play it by a link, against the computer, and you see their tries.",
  missing: "This problem is not here. It may have been deleted, or its link revoked.",
  link: "Send your pupils this link",
  code: "The link as a QR code",
  revoke: "Revoke the link",
  revokeQuestion: "Revoke the link?",
  revokeEffect: "Nobody can begin a try with it. The tries so far stay.",
  revoked: "The link is revoked.",
  tryIt: "Try it",
  seenByTeacher: "You play the computer. Whoever set this problem sees your name and your moves.",
  tries: "Tries",
  noTries: "Nobody has tried it yet. Share it with your pupils.",
  states: { open: "Under way", achieved: "Solved", failed: "Failed" },
  /** @param {number} count */
  moves: (count) => counted(count, "move"),
  /** @param {number} move */
  spoiledAt: (move) => `spoiled at move ${move}`,
  /** @param {number} count */
  hints: (count) => counted(count, "hint"),
  /** @param {number} count */
  undos: (count) => counted(count, "undo"),
  earlierPosition: "at an earlier position",
};

/** @type {typeof en} */
export const zh = {
  sections: { course: "实用残局", mates: "杀法", problems: "我出的题" },
  difficulty: "难度",
  all: "全部",
  solvedOf: (solved, total) => `已解出 ${solved} / ${total} 题`,
  nextUnsolved: "下一道未解题",
  none: "没有这个难度的题。",
  named: "经典杀法",
  setProblem: "出题",
  noProblems: "摆好局面，保存时选定目标。学生打开链接与电脑对弈，你可以看到每一次作答。",
  missing: "找不到这道题。它可能已被删除，或链接已撤销。",
  link: "把这个链接发给学生",
  code: "链接的二维码",
  revoke: "撤销链接",
  revokeQuestion: "撤销链接？",
  revokeEffect: "撤销后不能再凭它作答，已有的作答会保留。",
  revoked: "链接已撤销。",
  tryIt: "试做",
  seenByTeacher: "对手是电脑。出题人能看到你的名字和着法。",
  tries: "作答记录",
  noTries: "还没有人作答。把题目分享给学生吧。",
  states: { open: "进行中", achieved: "已解出", failed: "未解出" },
  moves: (count) => `${count} 步`,
  spoiledAt: (move) => `第 ${move} 步走错`,
  hints: (count) => `提示 ${count} 次`,
  undos: (count) => `悔棋 ${count} 次`,
  earlierPosition: "改题前的局面",
};

export default inLanguage({ en, zh });
