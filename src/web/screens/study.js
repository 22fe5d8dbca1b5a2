// `#/study/ID` annotates a record or a finished game, and `#/study` makes a record to type into.

import { readRecord } from "../annotate/record.js";
import { Workbench } from "../annotate/workbench.js";
import { info, variantOf, variants } from "../api/server.js";
import { createGame } from "../game/open.js";
import { isOver } from "../game/session.js";
import { navigate } from "../state/router.js";
import { choices, typed } from "../ui/choices.js";
import { Form, Select, TextField } from "../ui/fields.js";
import { useTitle, useWindowEvent } from "../ui/hooks.js";
import { useLive } from "../ui/live.js";
import { h, useLayoutEffect } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import text from "../words/annotating.js";
import { words } from "../words/words.js";

function NewRecord() {
  useTitle(text.newRecord);
  const title = typed("title", words.details.title);
  const game = choices()(
    "variant",
    words.setup.game,
    // Only a real game turns a piece up.
    variants.filter(({ id }) => id !== "jieqi").map(({ id, name }) => [id, name]),
  );
  /** @param {AbortSignal} signal */
  async function onSubmit(signal) {
    const variant = variantOf(game.value).id;
    const made = await createGame(
      { mode: "record", variant, title: title.value.trim() || text.newRecord },
      { signal },
    );
    navigate(`#/study/${made.game.id}`, { replace: true });
  }
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, text.newRecord),
    h("p", { class: "faint" }, text.newRecordUse),
    h(
      Form,
      { submit: words.setup.start, onSubmit },
      h(Select, game),
      h(TextField, { ...title, maxLength: info.limits.title_characters }),
    ),
  );
}

/** @param {{id: string}} props */
function OneRecord({ id }) {
  const live = useLive((signal) => readRecord(id, signal));
  const { value: stored, refresh } = live;
  // It may have been edited on another device meanwhile.
  useWindowEvent("focus", refresh);
  const isLocked = stored !== undefined && !(stored.game.yours && isOver(stored.game));
  useLayoutEffect(() => {
    if (isLocked) navigate(`#/game/${id}`, { replace: true });
  }, [isLocked]);
  return stored && !isLocked
    ? h(Workbench, { stored, refresh })
    : h(Waiting, { load: live, missing: words.game.missing });
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function StudyScreen({ argument }) {
  return argument ? h(OneRecord, { id: argument }) : h(NewRecord, null);
}
