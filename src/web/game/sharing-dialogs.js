// The dialogs that take a game elsewhere: as links, or as a file.

import { api } from "../api/api.js";
import { familyOf } from "../board/art.js";
import { closeDialog, openDialog } from "../state/router.js";
import { Button, buttons } from "../ui/button.js";
import { Dialog, Question } from "../ui/dialog.js";
import { DOWNLOAD_PATIENCE, saveFile } from "../ui/download.js";
import { useLoad } from "../ui/hooks.js";
import { LinkBox } from "../ui/link-box.js";
import { tell } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";

/** @typedef {{session: import("./session.js").Session}} Props */
/** @typedef {keyof typeof words.formats} Format */

/** @param {Props} props */
export function ShareDialog({ session: { access } }) {
  const { id, token } = access;
  const share = useLoad(
    (signal) => api("POST /v1/games/{id}/share", { path: { id }, body: {}, token, signal }),
    [],
  );
  const key = share.value?.key;
  if (share.error) return h(Dialog, { title: words.actions.share }, h(Waiting, { load: share }));
  return h(
    Dialog,
    { title: words.actions.share },
    h(LinkBox, { label: words.share.watch, address: key && `#/game/${id}?key=${key}` }),
    h(LinkBox, { label: words.share.picture, address: key && `v1/games/${id}/board.png?key=${key}` }),
    h(LinkBox, { label: words.share.animation, address: key && `v1/games/${id}/replay.gif?key=${key}` }),
    h(
      "div",
      { class: "form-end" },
      h(Button, { label: words.share.revoke, isDisabled: !key, run: () => openDialog("revoke") }),
    ),
  );
}

/** @param {Props} props */
export function RevokeQuestion({ session: { access } }) {
  async function run() {
    await api("DELETE /v1/games/{id}/share", { path: { id: access.id }, token: access.token });
    tell(words.share.revoked);
  }
  return h(Question, {
    title: words.share.revokeQuestion,
    text: words.share.revokeEffect,
    answers: [{ label: words.share.confirmRevoke, run }],
  });
}

/** @param {string} variant @returns {Format[]} */
function formatsOf(variant) {
  if (variant === "xiangqi") return ["pgn", "text", "dhtmlxq", "xqf"];
  return familyOf(variant) === "gomoku" ? ["sgf", "psq", "pgn"] : ["pgn"];
}

/** @param {Props} props */
export function ExportDialog({ session: { game, access } }) {
  /** @param {Format} format @param {AbortSignal} signal */
  async function download(format, signal) {
    const { id, token, key } = access;
    const call = { path: { id }, query: { format, key }, token, signal, patience: DOWNLOAD_PATIENCE };
    saveFile(await api("GET /v1/games/{id}/export", call), `${id}.${format}`);
    closeDialog();
  }
  const actions = formatsOf(game.variant).map((format) => ({
    label: words.formats[format],
    run: (/** @type {AbortSignal} */ signal) => download(format, signal),
  }));
  return h(Dialog, { title: words.share.exportAs }, h("div", { class: "menu" }, buttons(actions)));
}
