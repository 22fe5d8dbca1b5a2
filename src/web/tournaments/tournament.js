// One tournament, as its arbiters, its entrants and its spectators see it.

import { navigate, openDialog, route } from "../state/router.js";
import { Button } from "../ui/button.js";
import { choices } from "../ui/choices.js";
import { Segments } from "../ui/fields.js";
import { useTitle } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/tournaments.js";
import { words } from "../words/words.js";
import { Boards } from "./boards.js";
import { TournamentDialogs } from "./dialogs.js";
import { Entrants } from "./entrants.js";
import { useTournament } from "./follow.js";
import { summaryOf } from "./list.js";
import { Standings } from "./standings.js";

const VIEWS = { entrants: Entrants, boards: Boards, standings: Standings };
const FIRST_VIEWS = { open: "entrants", running: "boards", finished: "standings" };

/** @param {import("./follow.js").Followed} props */
function Shown(props) {
  const { tournament, round } = props;
  useTitle(tournament.name);
  // The view does not change by itself when the tournament moves on.
  const [firstView] = useState(FIRST_VIEWS[tournament.status]);
  const view = choices()("view", text.view, Object.entries(text.views), firstView);
  const { entrant } = tournament;
  const isOnline = props.entrants.some(({ id, player }) => id === entrant && player);
  const own = round?.pairings.find(
    ({ first, second, result }) => !result && [first, second].includes(entrant),
  );
  return h(
    "div",
    { class: "page medium tournament" },
    h(
      "div",
      { class: "page-title" },
      h("h1", null, tournament.name),
      h(Button, { label: words.actions.more, run: () => openDialog("more") }),
    ),
    h("p", { class: "faint remark" }, summaryOf(tournament)),
    isOnline &&
      (own?.second && !own.game
        ? h("p", { class: "button" }, text.boards.ownRealBoard(own.board))
        : h(Button, {
            label: text.boards.ownGame,
            isPrimary: true,
            isDisabled: !own?.game,
            run: () => navigate(`#/game/${own?.game}`),
          })),
    h(Segments, view),
    h(VIEWS[/** @type {keyof typeof VIEWS} */ (view.value)], props),
    h(TournamentDialogs, props),
  );
}

/** @param {{id: string}} props */
export function Tournament({ id }) {
  const { load, followed } = useTournament(id, route.value.query.get("key") ?? undefined);
  return followed ? h(Shown, followed) : h(Waiting, { load, missing: text.missing });
}
