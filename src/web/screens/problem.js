// `#/problem/ID`: a save with a goal, for its owner, and with `?key=` for a pupil.

import { asPlayer, findOwn } from "../api/api.js";
import { invitedPlayer, onlineAccount } from "../api/player.js";
import { judge } from "../api/referee.js";
import { request } from "../api/request.js";
import { startGame } from "../game/open.js";
import { wayBackToTry } from "../game/open-try.js";
import { useName } from "../shell/name.js";
import { problemNotes } from "../state/memory.js";
import { fenOfProblem, ProblemSheet } from "../train/problem.js";
import { TeachersPart } from "../train/teacher.js";
import { Button } from "../ui/button.js";
import { Form } from "../ui/fields.js";
import { useLoad } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/training.js";
import { words } from "../words/words.js";

/** @import { Save, Token } from "../api/types.js" */

/** @param {string} id @param {string | undefined} key @param {AbortSignal} signal */
async function readProblem(id, key, signal) {
  /** @param {Token} token */
  const read = (token) => request("GET /v1/saves/{id}", { path: { id }, query: { key }, token, signal });
  const { found: save, token } = key ? { found: await read(null), token: null } : await findOwn(read);
  // The save's own position lies after the solution, if it has one.
  const { turn } = await judge({ variant: save.variant, fen: fenOfProblem(save), moves: [] }, signal);
  problemNotes.set(id, save.note ?? "");
  return { save, token, side: turn, goOn: await wayBackToTry(save.variant, fenOfProblem(save), signal) };
}

/** @param {{save: Save, shareKey: string}} props */
function PupilsPart({ save, shareKey }) {
  const name = useName(onlineAccount());
  /** @param {Token} token @param {AbortSignal} signal */
  async function begin(token, signal) {
    await name.save(token, signal);
    await startGame({ from: { save: save.id, key: shareKey }, title: save.name }, { token, signal });
  }
  return h(
    Form,
    {
      submit: words.setup.start,
      onSubmit: (signal) => asPlayer((token) => begin(token, signal), signal, invitedPlayer),
    },
    h("p", { class: "faint" }, text.seenByTeacher),
    name.field,
  );
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function ProblemScreen({ argument, query }) {
  const key = query.get("key") ?? undefined;
  const load = useLoad((signal) => readProblem(argument, key, signal), [key]);
  if (!load.value) return h(Waiting, { load, missing: text.missing });
  const { save, token, side, goOn } = load.value;
  return h(
    "div",
    { class: "page narrow problem" },
    h(
      ProblemSheet,
      { save, side },
      goOn && h(Button, goOn),
      key ? h(PupilsPart, { save, shareKey: key }) : h(TeachersPart, { save, token }),
    ),
  );
}
