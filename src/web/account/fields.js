// The fields of a login, marked so that a password manager knows them.

import { info } from "../api/server.js";
import { TextField } from "../ui/fields.js";
import { h } from "../ui/preact.js";
import text from "../words/account.js";

/** @typedef {{value: string, onChange: (value: string) => void}} Typed */

const SHORTEST_PASSWORD = 8;

/** @param {Typed} props */
export const Username = (props) =>
  h(TextField, {
    ...props,
    label: text.username,
    required: true,
    autocomplete: "username",
    autocapitalize: "none",
    maxLength: info.limits.username_characters,
  });

/** @param {Typed & {label: string, isNew?: boolean}} props */
export const Password = ({ isNew, ...props }) =>
  h(TextField, {
    ...props,
    type: "password",
    required: true,
    autocomplete: isNew ? "new-password" : "current-password",
    minLength: isNew ? SHORTEST_PASSWORD : undefined,
    maxLength: info.limits.password_characters,
  });
