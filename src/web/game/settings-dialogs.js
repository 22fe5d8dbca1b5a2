// The dialogs that show or change what a game is: who plays it, its title, and its header.

import { info, variantOf } from "../api/server.js";
import { lastLevels } from "../state/memory.js";
import { closeDialog, setQuery } from "../state/router.js";
import { Dialog } from "../ui/dialog.js";
import { Form, Segments, Select, TextField } from "../ui/fields.js";
import { h, useState } from "../ui/preact.js";
import {
  clockSettingsText,
  dateOf,
  handicapText,
  levelOptions,
  namedPlayer,
  playerName,
  resultText,
} from "../words/phrases.js";
import { wordFor, words } from "../words/words.js";

/** @import { Side } from "../api/types.js" */
/** @typedef {{session: import("./session.js").Session}} Props */

/** @param {Props} props */
export function ModeDialog({ session: { game, command } }) {
  const computer = Object.values(game.players).find(({ kind }) => kind === "ai");
  const [mode, setMode] = useState(/** @type {string} */ (game.mode));
  const [side, setSide] = useState(/** @type {string} */ (computer ? game.you[0] : game.turn));
  const [level, setLevel] = useState(
    String(computer?.level ?? lastLevels.get(game.id) ?? info.default_level),
  );

  async function change() {
    lastLevels.set(game.id, Number(level));
    await command(
      "PATCH /v1/games/{id}",
      mode === "ai" ? { mode, side: /** @type {Side} */ (side), level: Number(level) } : { mode: "hotseat" },
    );
    closeDialog();
    setQuery({ flip: null });
  }

  const { modes, opponent, mySide } = words.setup;
  return h(
    Dialog,
    { title: words.actions.mode },
    h(
      Form,
      { submit: words.setup.change, onSubmit: change },
      h(Segments, {
        label: opponent,
        name: "mode",
        value: mode,
        onChange: setMode,
        options: [
          ["ai", modes.ai],
          ["hotseat", modes.hotseat],
        ],
      }),
      h(
        "fieldset",
        { class: "form", disabled: mode !== "ai" },
        h(Segments, {
          label: mySide,
          name: "side",
          value: side,
          onChange: setSide,
          options: variantOf(game.variant).sides.map((one) => [one, words.sides[one]]),
        }),
        h(Select, {
          label: words.setup.level,
          name: "level",
          value: level,
          onChange: setLevel,
          options: levelOptions(info.levels),
        }),
      ),
    ),
  );
}

/** @param {Props} props */
export function RenameDialog({ session: { game, command } }) {
  const [title, setTitle] = useState(game.title ?? "");
  const rename = () => command("PATCH /v1/games/{id}", { title: title.trim() || null }).then(closeDialog);
  return h(
    Dialog,
    { title: words.actions.rename },
    h(
      Form,
      { submit: words.ok, onSubmit: rename },
      h(TextField, {
        label: words.details.title,
        value: title,
        onChange: setTitle,
        autofocus: true,
        maxLength: info.limits.title_characters,
      }),
    ),
  );
}

/** The tags that the game's own fields repeat. */
const SHOWN_ALREADY = ["Red", "White", "Black", "Date", "Result", "Title", "FEN", "SetUp", "Game", "Format"];

/** @param {Props} props */
export function DetailsDialog({ session: { game } }) {
  const variant = variantOf(game.variant);
  const tags = Object.entries(game.tags).filter(
    ([name, value]) => !SHOWN_ALREADY.includes(name) && !/^[?-]*$/.test(value),
  );
  const facts = [
    [words.details.title, game.title],
    [words.setup.game, variant.name],
    ...variant.sides.map((side) => [
      words.sides[side],
      namedPlayer(game, side) && playerName(game.players[side], side),
    ]),
    [words.details.date, dateOf(game)],
    [words.details.result, game.result && resultText(game.result, game.variant)],
    [words.details.opening, game.opening?.name],
    [words.setup.handicap, handicapText(variant, game.handicap)],
    [words.setup.clock, game.clock && clockSettingsText(game.clock)],
    [words.setup.undo, game.mode !== "record" && words.setup.undoPolicies[game.undo]],
    ...tags.map(([name, value]) => [wordFor(words.details.tags, name) ?? name, value]),
    ["FEN", game.fen],
  ];
  return h(
    Dialog,
    { title: words.actions.details },
    h(
      "dl",
      { class: "facts" },
      facts.map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]),
    ),
  );
}

/** @param {Props} props */
export function GuideDialog({ session: { game } }) {
  const { name, how_to_play } = variantOf(game.variant);
  return h(
    Dialog,
    { title: name },
    how_to_play.split("\n\n").map((paragraph) => h("p", { class: "comment" }, paragraph)),
  );
}
