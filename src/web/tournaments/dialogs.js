// The menu of a tournament, and its dialogs: links to pass on, exports, settings and deletion.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { closeDialog, navigate, openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { ActionMenu, Dialog, Question } from "../ui/dialog.js";
import { DOWNLOAD_PATIENCE, saveFile } from "../ui/download.js";
import { Form, TextField } from "../ui/fields.js";
import { useLoad } from "../ui/hooks.js";
import { LinkBox } from "../ui/link-box.js";
import { tell } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { QrCode } from "../ui/qr-code.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/tournaments.js";
import { words } from "../words/words.js";
import { invitationTo } from "./invitation.js";

/** @import { Followed } from "./follow.js" */

/** @param {string} label @param {string | undefined} address */
const linkWithCode = (label, address) => [
  address ? h(QrCode, { address, label: text.invitation.code }) : h("div", { class: "qr-code" }),
  h(LinkBox, { label, address }),
];

/** @param {Followed} props */
const InviteDialog = ({ tournament }) =>
  h(Dialog, { title: text.invitation.title }, linkWithCode(text.invitation.link, invitationTo(tournament)));

/** @param {Followed} props */
function AudienceDialog({ access: { id, token } }) {
  const share = useLoad(
    (signal) => request("POST /v1/tournaments/{id}/share", { path: { id }, token, signal }),
    [],
  );
  const key = share.value?.key;
  return h(
    Dialog,
    { title: text.audience.title },
    share.error
      ? h(Waiting, { load: share })
      : linkWithCode(text.audience.link, key && `#/tournaments/${id}?key=${key}`),
    h(
      "div",
      { class: "form-end" },
      h(Button, { label: words.share.confirmRevoke, isDisabled: !key, run: () => openDialog("revoke") }),
    ),
  );
}

/** @param {Followed} props */
function RevokeQuestion({ access: { id, token } }) {
  const run = () =>
    request("DELETE /v1/tournaments/{id}/share", { path: { id }, token }).then(() =>
      tell(words.share.revoked),
    );
  const { revokeQuestion, revokeEffect, confirmRevoke } = words.share;
  return h(Question, { title: revokeQuestion, text: revokeEffect, answers: [{ label: confirmRevoke, run }] });
}

/** @param {Followed} props */
function SettingsDialog({ tournament, access: { id, token }, refresh }) {
  const [[name, setName], [rounds, setRounds]] = [
    useState(tournament.name),
    useState(String(tournament.rounds)),
  ];
  const isSwiss = tournament.system === "swiss";
  async function onSubmit() {
    const body = { name: name.trim(), rounds: isSwiss ? Number(rounds) : undefined };
    await request("PATCH /v1/tournaments/{id}", { path: { id }, body, token });
    closeDialog();
    refresh();
  }
  const range = { min: Math.max(1, tournament.round), max: info.limits.rounds };
  return h(
    Dialog,
    { title: text.settings },
    h(
      Form,
      { submit: words.ok, onSubmit },
      h(TextField, {
        label: text.name,
        value: name,
        onChange: setName,
        required: true,
        maxLength: info.limits.title_characters,
      }),
      isSwiss &&
        h(TextField, {
          label: text.rounds,
          value: rounds,
          onChange: setRounds,
          required: true,
          type: "number",
          ...range,
        }),
    ),
  );
}

/** @param {Followed} props */
function RemovalQuestion({ tournament, access: { id, token } }) {
  async function run() {
    await deleted(request("DELETE /v1/tournaments/{id}", { path: { id }, token }));
    navigate("#/tournaments", { replace: true });
  }
  const title = words.lists.deleteQuestion(tournament.name);
  return h(Question, { title, text: text.removeEffect, answers: [{ label: words.lists.delete, run }] });
}

/** @param {Followed} props */
function Menu({ isArbiter, access: { id, token, key } }) {
  /** @param {keyof typeof text.formats} format @returns {import("../ui/button.js").Action} */
  const exportAs = (format) => ({
    label: text.formats[format],
    icon: "download",
    async run() {
      const call = { path: { id }, query: { format, key }, token, patience: DOWNLOAD_PATIENCE };
      saveFile(await request("GET /v1/tournaments/{id}/export", call), `${id}.${format}`);
    },
  });
  /** @param {string} dialog @param {string} label @param {import("../ui/icons.js").IconName} icon */
  const opens = (dialog, label, icon) => isArbiter && { label, icon, run: () => openDialog(dialog) };
  return h(ActionMenu, {
    title: words.actions.more,
    actions: [
      opens("invite", text.invitation.title, "people"),
      opens("audience", text.audience.title, "share"),
      .../** @type {(keyof typeof text.formats)[]} */ (Object.keys(text.formats)).map(exportAs),
      opens("settings", text.settings, "edit"),
      opens("remove", text.remove, "trash"),
    ],
  });
}

/** @type {Record<string, typeof Menu | undefined>} */
const DIALOGS = {
  more: Menu,
  invite: InviteDialog,
  audience: AudienceDialog,
  revoke: RevokeQuestion,
  settings: SettingsDialog,
  remove: RemovalQuestion,
};

/** @param {Followed} props */
export function TournamentDialogs(props) {
  const Shown = DIALOGS[route.value.dialog ?? ""];
  return Shown && h(Shown, props);
}
