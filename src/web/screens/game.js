// `#/game/ID`, and with `?key=` for a spectator.

import { GameTable } from "../game/game-table.js";
import { openGame } from "../game/open.js";
import { useSession } from "../game/session.js";
import { useLoad } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";

/** @param {{opened: import("../game/open.js").OpenGame, missing: string, retry: () => void}} props */
function WatchedGame({ opened, missing, retry }) {
  const session = useSession(opened);
  return session.loss
    ? h(Waiting, { load: { error: session.loss, retry }, missing })
    : h(GameTable, { session });
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function GameScreen({ argument, query }) {
  const key = query.get("key");
  const load = useLoad((signal) => openGame(argument, key, signal), [key]);
  const missing = key ? words.game.linkRevoked : words.game.missing;
  return load.value
    ? h(WatchedGame, { opened: load.value, missing, retry: load.retry })
    : h(Waiting, { load, missing });
}
