// `#/explorer`, and `#/explorer/ID` for one collection: a board on which each move narrows the games beside it.

import { judge } from "../api/referee.js";
import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { ExploredMoves } from "../database/explored-moves.js";
import { addressWithFilters, FilterDialog, filtersLabel, useFilters } from "../database/filters.js";
import { gameRow } from "../database/game-row.js";
import { readShelf } from "../database/shelf.js";
import { Seat } from "../game/seat.js";
import { rowList } from "../lists/rows.js";
import { navigate, openDialog, route } from "../state/router.js";
import { useStudy } from "../study/line.js";
import { moveHeadline } from "../study/notes.js";
import { useStepping } from "../study/stepping.js";
import { flipAction, StudyTable } from "../study/study-table.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Status } from "../ui/table.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/database.js";
import { joined } from "../words/phrases.js";

const PAGE_SIZE = 20;

/** @param {{shelf: import("../database/shelf.js").Shelf, start: import("../api/types.js").Position}} props */
function Explorer({ shelf, start }) {
  const { explorer } = text;
  const { current, token } = shelf;
  useTitle(joined([explorer.title, current?.name]));
  const study = useStudy(start);
  const { first, previous, next } = useStepping(study);
  const { filters, name } = useFilters(shelf);
  const mirror = route.value.query.has("mirror");

  const search = JSON.stringify([study.setup, name, mirror]);
  const load = useLoad(
    async (signal) => {
      const query = {
        ...filters,
        variant: start.variant,
        fen: (await judge(study.setup, signal)).fen,
        mirror,
      };
      return { query, ...(await request("GET /v1/explorer", { query, token, signal })) };
    },
    [search],
  );
  const found = load.value;
  const { sides } = study.variant;
  return h(
    StudyTable,
    {
      study,
      nearSide: 0,
      kind: "workbench",
      seat: (side) => h(Seat, { study, side, isToMove: sides[study.mover] === side }),
      tools: [
        {
          label: explorer.list,
          icon: "menu",
          run: () => navigate(addressWithFilters("database", current?.id)),
        },
        { label: filtersLabel(["variant"]), icon: "filter", run: () => openDialog("filters") },
        flipAction(),
        first,
        previous,
        next,
      ],
      onMove: study.explore,
    },
    h(
      Status,
      { headline: moveHeadline(study) },
      h("span", { class: "faint" }, joined([found && text.total(found.games), current?.name])),
    ),
    h(
      "div",
      { class: "findings", key: search },
      found
        ? [
            h(ExploredMoves, { moves: found.moves, sides, onMove: study.explore }),
            rowList({
              read: (cursor, signal) =>
                request("GET /v1/games", {
                  query: { ...found.query, sort: "date", cursor, limit: PAGE_SIZE },
                  token,
                  signal,
                }),
              row: (game) => gameRow(game, shelf),
              empty: explorer.none,
            }),
          ]
        : h(Waiting, { load }),
    ),
  );
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function ExplorerScreen({ argument, query }) {
  const [key, variant] = [query.get("key") ?? undefined, variantOf(query.get("variant")).id];
  const load = useLoad(
    (signal) =>
      Promise.all([
        readShelf(argument, key, signal),
        request("POST /v1/position", { body: { variant }, signal }),
      ]),
    [key, variant],
  );
  return [
    load.value
      ? h(Explorer, { shelf: load.value[0], start: load.value[1] })
      : h(Waiting, { load, missing: text.missing }),
    route.value.dialog === "filters" && h(FilterDialog, { hasBoard: true }),
  ];
}
