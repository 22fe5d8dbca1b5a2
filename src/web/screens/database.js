// `#/database`, and `#/database/ID` for one collection: its games under a search, and importing into it.

import { deleted } from "../api/api.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { CollectionTree } from "../database/collection-tree.js";
import { DatabaseDialogs } from "../database/dialogs.js";
import { addressWithFilters, filtersLabel, sortChoice, useFilters } from "../database/filters.js";
import { gameRow } from "../database/game-row.js";
import { ImportReport, importFiles, importReport } from "../database/importing.js";
import { readShelf } from "../database/shelf.js";
import { rowList } from "../lists/rows.js";
import { droppedFiles } from "../shell/file-drop.js";
import { navigate, openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { typed } from "../ui/choices.js";
import { TextField } from "../ui/fields.js";
import { useChange, useObserved, useTitle } from "../ui/hooks.js";
import { useLive } from "../ui/live.js";
import { tellError } from "../ui/notices.js";
import { h, useLayoutEffect, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/database.js";
import { words } from "../words/words.js";

/** @import { Schemas, Variant } from "../api/types.js" */
/** @import { Shelf } from "../database/shelf.js" */

const PAGE_SIZE = 50;

/** Files go into the collection that is open, or else into one that is named after the first. @param {Shelf} shelf @param {File[]} files */
function takeFiles({ all, current, isOwn, token }, files) {
  async function findCollection() {
    if (current && isOwn) return { id: current.id };
    const name = files[0].name.replace(/(?!^)\.\w+$/, "").slice(0, info.limits.title_characters);
    const known = all.find((one) => one.yours && !one.parent && one.name === name);
    const { id } = known ?? (await request("POST /v1/collections", { body: { name }, token }));
    if (route.value.screen === "database") navigate(`#/database/${id}`);
    async function discard() {
      if (route.value.argument === id) navigate("#/database", { replace: true });
      await deleted(request("DELETE /v1/collections/{id}", { path: { id }, token }));
    }
    return { id, discard: known ? undefined : discard };
  }
  if (files.length) importFiles(files, findCollection, token).catch(tellError);
}

/** @param {{shelf: Shelf}} props */
function ImportButton({ shelf }) {
  const dropped = useObserved(droppedFiles);
  useLayoutEffect(() => {
    if (!dropped) return;
    droppedFiles.set(null);
    takeFiles(shelf, dropped);
  }, [dropped]);
  return h(
    "label",
    { class: "button file-button" },
    text.import.choose,
    h("input", {
      type: "file",
      multiple: true,
      onChange({ currentTarget }) {
        takeFiles(shelf, [...(currentTarget.files ?? [])]);
        currentTarget.value = "";
      },
    }),
  );
}

/** @param {{shelf: Shelf, isImporting: boolean, refresh: () => Promise<void>}} props */
function Database({ shelf, isImporting, refresh }) {
  const { current, token, key, isOwn } = shelf;
  const title = current?.name ?? text.title;
  useTitle(title);
  const { filters, name, isSearch } = useFilters(shelf);
  const sort = /** @type {Schemas["GameOrder"]} */ (sortChoice().value);
  const [imports, setImports] = useState(0);
  useChange(isImporting, (wasRunning) => wasRunning && setImports(imports + 1));

  const place = JSON.stringify([current?.id, name, sort, imports]);
  const [found, setFound] = useState(
    /** @type {{place: string, total: number, variant?: Variant} | null} */ (null),
  );
  /** @param {string | undefined} cursor @param {AbortSignal} signal */
  async function read(cursor, signal) {
    const query = { ...filters, sort, cursor, count: !cursor, limit: PAGE_SIZE };
    const page = await request("GET /v1/games", { query, token, signal });
    if (!cursor) setFound({ place, total: page.total ?? 0, variant: page.items[0]?.variant });
    return page;
  }

  const explorer = addressWithFilters("explorer", current?.id, { variant: found?.variant });
  return h(
    "div",
    { class: "page database" },
    h(
      "div",
      { class: "page-title" },
      h("h1", null, title),
      !key && h(ImportButton, { shelf }),
      h(Button, { label: words.actions.more, run: () => openDialog("more") }),
    ),
    h(CollectionTree, { shelf }),
    h(
      "div",
      { class: "form found" },
      h(ImportReport, null),
      h(
        "div",
        { class: "search", role: "search" },
        h(TextField, { ...typed("q", words.lists.search), type: "search", placeholder: words.lists.search }),
        h(Button, { label: filtersLabel(), run: () => openDialog("filters") }),
      ),
      h(
        "div",
        { class: "page-title" },
        h("h2", { "aria-live": "polite" }, found?.place === place ? text.total(found.total) : "…"),
        h("a", { class: "button", href: explorer }, text.explorer.title),
      ),
      rowList({
        key: place,
        place,
        read,
        row: (game) => gameRow(game, shelf),
        empty: isImporting
          ? null
          : isSearch
            ? words.lists.noMatch
            : [h("p", null, text.empty), isOwn && h("p", null, text.howToFill)],
      }),
    ),
    h(DatabaseDialogs, { shelf, filters, refresh }),
  );
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function DatabaseScreen({ argument, query }) {
  const key = query.get("key") ?? undefined;
  const live = useLive((signal) => readShelf(argument, key, signal));
  useChange(key, live.refresh);
  // A short import can end before the first read does.
  const isImporting = Boolean(useObserved(importReport)?.file);
  useChange(isImporting, (wasRunning) => wasRunning && live.refresh());
  return live.value
    ? h(Database, { key: live.value.key, shelf: live.value, isImporting, refresh: live.refresh })
    : h(Waiting, { load: live, missing: text.missing });
}
