// Small facts about games that only this browser knows.

import { storedMap } from "./storage.js";

/** @template T @typedef {ReturnType<typeof storedMap<T>>} StoredMap */

/** By game: those whose review is shown when they are opened. @type {StoredMap<true>} */
export const reviewedGames = storedMap("qiju.reviewed", 500);

/** By game: the computer's level, which a game does not tell while two people play it. @type {StoredMap<number>} */
export const lastLevels = storedMap("qiju.levels", 100);

/** By invitation: the game that this browser waits in. @type {StoredMap<string>} */
export const ownInvitations = storedMap("qiju.invitations", 100);
