// The database's menu, and what it does to a collection: make, change, share, export and delete.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { closeDialog, navigate, openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { ActionMenu, Dialog, Question } from "../ui/dialog.js";
import { saveFile } from "../ui/download.js";
import { Form, Select, TextField } from "../ui/fields.js";
import { useLoad } from "../ui/hooks.js";
import { LinkBox } from "../ui/link-box.js";
import { tell } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/database.js";
import { words } from "../words/words.js";
import { FilterDialog } from "./filters.js";
import { collectionOptions } from "./shelf.js";

/** @import { Collection, Token } from "../api/types.js" */
/** @typedef {{shelf: import("./shelf.js").Shelf, filters: import("./filters.js").Filters, refresh: () => Promise<void>}} Props */

/** Exporting or deleting thousands of games takes a while. */
const BULK_PATIENCE = 120_000;

/** @param {Props & {edited?: Collection}} props */
function CollectionDialog({ shelf: { all, current, token, isOwn }, edited, refresh }) {
  const [name, setName] = useState(edited?.name ?? "");
  const [parent, setParent] = useState((edited ? edited.parent : isOwn ? current?.id : null) ?? "");
  async function onSubmit() {
    const body = { name: name.trim(), parent: parent || null };
    if (!edited) return navigate(`#/database/${(await request("POST /v1/collections", { body, token })).id}`);
    await request("PATCH /v1/collections/{id}", { path: { id: edited.id }, body, token });
    closeDialog();
    return refresh();
  }
  const options = [["", text.top], ...collectionOptions(all, edited?.id)];
  const maxLength = info.limits.title_characters;
  return h(
    Dialog,
    { title: edited ? text.edit : text.create },
    h(
      Form,
      { submit: words.ok, onSubmit },
      h(TextField, {
        label: text.name,
        value: name,
        onChange: setName,
        required: true,
        autofocus: true,
        maxLength,
      }),
      h(Select, { label: text.parent, name: "parent", value: parent, onChange: setParent, options }),
    ),
  );
}

/** @param {{id: string, token: Token}} props */
function ShareDialog({ id, token }) {
  const share = useLoad(
    (signal) => request("POST /v1/collections/{id}/share", { path: { id }, token, signal }),
    [],
  );
  const key = share.value?.key;
  return h(
    Dialog,
    { title: words.actions.share },
    share.error
      ? h(Waiting, { load: share })
      : h(LinkBox, { label: text.shareLink, address: key && `#/database/${id}?key=${key}` }),
    h(
      "div",
      { class: "form-end" },
      h(Button, { label: words.share.confirmRevoke, isDisabled: !key, run: () => openDialog("revoke") }),
    ),
  );
}

/** @param {{id: string, token: Token}} props */
function RevokeQuestion({ id, token }) {
  const { revokeQuestion, revokeEffect, confirmRevoke, revoked } = words.share;
  const run = () =>
    request("DELETE /v1/collections/{id}/share", { path: { id }, token }).then(() => tell(revoked));
  return h(Question, { title: revokeQuestion, text: revokeEffect, answers: [{ label: confirmRevoke, run }] });
}

/** @param {{collection: Collection, token: Token}} props */
function RemovalQuestion({ collection: { id, name, parent }, token }) {
  /** @param {"keep" | "delete"} games */
  async function remove(games) {
    await deleted(
      request("DELETE /v1/collections/{id}", {
        path: { id },
        query: { games },
        token,
        patience: BULK_PATIENCE,
      }),
    );
    navigate(parent ? `#/database/${parent}` : "#/database", { replace: true });
  }
  return h(Question, {
    title: words.lists.deleteQuestion(name),
    text: text.removeEffect,
    answers: [
      { label: text.removeGames, isPrimary: false, run: () => remove("delete") },
      { label: text.removeOnly, run: () => remove("keep") },
    ],
  });
}

/** @param {Props} props */
function Menu({ shelf: { current, token, key, isOwn }, filters }) {
  async function exportGames() {
    const query = { ...filters, format: /** @type {const} */ ("pgn") };
    saveFile(await request("GET /v1/exports", { query, token, patience: BULK_PATIENCE }), "games.pgn");
  }
  /** @param {string} dialog @param {string} label @param {import("../ui/icons.js").IconName} icon */
  const opens = (dialog, label, icon) => ({ label, icon, run: () => openDialog(dialog) });
  const canChange = isOwn && current !== undefined;
  return h(ActionMenu, {
    title: words.actions.more,
    actions: [
      !key && opens("create", text.create, "plus"),
      !key && { label: words.menu.study, icon: "edit", run: () => navigate("#/study") },
      { label: text.exportAs, icon: "download", run: exportGames },
      canChange && opens("edit", text.edit, "move"),
      canChange && opens("share", words.actions.share, "share"),
      canChange && opens("remove", words.lists.delete, "trash"),
    ],
  });
}

/** @param {Props} props */
export function DatabaseDialogs(props) {
  const [{ dialog }, { current, token }] = [route.value, props.shelf];
  if (dialog === "more") return h(Menu, props);
  if (dialog === "filters") return h(FilterDialog, null);
  if (dialog === "create") return h(CollectionDialog, props);
  if (!current) return null;
  if (dialog === "edit") return h(CollectionDialog, { ...props, edited: current });
  if (dialog === "share") return h(ShareDialog, { id: current.id, token });
  if (dialog === "revoke") return h(RevokeQuestion, { id: current.id, token });
  return dialog === "remove" && h(RemovalQuestion, { collection: current, token });
}
