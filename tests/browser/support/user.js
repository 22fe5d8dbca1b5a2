// Someone at one tab, who uses the page as a finger would: by real touches at places on the screen.

import assert from "node:assert/strict";

const PATIENCE = 60_000;

/** Long enough that two taps are no double tap. */
const BETWEEN_TAPS = 600;

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE; ; ) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }
}

export const movesOf = (game) => game.moves.map(({ move }) => move);

export async function userAt(device, origin, address) {
  const page = await device.newPage();
  page.setDefaultTimeout(PATIENCE);
  const input = await device.newCDPSession(page);
  await page.goto(`${origin}/${address}`);

  /** The page tells a double tap by the events' own times, so these are set, and do not depend on the machine's load. */
  let clock = Date.now();
  function touch(type, place, afterMilliseconds) {
    clock += afterMilliseconds;
    // Chromium can crash on a touch that is older than the page.
    if (afterMilliseconds >= BETWEEN_TAPS) clock = Math.max(clock, Date.now());
    return input.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: place ? [place] : [],
      timestamp: clock / 1000,
    });
  }
  async function tapAt(place, afterMilliseconds = BETWEEN_TAPS) {
    await Promise.all([touch("touchStart", place, afterMilliseconds), touch("touchEnd", null, 40)]);
  }

  async function centreOf(locator) {
    await locator.waitFor();
    return locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  const square = (point) => page.locator(`[data-square="${point}"]`);
  const tap = async (locator) => tapAt(await centreOf(locator));
  /** An open dialog makes the rest of the page inert. */
  const inFront = page.locator("dialog[open], body:not(:has(dialog[open]))");
  const button = (name) =>
    inFront
      .locator("button:not([aria-busy])")
      .and(page.getByRole("button", { name, exact: true, disabled: false }));
  const press = (name) => tap(button(name));
  const answer = (name) =>
    tap(page.getByRole("dialog").getByRole("button", { name, exact: true, disabled: false }));

  /** Waits until the move list has exactly this many moves. */
  const reaches = (ply) => eventually(() => page.locator("[data-ply]").count(), ply);

  async function move(text) {
    for (const point of text.match(/[a-z]\d+/g)) await tap(square(point));
  }

  return {
    page,
    device,
    square,
    button,
    centreOf,
    touch,
    tapAt,
    tap,
    press,
    answer,
    reaches,
    move,
    mark: (name) => page.locator(`[data-mark="${name}"]`),
    field: (name) => page.locator(`[name="${name}"]`),
    fill: (label, text) => inFront.getByLabel(label).fill(text),
    row: (text) => inFront.locator(".row", { hasText: text }),
    labelOf: (point) => square(point).getAttribute("aria-label"),
    sees: (text) =>
      page.locator("main, dialog, .toast").getByText(text).filter({ visible: true }).first().waitFor(),
    follow: (name) => tap(inFront.getByRole("link", { name }).first()),
    choose: (name) => tap(inFront.getByRole("radio", { name, exact: true })),
    go: (next) => page.goto(`${origin}/${next}`),
    openTab: (next) => userAt(device, origin, next),

    /** `between` lets the first tap take effect, as it would on a fast phone. */
    async doubleTap(locator, between) {
      const place = await centreOf(locator);
      await tapAt(place);
      await between?.();
      await tapAt(place, 150);
    },
    /** From now on, collects the frequency of each note that the page plays. */
    async listen() {
      await page.evaluate(() => {
        globalThis.notes = [];
        globalThis.OscillatorNode = class extends OscillatorNode {
          constructor(context, options) {
            super(context, options);
            globalThis.notes.push(options.frequency);
          }
        };
      });
      return () => page.evaluate(() => globalThis.notes);
    },
    async drag(from, to) {
      const [start, end] = [await centreOf(square(from)), await centreOf(square(to))];
      await touch("touchStart", start, BETWEEN_TAPS);
      for (const share of [0.3, 0.6, 1]) {
        await touch(
          "touchMove",
          { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) },
          50,
        );
      }
      await touch("touchEnd", null, 200);
    },
    /** From the start of a game, for both sides. */
    async playAll(moves) {
      for (const [index, text] of moves.split(" ").entries()) {
        await move(text);
        await reaches(index + 1);
      }
    },
    async fromMenu(name, more = "More") {
      await press(more);
      await answer(name);
    },
  };
}
