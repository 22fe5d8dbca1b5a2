// The computer's review of a game, and the graph of its scores.

import { api } from "../api/api.js";
import { isRefusal } from "../api/transport.js";
import { reviewedGames } from "../state/memory.js";
import { pause } from "../state/time.js";
import { useLatest, useLoad } from "../ui/hooks.js";
import { tell, tellError } from "../ui/notices.js";
import { h, useState } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @import { Access, Game, Review, ReviewedMove } from "../api/types.js" */
/** @import { Study } from "./line.js" */
/** @typedef {ReturnType<typeof useReview>} Reviewer */

const POLL_INTERVAL = 500;

/** The lead, in centipawns, at which the graph has gone most of the way to its edge. */
const GRAPH_SCALE = 400;

/** @param {Access} access @param {Game} game @param {Study} study */
export function useReview({ id, token, key }, game, study) {
  const [review, setReview] = useState(/** @type {Review | null} */ (null));
  const [request, setRequest] = useState(/** @type {{atPly: number} | null} */ (null));
  const latest = useLatest(study);

  /** @param {AbortSignal} signal */
  async function follow(signal) {
    const read = () => api("GET /v1/games/{id}/review", { path: { id }, query: { key }, token, signal });
    // A spectator can read a review, but not start one.
    const begin = () => api("POST /v1/games/{id}/review", { path: { id }, body: {}, token, signal });
    let newest = await (request && !key ? begin() : read());
    reviewedGames.set(id, true);
    for (setReview(newest); newest.state === "running"; setReview(newest)) {
      await pause(POLL_INTERVAL, signal);
      newest = await read();
    }
    // Someone who has begun to look around meanwhile is left where they are.
    if (request?.atPly !== latest.current.ply || !latest.current.isMain) return;
    if (newest.turning_point) latest.current.go(newest.turning_point);
    else tell(words.review.noMistakes);
  }

  useLoad(
    async (signal) => {
      if (!request && !reviewedGames.get(id)) return;
      await follow(signal).catch((error) => {
        if (signal.aborted || !request) return;
        if (isRefusal(error, "not_found")) tell(words.review.none);
        else tellError(error);
      });
    },
    [request],
  );

  // After an undo, only the verdicts on the moves that are left still hold.
  const all = review?.moves ?? [];
  const differs = all.findIndex(({ move }, index) => move !== game.moves[index]?.move);
  const verdicts = differs < 0 ? all : all.slice(0, differs);
  return {
    verdicts,
    isShown: review !== null,
    progress: review?.state === "running" ? review.progress : undefined,
    start: () => setRequest({ atPly: study.ply }),
  };
}

/** From -1 to 1. @param {import("../api/types.js").Score} score */
export const leadOf = (score) =>
  "mate" in score ? Math.sign(score.mate) : Math.tanh(score.cp / GRAPH_SCALE);

/** The first side's lead after each move. A tap goes to that move. @param {{study: Study, verdicts: ReviewedMove[]}} props */
export function ScoreGraph({ study, verdicts }) {
  const width = Math.max(1, study.position.ply);
  /** @param {ReviewedMove} verdict */
  const heightOf = ({ score, side }) => leadOf(score) * (side === study.variant.sides[0] ? -1 : 1);
  const points = [
    "0,0",
    ...verdicts.map((verdict) => `${verdict.ply},${heightOf(verdict)}`),
    `${verdicts.length},0`,
  ];
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    study.goToMain(Math.round(((event.clientX - box.left) / box.width) * width));
  };
  return h(
    "svg",
    {
      class: "graph",
      viewBox: `0 -1.05 ${width} 2.1`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": words.review.graph,
      onClick,
    },
    h("polygon", { points: points.join(" ") }),
    h("path", { class: "axis", d: `M0 0H${width}` }),
    h("path", { class: "cursor", d: `M${Math.min(study.ply, study.lastMainPly)} -2v4` }),
  );
}
