// A problem as its owner sees it: sharing it, and the tries at it.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { startGame } from "../game/open.js";
import { navigate, openDialog, route } from "../state/router.js";
import { Button, buttons } from "../ui/button.js";
import { Dialog, Question } from "../ui/dialog.js";
import { useLoad } from "../ui/hooks.js";
import { LinkBox } from "../ui/link-box.js";
import { tell } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import { QrCode } from "../ui/qr-code.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/training.js";
import { words } from "../words/words.js";
import { Tries } from "./tries.js";

/** @typedef {{save: import("../api/types.js").Save, token: import("../api/types.js").Token}} Props */

/** @param {Props} props */
function ShareDialog({ save: { id }, token }) {
  const share = useLoad(
    (signal) => request("POST /v1/saves/{id}/share", { path: { id }, body: {}, token, signal }),
    [],
  );
  if (share.error) return h(Dialog, { title: words.actions.share }, h(Waiting, { load: share }));
  const address = share.value && `#/problem/${id}?key=${share.value.key}`;
  return h(
    Dialog,
    { title: words.actions.share },
    address ? h(QrCode, { address, label: text.code }) : h("div", { class: "qr-code" }),
    h(LinkBox, { label: text.link, address }),
    h(
      "div",
      { class: "form-end" },
      h(Button, { label: text.revoke, isDisabled: !address, run: () => openDialog("revoke") }),
    ),
  );
}

/** @param {Props} props */
function RevokeQuestion({ save: { id }, token }) {
  async function run() {
    await request("DELETE /v1/saves/{id}/share", { path: { id }, token });
    tell(text.revoked);
  }
  return h(Question, {
    title: text.revokeQuestion,
    text: text.revokeEffect,
    answers: [{ label: words.share.confirmRevoke, run }],
  });
}

/** @param {Props} props */
function RemovalQuestion({ save: { id, name }, token }) {
  async function run() {
    await deleted(request("DELETE /v1/saves/{id}", { path: { id }, token }));
    navigate("#/train/problems", { replace: true });
  }
  return h(Question, {
    title: words.lists.deleteQuestion(name),
    answers: [{ label: words.lists.delete, run }],
  });
}

/** @type {Record<string, typeof RevokeQuestion | undefined>} */
const DIALOGS = { share: ShareDialog, revoke: RevokeQuestion, remove: RemovalQuestion };

/** @param {Props} props */
export function TeachersPart({ save, token }) {
  const Shown = DIALOGS[route.value.dialog ?? ""];
  return [
    h(
      "div",
      { class: "form-end" },
      buttons([
        { label: words.lists.delete, run: () => openDialog("remove") },
        {
          label: text.tryIt,
          run: (signal) => startGame({ from: { save: save.id }, title: save.name }, { token, signal }),
        },
        { label: words.actions.share, isPrimary: true, run: () => openDialog("share") },
      ]),
    ),
    h("h2", null, text.tries),
    h(Tries, { save, token }),
    Shown && h(Shown, { save, token }),
  ];
}
