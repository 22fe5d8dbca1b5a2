// Tells of the games and challenges that wait for the player: in the tab's title, and with a sound when one is new.

import { inbox } from "../api/inbox.js";
import { route } from "../state/router.js";
import { titlePrefix } from "../state/title.js";
import { useChange, useObserved } from "../ui/hooks.js";
import { clearNotice, notice, tell } from "../ui/notices.js";
import { useLayoutEffect, useRef } from "../ui/preact.js";
import { playSound } from "../ui/sound.js";
import { words } from "../words/words.js";

/** How many wait. The game on the screen speaks for itself. */
export function useCalls() {
  const all = useObserved(inbox);
  const calls = all?.filter(({ id }) => id !== route.value.argument) ?? [];
  const told = useRef({ id: "", notice: notice.value });
  useChange(all, (old) => {
    const fresh = old && calls.find(({ id }) => !old.some((known) => known.id === id));
    if (!fresh) return;
    playSound("attention");
    // The lobby lists it.
    if (route.value.screen === "play") return;
    tell(words.calls[fresh.kind](fresh.from ?? words.guest));
    told.current = { id: fresh.id, notice: notice.value };
  });
  useLayoutEffect(() => {
    const isAnswered = !calls.some(({ id }) => id === told.current.id);
    if (isAnswered && notice.value === told.current.notice) clearNotice();
  });
  const prefix = calls.length ? `(${calls.length}) ${words.calls.title}` : "";
  useLayoutEffect(() => titlePrefix.set(prefix), [prefix]);
  return calls.length;
}
