// What stands in the place of something that has not come: it is loading, or it has failed.

import { linkTrouble } from "../api/link.js";
import { isRefusal } from "../api/transport.js";
import { errorText } from "../words/refusals.js";
import { words } from "../words/words.js";
import { Button } from "./button.js";
import { useObserved } from "./hooks.js";
import { h } from "./preact.js";

/** @param {{load: {error?: unknown, retry: () => void}, missing?: string}} props `missing` is said if there is no such thing. */
export function Waiting({ load: { error, retry }, missing }) {
  const trouble = useObserved(linkTrouble);
  if (!error && !trouble) return h("p", { class: "placeholder", role: "status" }, words.loading);
  const isMissing = missing && isRefusal(error, "not_found", "unauthorized");
  return h(
    "div",
    { class: "placeholder failed", role: "alert" },
    h("p", null, isMissing ? missing : error ? errorText(error) : words.link.unreachable),
    isMissing
      ? h("a", { class: "button", href: "#/games" }, words.games.title)
      : h(Button, { label: words.tryAgain, run: retry }),
  );
}

/** A browser does not ask again for a module that it has failed to load, so only a reload helps. @param {{text: string}} props */
export const Broken = ({ text }) =>
  h(
    "div",
    { class: "placeholder failed", role: "alert" },
    h("p", null, text),
    h(Button, { label: words.tryAgain, run: () => location.reload() }),
  );
