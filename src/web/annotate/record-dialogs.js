// The dialogs for a record as a whole: its header, and the collection that it is put in.

import { request } from "../api/request.js";
import { info, variantOf } from "../api/server.js";
import { collectionOptions, readCollections } from "../database/shelf.js";
import { closeDialog } from "../state/router.js";
import { Dialog } from "../ui/dialog.js";
import { Form, Select, TextField } from "../ui/fields.js";
import { useLoad } from "../ui/hooks.js";
import { tell } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/annotating.js";
import { words } from "../words/words.js";

/** @typedef {{record: import("./record.js").EditedRecord}} Props */

/** PGN names a side's player by the side. @param {string} side */
const tagOf = (side) => side[0].toUpperCase() + side.slice(1);

/** @param {Props} props */
export function HeaderDialog({ record: { game, token, refresh } }) {
  const { sides } = variantOf(game.variant);
  const [changes, setChanges] = useState(/** @type {Record<string, string>} */ ({}));
  /** @param {string} tag @param {string} label @param {string | null} [stored] */
  const field = (tag, label, stored = game.tags[tag]) => ({
    label,
    value: changes[tag] ?? stored ?? "",
    onChange: (/** @type {string} */ value) => setChanges((old) => ({ ...old, [tag]: value })),
  });

  async function onSubmit() {
    const tags = Object.fromEntries(
      Object.entries(changes).map(([tag, value]) => [tag, value.trim() || null]),
    );
    await request("PATCH /v1/games/{id}", { path: { id: game.id }, body: { tags }, token });
    closeDialog();
    refresh();
  }

  const [first, second] = sides.map((side) => words.wins(words.sides[side]));
  const results = Object.entries({ "*": text.noResult, "1-0": first, "1/2-1/2": words.drawn, "0-1": second });
  const { result } = game;
  const stored = !result ? "*" : !result.winner ? "1/2-1/2" : result.winner === sides[0] ? "1-0" : "0-1";
  const maxLength = info.limits.player_name_characters;
  return h(
    Dialog,
    { title: text.header },
    h(
      Form,
      { submit: text.save, onSubmit },
      h(
        "div",
        { class: "fields" },
        sides.map((side) =>
          h(TextField, { ...field(tagOf(side), words.sides[side], game.players[side].name), maxLength }),
        ),
        h(TextField, { ...field("Date", words.details.date), placeholder: "1998.05.20" }),
        h(Select, { ...field("Result", words.details.result, stored), name: "result", options: results }),
      ),
      h(TextField, field("Event", words.details.tags.Event)),
    ),
  );
}

/** @param {Props} props */
export function CollectDialog({ record: { game, token } }) {
  const load = useLoad(
    async (signal) => collectionOptions(await readCollections(token, undefined, signal)),
    [],
  );
  const [chosen, setChosen] = useState("");

  function content() {
    const options = load.value;
    if (!options) return h(Waiting, { load });
    if (options.length === 0) return h("p", null, text.noCollections);
    const [id, name] = options.find(([one]) => one === chosen) ?? options[0];
    async function onSubmit() {
      await request("PUT /v1/collections/{id}/games/{game}", { path: { id, game: game.id }, token });
      closeDialog();
      tell(text.collected(name));
    }
    return h(
      Form,
      { submit: words.ok, onSubmit },
      h(Select, { label: text.collection, value: id, onChange: setChosen, options }),
    );
  }
  return h(Dialog, { title: text.collect }, content());
}
