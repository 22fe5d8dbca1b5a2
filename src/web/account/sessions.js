// The devices on which the player is signed in.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { Row, rowList } from "../lists/rows.js";
import { openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { Question } from "../ui/dialog.js";
import { h, useState } from "../ui/preact.js";
import text from "../words/account.js";
import { dayText } from "../words/phrases.js";

/** @param {string} token @param {string} id */
export const endSession = (token, id) =>
  deleted(request("DELETE /v1/sessions/{id}", { path: { id }, token }));

/** @param {string} token @param {string} [cursor] @param {AbortSignal} [signal] */
export const readSessions = (token, cursor, signal) =>
  request("GET /v1/sessions", { query: { cursor, limit: info.limits.page_items }, token, signal });

/** @param {{token: string}} props */
export function Sessions({ token }) {
  const [lastEnded, setLastEnded] = useState("");
  return rowList({
    key: lastEnded,
    read: (cursor, signal) => readSessions(token, cursor, signal),
    empty: text.noSessions,
    row({ id, device, current, created_at, last_used_at }) {
      const title = current ? text.thisDevice : (device ?? text.unnamedDevice);
      const run = () => endSession(token, id).then(() => setLastEnded(id));
      return h(
        Row,
        { key: id, title, detail: text.used(dayText(created_at), dayText(last_used_at)) },
        !current && h(Button, { label: text.end, run: () => openDialog(`end ${id}`) }),
        route.value.dialog === `end ${id}` &&
          h(Question, { title: text.endQuestion(title), answers: [{ label: text.end, run }] }),
      );
    },
  });
}
