// What is to be played, as the fields of a form: for a seek, a challenge or a tournament.

import { variantOf, variants } from "../api/server.js";
import { timeControl } from "../game/time-control.js";
import { route } from "../state/router.js";
import { storedMap } from "../state/storage.js";
import { choices } from "../ui/choices.js";
import { Segments, Select } from "../ui/fields.js";
import { h } from "../ui/preact.js";
import text from "../words/lobby.js";
import { words } from "../words/words.js";

/** @type {import("../state/memory.js").StoredMap<string>} */
const lastTerms = storedMap("qiju.terms", 10);

/** @param {string} name */
export const usualTerms = (name) => (name === "clock" ? "10-5-0" : undefined);

/** @param {string} name */
const lastChosen = (name) => lastTerms.get(name) ?? usualTerms(name);

/** Makes the present choices the next time's defaults. */
export function rememberTerms() {
  for (const name of ["variant", "kind", "size", "clock", "custom"]) {
    const value = route.value.query.get(name);
    if (value) lastTerms.set(name, value);
  }
}

/** @param {(name: string) => string | undefined} [remembered] By default what was chosen in the lobby. */
export function chosenTerms(remembered = lastChosen) {
  const choice = choices(remembered);
  const game = choice(
    "variant",
    words.setup.game,
    variants.map(({ id, name }) => [id, name]),
  );
  const variant = variantOf(game.value);
  const kind = choice("kind", text.kind, Object.entries(text.kinds));
  const rated = kind.value === "rated";
  const sizes = rated ? [] : variant.sizes.map((width) => [String(width), `${width} × ${width}`]);
  const size = choice("size", words.setup.size, sizes, variant.default_size);
  const clock = timeControl(remembered);
  // The lobby shows these two behind the dialog that has them all, and radio buttons of one name are one group.
  const basics = () =>
    h("div", { class: "fields" }, h(Select, game), h(Segments, { ...kind, name: undefined }));
  return {
    variant,
    basics,
    fields: () => [
      basics(),
      h("div", { class: "fields" }, h(Select, clock.choice), sizes.length > 0 && h(Select, size)),
      clock.customFields,
    ],
    objection: rated && !clock.settings ? text.needsClock : undefined,
    body: {
      variant: variant.id,
      rated,
      size: sizes.length ? Number(size.value) : undefined,
      clock: clock.settings,
    },
  };
}
