// An arbiter's dialogs for one board: its result, and a ruling on its game.

import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { closeDialog } from "../state/router.js";
import { Button } from "../ui/button.js";
import { closing, Dialog } from "../ui/dialog.js";
import { Form, Segments, Select, TextField } from "../ui/fields.js";
import { tell } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import text from "../words/tournaments.js";
import { words } from "../words/words.js";

/** @import { Game, Schemas, Side } from "../api/types.js" */
/** @typedef {import("./follow.js").Followed & {pairing: Schemas["Pairing"]}} Props */

/** @param {Schemas["Pairing"]} pairing @returns {Record<Schemas["PairingResult"], string>} */
export function resultsOf({ first_name, second_name }) {
  const { wins, absent, bothAbsent } = text.boards;
  return {
    first: wins(first_name),
    second: wins(second_name ?? ""),
    draw: words.drawn,
    both_absent: bothAbsent,
    first_absent: absent(first_name),
    second_absent: absent(second_name ?? ""),
  };
}

/** @param {Props} props */
export function ResultDialog({ pairing, access: { id, token }, refresh }) {
  /** @param {Schemas["PairingResult"] | null} result */
  async function enter(result) {
    await request("PUT /v1/tournaments/{id}/pairings/{pairing}", {
      path: { id, pairing: pairing.id },
      body: { result },
      token,
    });
    await refresh();
  }
  const results = /** @type {[Schemas["PairingResult"], string][]} */ (Object.entries(resultsOf(pairing)));
  return h(
    Dialog,
    { title: text.boards.resultOf(pairing.board) },
    pairing.game && !pairing.result && h("p", { class: "warning" }, text.boards.endsGame),
    h(
      "div",
      { class: "menu" },
      // Two entrants can have the same name, so the buttons are not told apart by their labels.
      results.map(([result, label]) =>
        h(Button, closing({ label, isPrimary: result === pairing.result, run: () => enter(result) })),
      ),
      pairing.result && h(Button, closing({ label: text.boards.clear, run: () => enter(null) })),
    ),
  );
}

/** @param {Game} game @returns {Record<string, unknown>} Whether each ruling can be made now. */
const applicable = ({ status, clock, ply }) => ({
  pause: status === "playing",
  resume: status === "paused",
  add_time: clock,
  undo: ply > 0,
  start: status === "playing" && clock && !clock.running,
  abort: true,
});

/** @param {Props & {game: Game}} props */
export function RulingDialog({ pairing, game, access: { token } }) {
  const { ruling } = text;
  const { sides } = variantOf(game.variant);
  const [form, setForm] = useState({
    action: "",
    side: String(sides[0]),
    seconds: "60",
    plies: "1",
    note: "",
  });
  const field = (/** @type {keyof typeof form} */ name) => ({
    label: ruling[name],
    value: form[name],
    onChange: (/** @type {string} */ value) => setForm((old) => ({ ...old, [name]: value })),
  });
  // The choices stay as they were when the dialog opened, and the server refuses one that no longer fits.
  const [options] = useState(Object.entries(ruling.actions).filter(([action]) => applicable(game)[action]));
  const action = /** @type {Schemas["ArbiterAction"]} */ (form.action || options[0][0]);

  async function onSubmit() {
    const body = {
      action,
      note: form.note.trim() || undefined,
      ...(action === "add_time" && {
        side: /** @type {Side} */ (form.side),
        ms: 1000 * Number(form.seconds),
      }),
      ...(action === "undo" && { plies: Number(form.plies), version: game.version }),
    };
    await request("POST /v1/games/{id}/arbiter", { path: { id: game.id }, body, token });
    closeDialog();
    tell(ruling.done);
  }

  const names = [pairing.first_name, pairing.second_name ?? ""];
  const count = { type: /** @type {const} */ ("number"), min: 1, required: true };
  return h(
    Dialog,
    { title: ruling.title(pairing.board) },
    h(
      Form,
      { submit: ruling.submit, onSubmit },
      h(Select, { ...field("action"), name: "action", value: action, options }),
      action === "add_time" && [
        h(Segments, { ...field("side"), options: sides.map((side, index) => [side, names[index]]) }),
        h(TextField, { ...field("seconds"), ...count }),
      ],
      action === "undo" && h(TextField, { ...field("plies"), ...count, max: game.ply }),
      h(TextField, field("note")),
    ),
  );
}
