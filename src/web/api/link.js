// Whether the server can be reached. The link is fine while nobody reports trouble with it.

import { observable } from "../state/observable.js";

/** @typedef {"lost" | "busy"} Trouble */

/** @type {Map<object, Trouble>} */
const reports = new Map();

export const linkTrouble = observable(/** @type {Trouble | null} */ (null));

/** @param {object} reporter @param {Trouble | null} trouble Null withdraws the reporter's last report. */
export function reportLink(reporter, trouble) {
  if (trouble) reports.set(reporter, trouble);
  else reports.delete(reporter);
  const troubles = [...reports.values()];
  linkTrouble.set(troubles.includes("lost") ? "lost" : (troubles[0] ?? null));
}
