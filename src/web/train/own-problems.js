// The problems that the player has set: those of their saves that have a goal.

import { api } from "../api/api.js";
import { Thumbnail } from "../board/drawing.js";
import { Row, rowList } from "../lists/rows.js";
import { h } from "../ui/preact.js";
import { dayText, joined } from "../words/phrases.js";
import text from "../words/training.js";
import { words } from "../words/words.js";
import { fenOfProblem } from "./problem.js";

export const OwnProblems = () =>
  h(
    "div",
    { class: "form" },
    h("a", { class: "button primary", href: "#/editor?goal=win" }, text.setProblem),
    rowList({
      read: (cursor, signal) => api("GET /v1/saves", { query: { problem: true, cursor }, signal }),
      row: (save) =>
        h(Row, {
          key: save.id,
          href: `#/problem/${save.id}`,
          start: h(Thumbnail, { variant: save.variant, fen: fenOfProblem(save) }),
          title: save.name,
          detail: joined([save.goal && words.puzzle.goals[save.goal], dayText(save.created_at)]),
        }),
      empty: text.noProblems,
    }),
  );
