// A server and a browser for one test, and short ways to use the page.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { startServer } from "../server.js";

export async function start(context) {
  const server = await startServer();
  // Chromium refuses to run as root with its sandbox on.
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    chromiumSandbox: process.getuid?.() !== 0,
  });
  const errors = [];
  context.after(async () => {
    await browser.close();
    await server.stop();
    assert.deepEqual(errors, []);
  });

  /** A page in a browser context of its own, as on another device. */
  async function open(address = server.url, options = {}) {
    const page = await browser.newPage({ locale: "en-US", ...options });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // The browser itself logs each refusal and each failed connection, which some tests bring about on purpose.
      const isExpected = page.expectedFailures?.test(message.text());
      if (message.type() === "error" && !isExpected) errors.push(message.text());
    });
    await page.goto(address);
    return page;
  }
  return { server, open };
}

export const square = (page, point) => page.locator(`[data-square="${point}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

export const answer = (page, name) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

export const sees = (page, text) => page.getByText(text).first().waitFor();

/** Waits until the move list has exactly this many entries. */
export async function reaches(page, ply) {
  await page.locator(`[data-ply="${ply + 1}"]`).waitFor({ state: "detached" });
  if (ply > 0) await page.locator(`[data-ply="${ply}"]`).waitFor();
}

export async function click(page, move) {
  for (const point of move.match(/[a-z]\d+/g)) await square(page, point).click();
}

export async function playAll(page, moves) {
  for (const [index, move] of moves.split(" ").entries()) {
    await click(page, move);
    await reaches(page, index + 1);
  }
}

export async function newGame(page, choices) {
  await square(page, "a1").waitFor();
  const before = page.url();
  await press(page, "New game");
  for (const [name, value] of Object.entries(choices))
    await page.locator(`dialog [name=${name}]`).selectOption(value);
  await answer(page, "Start");
  await page.waitForURL((url) => url.href !== before);
  await square(page, "a1").waitFor();
}
