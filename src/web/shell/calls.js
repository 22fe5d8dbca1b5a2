// Tells of the games and challenges that wait for the player: in the tab's title, and with a sound when one is new.

import { inbox } from "../api/inbox.js";
import { route } from "../state/router.js";
import { titlePrefix } from "../state/title.js";
import { useChange, useObserved } from "../ui/hooks.js";
import { tell } from "../ui/notices.js";
import { useLayoutEffect } from "../ui/preact.js";
import { playSound } from "../ui/sound.js";
import { words } from "../words/words.js";

/** How many wait. The game on the screen speaks for itself. */
export function useCalls() {
  const all = useObserved(inbox);
  const calls = all?.filter(({ id }) => id !== route.value.argument) ?? [];
  useChange(all, (old) => {
    const fresh = old && calls.find(({ id }) => !old.some((known) => known.id === id));
    if (!fresh) return;
    playSound("attention");
    tell(words.calls[fresh.kind](fresh.from ?? words.guest));
  });
  const prefix = calls.length ? `(${calls.length}) ${words.calls.title}` : "";
  useLayoutEffect(() => titlePrefix.set(prefix), [prefix]);
  return calls.length;
}
