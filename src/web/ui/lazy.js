// Parts of the page whose code is loaded when they are first shown.

import { words } from "../words/words.js";
import { Dialog } from "./dialog.js";
import { useLoad, useSettled } from "./hooks.js";
import { h } from "./preact.js";
import { Broken, Waiting } from "./waiting.js";

/** @import { Children } from "./preact.js" */

/** What comes sooner than this needs nothing in its place. */
const UNNOTICED_DELAY = 400;

/**
 * @template {object} P @param {() => Promise<(props: P) => Children>} loadComponent
 * @param {(standIn: Children) => Children} [frame] Wraps what is shown until then.
 * @returns {(props: P) => Children}
 */
export function lazy(loadComponent, frame = (standIn) => standIn) {
  return (props) => {
    const load = useLoad(loadComponent, []);
    const isSlow = useSettled(true, UNNOTICED_DELAY, false);
    if (load.value) return h(/** @type {(props: object) => Children} */ (load.value), props);
    if (load.error) return frame(h(Broken, { text: words.link.screenFailed }));
    return isSlow && frame(h(Waiting, { load }));
  };
}

/** @template {object} P @param {() => Promise<(props: P) => Children>} loadDialog */
export const lazyDialog = (loadDialog) =>
  lazy(loadDialog, (standIn) => h(Dialog, { title: words.loading }, standIn));
