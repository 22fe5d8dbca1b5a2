// `#/play`: the lobby. Quick pairing, the player's games and challenges, and everyone's open seeks.

import { LobbyLists } from "../lobby/lists.js";
import { useLobby } from "../lobby/lobby.js";
import { QuickPairing } from "../lobby/quick-pairing.js";
import { Sections } from "../lobby/sections.js";
import { SeekDialog } from "../lobby/seek-dialog.js";
import { preloadScreen } from "../shell/screens.js";
import { route } from "../state/router.js";
import { useTitle } from "../ui/hooks.js";
import { h, useLayoutEffect } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/lobby.js";

export default function PlayScreen() {
  useTitle(text.title);
  // The clock may be running by the time that the game is known.
  useLayoutEffect(() => preloadScreen("game"), []);
  const lobby = useLobby();
  const { value, refresh } = lobby;
  return h(
    "div",
    { class: "page medium" },
    h(Sections, null),
    h("h1", { class: "unseen" }, text.title),
    value
      ? h(
          "div",
          { class: "halves" },
          h(QuickPairing, { hasLogin: value.self.has_login, refresh }),
          h(LobbyLists, { games: value.games, others: value.others, refresh }),
        )
      : h(Waiting, { load: lobby }),
    route.value.dialog === "seek" && h(SeekDialog, { title: text.seek, onWaiting: refresh }),
  );
}
