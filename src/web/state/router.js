// The address, as state: `#/screen/argument?query`. An open dialog is an entry of the history too, so Back closes it.

import { observable } from "./observable.js";

/**
 * @typedef {object} Route
 * @property {string} screen
 * @property {string} argument
 * @property {URLSearchParams} query
 * @property {string | null} dialog
 */

export const route = observable(parse(location.hash, history.state?.dialog));

/** Going back takes a moment, and changes made meanwhile wait here. @type {(() => void)[] | null} */
let postponed = null;

/** @param {string} address @param {string | null} [dialog] @returns {Route} */
function parse(address, dialog = null) {
  const [path, ...query] = address.split("?");
  const [, screen = "", argument = ""] = path.split("/");
  return { screen, argument, query: new URLSearchParams(query.join("?")), dialog };
}

/** @param {Route} route */
function addressOf({ screen, argument, query }) {
  return `#/${screen}${argument && `/${argument}`}${String(query) && `?${query}`}`;
}

/** @param {Route} next @param {"pushState" | "replaceState"} how */
function write(next, how) {
  try {
    history[how]({ dialog: next.dialog }, "", addressOf(next));
  } catch {
    // Safari limits how often the address may change. The next change makes up for this one.
  }
}

/** @param {Route} next @param {"pushState" | "replaceState"} how */
function change(next, how) {
  if (postponed) postponed.push(() => write(next, how));
  else write(next, how);
  route.set(next);
}

/** @param {string} address @param {{replace?: boolean}} [options] */
export function navigate(address, { replace = false } = {}) {
  const isSamePlace = address === addressOf(route.value);
  if (replace || isSamePlace) closeDialog();
  change(parse(address), replace || isSamePlace || route.value.dialog ? "replaceState" : "pushState");
}

/** Keeps a screen's state in its address, without a new entry in the history. @param {Record<string, string | number | null>} changes */
export function setQuery(changes) {
  const query = new URLSearchParams(route.value.query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") query.delete(name);
    else query.set(name, String(value));
  }
  if (String(query) !== String(route.value.query)) change({ ...route.value, query }, "replaceState");
}

/** @param {string} dialog It takes the place of one that is open. */
export function openDialog(dialog) {
  change({ ...route.value, dialog }, route.value.dialog ? "replaceState" : "pushState");
}

export function closeDialog() {
  if (!route.value.dialog) return;
  route.set({ ...route.value, dialog: null });
  const closed = route.value;
  const goBack = () => {
    postponed = [() => write(closed, "replaceState")];
    history.back();
  };
  if (postponed) postponed.push(goBack);
  else goBack();
}

function onHistoryMoved() {
  if (postponed) {
    const steps = postponed;
    postponed = null;
    // A step may go back again, and those after it then wait once more.
    for (const step of steps) /** @type {(() => void)[] | null} */ (postponed)?.push(step) ?? step();
    return;
  }
  const [left, reached] = [route.value, parse(location.hash, history.state?.dialog)];
  const hasClosedDialog =
    left.dialog && history.state && left.screen === reached.screen && left.argument === reached.argument;
  // What changed behind the dialog stays changed.
  if (hasClosedDialog) change({ ...left, dialog: null }, "replaceState");
  else change(reached, "replaceState");
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = /** @type {Element} */ (event.target).closest("a[href^='#/']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href") ?? "");
}

export function startRouter() {
  history.scrollRestoration = "manual";
  write(route.value, "replaceState");
  addEventListener("popstate", onHistoryMoved);
  addEventListener("click", onClick);
}
