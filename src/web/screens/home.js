// `#/`: goes to the newest unfinished game of xiangqi against the computer, or to a new one.

import { api } from "../api/api.js";
import { startGame } from "../game/open.js";

import { navigate } from "../state/router.js";
import { useLoad } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";

/** @param {AbortSignal} signal */
async function goToBoard(signal) {
  const { items } = await api("GET /v1/games", {
    query: { variant: "xiangqi", mode: "ai", status: "playing", limit: 20 },
    signal,
  });
  const unfinished = items.find(({ goal }) => !goal);
  if (unfinished) navigate(`#/game/${unfinished.id}`, { replace: true });
  else await startGame({ mode: "ai" }, { signal, replace: true });
}

export default function HomeScreen() {
  return h(Waiting, { load: useLoad(goToBoard, []) });
}
