// One tap for a game at a usual clock. A second tap on the same clock withdraws the seek.

import { clockFrom, USUAL_CLOCKS } from "../game/time-control.js";
import { openDialog } from "../state/router.js";
import { useAction, useJustChanged } from "../ui/hooks.js";
import { tellError } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import text from "../words/lobby.js";
import { clockSettingsText } from "../words/phrases.js";
import { awaited, isQuick, postSeek, withdraw } from "./seeks.js";
import { chosenTerms, rememberTerms } from "./terms.js";

/** The second half of a double tap must not undo the first. */
const ARMING_DELAY = 600;

/** @param {{hasLogin: boolean, refresh: () => Promise<void>}} props */
export function QuickPairing({ hasLogin, refresh }) {
  const { basics, body } = chosenTerms();
  const { variant, rated } = body;
  const action = useAction(tellError);
  const own = [...awaited.values()].find(isQuick);
  const isArming = useJustChanged(own?.id, ARMING_DELAY);
  const isBarred = rated && !hasLogin;

  /** @param {string} id */
  function tile(id) {
    const clock = clockFrom(id);
    const label = clockSettingsText(clock);
    const isSought =
      own?.clock && own.variant === variant && own.rated === rated && clockSettingsText(own.clock) === label;
    const [minutes, added, cap] = id.split("-").map(Number);
    /** @param {AbortSignal} signal */
    async function toggle(signal) {
      rememberTerms();
      await (isSought ? withdraw(own) : postSeek({ variant, rated, clock }, signal));
      refresh();
    }
    const isDisabled = isBarred || (isSought && isArming);
    return h(
      "button",
      {
        type: "button",
        class: "button tile",
        "aria-pressed": Boolean(isSought),
        "aria-disabled": isDisabled || undefined,
        onClick: () => isDisabled || action.run(toggle),
      },
      h("strong", null, `${minutes} ${text.minutes}`),
      " ",
      h("span", null, isSought ? text.searching : cap ? text.cap(cap) : text.added(added)),
    );
  }

  const remark = isBarred
    ? [text.needsLogin, " ", h("a", { href: "#/account" }, text.takeUsername)]
    : own
      ? text.waiting
      : text.howQuick;
  return h(
    "section",
    { class: "form", "aria-label": text.quick },
    basics(),
    h(
      "div",
      { class: "tiles" },
      USUAL_CLOCKS.map(tile),
      h("button", { type: "button", class: "button tile", onClick: () => openDialog("seek") }, text.other),
    ),
    h("p", { class: "faint remark", role: "status" }, remark),
  );
}
