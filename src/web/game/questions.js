// The questions that come before whatever ends a game or takes a move back.

import { api, deleted, THINKING_PATIENCE } from "../api/api.js";
import { variantOf } from "../api/server.js";
import { navigate } from "../state/router.js";
import { Question } from "../ui/dialog.js";
import { tell } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import { words } from "../words/words.js";
import { restart } from "./actions.js";

/** @typedef {{session: import("./session.js").Session}} Props */

/** @param {Props} props */
export function UndoQuestion({ session: { game, command } }) {
  const { version } = game;
  if (game.mode !== "online") {
    const run = () => command("POST /v1/games/{id}/undo", { version });
    return h(Question, { title: words.questions.undo, answers: [{ label: words.actions.undo, run }] });
  }
  async function run() {
    const after = await command("POST /v1/games/{id}/offers", { kind: "undo", version });
    if (!after.offer && after.ply === game.ply) tell(words.offers.undo.declined);
  }
  return h(Question, { title: words.questions.askUndo, answers: [{ label: words.questions.ask, run }] });
}

/** @param {Props} props */
export function DrawQuestion({ session: { game, command } }) {
  const isHotseat = game.mode === "hotseat";
  async function run() {
    // The computer looks at the position before it answers.
    const patience = game.mode === "ai" ? THINKING_PATIENCE : undefined;
    const after = await command(
      "POST /v1/games/{id}/offers",
      { kind: "draw", version: game.version },
      patience,
    );
    if (isHotseat) await command("POST /v1/games/{id}/offers/accept", { version: after.version });
    else if (!after.offer && !after.result)
      tell(game.mode === "ai" ? words.offers.computerPlaysOn : words.offers.draw.declined);
  }
  return h(Question, {
    title: isHotseat ? words.questions.agreeDraw : words.questions.offerDraw,
    text: isHotseat ? undefined : words.questions.drawEnds,
    answers: [{ label: isHotseat ? words.questions.agree : words.questions.offer, run }],
  });
}

/** @param {Props} props */
export function ResignQuestion({ session: { game, command } }) {
  const sides = variantOf(game.variant).sides.filter((side) => game.you.includes(side));
  const answers = sides.map((side) => ({
    label: sides.length > 1 ? words.questions.resigns(words.sides[side]) : words.actions.resign,
    run: () => command("POST /v1/games/{id}/resign", { side }),
  }));
  return h(Question, {
    title: sides.length > 1 ? words.questions.whoResigns : words.questions.resign,
    answers,
  });
}

/** @param {Props} props */
export function RestartQuestion({ session }) {
  const answers = [{ label: words.actions.restart, run: () => restart(session) }];
  return h(Question, { title: words.questions.restart, text: words.questions.gameStays, answers });
}

/** @param {Props} props */
export function WithdrawQuestion({ session: { game, access } }) {
  async function run() {
    await deleted(
      api("DELETE /v1/games/{id}", {
        path: { id: game.id },
        query: { version: game.version },
        token: access.token,
      }),
    );
    navigate("#/new", { replace: true });
  }
  return h(Question, { title: words.questions.withdraw, answers: [{ label: words.game.withdraw, run }] });
}
