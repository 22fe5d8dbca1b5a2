// `#/import`: pasted records and files. They are tried first, and nothing is stored until the player has seen what is wrong.

import { api } from "../api/api.js";
import { isRefusal } from "../api/transport.js";
import { droppedFiles } from "../shell/file-drop.js";
import { navigate } from "../state/router.js";
import { session } from "../state/storage.js";
import { buttons } from "../ui/button.js";
import { Field, Form } from "../ui/fields.js";
import { useAction, useObserved, useTitle } from "../ui/hooks.js";
import { tell, tellError } from "../ui/notices.js";
import { h, useLayoutEffect, useRef, useState } from "../ui/preact.js";
import { forPlayers, problemText } from "../words/refusals.js";
import { words } from "../words/words.js";

/** @import { ImportedRecord } from "../api/types.js" */
/** @typedef {{name: string, content: Blob}} Source */
/** @typedef {{games: string[], whole: number, goodMoves: number[], errors: string[], warnings: string[]}} Report `goodMoves` has a count for each record that breaks off. */

const DRAFT = "qiju.import";
const IMPORT_PATIENCE = 60_000;
const LISTED_REMARKS = 20;

/** @param {Source[]} sources @param {{dry_run?: boolean, partial?: boolean}} query @param {AbortSignal} signal */
async function importAll(sources, query, signal) {
  /** @type {Report} */
  const report = { games: [], whole: 0, goodMoves: [], errors: [], warnings: [] };
  for (const { name, content } of sources) {
    /** @param {string} text @param {string} [place] */
    const remark = (text, place) =>
      [sources.length > 1 && name, place, forPlayers(text)].filter(Boolean).join(": ");
    /** @type {{records?: ImportedRecord[], warnings?: string[]}} */
    const { records = [], warnings = [] } = await api("POST /v1/imports", {
      query,
      body: content,
      signal,
      patience: IMPORT_PATIENCE,
    }).catch((error) => {
      if (!isRefusal(error, "unreadable_record", "too_large", "invalid_request", "forbidden")) throw error;
      if (!error.problem.records?.some((record) => record.error))
        report.errors.push(remark(problemText(error.problem)));
      return error.problem;
    });
    report.warnings.push(...warnings.map((text) => remark(text)));
    for (const [index, { game, error, warnings }] of records.entries()) {
      const place = records.length > 1 ? words.import.record(index + 1) : undefined;
      if (game) report.games.push(game);
      if (error) report.errors.push(remark(error.detail, place));
      else report.whole += 1;
      if (error?.ply && error.ply > 1) report.goodMoves.push(error.ply - 1);
      report.warnings.push(...warnings.map((text) => remark(text, place)));
    }
  }
  return report;
}

/** @param {string[]} games */
const addressOf = (games) => (games.length === 1 ? `#/game/${games[0]}` : "#/games");

/** @param {{report: Report, store: (partial: boolean, signal: AbortSignal) => Promise<void>}} props */
function Outcome({ report: { games, whole, goodMoves, errors, warnings }, store }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => element.current?.scrollIntoView({ block: "nearest" }), []);
  const isStored = games.length > 0;
  const remarks = isStored ? [...errors, ...warnings] : errors;
  const keep =
    goodMoves.length === 1 && whole === 0 ? words.import.keepMoves(goodMoves[0]) : words.import.keepAll;
  return h(
    "section",
    { class: "outcome", role: "alert", ref: element },
    h("h2", null, isStored ? words.import.imported(games.length) : words.import.nothingYet),
    h(
      "ul",
      null,
      remarks.slice(0, LISTED_REMARKS).map((text) => h("li", null, text)),
      remarks.length > LISTED_REMARKS &&
        h("li", null, words.import.moreRemarks(remarks.length - LISTED_REMARKS)),
    ),
    h(
      "div",
      { class: "form-end" },
      buttons([
        isStored && { label: words.import.open, isPrimary: true, run: () => navigate(addressOf(games)) },
        !isStored &&
          whole > 0 && { label: words.import.onlyWhole(whole), run: (signal) => store(false, signal) },
        !isStored &&
          goodMoves.length > 0 && { label: keep, isPrimary: true, run: (signal) => store(true, signal) },
      ]),
    ),
  );
}

export default function ImportScreen() {
  useTitle(words.import.title);
  const [text, setText] = useState(session.get(DRAFT) ?? "");
  const [files, setFiles] = useState(/** @type {File[]} */ ([]));
  const [outcome, setOutcome] = useState(/** @type {{sources: Source[], report: Report} | null} */ (null));

  /** @param {string} next */
  function edit(next) {
    session.set(DRAFT, next);
    setText(next);
    setOutcome(null);
  }

  /** @param {Source[]} sources @param {boolean} partial @param {AbortSignal} signal */
  async function store(sources, partial, signal) {
    const report = await importAll(sources, { partial }, signal);
    const isComplete = report.errors.length === 0;
    // The text is kept for as long as any of it has not been imported.
    if (isComplete && !partial && sources.some(({ content }) => !(content instanceof File))) edit("");
    if (!isComplete || (report.warnings.length > 0 && !partial)) return setOutcome({ sources, report });
    navigate(addressOf(report.games));
    tell(words.import.imported(report.games.length));
  }

  /** @param {string} pasted @param {File[]} chosen @param {AbortSignal} signal */
  async function check(pasted, chosen, signal) {
    const sources = [
      ...(pasted.trim() ? [{ name: words.import.pasted, content: new Blob([pasted]) }] : []),
      ...chosen.map((file) => ({ name: file.name, content: file })),
    ];
    if (sources.length === 0) return words.import.nothingGiven;
    setOutcome(null);
    const report = await importAll(sources, { dry_run: true }, signal);
    return report.errors.length ? setOutcome({ sources, report }) : store(sources, false, signal);
  }

  const [dropped, dropping] = [useObserved(droppedFiles), useAction(tellError)];
  useLayoutEffect(() => {
    if (!dropped) return;
    droppedFiles.set(null);
    dropping.run((signal) => check("", dropped, signal));
  }, [dropped]);

  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, words.import.title),
    h(
      Form,
      { submit: words.import.submit, onSubmit: (signal) => check(text, files, signal) },
      h(
        Field,
        { label: words.import.paste },
        h("textarea", {
          rows: 7,
          value: text,
          spellcheck: false,
          placeholder: words.import.example,
          onInput: (event) => edit(event.currentTarget.value),
        }),
      ),
      h(
        Field,
        { label: words.import.choose },
        h("input", {
          type: "file",
          multiple: true,
          onChange: (event) => setFiles([...(event.currentTarget.files ?? [])]),
        }),
      ),
      h("p", { class: "faint" }, dropping.isBusy ? words.loading : words.import.formats),
    ),
    outcome &&
      h(Outcome, {
        key: outcome.report.games.length,
        report: outcome.report,
        store: (partial, signal) => store(outcome.sources, partial, signal),
      }),
  );
}
