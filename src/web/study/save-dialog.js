// Keeps a position under a name, and shows which position that is. With a goal it becomes a problem for others.

import { api } from "../api/api.js";
import { info } from "../api/server.js";
import { isRefusal } from "../api/transport.js";
import { Thumbnail } from "../board/drawing.js";
import { fenOfRows } from "../board/position.js";
import { closeDialog, navigate } from "../state/router.js";
import { choices, typed } from "../ui/choices.js";
import { Dialog } from "../ui/dialog.js";
import { Form, Segments, TextField } from "../ui/fields.js";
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
  const note = typed("note", words.saves.note);
  const choice = choices()("goal", words.saves.goal, [
    ["", words.saves.goals.none],
    ["win", words.saves.goals.win],
    ["draw", words.saves.goals.draw],
  ]);
  const goal = /** @type {const} */ (["win", "draw"]).find((kind) => kind === choice.value);

  /** @param {AbortSignal} signal */
  async function save(signal) {
    try {
      const body = { name, ...source, ...(goal && { goal, note: note.value.trim() || undefined }) };
      const saved = await api("POST /v1/saves", { body, token, signal });
      if (goal) return navigate(`#/problem/${saved.id}`);
      closeDialog();
      tell(words.saves.saved(saved.name));
    } catch (error) {
      if (isRefusal(error, "invalid_request") && error.problem.field === "goal")
        return words.saves.outOfReach;
      throw error;
    }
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
      h(Segments, choice),
      h(Thumbnail, { variant, fen: fenOfRows(rows) }),
      goal && h(TextField, note),
    ),
  );
}
