// The menu: every screen, the player's preferences, and who the player is.

import { asPlayer } from "../api/api.js";
import { heldAccounts, heldPlayer, ownersAccount } from "../api/player.js";
import { info } from "../api/server.js";
import { preferOwner, prefersOwner, usableToken } from "../api/tokens.js";
import { confirmStones, language, notationChoice, sound, theme } from "../state/preferences.js";
import { closeDialog, openDialog } from "../state/router.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox, Form, Select } from "../ui/fields.js";
import { useObserved, useRedraw } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { isMusicOn } from "../ui/sound.js";
import { words } from "../words/words.js";
import { screenLinks } from "./header.js";
import { useName } from "./name.js";

/** @typedef {import("../state/observable.js").Observable<string>} Preference */

/** Each in its own words, for whoever cannot read the other. */
const LANGUAGES = { zh: "中文", en: "English" };

/** @param {{name: string, label: string, preference: Preference, options: Record<string, string>, needsReload?: boolean}} props */
function Choice({ name, label, preference, options, needsReload }) {
  /** @param {string} value */
  function onChange(value) {
    preference.set(value);
    if (needsReload) location.reload();
  }
  return h(Select, {
    name,
    label,
    value: useObserved(preference),
    options: Object.entries(options),
    onChange,
  });
}

/** @param {{label: string, preference: Preference}} props */
const Switch = ({ label, preference }) =>
  h(Checkbox, {
    label,
    isOn: useObserved(preference) === "on",
    onChange: (isOn) => preference.set(isOn ? "on" : "off"),
  });

export function Menu() {
  const { menu, account } = words;
  const redraw = useRedraw();
  /** @param {boolean} isOn */
  function playAsOwner(isOn) {
    preferOwner(isOn);
    redraw();
  }
  return h(
    Dialog,
    { title: menu.title },
    h("nav", { class: "places", "aria-label": menu.title }, screenLinks()),
    h(
      "div",
      { class: "fields" },
      h(Choice, {
        name: "language",
        label: menu.language,
        preference: language,
        options: LANGUAGES,
        needsReload: true,
      }),
      h(Choice, { name: "theme", label: menu.theme, preference: theme, options: menu.themes }),
    ),
    h(Choice, {
      name: "notation",
      label: menu.notation,
      preference: notationChoice,
      options: menu.notations,
      needsReload: true,
    }),
    h(
      "div",
      null,
      h(
        "div",
        { class: "fields" },
        h(Switch, { label: menu.sounds, preference: sound }),
        h(Checkbox, { label: menu.music, isOn: useObserved(isMusicOn), onChange: isMusicOn.set }),
      ),
      h(Switch, { label: menu.confirmStones, preference: confirmStones }),
      heldAccounts().length > 1 &&
        ownersAccount() !== undefined &&
        h(Checkbox, { label: account.playAsOwner, isOn: prefersOwner(), onChange: playAsOwner }),
    ),
    h(
      "div",
      { class: "form-end" },
      info.needs_token && !usableToken("owner") && h("a", { href: "#/sign-in" }, account.signIn),
      heldPlayer() !== undefined &&
        h(Button, { label: account.myName, icon: "edit", run: () => openDialog("name") }),
    ),
  );
}

export function NameDialog() {
  const name = useName(heldPlayer());
  const onSubmit = (/** @type {AbortSignal} */ signal) =>
    asPlayer((token) => name.save(token, signal), signal).then(closeDialog);
  return h(Dialog, { title: words.account.myName }, h(Form, { submit: words.ok, onSubmit }, name.field));
}
