// Choosing a clock: one of the usual ones, or any other.

import { route, setQuery } from "../state/router.js";
import { choices } from "../ui/choices.js";
import { Field } from "../ui/fields.js";
import { h } from "../ui/preact.js";
import { clockSettingsText } from "../words/phrases.js";
import { words } from "../words/words.js";

const [SECOND, MINUTE] = [1000, 60_000];

/** Minutes for each side, seconds added to each move, and seconds for one move. */
export const USUAL_CLOCKS = ["3-2-0", "5-3-0", "10-5-0", "15-0-60", "30-10-0"];

/** @param {string} text @returns {import("../api/types.js").ClockSettings} */
export function clockFrom(text) {
  const [minutes, increment, cap] = text.split("-").map(Number);
  return {
    initial_ms: Math.round(minutes * MINUTE),
    increment_ms: increment * SECOND,
    per_move_ms: cap * SECOND || null,
  };
}

/** @param {{value: string}} props */
function CustomClock({ value }) {
  const parts = value.split("-");
  const limits = [{ min: 0.5, step: 0.5, required: true }, { min: 0 }, { min: 0 }];
  const fields = words.setup.clockParts.map((label, index) =>
    h(
      Field,
      { label },
      h("input", {
        type: "number",
        inputMode: "decimal",
        ...limits[index],
        defaultValue: parts[index],
        onInput: ({ currentTarget }) =>
          setQuery({
            custom: parts
              .map((part, at) => (at === index ? currentTarget.value.replace("-", "") : part))
              .join("-"),
          }),
      }),
    ),
  );
  return h("div", { class: "fields thirds" }, fields);
}

/** @param {(name: string) => string | undefined} remembered What was chosen last time. */
export function timeControl(remembered) {
  const choice = choices(remembered)("clock", words.setup.clock, [
    ["none", words.setup.noClock],
    ...USUAL_CLOCKS.map((id) => [id, clockSettingsText(clockFrom(id))]),
    ["custom", words.setup.customClock],
  ]);
  const custom = route.value.query.get("custom") ?? remembered("custom") ?? "20-0-0";
  const isCustom = choice.value === "custom";
  return {
    choice,
    customFields: isCustom && h(CustomClock, { value: custom }),
    settings: choice.value === "none" ? undefined : clockFrom(isCustom ? custom : choice.value),
  };
}
