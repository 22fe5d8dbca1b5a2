// The collections as a tree, open along the way to the one that is shown.

import { h, useLayoutEffect, useRef } from "../ui/preact.js";
import text from "../words/database.js";
import { addressWithFilters } from "./filters.js";
import { pathTo } from "./shelf.js";

/** @import { Collection } from "../api/types.js" */
/** @import { Children } from "../ui/preact.js" */

/** @param {{shelf: import("./shelf.js").Shelf}} props */
export function CollectionTree({ shelf: { all, current, key } }) {
  const open = pathTo(all, current).map(({ id }) => id);
  const parents = new Set(all.map(({ parent }) => parent));
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => frame.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    [],
  );

  /** @param {string | undefined} id @param {Children} content */
  const link = (id, content) =>
    h(
      "a",
      { href: addressWithFilters("database", id), "aria-current": id === current?.id ? "page" : undefined },
      content,
    );

  /** @param {Collection} collection */
  function branch({ id, name, games }) {
    const isOpen = open.includes(id);
    return h(
      "li",
      { key: id },
      link(id, [
        h("span", { class: "twist", "aria-hidden": true }, parents.has(id) && (isOpen ? "▾" : "▸")),
        h("span", { class: "name" }, name),
        h("span", { class: "faint" }, games),
      ]),
      isOpen && under(id),
    );
  }

  /** @param {string | null} id @returns {Children} */
  const under = (id) =>
    parents.has(id) && h("ul", null, all.filter(({ parent }) => parent === id).map(branch));
  return h(
    "nav",
    { class: "collection-tree", ref: frame, "aria-label": text.collections },
    link(undefined, key ? text.allShared : text.all),
    under(null),
  );
}
