// Forms and their fields. Each field shows the value that it is given, and reports a change.

import { errorText } from "../words/refusals.js";
import { useAction } from "./hooks.js";
import { h, useId, useState } from "./preact.js";

/** @import { Children } from "./preact.js" */
/** @typedef {{label: string, value: string, options: string[][], onChange: (value: string) => void, name?: string}} Choice Each option is a value and its text. */

/**
 * A form that is sent once, however often it is submitted meanwhile, and keeps its content if that fails.
 * @param {{submit: string, onSubmit: (signal: AbortSignal) => unknown, beside?: Children, children: Children}} props
 *   `onSubmit` may resolve with a sentence, which is shown as its objection.
 */
export function Form({ submit, onSubmit, beside, children }) {
  const [objection, setObjection] = useState("");
  const action = useAction((error) => setObjection(errorText(error)));
  /** @param {Event} event */
  const send = (event) => {
    event.preventDefault();
    action.run(async (signal) => {
      const outcome = await onSubmit(signal);
      setObjection(typeof outcome === "string" ? outcome : "");
    });
  };
  return h(
    "form",
    { class: "form", onSubmit: send },
    children,
    h(
      "div",
      { class: "form-end" },
      beside,
      h("button", { class: "button primary", "aria-busy": action.isBusy || undefined }, submit),
    ),
    objection && h("p", { class: "warning", role: "alert" }, objection),
  );
}

/** @param {{label: string, children: Children}} props */
export const Field = ({ label, children }) =>
  h("label", { class: "field" }, h("span", null, label), children);

/**
 * @param {{label: string, value: string, onChange: (value: string) => void, maxLength?: number, minLength?: number,
 *   required?: boolean, autofocus?: boolean, type?: "text" | "password" | "search" | "number" | "date", min?: number, max?: number,
 *   placeholder?: string, autocomplete?: string, autocapitalize?: "none"}} props
 */
export function TextField({ label, value, onChange, ...rest }) {
  return h(
    Field,
    { label },
    h("input", {
      value,
      onInput: (event) => onChange(event.currentTarget.value),
      autocomplete: "off",
      .../** @type {object} */ (rest),
    }),
  );
}

/** @param {Choice} props */
export function Select({ label, value, options, onChange, name }) {
  return h(
    Field,
    { label },
    h(
      "select",
      { name, value, onChange: (event) => onChange(event.currentTarget.value) },
      options.map(([option, text]) => h("option", { key: option, value: option }, text)),
    ),
  );
}

/** A few options, all in view. @param {Choice} props */
export function Segments({ label, value, options, onChange, name }) {
  const group = useId();
  /** @param {string[]} option */
  const segment = ([option, text]) =>
    h(
      "label",
      { key: option },
      h("input", {
        type: "radio",
        name: name ?? group,
        value: option,
        checked: option === value,
        onChange: () => onChange(option),
      }),
      h("span", null, text),
    );
  return h(
    "fieldset",
    { class: "field" },
    h("legend", null, label),
    h("div", { class: "segments" }, options.map(segment)),
  );
}

/** @param {{label: string, isOn: boolean, onChange: (isOn: boolean) => void, disabled?: boolean}} props */
export function Checkbox({ label, isOn, onChange, disabled }) {
  return h(
    "label",
    { class: "checkbox" },
    h("input", {
      type: "checkbox",
      checked: isOn,
      disabled,
      onChange: (event) => onChange(event.currentTarget.checked),
    }),
    label,
  );
}
