// Saves a file that has been fetched. A plain link could not carry the token.

import { words } from "../words/words.js";
import { tell } from "./notices.js";

export const DOWNLOAD_PATIENCE = 10_000;

/** @param {import("../api/types.js").Download} download @param {string} usualName If the server names none. */
export function saveFile({ file, headers }, usualName) {
  const name = headers.get("Content-Disposition")?.split('"')[1] ?? usualName;
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  // Safari reads the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_PATIENCE);
  tell([words.share.exported(name), ...JSON.parse(headers.get("X-Left-Out") ?? "[]")].join(" "));
}
