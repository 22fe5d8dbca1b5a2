// Imports files into a collection. The work goes on, and its report stays, while the player looks around.

import { request } from "../api/request.js";
import { Refusal } from "../api/transport.js";
import { observable } from "../state/observable.js";
import { pause } from "../state/time.js";
import { Button } from "../ui/button.js";
import { useObserved } from "../ui/hooks.js";
import { warn } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import text from "../words/database.js";
import { errorText, forPlayers } from "../words/refusals.js";
import { words } from "../words/words.js";

/** @import { ImportedRecord, Token } from "../api/types.js" */
/** @typedef {{imported: number, skipped: number, failed: number, remarks: string[]}} Tally */
/** @typedef {Tally & {file?: string, share?: number}} Report It has the `file` that is being read, and the `share` of it that is done. */

/** The polls meanwhile tell whether the server is there. */
const IMPORT_PATIENCE = 600_000;
const POLL_INTERVAL = 400;
const LISTED_REMARKS = 200;

export const importReport = observable(/** @type {Report | null} */ (null));

/** @param {string} collection @param {Token} token @param {(share: number) => void} show @param {AbortSignal} signal */
async function watchProgress(collection, token, show, signal) {
  for (;;) {
    await pause(POLL_INTERVAL, signal);
    const { items } = await request("GET /v1/imports", { token, signal });
    const own = items.find((one) => one.collection === collection);
    if (own) show((own.imported + own.skipped + own.failed) / Math.max(1, own.total));
  }
}

/** @param {Tally} tally @param {string} name The file's. @param {ImportedRecord[]} records */
function count(tally, name, records) {
  /** How many records each file of a zip has had so far. @type {Map<string, number>} */
  const places = new Map();
  for (const { file = name, error, duplicate } of records) {
    const place = (places.get(file) ?? 0) + 1;
    places.set(file, place);
    tally[error ? "failed" : duplicate ? "skipped" : "imported"] += 1;
    if (error)
      tally.remarks.push(
        [file, place > 1 && words.import.record(place), forPlayers(error.detail)].filter(Boolean).join(": "),
      );
  }
}

/** @param {File} file @param {string} collection @param {Token} token @param {Tally} tally */
async function importFile(file, collection, token, tally) {
  const show = (/** @type {number | undefined} */ share) =>
    importReport.set({ ...tally, file: file.name, share });
  const done = new AbortController();
  show(undefined);
  watchProgress(collection, token, show, done.signal).catch(() => {});
  try {
    const call = { query: { collection }, body: file, token, patience: IMPORT_PATIENCE };
    const { records, warnings } = await request("POST /v1/imports", call);
    count(tally, file.name, records);
    tally.remarks.push(...warnings.map((warning) => `${file.name}: ${forPlayers(warning)}`));
  } catch (error) {
    const records = error instanceof Refusal ? error.problem.records : undefined;
    if (records?.some((record) => record.error)) return count(tally, file.name, records);
    tally.failed += 1;
    tally.remarks.push(`${file.name}: ${errorText(error)}`);
  } finally {
    done.abort();
  }
}

/**
 * @param {File[]} files @param {Token} token
 * @param {() => Promise<{id: string, discard?: () => Promise<void>}>} findCollection `discard` is called if no game went in.
 */
export async function importFiles(files, findCollection, token) {
  if (importReport.value?.file) return warn(text.import.isBusy);
  const { id, discard } = await findCollection();
  /** @type {Tally} */
  const tally = { imported: 0, skipped: 0, failed: 0, remarks: [] };
  for (const file of files) await importFile(file, id, token, tally);
  try {
    if (tally.imported + tally.skipped === 0) await discard?.();
  } finally {
    importReport.set({ ...tally });
  }
}

export function ImportReport() {
  const report = useObserved(importReport);
  if (!report) return null;
  const { file, share, imported, skipped, failed, remarks } = report;
  const heading = file ? text.import.running(file) : text.import.tally(imported, skipped, failed);
  const unlisted = remarks.length - LISTED_REMARKS;
  return h(
    "section",
    { class: "outcome import-report" },
    h(
      "div",
      { class: "page-title" },
      h("h2", { "aria-live": "polite" }, heading),
      !file &&
        h(Button, { label: words.close, icon: "close", isIconOnly: true, run: () => importReport.set(null) }),
    ),
    file && h("progress", { key: share === undefined, value: share, "aria-label": heading }),
    !file &&
      remarks.length > 0 &&
      h(
        "ul",
        { tabIndex: 0 },
        remarks.slice(0, LISTED_REMARKS).map((remark) => h("li", null, remark)),
        unlisted > 0 && h("li", null, words.import.moreRemarks(unlisted)),
      ),
  );
}
