// What the server says about itself and its games. It is read once, before any screen is shown.

import { request } from "./request.js";

/** @import { Info, VariantInfo } from "./types.js" */

/** @type {Info} */
export let info;

/** @type {VariantInfo[]} */
export let variants;

export async function loadServer() {
  [info, { items: variants }] = await Promise.all([request("GET /v1/info"), request("GET /v1/variants")]);
}

/** The first variant stands in for an unknown one. @param {string | null | undefined} id */
export const variantOf = (id) => variants.find((variant) => variant.id === id) ?? variants[0];
