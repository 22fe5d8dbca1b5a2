// Preact, with an `h` whose tags, attributes and props `tsc` checks.

import { createElement } from "../vendor/preact.js";

export { useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { Fragment, render } from "../vendor/preact.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */
/** @typedef {import("../vendor/preact.js").JSX.IntrinsicElements} Tags */
/** @typedef {{key?: unknown, [data: `data-${string}`]: unknown}} Extras */

/**
 * @type {<T extends keyof Tags | ((props: never) => Children)>(
 *   type: T,
 *   props: T extends keyof Tags ? (Tags[T] & Extras) | null
 *     : T extends (props: infer P) => Children ? (Omit<P, "children"> & {key?: unknown}) | ({} extends Omit<P, "children"> ? null : never) : never,
 *   ...children: Children[]
 * ) => import("../vendor/preact.js").VNode}
 */
export const h = /** @type {never} */ (createElement);

/** A `class` attribute from the names that apply. @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");
