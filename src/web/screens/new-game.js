// `#/new`: the settings of a new game. Each choice is kept in the address, and is the next game's default.
// With `?fen=` the game starts from that position.

import { asPlayer } from "../api/api.js";
import { heldPlayer } from "../api/player.js";
import { info, variantOf, variants } from "../api/server.js";
import { Thumbnail } from "../board/drawing.js";
import { startGame } from "../game/open.js";
import { timeControl } from "../game/time-control.js";
import { useName } from "../shell/name.js";
import { storedMap } from "../state/storage.js";
import { choices } from "../ui/choices.js";
import { Form, Segments, Select } from "../ui/fields.js";
import { useTitle } from "../ui/hooks.js";
import { h } from "../ui/preact.js";
import { handicapOf, levelOptions } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { GameRequest, VariantInfo } from "../api/types.js" */

/** @type {import("../state/memory.js").StoredMap<string>} */
const lastChoices = storedMap("qiju.new-game", 20);

/** @param {VariantInfo} variant @param {string} handicap @param {string} mode @param {string | undefined} ownSide */
function handicapRemark(variant, handicap, mode, ownSide) {
  const giver = handicapOf(variant, handicap)?.giver;
  if (!giver) return undefined;
  if (mode === "hotseat" || !ownSide) return words.setup.sideGives(words.sides[giver]);
  return (giver === ownSide ? words.setup.youGive : words.setup.youReceive)(words.sides[giver]);
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function NewGameScreen({ query }) {
  useTitle(words.setup.title);
  const name = useName(heldPlayer());
  const fen = query.get("fen") ?? undefined;

  const choice = choices(lastChoices.get);
  const { setup } = words;
  const game = choice(
    "variant",
    setup.game,
    variants.map(({ id, name }) => [id, name]),
  );
  const variant = variantOf(game.value);
  const [first, second] = variant.sides.map((one) => words.sides[one]);
  const mode = choice("mode", setup.opponent, Object.entries(setup.modes));
  const side = choice("side", setup.mySide, [
    ["0", first],
    ["1", second],
    ["random", setup.random],
  ]);
  const level = choice("level", setup.level, levelOptions(info.levels), info.default_level);
  const size = choice(
    "size",
    setup.size,
    variant.sizes.map((width) => [String(width), `${width} × ${width}`]),
    variant.default_size,
  );
  const handicap = choice("handicap", setup.handicap, [
    ["none", setup.noHandicap],
    ...variant.handicaps.map(({ id, name }) => [id, name]),
  ]);
  const undo = choice("undo", setup.undo, Object.entries(setup.undoPolicies), variant.default_undo);
  const clock = timeControl(lastChoices.get);

  const ownSide = side.value === "random" ? undefined : variant.sides[Number(side.value)];
  const [hasSizes, hasHandicaps] = [!fen && variant.sizes.length > 0, !fen && variant.handicaps.length > 0];
  const body = /** @type {GameRequest} */ ({
    variant: variant.id,
    fen,
    mode: mode.value,
    undo: undo.value,
    side: mode.value === "hotseat" ? undefined : (ownSide ?? "random"),
    level: mode.value === "ai" ? Number(level.value) : undefined,
    size: hasSizes ? Number(size.value) : undefined,
    handicap: hasHandicaps && handicap.value !== "none" ? handicap.value : undefined,
    clock: clock.settings,
  });

  /** @param {AbortSignal} signal */
  async function start(signal) {
    for (const [key, value] of query) if (!fen && key !== "handicap") lastChoices.set(key, value);
    await asPlayer(async (token) => {
      if (mode.value === "online") await name.save(token, signal);
      await startGame(body, { token, signal });
    }, signal);
  }

  const remark = body.handicap && handicapRemark(variant, body.handicap, mode.value, ownSide);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, setup.title),
    h(
      Form,
      { submit: setup.start, onSubmit: start },
      fen ? h(Thumbnail, { variant: variant.id, fen }) : h(Select, game),
      h(Segments, mode),
      h("fieldset", { disabled: mode.value === "hotseat" }, h(Segments, side)),
      h(
        "div",
        { class: "fields" },
        h(Select, clock.choice),
        h(Select, undo),
        mode.value === "ai" && h(Select, level),
        mode.value === "online" && name.field,
        hasSizes && h(Select, size),
        hasHandicaps && h(Select, handicap),
      ),
      clock.customFields,
      h("p", { class: remark ? "" : "faint", "aria-live": "polite" }, remark || variant.summary),
    ),
  );
}
