// Turns pointers and keys on a board into taps and drags between its points.

import { useRef, useState } from "../ui/preact.js";

/** @import { Grid, Place } from "./grid.js" */
/**
 * @typedef {object} Gestures
 * @property {(point: string) => void} onTap
 * @property {(point: string) => boolean} onLift A drag begins here. Says whether there is a piece to carry.
 * @property {(from: string, to: string | undefined) => void} onDrop `to` is undefined off the board.
 */
/** @typedef {{pointer: number, point: string, start: Place, position: string, state: "pressed" | "carrying" | "strayed"}} Press */

/** A finger rolls as it taps. Within this distance, in points, it has not gone anywhere. */
const TAP_SLACK = 0.55;

/** A mouse is exact, so its piece follows it sooner. */
const MOUSE_SLACK = 0.1;

/** A click that comes this soon after a release belongs to it. */
const CLICK_DELAY = 700;

/** @type {Record<string, Place>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Event} event */
const squareOf = (event) => /** @type {SVGElement} */ (event.target).dataset.square;

/** @param {PointerEvent} event @returns {Place} */
function placeOf(event) {
  const board = /** @type {SVGSVGElement} */ (event.currentTarget);
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    board.getScreenCTM()?.inverse(),
  );
  return { x, y };
}

/** @param {Grid} grid @param {string[]} rows @param {Gestures} gestures */
export function useGestures(grid, rows, { onTap, onLift, onDrop }) {
  const press = useRef(/** @type {Press | null} */ (null));
  const release = useRef({ time: -Infinity, droppedOn: /** @type {string | undefined} */ (undefined) });
  const [carried, setCarried] = useState(/** @type {{point: string, place: Place} | null} */ (null));
  const position = `${rows} ${grid.isFlipped}`;

  /** A press is void once the position that it was meant for has changed. @param {PointerEvent} event */
  const pressOf = (event) =>
    press.current?.pointer === event.pointerId && press.current.position === position ? press.current : null;

  /** @param {Press} from @param {Place} to */
  const distance = ({ start }, to) => Math.hypot(to.x - start.x, to.y - start.y);

  function letGo() {
    press.current = null;
    setCarried(null);
  }

  const handlers = {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      const start = placeOf(event);
      const point = grid.pointAt(start);
      // A second finger means a pinch, or a slip.
      if (!event.isPrimary || event.button !== 0 || !point) return letGo();
      press.current = { pointer: event.pointerId, point, start, position, state: "pressed" };
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },

    /** @param {PointerEvent} event */
    onPointerMove(event) {
      const held = pressOf(event);
      if (!held) return;
      const place = placeOf(event);
      const slack = event.pointerType === "mouse" ? MOUSE_SLACK : TAP_SLACK;
      if (held.state === "pressed" && distance(held, place) > slack)
        held.state = onLift(held.point) ? "carrying" : "strayed";
      if (held.state === "carrying") setCarried({ point: held.point, place });
    },

    /** @param {PointerEvent} event */
    onPointerUp(event) {
      const [held, place] = [pressOf(event), placeOf(event)];
      letGo();
      release.current = { time: event.timeStamp, droppedOn: undefined };
      if (!held) return;
      const hasStayed = distance(held, place) <= TAP_SLACK;
      if (held.state === "carrying") {
        release.current.droppedOn = hasStayed ? held.point : grid.pointAt(place);
        onDrop(held.point, release.current.droppedOn);
      } else if (hasStayed) onTap(held.point);
    },

    onPointerCancel: letGo,

    /** The arrow keys stay with the move list unless the board was reached by keyboard. @param {MouseEvent} event */
    onMouseDown: (event) => event.preventDefault(),

    /** A screen reader clicks without a pointer. @param {MouseEvent} event */
    onClick(event) {
      const point = squareOf(event);
      if (point && event.timeStamp - release.current.time > CLICK_DELAY) onTap(point);
    },

    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      const [point, step] = [squareOf(event), ARROWS[event.key]];
      if (!point || event.altKey) return;
      if (step) {
        const { x, y } = grid.placeOf(point);
        const next = grid.pointAt({ x: x + step.x, y: y + step.y });
        /** @type {Element} */ (event.currentTarget)
          .querySelector(/** @type {"rect"} */ (`[data-square="${next}"]`))
          ?.focus();
      } else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) onTap(point);
      event.preventDefault();
    },
  };

  return {
    handlers,
    carried: press.current?.position === position ? carried : null,
    droppedOn: release.current.droppedOn,
  };
}
