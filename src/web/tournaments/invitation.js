// Entering a tournament by its invitation.

import { onlineAccount } from "../api/player.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { isRefusal } from "../api/transport.js";
import { asOnlinePlayer } from "../lobby/seeks.js";
import { navigate } from "../state/router.js";
import { typed } from "../ui/choices.js";
import { Form, TextField } from "../ui/fields.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/tournaments.js";
import { summaryOf } from "./list.js";

/** @param {import("../api/types.js").Tournament} tournament */
export const invitationTo = ({ id, invite }) => `#/tournaments/${id}?invite=${invite}`;

/** @param {{id: string, invite: string}} props */
export function Invitation({ id, invite }) {
  const { invitation } = text;
  useTitle(invitation.heading);
  const goIn = () => navigate(`#/tournaments/${id}`, { replace: true });
  const preview = useLoad(
    (signal) => request("GET /v1/tournaments/{id}/invites/{code}", { path: { id, code: invite }, signal }),
    [invite],
  );
  const usualName = useLoad(async (signal) => {
    const token = onlineAccount();
    if (!token) return null;
    const known = await request("GET /v1/tournaments/{id}", { path: { id }, token, signal }).catch(
      () => null,
    );
    if (known?.entrant) goIn();
    return (await request("GET /v1/players/me", { token, signal })).name;
  }, []).value;
  const [typedName, setName] = useState(/** @type {string | null} */ (null));
  const name = typedName ?? usualName ?? "";
  const team = typed("team", text.entrants.team);

  /** @param {AbortSignal} signal */
  function onSubmit(signal) {
    const body = { invite, name: name.trim(), team: team.value.trim() || undefined };
    return asOnlinePlayer(
      (token) => request("POST /v1/tournaments/{id}/entrants", { path: { id }, body, token, signal }),
      signal,
    ).then(goIn, (error) => (isRefusal(error, "not_found") ? invitation.missing : Promise.reject(error)));
  }

  if (!preview.value) return h(Waiting, { load: preview, missing: invitation.missing });
  const maxLength = info.limits.player_name_characters;
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, invitation.heading),
    h("h2", null, preview.value.name),
    h("p", null, summaryOf(preview.value)),
    h(
      Form,
      { submit: invitation.enter, onSubmit },
      h(TextField, { label: invitation.name, value: name, onChange: setName, required: true, maxLength }),
      h(TextField, { ...team, maxLength }),
    ),
  );
}
