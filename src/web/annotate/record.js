// A record while it is being annotated: the node on the board, which the address names, and the edits.

import { deleted, findOwn } from "../api/api.js";
import { request } from "../api/request.js";
import { isRefusal } from "../api/transport.js";
import { readGame } from "../api/watch.js";
import { familyOf } from "../board/art.js";
import { letterOn, pointsOf, rowsOf } from "../board/position.js";
import { route, setQuery } from "../state/router.js";
import { useLatest } from "../ui/hooks.js";
import { tellError, warn } from "../ui/notices.js";
import { useState } from "../ui/preact.js";
import text from "../words/annotating.js";
import { words } from "../words/words.js";
import { branchOf, lineThrough, treeOf } from "./tree.js";

/** @import { Schemas } from "../api/types.js" */
/** @typedef {Awaited<ReturnType<typeof readRecord>>} Stored */
/** @typedef {ReturnType<typeof useRecord>} EditedRecord */

/** @param {string} id @param {AbortSignal} signal */
export async function readRecord(id, signal) {
  const { found, token } = await findOwn((token) =>
    Promise.all([
      readGame({ id, token }, signal),
      request("GET /v1/games/{id}/tree", { path: { id }, token, signal }),
    ]),
  );
  return { game: found[0], tree: treeOf(found[1]), token };
}

/** @param {import("./tree.js").Tree} tree */
function nodeInAddress({ byId, root }) {
  const { query } = route.value;
  return byId.get(query.get("node") ?? "") ?? lineThrough(root)[Number(query.get("ply"))] ?? root;
}

/** @param {{id: string}} node */
export const goTo = ({ id }) => setQuery({ node: id, ply: null });

/** @param {Stored} stored @param {() => Promise<void>} refresh */
export function useRecord({ game, tree, token }, refresh) {
  const node = nodeInAddress(tree);
  const [pending, setPending] = useState(/** @type {{parent: string, move: string} | null} */ (null));
  const shownId = useLatest(node.id);
  const path = { id: game.id, node: node.id };

  /** The tree is read again whatever the outcome, as a refusal may mean that it has changed. @param {Promise<unknown>} call */
  const thenRead = (call) => call.finally(refresh);
  /** @param {Schemas["NodeChange"]} body */
  const change = (body) => request("PATCH /v1/games/{id}/tree/{node}", { path, body, token });

  /** @param {string} move */
  async function play(move) {
    // A jieqi move is stored with the piece that it turned up, which the board cannot ask for.
    const isFaceDown =
      letterOn(familyOf(game.variant), rowsOf(node.fen), pointsOf(move)[0]).toLowerCase() === "x";
    const known = node.below.find((next) => (isFaceDown ? next.move?.startsWith(move) : next.move === move));
    if (known) return goTo(known);
    if (isFaceDown) return warn(words.study.faceDown);
    const body = { parent: node.id, move };
    setPending(body);
    try {
      const added = await request("POST /v1/games/{id}/tree", { path: { id: game.id }, body, token });
      await refresh();
      // Whoever has gone elsewhere meanwhile is left there.
      if (shownId.current === node.id && route.value.argument === game.id) goTo(added);
    } catch (error) {
      tellError(error);
      await refresh();
    }
    setPending(null);
  }

  /** Resolves with an objection if it would replace a comment that the player has not seen. @param {string} comment @param {string} seen */
  async function setComment(comment, seen) {
    for (;;) {
      const { version, nodes } = await request("GET /v1/games/{id}/tree", { path: { id: game.id }, token });
      const present = nodes.find(({ id }) => id === node.id)?.comment ?? "";
      if (present !== seen && present !== comment)
        return { present, objection: text.commentChanged(present) };
      try {
        await thenRead(change({ comment, version }));
        return undefined;
      } catch (error) {
        if (!isRefusal(error, "stale_version")) throw error;
      }
    }
  }

  const isRecord = game.mode === "record";
  const branch = branchOf(node);
  return {
    game,
    tree,
    token,
    node,
    refresh,
    isSaving: pending !== null,
    pendingMove: pending?.parent === node.id ? pending.move : undefined,
    /** The moves of a game that was played stay as they are. */
    canRemove: node.above !== undefined && (isRecord || !node.main),
    canPromote: branch !== undefined && (isRecord || !branch.above?.below[0].main),
    play,
    setComment,
    /** @param {string | null} glyph */
    mark: (glyph) => thenRead(change({ glyph })),
    // The version keeps a request that is sent twice from promoting twice.
    promote() {
      goTo(node);
      return thenRead(change({ promote: true, version: tree.version }));
    },
    remove() {
      goTo(node.above ?? node);
      return thenRead(deleted(request("DELETE /v1/games/{id}/tree/{node}", { path, token })));
    },
  };
}
