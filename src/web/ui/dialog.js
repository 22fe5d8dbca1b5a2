// Modal dialogs. Which one is open is part of the route: see `openDialog`.

import { closeDialog } from "../state/router.js";
import { words } from "../words/words.js";
import { Button, buttons } from "./button.js";
import { tellError } from "./notices.js";
import { h, useId, useLayoutEffect, useRef } from "./preact.js";

/** @import { Action, Actions } from "./button.js" */

/**
 * Unless a field asks for it, the focus starts on Close, where Enter does no harm.
 * @param {{title: string, children: import("./preact.js").Children}} props
 */
export function Dialog({ title, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [heading, isPressedOutside] = [useId(), useRef(false)];
  useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (element.current);
    dialog.showModal();
    dialog.querySelector(/** @type {"input"} */ ("input[autofocus]"))?.select();
    dialog.onclose = closeDialog;
    return () => {
      dialog.onclose = null;
      // Closing gives the focus back to where it came from.
      dialog.close();
    };
  }, []);
  return h(
    "dialog",
    {
      ref: element,
      "aria-labelledby": heading,
      // Selecting a field's text can end outside the dialog too.
      onPointerDown: (event) => {
        isPressedOutside.current = event.target === element.current;
      },
      onClick: (event) => isPressedOutside.current && event.target === element.current && closeDialog(),
    },
    h(
      "div",
      { class: "dialog-body" },
      h(
        "div",
        { class: "dialog-title" },
        h("h2", { id: heading }, title),
        h(Button, { label: words.close, icon: "close", isIconOnly: true, run: closeDialog }),
      ),
      children,
    ),
  );
}

/** The action closes the dialog, and then goes on without it. @param {Action} action @returns {Action} */
export const closing = (action) => ({
  ...action,
  async run() {
    closeDialog();
    try {
      await action.run(new AbortController().signal);
    } catch (error) {
      tellError(error);
    }
  },
});

/** Asks before something that cannot be taken back. @param {{title: string, text?: string, answers: Action[]}} props */
export function Question({ title, text, answers }) {
  const choices = answers.map((answer) => closing({ isPrimary: true, ...answer }));
  return h(
    Dialog,
    { title },
    text && h("p", null, text),
    h(
      "div",
      { class: "form-end" },
      buttons([choices.length === 1 && { label: words.cancel, run: closeDialog }, ...choices]),
    ),
  );
}

/** @param {{title: string, actions: Actions}} props */
export function ActionMenu({ title, actions }) {
  return h(
    Dialog,
    { title },
    h("div", { class: "menu" }, buttons(actions.map((action) => action && closing(action)))),
  );
}
