// The account of a player who has a username.

import { request } from "../api/request.js";
import { forgetToken } from "../api/tokens.js";
import { isRefusal } from "../api/transport.js";
import { closeDialog, openDialog, route } from "../state/router.js";
import { buttons } from "../ui/button.js";
import { Dialog, Question } from "../ui/dialog.js";
import { Form, TextField } from "../ui/fields.js";
import { tell } from "../ui/notices.js";
import { Fragment, h, useState } from "../ui/preact.js";
import text from "../words/account.js";
import { words } from "../words/words.js";
import { Password, Username } from "./fields.js";
import { setLogin } from "./login.js";
import { endSession, readSessions, Sessions } from "./sessions.js";

/** @typedef {{token: string, id: string, username: string}} Props */

/** The token is given up first, or the page would take its end for a surprise. @param {string} token @param {() => Promise<unknown>} end */
async function leave(token, end) {
  forgetToken(token);
  await end().catch((error) => {
    // A repeat finds that the token has ended.
    if (!isRefusal(error, "unauthorized")) throw error;
  });
}

/** @param {Props} props */
function SignOutQuestion({ token }) {
  async function run() {
    const current = (await readSessions(token)).items.find(({ current }) => current);
    await leave(token, async () => current && endSession(token, current.id));
  }
  const answers = [{ label: text.signOut, run }];
  return h(Question, { title: text.signOutQuestion, text: text.signOutEffect, answers });
}

/** @param {Props} props */
function LoginDialog({ token, username }) {
  const [login, setFields] = useState({ username, current_password: "", password: "" });
  const field = (/** @type {keyof typeof login} */ name) => ({
    value: login[name],
    onChange: (/** @type {string} */ value) => setFields((old) => ({ ...old, [name]: value })),
  });
  const onSubmit = async () => (await setLogin(token, login)) ?? closeDialog();
  return h(
    Dialog,
    { title: text.changeLogin },
    h(
      Form,
      { submit: words.setup.change, onSubmit },
      h(Username, field("username")),
      h(Password, { label: text.currentPassword, ...field("current_password") }),
      h(Password, { label: text.newPassword, isNew: true, ...field("password") }),
    ),
  );
}

/** @param {Props} props */
function RemovalDialog({ token, username }) {
  const [value, onChange] = useState("");
  async function onSubmit() {
    if (value.trim() !== username) return text.notYourName;
    closeDialog();
    await leave(token, () => request("DELETE /v1/players/me", { token }));
    return tell(text.removed);
  }
  return h(
    Dialog,
    { title: text.remove },
    h("p", null, text.removeEffect),
    h(
      Form,
      { submit: text.remove, onSubmit },
      h(TextField, { label: text.confirmRemoval, value, onChange, required: true, autocapitalize: "none" }),
    ),
  );
}

/** @param {Props} props */
export function Member(props) {
  const { token, id, username } = props;
  const { dialog } = route.value;
  const opens = (/** @type {string} */ name) => () => openDialog(name);
  return h(
    Fragment,
    null,
    h("h1", null, text.signedInAs(username)),
    h(
      "div",
      { class: "fields" },
      h("a", { class: "button", href: `#/players/${id}` }, text.profile),
      buttons([
        { label: words.account.myName, run: opens("name") },
        { label: text.changeLogin, run: opens("login") },
        { label: text.signOut, run: opens("sign-out") },
      ]),
    ),
    h("h2", null, text.sessions),
    h(Sessions, { token }),
    id !== "local" &&
      h("div", { class: "form-end" }, buttons([{ label: text.remove, run: opens("remove") }])),
    dialog === "login" && h(LoginDialog, props),
    dialog === "sign-out" && h(SignOutQuestion, props),
    dialog === "remove" && h(RemovalDialog, props),
  );
}
