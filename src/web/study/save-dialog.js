// Keeps a position under a name, and shows which position that is.

import { api } from "../api/api.js";
import { info } from "../api/server.js";
import { Thumbnail } from "../board/drawing.js";
import { fenOfRows } from "../board/position.js";
import { closeDialog } from "../state/router.js";
import { Dialog } from "../ui/dialog.js";
import { Form, TextField } from "../ui/fields.js";
import { tell } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @import { Setup, Token, Variant } from "../api/types.js" */

/**
 * @param {{variant: Variant, rows: string[], source: Setup | {game: string, ply: number}, name?: string | null, token?: Token}} props
 *   They are taken as they were when the dialog opened, since the game behind it may go on.
 */
export function SaveDialog(props) {
  const [{ variant, rows, source, token }] = useState(props);
  const [name, setName] = useState(
    props.name ?? new Date().toLocaleString(words.locale, { dateStyle: "medium", timeStyle: "short" }),
  );
  /** @param {AbortSignal} signal */
  async function save(signal) {
    const saved = await api("POST /v1/saves", { body: { name, ...source }, token, signal });
    closeDialog();
    tell(words.saves.saved(saved.name));
  }
  return h(
    Dialog,
    { title: words.saves.dialog },
    h(
      Form,
      { submit: words.actions.save, onSubmit: save },
      h(TextField, {
        label: words.saves.name,
        value: name,
        onChange: setName,
        required: true,
        autofocus: true,
        maxLength: info.limits.title_characters,
      }),
      h(Thumbnail, { variant, fen: fenOfRows(rows) }),
    ),
  );
}
