// A screen that lists positions as cards, under a search and filters that are kept in the address.

import { variants } from "../api/server.js";
import { Thumbnail } from "../board/drawing.js";
import { openDialog, route, setQuery } from "../state/router.js";
import { Button } from "../ui/button.js";
import { Question } from "../ui/dialog.js";
import { useLoad, useSettled, useTitle } from "../ui/hooks.js";
import { Icon } from "../ui/icons.js";
import { h, useMemo, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";
import { countLeftIn, useKeptPlace } from "./place.js";

/** @import { Variant } from "../api/types.js" */
/** @import { Children } from "../ui/preact.js" */
/** @typedef {{id: string, variant: Variant, fen: string}} Item */
/** @typedef {{address: string, title: string, lines: (string | null | undefined)[], badge?: string | false, remove?: () => Promise<unknown>, removalEffect?: string}} Card */
/** @typedef {{name: string, label: string, all: string, options: string[][]}} Filter */
/** @typedef {{q?: string, variant?: Variant, own?: string}} Search `own` is the value of the screen's own filter. */
/**
 * @template T
 * @typedef {object} Props
 * @property {string} title
 * @property {(search: Search) => import("./pager.js").Pager<T>} open
 * @property {(item: T) => Card} describe
 * @property {Children} empty What is said if there is nothing, even without a search.
 * @property {Filter} [filter]
 * @property {Children} [tool]
 */

export const PAGE_SIZE = 24;
const TYPING_PAUSE = 250;

/** @param {Filter} filter */
const chosenIn = ({ name, options }) => options.find(([value]) => value === route.value.query.get(name))?.[0];

/** @param {Filter} filter */
const filterSelect = (filter) =>
  h(
    "select",
    {
      name: filter.name,
      "aria-label": filter.label,
      value: chosenIn(filter) ?? "",
      onChange: (event) => setQuery({ [filter.name]: event.currentTarget.value }),
    },
    [["", filter.all], ...filter.options].map(([value, text]) => h("option", { value }, text)),
  );

/** @param {{item: Item, card: Card}} props */
function CardItem({ item, card: { address, title, lines, badge, remove } }) {
  const picture = useMemo(() => h(Thumbnail, { variant: item.variant, fen: item.fen }), [item.fen]);
  return h(
    "li",
    { class: "card" },
    h(
      "a",
      { href: address },
      picture,
      h(
        "span",
        { class: "card-text" },
        h("strong", null, title),
        badge && h("span", { class: "badge" }, h(Icon, { name: "done" }), badge),
        lines.map((line) => line && h("span", { class: "faint" }, line)),
      ),
    ),
    remove &&
      h(Button, {
        label: words.lists.deleteNamed(title),
        icon: "trash",
        isIconOnly: true,
        run: () => openDialog(`delete ${item.id}`),
      }),
  );
}

/** @param {Pick<Props<Item>, "open" | "describe" | "empty"> & {search: Search, place: string}} props */
function Cards({ open, describe, empty, search, place }) {
  const pager = useMemo(() => open(search), []);
  const [count, setCount] = useState(countLeftIn(place) ?? PAGE_SIZE);
  const [removed, setRemoved] = useState(/** @type {string[]} */ ([]));
  const load = useLoad((signal) => pager(count, signal), [count]);
  // What has been read stays while more is on its way.
  const read = useMemo(() => ({ value: load.value }), []);
  read.value = load.value ?? read.value;

  useKeptPlace(place, read.value ? count : 0);

  const cards = (read.value?.items ?? [])
    .filter(({ id }) => !removed.includes(id))
    .map((item) => ({ item, card: describe(item) }));
  const doomed = cards.find(({ item }) => route.value.dialog === `delete ${item.id}`);
  const remove = async () => {
    await doomed?.card.remove?.();
    setRemoved((ids) => [...ids, doomed?.item.id ?? ""]);
  };
  const isSearch = Object.values(search).some(Boolean);
  return [
    cards.length > 0 &&
      h(
        "ul",
        { class: "cards" },
        cards.map((props) => h(CardItem, { key: props.item.id, ...props })),
      ),
    !load.value && h(Waiting, { load }),
    load.value?.damaged ? h("p", { class: "warning" }, words.lists.damaged(load.value.damaged)) : null,
    load.value?.hasMore &&
      h(
        "div",
        { class: "list-end" },
        h(Button, { label: words.lists.more, run: () => setCount(count + PAGE_SIZE) }),
      ),
    load.value &&
      !load.value.hasMore &&
      cards.length === 0 &&
      h("div", { class: "placeholder" }, isSearch ? words.lists.noMatch : empty),
    doomed &&
      h(Question, {
        title: words.lists.deleteQuestion(doomed.card.title),
        text: doomed.card.removalEffect,
        answers: [{ label: words.lists.delete, run: remove }],
      }),
  ];
}

/** Not a component, so that `tsc` can tie the items to their description. @template {Item} T @param {Props<T>} props */
export const cardList = (props) => h(CardList, /** @type {Props<Item>} */ (/** @type {unknown} */ (props)));

/** @param {Props<Item>} props */
function CardList({ title, filter, tool, ...rest }) {
  useTitle(title);
  /** @type {Filter} */
  const games = {
    name: "variant",
    label: words.setup.game,
    all: words.lists.allVariants,
    options: variants.map(({ id, name }) => [id, name]),
  };
  const typed = route.value.query.get("q") ?? "";
  const search = {
    q: useSettled(typed.trim(), TYPING_PAUSE),
    variant: /** @type {Variant | undefined} */ (chosenIn(games)),
    own: filter && chosenIn(filter),
  };
  const place = JSON.stringify([title, search]);
  return h(
    "div",
    { class: "page" },
    h("div", { class: "page-title" }, h("h1", null, title), tool),
    h(
      "div",
      { class: "filters", role: "search" },
      h("input", {
        type: "search",
        name: "q",
        value: typed,
        placeholder: words.lists.search,
        "aria-label": words.lists.search,
        onInput: (event) => setQuery({ q: event.currentTarget.value }),
      }),
      filterSelect(games),
      filter && filterSelect(filter),
    ),
    h(Cards, { key: place, place, search, ...rest }),
  );
}
