// The whole page: the header, the screen that the address names, and what is told over every screen.

import { linkTrouble } from "../api/link.js";
import { hasStandIn, needsAdmission } from "../api/player.js";
import { endedSessions } from "../api/tokens.js";
import { PieceDefinitions } from "../board/drawing.js";
import { route } from "../state/router.js";
import { useChange, useLoad, useObserved } from "../ui/hooks.js";
import { lazy, lazyDialog } from "../ui/lazy.js";
import { announcement, notice, warn } from "../ui/notices.js";
import { Fragment, h, useErrorBoundary, useLayoutEffect, useRef } from "../ui/preact.js";
import { Broken, Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";
import { useCalls } from "./calls.js";
import { useFileDrop } from "./file-drop.js";
import { Header } from "./header.js";
import { loadScreen } from "./screens.js";

const Menu = lazyDialog(async () => (await import("./menu.js")).Menu);
const NameDialog = lazyDialog(async () => (await import("./menu.js")).NameDialog);
const SignUp = lazy(async () => (await import("./sign-up.js")).SignUp);

/** @param {{route: import("../state/router.js").Route}} props */
function CurrentScreen({ route: { screen, argument, query } }) {
  const load = useLoad(async () => ({ Screen: await loadScreen(screen) }), []);
  const [crash] = useErrorBoundary((error) => console.error(error));
  useLayoutEffect(() => scrollTo(0, 0), []);
  if (crash) return h(Broken, { text: words.pageFailed });
  if (load.error) return h(Broken, { text: words.link.screenFailed });
  if (!load.value) return h(Waiting, { load });
  const { Screen } = load.value;
  if (Screen) return h(Screen, { argument, query });
  return h(
    "div",
    { class: "placeholder" },
    h("p", null, words.noSuchScreen),
    h("a", { class: "button", href: "#/" }, words.toTheBoard),
  );
}

/** A screen with a board shows these itself, and then they are only read out. */
function Messages() {
  const [told, trouble, announced] = [
    useObserved(notice),
    useObserved(linkTrouble),
    useObserved(announcement),
  ];
  return h(
    "div",
    { class: "messages" },
    h("div", { role: "alert" }, trouble && h("p", { class: "toast trouble" }, words.link[trouble])),
    h("div", { role: "status" }, told && h("p", { class: "toast" }, told.text)),
    h("div", { role: "status", class: "unseen" }, announced),
  );
}

/** @param {{ready: Promise<unknown>}} props `ready` is what every screen needs. */
export function App({ ready }) {
  const [current, isSigningUp] = [useObserved(route), useObserved(needsAdmission)];
  const start = useLoad(() => ready, []);
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const place = `${current.screen}/${current.argument}`;
  const calls = useCalls();
  useFileDrop();
  useChange(useObserved(endedSessions), () => warn(words.account.signedOut));
  useChange(useObserved(hasStandIn), () => warn(words.account.standIn));
  // Keyboards and screen readers go on from the top of the new screen.
  useChange(place, () => main.current?.focus({ preventScroll: true }));

  if (start.error) return h(Broken, { text: words.link.screenFailed });
  if (!start.value) return h(Waiting, { load: { retry: () => location.reload() } });

  return h(
    Fragment,
    null,
    h(Header, { screen: current.screen, calls }),
    h(
      "main",
      { ref: main, tabIndex: -1 },
      isSigningUp && h(SignUp, null),
      // The screen stays, hidden, and goes on where it was once there is a player.
      h("div", { class: "screen", hidden: isSigningUp }, h(CurrentScreen, { key: place, route: current })),
    ),
    current.dialog === "menu" && h(Menu, null),
    current.dialog === "name" && h(NameDialog, null),
    h(Messages, null),
    h(PieceDefinitions, null),
  );
}
