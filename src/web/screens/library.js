// `#/library`: classics, openings and puzzles. `#/library/ID` shows one. A problem becomes a game with its first move.

import { addressAfter, readLibrary } from "../api/library.js";
import { heldPlayer } from "../api/player.js";
import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { createGame, goToGame, startGame } from "../game/open.js";
import { wayBackToTry } from "../game/open-try.js";
import { sendMove } from "../game/outbox.js";
import { cardList } from "../lists/card-list.js";
import { navigate } from "../state/router.js";
import { useStudy } from "../study/line.js";
import { Preview } from "../study/preview.js";
import { useAction, useLoad } from "../ui/hooks.js";
import { tellError } from "../ui/notices.js";
import { h, useRef, useState } from "../ui/preact.js";
import { playSound } from "../ui/sound.js";
import { Waiting } from "../ui/waiting.js";
import { goalText, joined } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Entry } from "../api/types.js" */

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();

function EntryList() {
  // It is searched here, so it is read once for each visit.
  const library = useRef(/** @type {Entry[] | undefined} */ (undefined));
  return cardList({
    title: words.library.title,
    filter: {
      name: "kind",
      label: words.library.kind,
      all: words.library.allKinds,
      options: Object.entries(words.library.kinds),
    },
    open:
      ({ q = "", variant, own }) =>
      async (count, signal) => {
        const fits = (/** @type {Entry} */ entry) =>
          (own ?? entry.kind) === entry.kind &&
          (variant ?? entry.variant) === entry.variant &&
          folded(`${entry.title} ${entry.description}`).includes(folded(q));
        library.current ??= await readLibrary({}, heldPlayer(), signal);
        const entries = library.current.filter(fits);
        return { items: entries.slice(0, count), hasMore: entries.length > count, damaged: 0 };
      },
    describe: ({ id, title, description, goal, variant, progress }) => ({
      address: `#/library/${id}`,
      title,
      badge: progress === "solved" && words.library.progress.solved,
      lines: [joined([variantOf(variant).name, goal && goalText(goal)]), description],
    }),
    empty: words.lists.noMatch,
  });
}

/** @param {Awaited<ReturnType<typeof readEntry>>} props */
function EntryPreview({ entry, goOn }) {
  const { id, title, description, goal } = entry;
  const study = useStudy(entry);
  const [firstMove, setFirstMove] = useState(/** @type {string | undefined} */ (undefined));
  const solving = useAction((error) => {
    setFirstMove(undefined);
    tellError(error);
  });

  /** @param {string} move */
  function solve(move) {
    setFirstMove(move);
    playSound("move");
    solving.run(async (signal) => {
      const { game, token } = await createGame({ from: { library: id }, title }, { signal });
      sendMove(game, token, move);
      goToGame(game, token, { replace: true });
    });
  }

  /** @param {AbortSignal} signal */
  async function skip(signal) {
    navigate(await addressAfter(entry, heldPlayer(), signal), { replace: true });
  }

  if (!goal) {
    const run = (/** @type {AbortSignal} */ signal) =>
      startGame({ from: { library: id, ply: study.ply }, title }, { signal });
    const isDisabled = study.isAtHead && entry.result !== null;
    return h(Preview, {
      study,
      title,
      description,
      nearSide: 0,
      actions: [{ label: words.saves.play, isPrimary: true, isDisabled, run }],
    });
  }
  return h(Preview, {
    study,
    title,
    headline: joined([words.game.toMove(words.sides[entry.turn]), goalText(goal)]),
    description: joined([entry.progress === "solved" && words.library.progress.solved, title, description]),
    nearSide: study.firstMover,
    actions: [{ label: words.puzzle.skip, run: skip }, goOn],
    pending: firstMove,
    onMove: solve,
  });
}

/** @param {string} id @param {AbortSignal} signal */
async function readEntry(id, signal) {
  const entry = await request("GET /v1/library/{id}", { path: { id }, token: heldPlayer(), signal });
  return {
    entry,
    goOn: entry.progress ? await wayBackToTry(entry.variant, entry.start_fen, signal) : undefined,
  };
}

/** @param {{id: string}} props */
function OneEntry({ id }) {
  const load = useLoad((signal) => readEntry(id, signal), []);
  return load.value ? h(EntryPreview, load.value) : h(Waiting, { load, missing: words.library.missing });
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function LibraryScreen({ argument }) {
  return argument ? h(OneEntry, { id: argument }) : h(EntryList, null);
}
