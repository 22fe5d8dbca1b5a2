// The library's problems of one kind, in groups, with the player's progress.

import { isUnsolved, readLibrary } from "../api/library.js";
import { heldPlayer } from "../api/player.js";
import { variants } from "../api/server.js";
import { useKeptPlace } from "../lists/place.js";
import { lastDifficulties } from "../state/memory.js";
import { navigate } from "../state/router.js";
import { Button } from "../ui/button.js";
import { choices } from "../ui/choices.js";
import { Segments } from "../ui/fields.js";
import { useLoad, useRedraw } from "../ui/hooks.js";
import { Icon } from "../ui/icons.js";
import { classes, h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { goalText, joined } from "../words/phrases.js";
import text from "../words/training.js";
import { words } from "../words/words.js";

/** @import { Entry } from "../api/types.js" */

const DIFFICULTIES = ["1", "2", "3", "4", "5"];

/** A generated problem has a number in its id, and a classic has a name instead. @param {Entry} entry */
const numberOf = ({ id }) => /-(\d+)$/.exec(id)?.[1];

/** @param {Entry} entry */
const headingOf = (entry) =>
  entry.ending?.name ?? (entry.goal && numberOf(entry) ? goalText(entry.goal) : text.named);

/** @param {Entry[]} entries */
const solvedIn = (entries) => entries.filter((entry) => !isUnsolved(entry)).length;

/** @param {Entry} entry */
function exerciseLink(entry) {
  const { id, title, progress } = entry;
  const label = joined([title, progress && words.library.progress[progress]]);
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: `#/library/${id}`, class: classes("exercise", progress), "aria-label": label, title: label },
      progress === "solved" && h(Icon, { name: "done" }),
      numberOf(entry) ?? title,
    ),
  );
}

/** @param {string} heading @param {Entry[]} entries */
const group = (heading, entries) =>
  h(
    "section",
    { key: heading, class: "outcome lesson" },
    h("h2", null, heading, h("span", { class: "faint" }, `${solvedIn(entries)}/${entries.length}`)),
    entries[0].ending && h("p", { class: "faint" }, entries[0].ending.rule),
    h("ul", null, entries.map(exerciseLink)),
  );

/** @param {{kind: Entry["kind"], library: Entry[]}} props */
function Overview({ kind, library }) {
  const redraw = useRedraw();
  const offered = variants.filter(({ id }) => library.some(({ variant }) => variant === id));
  const game = choices()(
    "variant",
    words.setup.game,
    offered.map(({ id, name }) => [id, name]),
  );
  const difficulty = choices(() => lastDifficulties.get(kind))("difficulty", text.difficulty, [
    ["", text.all],
    ...DIFFICULTIES.map((level) => [level, level]),
  ]);
  /** @param {string} level */
  function onChange(level) {
    lastDifficulties.set(kind, level);
    difficulty.onChange(level);
    redraw();
  }
  const entries = library.filter(
    (entry) => entry.variant === game.value && ["", String(entry.difficulty)].includes(difficulty.value),
  );
  const [next, solved] = [entries.find(isUnsolved), solvedIn(entries)];
  useKeptPlace(`train ${kind} ${game.value} ${difficulty.value}`, entries.length);
  const headings = [...new Set(entries.map(headingOf))];
  return [
    h(
      "div",
      { class: "halves" },
      offered.length > 1 && h(Segments, game),
      h(Segments, { ...difficulty, onChange }),
    ),
    h(
      "div",
      { class: "page-title" },
      h(
        "label",
        { class: "tally" },
        text.solvedOf(solved, entries.length),
        h("progress", { value: solved, max: Math.max(1, entries.length) }),
      ),
      h(Button, {
        label: text.nextUnsolved,
        isPrimary: true,
        isDisabled: !next,
        run: () => navigate(`#/library/${next?.id}`),
      }),
    ),
    entries.length === 0 && h("div", { class: "placeholder" }, text.none),
    h(
      "div",
      { class: "lessons" },
      headings.map((heading) =>
        group(
          heading,
          entries.filter((entry) => headingOf(entry) === heading),
        ),
      ),
    ),
  ];
}

/** @param {{kind: Entry["kind"]}} props */
export function Exercises({ kind }) {
  const load = useLoad((signal) => readLibrary({ kind }, heldPlayer(), signal), [kind]);
  return load.value ? h(Overview, { kind, library: load.value }) : h(Waiting, { load });
}
