// Who plays in a tournament: the list, entering names, and changing an entry.

import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { Row } from "../lists/rows.js";
import { closeDialog, openDialog, route } from "../state/router.js";
import { session } from "../state/storage.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox, Field, Form, TextField } from "../ui/fields.js";
import { useRedraw } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import { joined } from "../words/phrases.js";
import text from "../words/tournaments.js";
import { entrantFrom } from "./entry-list.js";

/** @import { Followed } from "./follow.js" */
/** @typedef {import("../api/types.js").Schemas["Entrant"]} Entrant */

/** A line leaves the box once it is stored, so after a refusal the box holds what is still to do. @param {Followed} props */
function NamesForm({ access: { id, token }, refresh }) {
  const [redraw, draft] = [useRedraw(), `qiju.entrants.${id}`];
  const typed = () => session.get(draft) ?? "";
  /** @param {string} next */
  function edit(next) {
    session.set(draft, next);
    redraw();
  }

  async function onSubmit() {
    for (const line of typed().split("\n")) {
      const body = entrantFrom(line);
      if (body) await request("POST /v1/tournaments/{id}/entrants", { path: { id }, body, token });
      const left = typed().split("\n");
      edit(left.filter((_, index) => index !== left.indexOf(line)).join("\n"));
    }
    refresh();
  }
  return h(
    Form,
    {
      submit: text.entrants.add,
      onSubmit,
      beside: h(Button, { label: text.invitation.title, icon: "share", run: () => openDialog("invite") }),
    },
    h(
      Field,
      { label: text.entrants.names },
      h("textarea", {
        rows: 4,
        value: typed(),
        required: true,
        spellcheck: false,
        placeholder: text.entrants.example,
        onInput: (event) => edit(event.currentTarget.value),
      }),
    ),
  );
}

/** @param {Followed & {entrant: Entrant}} props */
function EntrantDialog({ entrant, tournament, isArbiter, access: { id, token }, refresh }) {
  const [entry, setEntry] = useState({
    ...entrant,
    team: entrant.team ?? "",
    rating: String(entrant.rating ?? ""),
  });
  const change = (/** @type {Partial<typeof entry>} */ changes) =>
    setEntry((old) => ({ ...old, ...changes }));
  const { name, team, rating, absent, withdrawn } = entry;

  async function onSubmit() {
    const arbiters = isArbiter && { name: name.trim(), rating: rating ? Number(rating) : null };
    const leaving = withdrawn !== entrant.withdrawn && { withdrawn };
    const body = { team: team.trim() || null, absent, ...leaving, ...arbiters };
    await request("PATCH /v1/tournaments/{id}/entrants/{entrant}", {
      path: { id, entrant: entrant.id },
      body,
      token,
    });
    closeDialog();
    refresh();
  }

  const coming = Array.from(
    { length: tournament.rounds - tournament.round },
    (_, index) => tournament.round + index + 1,
  );
  /** @param {number} round */
  const absence = (round) =>
    h(Checkbox, {
      label: text.boards.round(round),
      isOn: absent.includes(round),
      onChange: (isOn) =>
        change({ absent: isOn ? [...absent, round] : absent.filter((other) => other !== round) }),
    });
  const maxLength = info.limits.player_name_characters;
  return h(
    Dialog,
    { title: entrant.name },
    h(
      Form,
      { submit: text.entrants.save, onSubmit },
      isArbiter &&
        h(TextField, {
          label: text.name,
          value: name,
          onChange: (name) => change({ name }),
          required: true,
          maxLength,
        }),
      h(
        "div",
        { class: "fields" },
        h(TextField, {
          label: text.entrants.team,
          value: team,
          onChange: (team) => change({ team }),
          maxLength,
        }),
        isArbiter &&
          h(TextField, {
            label: text.entrants.rating,
            value: rating,
            onChange: (rating) => change({ rating }),
            type: "number",
            min: 0,
          }),
      ),
      coming.length > 0 &&
        h(
          "fieldset",
          { class: "field" },
          h("legend", null, text.entrants.absent),
          h("div", { class: "checkboxes" }, coming.map(absence)),
        ),
      h(Checkbox, {
        label: text.entrants.withdrawn,
        isOn: withdrawn,
        onChange: (withdrawn) => change({ withdrawn }),
      }),
    ),
  );
}

/** @param {Followed} props */
export function Entrants(props) {
  const { tournament, entrants, isArbiter } = props;
  /** @param {Entrant} entrant */
  const row = ({ id, number, name, team, rating, player, absent, withdrawn }) =>
    h(Row, {
      key: id,
      start: h("span", { class: "place" }, number),
      title: name,
      detail: joined([
        id === tournament.entrant && text.entrants.you,
        team,
        rating !== null && String(rating),
        player && text.entrants.online,
        absent.length > 0 && text.entrants.absentIn(absent.join(", ")),
      ]),
      end: withdrawn && h("span", { class: "tag" }, text.entrants.withdrawn),
      onClick: isArbiter || id === tournament.entrant ? () => openDialog(`entrant ${id}`) : undefined,
    });
  const edited = entrants.find(({ id }) => route.value.dialog === `entrant ${id}`);
  const takesEntries = tournament.round < (tournament.system === "swiss" ? tournament.rounds : 1);
  return h(
    "div",
    { class: "halves" },
    isArbiter && takesEntries && h(NamesForm, props),
    entrants.length
      ? h("ul", { class: "rows" }, entrants.map(row))
      : h("div", { class: "placeholder" }, text.entrants.empty),
    edited && h(EntrantDialog, { ...props, entrant: edited }),
  );
}
