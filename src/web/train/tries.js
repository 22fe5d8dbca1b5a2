// The pupils' tries at a problem, kept up to date while the teacher looks on.

import { request } from "../api/request.js";
import { Row } from "../lists/rows.js";
import { Button } from "../ui/button.js";
import { useChange } from "../ui/hooks.js";
import { useLive } from "../ui/live.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { dayText, joined } from "../words/phrases.js";
import text from "../words/training.js";
import { words } from "../words/words.js";

/** @import { Save, Schemas, Token } from "../api/types.js" */

const POLL_INTERVAL = 4000;
const PAGE_SIZE = 50;

/** @param {Schemas["Attempt"]} attempt @param {Save} save */
function tryRow({ game, player, state, ply, lost_at, hints, undos, start_fen, created_at }, save) {
  return h(Row, {
    key: game,
    href: `#/game/${game}`,
    title: player.name ?? words.guest,
    detail: joined([
      text.moves(Math.ceil(ply / 2)),
      lost_at !== null && text.spoiledAt(Math.ceil(lost_at / 2)),
      hints > 0 && text.hints(hints),
      undos > 0 && text.undos(undos),
      start_fen !== save.goal_fen && text.earlierPosition,
      dayText(created_at),
    ]),
    end: h("span", { class: `tag ${state}` }, text.states[state]),
  });
}

/** @param {{save: Save, token: Token}} props */
export function Tries({ save, token }) {
  const [count, setCount] = useState(PAGE_SIZE);
  const live = useLive(async (signal) => {
    /** @type {Schemas["Attempt"][]} */
    const items = [];
    /** @type {string | undefined} */
    let cursor;
    do {
      const call = { path: { id: save.id }, query: { cursor, limit: PAGE_SIZE }, token, signal };
      const page = await request("GET /v1/saves/{id}/attempts", call);
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor && items.length < count);
    return { items, hasMore: cursor !== undefined };
  }, POLL_INTERVAL);
  useChange(count, live.refresh);

  if (!live.value) return h(Waiting, { load: live });
  const { items, hasMore } = live.value;
  if (items.length === 0) return h("div", { class: "placeholder" }, text.noTries);
  return [
    h(
      "ul",
      { class: "rows" },
      items.map((attempt) => tryRow(attempt, save)),
    ),
    hasMore && h(Button, { label: words.lists.more, run: () => setCount(count + PAGE_SIZE) }),
  ];
}
