// One tap is one action, on the control that was there when the finger came down.
// So a tap is dropped if that control has changed by the time it ends, and so is the second half of a double tap
// whose first half has put something else under the finger.

const CONTROLS = "button, a, input, select, textarea, label, dialog, .board";

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24;

/** @typedef {{x: number, y: number, time: number, control: Element | null}} Press */

/** @param {{x: number, y: number}} place */
const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest(CONTROLS) ?? null;

/** @param {Press} press */
const isOutdated = (press) => controlAt(press) !== press.control;

/** @param {Press} first @param {Press} second */
const isDoubleTap = (first, second) =>
  second.time - first.time < DOUBLE_TAP_MILLISECONDS &&
  Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PIXELS;

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  /** @type {Press | null} */
  let press = null;
  let isEcho = false;

  /** @param {PointerEvent} event */
  function onPress(event) {
    const next = { x: event.clientX, y: event.clientY, time: event.timeStamp, control: controlAt(event) };
    // A control can ask for the second tap, as the queen does on her promotion square.
    const isWelcome = next.control?.hasAttribute("data-second-tap");
    isEcho = press !== null && !isWelcome && isDoubleTap(press, next) && isOutdated(press);
    if (isEcho) drop(event);
    else press = next;
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    // Keyboards and screen readers click without a press.
    const isFromPress =
      press && event.detail > 0 && Math.hypot(event.x - press.x, event.y - press.y) < 2 * DOUBLE_TAP_PIXELS;
    if (press && isFromPress && (isEcho || isOutdated(press))) drop(event);
  }

  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
