// Small facts about games that only this browser knows.

import { storedMap } from "./storage.js";

/** @template T @typedef {ReturnType<typeof storedMap<T>>} StoredMap */

/** By game: those whose review is shown when they are opened. @type {StoredMap<true>} */
export const reviewedGames = storedMap("qiju.reviewed", 500);

/** By game: the computer's level, which a game does not tell while two people play it. @type {StoredMap<number>} */
export const lastLevels = storedMap("qiju.levels", 100);

/** By invitation: the game that this browser waits in. @type {StoredMap<string>} */
export const ownInvitations = storedMap("qiju.invitations", 100);

/** By problem: its note, which a try at it does not carry. @type {StoredMap<string>} */
export const problemNotes = storedMap("qiju.notes", 50);

/** By kind of library entry: the difficulty that is being worked through, or "" for all. @type {StoredMap<string>} */
export const lastDifficulties = storedMap("qiju.difficulty", 10);
