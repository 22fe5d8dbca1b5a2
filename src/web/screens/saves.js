// `#/saves`: the player's saved positions (残局). `#/saves/ID` shows one, and plays on from it.

import { api, deleted, findOwn } from "../api/api.js";
import { variantOf } from "../api/server.js";
import { startGame } from "../game/open.js";
import { cardList, PAGE_SIZE } from "../lists/card-list.js";
import { ownItems } from "../lists/pager.js";
import { useStudy } from "../study/line.js";
import { Preview } from "../study/preview.js";
import { useLoad } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { dayText, joined } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { GameRequest, Save, Token } from "../api/types.js" */

/** @param {import("../lists/card-list.js").Search} search @returns {import("../lists/pager.js").Pager<Save & {token: Token}>} */
const ownSaves = ({ q, variant }) =>
  ownItems(({ cursor, ...call }) =>
    api("GET /v1/saves", { query: { q, variant, cursor, limit: PAGE_SIZE }, ...call }),
  );

function SaveList() {
  return cardList({
    title: words.saves.title,
    tool: h("a", { class: "button", href: "#/editor" }, words.editor.title),
    open: ownSaves,
    describe: ({ id, name, note, variant, goal, created_at, token }) => ({
      address: `#/${goal ? "problem" : "saves"}/${id}`,
      title: name,
      lines: [note, joined([variantOf(variant).name, goal && words.puzzle.goals[goal], dayText(created_at)])],
      remove: () => deleted(api("DELETE /v1/saves/{id}", { path: { id }, token })),
    }),
    empty: words.saves.empty,
  });
}

/** @param {{save: Save, token: Token}} props */
function SavePreview({ save, token }) {
  const study = useStudy(save);
  const { id, name, settings } = save;
  const start = study.isMain ? { from: { save: id, ply: study.ply } } : study.setup;
  /** @param {GameRequest} changes @param {AbortSignal} [signal] */
  const play = (changes, signal) => startGame({ ...start, title: name, ...changes }, { token, signal });
  return h(Preview, {
    study,
    title: name,
    description: save.note ?? words.saves.onlyLooking,
    nearSide: settings.mode === "ai" && settings.side ? study.variant.sides.indexOf(settings.side) : 0,
    actions: [{ label: words.saves.play, isPrimary: true, run: (signal) => play({}, signal) }],
    more: [
      { label: words.saves.playComputer, icon: "play", run: () => play({ mode: "ai" }) },
      { label: words.setup.modes.hotseat, icon: "people", run: () => play({ mode: "hotseat" }) },
    ],
  });
}

/** @param {{id: string}} props */
function OneSave({ id }) {
  const load = useLoad(
    (signal) => findOwn((token) => api("GET /v1/saves/{id}", { path: { id }, token, signal })),
    [],
  );
  return load.value
    ? h(SavePreview, { save: load.value.found, token: load.value.token })
    : h(Waiting, { load, missing: words.saves.missing });
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function SavesScreen({ argument }) {
  return argument ? h(OneSave, { id: argument }) : h(SaveList, null);
}
