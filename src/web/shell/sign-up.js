// Asks for the key of a server that takes no guest without one.

import { signUp } from "../api/player.js";
import { info } from "../api/server.js";
import { isRefusal } from "../api/transport.js";
import { Form, TextField } from "../ui/fields.js";
import { h, useState } from "../ui/preact.js";
import { words } from "../words/words.js";

export function SignUp() {
  const [key, setKey] = useState("");
  const onSubmit = () =>
    signUp(key.trim()).catch((error) =>
      isRefusal(error, "forbidden", "unauthorized") ? words.account.wrongKey : Promise.reject(error),
    );
  const otherWays = h("a", { href: "#/account?way=enter" }, words.account.haveAccount);
  if (!info.takes_new_players)
    return h("div", { class: "placeholder" }, h("p", null, words.account.closed), otherWays);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, words.account.signUp),
    h("p", { class: "faint" }, words.account.whereKey),
    h(
      Form,
      { submit: words.account.join, onSubmit, beside: otherWays },
      h(TextField, { label: words.account.key, value: key, onChange: setKey, required: true }),
    ),
  );
}
