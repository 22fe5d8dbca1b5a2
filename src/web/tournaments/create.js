// The settings of a new tournament.

import { api } from "../api/api.js";
import { info } from "../api/server.js";
import { chosenTerms, usualTerms } from "../lobby/terms.js";
import { navigate, route, setQuery } from "../state/router.js";
import { choices, typed } from "../ui/choices.js";
import { Checkbox, Form, Segments, TextField } from "../ui/fields.js";
import { useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import text from "../words/tournaments.js";

const USUAL_ROUNDS = 5;

export function NewTournament() {
  useTitle(text.create);
  const terms = chosenTerms(usualTerms);
  const name = typed("name", text.name);
  const system = choices()("system", text.system, Object.entries(text.systems));
  const rounds = typed("rounds", text.rounds);
  const [isSwiss, double] = [system.value === "swiss", route.value.query.has("double")];

  /** @param {AbortSignal} signal */
  async function onSubmit(signal) {
    if (terms.objection) return terms.objection;
    const { id } = await api("POST /v1/tournaments", {
      body: {
        ...terms.body,
        name: name.value.trim(),
        ...(isSwiss
          ? { system: "swiss", rounds: Number(rounds.value || USUAL_ROUNDS) }
          : { system: "round_robin", double }),
      },
      signal,
    });
    return navigate(`#/tournaments/${id}`, { replace: true });
  }

  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, text.create),
    h(
      Form,
      { submit: text.submit, onSubmit },
      h(TextField, { ...name, required: true, maxLength: info.limits.title_characters }),
      h(Segments, system),
      h(
        "div",
        { class: "one-field" },
        isSwiss
          ? h(TextField, {
              ...rounds,
              type: "number",
              min: 1,
              max: info.limits.rounds,
              placeholder: String(USUAL_ROUNDS),
            })
          : h(Checkbox, {
              label: text.double,
              isOn: double,
              onChange: (isOn) => setQuery({ double: isOn ? 1 : null }),
            }),
      ),
      terms.fields(),
      h("p", { class: "faint" }, text.clockUse),
    ),
  );
}
