// Starts the page.

import { followPlayer } from "./api/inbox.js";
import { loadServer } from "./api/server.js";
import { loadArt } from "./board/art.js";
import { resumeDeliveries } from "./game/outbox.js";
import { App } from "./shell/app.js";
import { preloadScreen } from "./shell/screens.js";
import { followTheme } from "./state/preferences.js";
import { route, startRouter } from "./state/router.js";
import { h, render } from "./ui/preact.js";
import { guardTaps } from "./ui/tap-guard.js";
import { loadWords } from "./words/words.js";

followTheme();
guardTaps();
startRouter();
preloadScreen(route.value.screen);
// The bare address leads on to a game.
if (!route.value.screen) preloadScreen("game");

const ready = Promise.all([loadServer().then(followPlayer), loadArt()]);
loadWords().then(() => {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  root.replaceChildren();
  render(h(App, { ready }), root);
  resumeDeliveries();
});
