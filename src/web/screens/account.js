// `#/account`: takes a username or signs in, and then shows the account and its devices.

import { Entrance } from "../account/entrance.js";
import { recoveryCode } from "../account/login.js";
import { Member } from "../account/member.js";
import { onlineAccount } from "../api/player.js";
import { request } from "../api/request.js";
import { passOver, tokenChanges } from "../api/tokens.js";
import { isRefusal } from "../api/transport.js";
import { Sections } from "../lobby/sections.js";
import { Button } from "../ui/button.js";
import { useKept, useLoad, useObserved, useTitle } from "../ui/hooks.js";
import { CopyBox } from "../ui/link-box.js";
import { Fragment, h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/account.js";

/** @param {{code: string}} props */
const RecoveryCode = ({ code }) =>
  h(
    Fragment,
    null,
    h("h1", null, text.keepCode),
    h("p", null, text.codeUse),
    h("p", { class: "code" }, code),
    h(CopyBox, { label: text.code, value: code }),
    h(Button, { label: text.codeKept, isPrimary: true, run: () => recoveryCode.set(null) }),
  );

/** @param {string | undefined} token @param {AbortSignal} signal */
async function memberOf(token, signal) {
  if (!token) return null;
  try {
    const { id, username } = await request("GET /v1/players/me", { token, signal });
    return username ? { token, id, username } : null;
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    passOver(token);
    return null;
  }
}

export default function AccountScreen() {
  useTitle(text.title);
  useObserved(tokenChanges);
  const [code, token] = [useObserved(recoveryCode), onlineAccount()];
  const load = useLoad((signal) => memberOf(token, signal), [token, code]);
  // The form stays while its own call makes the guest who is to take the username.
  const known = useKept(load.value);
  const member = load.value === undefined && known !== null ? undefined : known;

  function content() {
    if (code) return h(RecoveryCode, { code });
    if (member === undefined || load.error) return h(Waiting, { load });
    return member ? h(Member, member) : h(Entrance, null);
  }
  return h("div", { class: "page medium" }, h(Sections, null), h("div", { class: "form column" }, content()));
}
