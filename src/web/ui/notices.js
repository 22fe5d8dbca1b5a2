// What the page has to tell: a notice that everyone sees for a while, and announcements for screen readers alone.

import { observable } from "../state/observable.js";
import { errorText } from "../words/refusals.js";

/** @typedef {{text: string, tone: "plain" | "warning"}} Notice */

const NOTICE_DURATION = 8000;

export const notice = observable(/** @type {Notice | null} */ (null));
export const announcement = observable("");

let timer = 0;

/** @param {string} text @param {Notice["tone"]} [tone] */
export function tell(text, tone = "plain") {
  notice.set({ text, tone });
  clearTimeout(timer);
  timer = setTimeout(clearNotice, NOTICE_DURATION);
}

/** @param {string} text */
export const warn = (text) => tell(text, "warning");

/** @param {unknown} error */
export const tellError = (error) => warn(errorText(error));

export const clearNotice = () => notice.set(null);
