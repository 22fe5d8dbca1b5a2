// The tab's title: what waits for the player, and then the screen's own.

import { observable } from "./observable.js";

export const [titlePrefix, screenTitle] = [observable(""), observable("")];

for (const part of [titlePrefix, screenTitle]) {
  part.subscribe(() => {
    document.title = [titlePrefix.value, screenTitle.value, "qiju"].filter(Boolean).join(" · ");
  });
}
