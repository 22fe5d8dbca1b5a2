// The three ways into an account: a new username, a password, or a recovery code.

import { asPlayer } from "../api/api.js";
import { heldPlayer, invitedPlayer } from "../api/player.js";
import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { usableToken } from "../api/tokens.js";
import { choices, typed } from "../ui/choices.js";
import { Form, Segments, TextField } from "../ui/fields.js";
import { Fragment, h, useState } from "../ui/preact.js";
import text from "../words/account.js";
import { words } from "../words/words.js";
import { Password, Username } from "./fields.js";
import { recover, setLogin, signIn } from "./login.js";

/** @param {{username: string, password: string}} login @param {AbortSignal} signal */
const join = (login, signal) =>
  asPlayer(
    async (token) => {
      const { name } = await request("GET /v1/players/me", { token, signal });
      const objection = await setLogin(String(token), login);
      // Opponents see the name, so a player without one goes by the username.
      if (!objection && !name)
        await request("PATCH /v1/players/me", { body: { name: login.username }, token });
      return objection;
    },
    signal,
    invitedPlayer,
  );

export function Entrance() {
  const canJoin = info.takes_new_players || heldPlayer() !== undefined;
  const ways = Object.entries(text.ways).filter(([way]) => canJoin || way !== "join");
  const choice = choices()("way", text.way, ways);
  const way = /** @type {keyof typeof text.ways} */ (choice.value);
  const username = typed("username", text.username);
  const [[password, setPassword], [code, setCode]] = [useState(""), useState("")];

  const login = { username: username.value.trim(), password };
  const submissions = {
    join: (/** @type {AbortSignal} */ signal) => join(login, signal),
    enter: () => signIn(login),
    recover: () => recover({ ...login, recovery_code: code.trim() }),
  };
  const isNew = way !== "enter";
  return h(
    Fragment,
    null,
    h("h1", null, text.title),
    h(Segments, choice),
    h(
      Form,
      { key: way, submit: text[way], onSubmit: submissions[way] },
      h(Username, username),
      way === "recover" &&
        h(TextField, {
          label: text.code,
          value: code,
          onChange: setCode,
          required: true,
          autocapitalize: "none",
        }),
      h(Password, {
        label: isNew ? text.newPassword : text.password,
        value: password,
        onChange: setPassword,
        isNew,
      }),
    ),
    h("p", { class: "faint" }, way === "join" ? text.why : usableToken("guest") && text.guestGames),
    info.needs_token && !usableToken("owner") && h("a", { href: "#/sign-in" }, words.account.signIn),
  );
}
