// Asks for a game on any terms: of anyone, or as a challenge of one player.

import { closeDialog } from "../state/router.js";
import { choices } from "../ui/choices.js";
import { Dialog } from "../ui/dialog.js";
import { Form, Segments } from "../ui/fields.js";
import { h } from "../ui/preact.js";
import text from "../words/lobby.js";
import { words } from "../words/words.js";
import { postSeek } from "./seeks.js";
import { chosenTerms, rememberTerms } from "./terms.js";

/** @param {{title: string, opponent?: string, onWaiting: () => unknown}} props */
export function SeekDialog({ title, opponent, onWaiting }) {
  const { variant, fields, body, objection } = chosenTerms();
  const sides = variant.sides.map((one) => [one, words.sides[one]]);
  const choice = choices()("side", words.setup.mySide, [["random", words.setup.random], ...sides]);
  const side = variant.sides.find((one) => one === choice.value) ?? "random";

  /** @param {AbortSignal} signal */
  async function onSubmit(signal) {
    if (objection) return objection;
    rememberTerms();
    if (await postSeek({ ...body, side, opponent }, signal)) return undefined;
    closeDialog();
    return onWaiting();
  }
  const submit = opponent ? text.players.challenge : text.post;
  return h(Dialog, { title }, h(Form, { submit, onSubmit }, fields(), h(Segments, choice)));
}
