// A button for an action.

import { useAction } from "./hooks.js";
import { Icon } from "./icons.js";
import { tellError } from "./notices.js";
import { classes, h } from "./preact.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(signal: AbortSignal) => unknown} run While its promise is open, the button takes no second tap.
 * @property {import("./icons.js").IconName} [icon]
 * @property {boolean} [isPrimary]
 * @property {boolean} [isDisabled]
 * @property {boolean} [isPressed] Makes it a switch.
 * @property {boolean} [isIconOnly]
 */

/** @param {Action} props */
export function Button({ label, run, icon, isPrimary, isDisabled, isPressed, isIconOnly }) {
  const action = useAction(tellError);
  return h(
    "button",
    {
      type: "button",
      class: classes("button", isPrimary && "primary", isIconOnly && "icon-only"),
      // Unlike `disabled`, this leaves the keyboard's focus where it is.
      "aria-disabled": isDisabled || undefined,
      "aria-pressed": isPressed,
      "aria-busy": action.isBusy || undefined,
      "aria-label": isIconOnly ? label : undefined,
      title: isIconOnly ? label : undefined,
      onClick: () => isDisabled || action.run(run),
    },
    icon && h(Icon, { name: icon }),
    !isIconOnly && h("span", null, label),
  );
}

/** @typedef {(Action | false | null | undefined)[]} Actions Those that do not apply are skipped. */

/** Each label has an element of its own, so a button never turns into another under a finger. @param {Actions} actions @param {boolean} [areDisabled] */
export const buttons = (actions, areDisabled) =>
  actions.map(
    (action) =>
      action && h(Button, { key: action.label, ...action, isDisabled: areDisabled || action.isDisabled }),
  );
