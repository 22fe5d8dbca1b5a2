// The dialogs for the move on the board: its mark, its comment, its promotion and its deletion.

import { info } from "../api/server.js";
import { closeDialog, openDialog } from "../state/router.js";
import { session } from "../state/storage.js";
import { buttons } from "../ui/button.js";
import { closing, Dialog, Question } from "../ui/dialog.js";
import { Field, Form } from "../ui/fields.js";
import { h, useRef, useState } from "../ui/preact.js";
import text from "../words/annotating.js";
import { words } from "../words/words.js";
import { countBelow } from "./tree.js";

/** @typedef {{record: import("./record.js").EditedRecord, move: string}} Props `move` names the move. */

/** A second tap on a mark takes it away. @param {Props} props */
export function EditDialog({ record, move }) {
  const { node, mark, promote, canPromote, canRemove } = record;
  const marks = Object.entries(text.marks).map(([glyph, name]) =>
    closing({
      label: `${glyph} ${name}`,
      isPrimary: glyph === node.glyph,
      run: () => mark(glyph === node.glyph ? null : glyph),
    }),
  );
  return h(
    Dialog,
    { title: move },
    h("div", { class: "menu", role: "group", "aria-label": text.mark }, buttons(marks)),
    h(
      "div",
      { class: "menu" },
      buttons([
        { label: text.comment, icon: "comment", run: () => openDialog("comment") },
        closing({ label: text.promote, icon: "fork", isDisabled: !canPromote, run: promote }),
        { label: text.remove, icon: "trash", isDisabled: !canRemove, run: () => openDialog("remove") },
      ]),
    ),
  );
}

/** @param {Props} props */
export const RemovalQuestion = ({ record, move }) =>
  h(Question, {
    title: text.removeQuestion(move),
    text: text.removeEffect(countBelow(record.node)),
    answers: [{ label: words.lists.delete, run: record.remove }],
  });

/** What is typed is kept until it is saved, even if the dialog is closed. @param {Props} props */
export function CommentDialog({ record: { game, node, setComment }, move }) {
  const draft = `qiju.comment.${game.id}.${node.id}`;
  const seen = useRef(node.comment ?? "");
  const [typed, setTyped] = useState(session.get(draft) ?? seen.current);

  async function onSubmit() {
    const conflict = await setComment(typed.trim(), seen.current);
    if (conflict) {
      seen.current = conflict.present;
      return conflict.objection;
    }
    session.set(draft, null);
    return closeDialog();
  }
  return h(
    Dialog,
    { title: move },
    h(
      Form,
      { submit: text.save, onSubmit },
      h(
        Field,
        { label: text.comment },
        h("textarea", {
          rows: 5,
          value: typed,
          autofocus: true,
          maxLength: info.limits.comment_characters,
          onInput({ currentTarget: { value } }) {
            session.set(draft, value);
            setTyped(value);
          },
        }),
      ),
    ),
  );
}
