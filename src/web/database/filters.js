// The filters of a search. They are kept in the address, and go along between the list and the explorer.

import { queryText } from "../api/request.js";
import { variants } from "../api/server.js";
import { closeDialog, route, setQuery } from "../state/router.js";
import { Button } from "../ui/button.js";
import { choices, typed } from "../ui/choices.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox, Form, Select, TextField } from "../ui/fields.js";
import { useSettled } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import text from "../words/database.js";
import { words } from "../words/words.js";

/** @typedef {Omit<NonNullable<import("../api/types.js").Call<"GET /v1/explorer">["query"]>, "size">} Filters */

const IN_DIALOG = ["variant", "player", "side", "event", "opening", "since", "until", "result"];
const TYPING_PAUSE = 300;

/** @param {string[]} names @returns {Record<string, string>} */
const inAddress = (names) =>
  Object.fromEntries(
    names.map((name) => [name, route.value.query.get(name)?.trim() ?? ""]).filter(([, value]) => value),
  );

/** `name` changes with them. @param {import("./shelf.js").Shelf} shelf */
export function useFilters({ current, key }) {
  const { side, ...chosen } = inAddress(["q", ...IN_DIALOG]);
  const name = useSettled(JSON.stringify({ ...chosen, side: chosen.player && side }), TYPING_PAUSE);
  /** @type {Filters} */
  const filters = { ...JSON.parse(name), collection: current?.id, key };
  return { filters, name, isSearch: name !== "{}" };
}

/** The button's label, which says how many are set. @param {string[]} [ignored] */
export function filtersLabel(ignored = []) {
  const count = Object.keys(inAddress(IN_DIALOG.filter((name) => !ignored.includes(name)))).length;
  return count ? `${text.filters.title} (${count})` : text.filters.title;
}

/** Another screen or collection, with the same search. @param {string} screen @param {string} [collection] @param {object} [more] */
export function addressWithFilters(screen, collection, more) {
  const query = queryText({ ...more, ...inAddress(["key", "q", "sort", ...IN_DIALOG]) });
  return `#/${screen}${collection ? `/${collection}` : ""}${query && `?${query}`}`;
}

export const sortChoice = () => choices()("sort", text.filters.sort, Object.entries(text.filters.sorts));

/** @param {{hasBoard?: boolean}} props A board needs a game, and has a mirror image. */
export function FilterDialog({ hasBoard }) {
  const { filters } = text;
  const choice = choices();
  const games = variants.map(({ id, name }) => [id, name]);
  const game = choice("variant", words.setup.game, hasBoard ? games : [["", filters.any], ...games]);
  const field = (/** @type {"player" | "event" | "opening" | "since" | "until"} */ name) =>
    typed(name, filters[name]);
  const clear = () =>
    setQuery(
      Object.fromEntries(
        IN_DIALOG.filter((name) => !hasBoard || name !== "variant").map((name) => [name, null]),
      ),
    );
  return h(
    Dialog,
    { title: filters.title },
    h(
      Form,
      { submit: words.ok, onSubmit: closeDialog, beside: h(Button, { label: filters.clear, run: clear }) },
      h(
        "div",
        { class: "fields" },
        h(TextField, field("player")),
        h(
          "fieldset",
          { disabled: !field("player").value },
          h(Select, choice("side", filters.side, [["", filters.any], ...Object.entries(words.sides)])),
        ),
        h(TextField, field("event")),
        h(TextField, field("opening")),
        h(TextField, { ...field("since"), type: "date" }),
        h(TextField, { ...field("until"), type: "date" }),
        h(Select, choice("result", filters.result, [["", filters.any], ...Object.entries(filters.results)])),
        // The moves on the board belong to the game that is left.
        h(Select, {
          ...game,
          onChange: (variant) => setQuery({ variant, try: null, from: null, ply: null }),
        }),
      ),
      hasBoard
        ? h(Checkbox, {
            label: filters.mirror,
            isOn: route.value.query.has("mirror"),
            onChange: (isOn) => setQuery({ mirror: isOn ? 1 : null }),
          })
        : h(Select, sortChoice()),
    ),
  );
}
