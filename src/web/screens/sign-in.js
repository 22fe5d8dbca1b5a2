// `#/sign-in`: takes the owner's token. The link that the server prints has it as its argument.

import { signInAsOwner } from "../api/player.js";
import { navigate } from "../state/router.js";
import { Form, TextField } from "../ui/fields.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { tell, warn } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { words } from "../words/words.js";

/** The token leaves the address, and is in no entry of the history. @param {{token: string}} props */
function SignInLink({ token }) {
  const load = useLoad(async () => {
    const isOwner = await signInAsOwner(token);
    navigate(isOwner ? "#/" : "#/sign-in", { replace: true });
    if (isOwner) tell(words.account.signedIn);
    else warn(words.account.notOwners);
  }, []);
  return h(Waiting, { load });
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function SignInScreen({ argument }) {
  const [token, setToken] = useState("");
  useTitle(words.account.signIn);
  if (argument) return h(SignInLink, { token: argument });

  async function signIn() {
    if (!(await signInAsOwner(token.trim()))) return words.account.notOwners;
    navigate("#/games", { replace: true });
    return tell(words.account.signedIn);
  }
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, words.account.signIn),
    h("p", { class: "faint" }, words.account.whereToken),
    h(
      Form,
      { submit: words.account.submitToken, onSubmit: signIn },
      h(TextField, { label: words.account.token, value: token, onChange: setToken, required: true }),
    ),
  );
}
