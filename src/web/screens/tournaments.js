// `#/tournaments`, `#/tournaments/new`, and `#/tournaments/ID`: with `?key=` for a spectator, and `?invite=` to enter.

import { NewTournament } from "../tournaments/create.js";
import { Invitation } from "../tournaments/invitation.js";
import { TournamentList } from "../tournaments/list.js";
import { Tournament } from "../tournaments/tournament.js";
import { h } from "../ui/preact.js";

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function TournamentsScreen({ argument: id, query }) {
  if (!id) return h(TournamentList, null);
  if (id === "new") return h(NewTournament, null);
  const invite = query.get("invite");
  return invite ? h(Invitation, { id, invite }) : h(Tournament, { key: query.get("key"), id });
}
