// Players, ratings and the terms of a game, in words.

import { variantOf } from "../api/server.js";
import text from "../words/lobby.js";
import { clockSettingsText, joined } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Schemas } from "../api/types.js" */

/** @param {Schemas["Player"]} player */
export const nameOf = ({ name, username, bot }) => joined([name ?? username ?? words.guest, bot && text.bot]);

/** Anyone can take any name, but a username is one player's. @param {Schemas["Player"]} player */
export const handleOf = ({ name, username }) => name && username && name !== username && `@${username}`;

/** @param {Schemas["Rating"]} rating */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {Pick<Schemas["Terms"], "variant" | "rated"> & {size?: number | null, clock: Schemas["TimeControl"] | null}} terms */
export function termsText({ variant, size, clock, rated }) {
  const { name, default_size } = variantOf(variant);
  return joined([
    name,
    size && size !== default_size ? `${size} × ${size}` : null,
    clock ? clockSettingsText(clock) : words.setup.noClock,
    rated && text.kinds.rated,
  ]);
}
