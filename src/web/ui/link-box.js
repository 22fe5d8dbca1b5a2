// A link or a code to pass on, with a button that copies it.

import { words } from "../words/words.js";
import { useJustChanged } from "./hooks.js";
import { h, useId, useRef, useState } from "./preact.js";

const FEEDBACK_DURATION = 2500;

/** Says whether it worked. @param {HTMLInputElement} input */
async function copyFrom(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no `navigator.clipboard`.
    input.focus();
    input.setSelectionRange(0, input.value.length);
    return document.execCommand("copy");
  }
}

/** @param {{label: string, address: string | undefined}} props The address is relative to the page, and may be on its way. */
export const LinkBox = ({ label, address }) =>
  h(CopyBox, { label, value: address ? new URL(address, location.href).href : "" });

/** @param {{label: string, value: string}} props */
export function CopyBox({ label, value }) {
  const [id, input] = [useId(), useRef(/** @type {HTMLInputElement | null} */ (null))];
  const [copy, setCopy] = useState(/** @type {{hasWorked: boolean} | null} */ (null));
  const isFresh = useJustChanged(copy, FEEDBACK_DURATION);
  const onClick = async () => input.current && setCopy({ hasWorked: await copyFrom(input.current) });
  return h(
    "div",
    { class: "field link-box" },
    h("label", { for: id, "aria-live": "polite" }, copy?.hasWorked === false ? words.copyByHand : label),
    h("input", {
      id,
      ref: input,
      value,
      readOnly: true,
      placeholder: words.loading,
      onFocus: () => input.current?.select(),
    }),
    h(
      "button",
      { type: "button", class: "button", disabled: !value, onClick, "aria-live": "polite" },
      isFresh && copy?.hasWorked ? words.copied : words.copy,
    ),
  );
}
