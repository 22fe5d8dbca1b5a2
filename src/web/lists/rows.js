// A list of plain rows that is read page by page, with its empty, loading and failed states.

import { Button } from "../ui/button.js";
import { useLoad } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";
import { countLeftIn, useKeptPlace } from "./place.js";

/** @import { Children } from "../ui/preact.js" */
/**
 * @template T
 * @typedef {object} Props
 * @property {(cursor: string | undefined, signal: AbortSignal) => Promise<import("./pager.js").Page<T>>} read
 * @property {(item: T, index: number) => Children} row
 * @property {Children} empty
 * @property {string} [place] Names a list that is to open where it was left.
 * @property {unknown} [key] A new one reads the list anew.
 */

/** @param {Props<unknown>} props */
function Rows({ read, row, empty, place = "" }) {
  const [earlier, setEarlier] = useState(/** @type {{items: unknown[], cursor?: string}} */ ({ items: [] }));
  const [leftCount = 0] = useState(countLeftIn(place));
  const load = useLoad(
    async (signal) => {
      const items = [...earlier.items];
      let { cursor } = earlier;
      do {
        const page = await read(cursor, signal);
        items.push(...page.items);
        cursor = page.next ?? undefined;
      } while (cursor && items.length < leftCount);
      return { items, cursor };
    },
    [earlier],
  );
  const [items, cursor] = [load.value?.items ?? earlier.items, load.value?.cursor];

  useKeptPlace(place, items.length);
  return [
    items.length > 0 && h("ul", { class: "rows" }, items.map(row)),
    !load.value && h(Waiting, { load }),
    load.value && items.length === 0 && h("div", { class: "placeholder" }, empty),
    cursor &&
      h(
        "div",
        { class: "list-end" },
        h(Button, { label: words.lists.more, run: () => setEarlier({ items, cursor }) }),
      ),
  ];
}

/** Not a component, so that `tsc` can tie the items to their rows. @template T @param {Props<T>} props */
export const rowList = (props) => h(Rows, /** @type {Props<unknown>} */ (props));

/**
 * A title over a detail, and something at the end. It is a link with `href`, and a button with `onClick`.
 * @param {{title: Children, detail?: Children, start?: Children, end?: Children, href?: string, onClick?: () => void,
 *   children?: Children}} props `children` stand beside the link or button.
 */
export function Row({ title, detail, start, end, href, onClick, children }) {
  const content = [
    start,
    h("span", { class: "row-text" }, h("strong", null, title), h("span", { class: "faint" }, detail)),
    end,
  ];
  const body = href
    ? h("a", { class: "row", href }, content)
    : onClick
      ? h("button", { class: "row", type: "button", onClick }, content)
      : h("div", { class: "row" }, content);
  return h("li", null, body, children);
}
