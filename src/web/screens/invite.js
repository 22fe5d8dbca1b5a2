// `#/invite/CODE`: all that a guest agrees to, and the button that takes the seat.

import { asPlayer } from "../api/api.js";
import { invitedPlayer, onlineAccount } from "../api/player.js";
import { request } from "../api/request.js";
import { variantOf } from "../api/server.js";
import { isRefusal } from "../api/transport.js";
import { familyOf } from "../board/art.js";
import { Thumbnail } from "../board/drawing.js";
import { goToGame } from "../game/open.js";
import { useName } from "../shell/name.js";
import { ownInvitations } from "../state/memory.js";
import { navigate } from "../state/router.js";
import { clockText } from "../state/time.js";
import { Form } from "../ui/fields.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { tell } from "../ui/notices.js";
import { h } from "../ui/preact.js";
import { Waiting } from "../ui/waiting.js";
import { clockSettingsText, handicapText } from "../words/phrases.js";
import { words } from "../words/words.js";

/** @import { Invite, Token } from "../api/types.js" */

/** @param {Invite} invitation */
function termsOf({ variant, side, turn, handicap, moves, undo, clock }) {
  const { sides } = variantOf(variant);
  const unequal = clock && sides.some((one) => clock.remaining_ms[one] !== clock.initial_ms) ? sides : [];
  return [
    words.invite.sides(words.sides[side], words.sides[turn]),
    handicapText(variantOf(variant), handicap),
    moves.length > 0 && words.invite.movesPlayed(moves.length),
    clock ? clockSettingsText(clock) : words.setup.noClock,
    ...unequal.map((one) =>
      words.invite.timeLeft(words.sides[one], clockText(clock?.remaining_ms[one] ?? 0)),
    ),
    words.invite.undo[undo],
  ].filter(Boolean);
}

/** @param {{code: string, invitation: Invite}} props */
function Invitation({ code, invitation }) {
  const { host, variant, fen, side, open, title } = invitation;
  const guest = onlineAccount();
  const name = useName(guest);

  /** Accepting again gives the same seat. @param {Token} token @param {AbortSignal} signal */
  async function takeSeat(token, signal) {
    await name.save(token, signal);
    try {
      goToGame(
        await request("POST /v1/invites/{code}/accept", { path: { code }, body: {}, token, signal }),
        token,
        { replace: true },
      );
    } catch (error) {
      if (!isRefusal(error, "seat_taken") || !error.problem.game) throw error;
      goToGame(error.problem.game, token, { replace: true });
      tell(words.invite.own);
    }
  }

  const onSubmit = (/** @type {AbortSignal} */ signal) =>
    asPlayer((token) => takeSeat(token, signal), signal, invitedPlayer);
  const isFlipped = familyOf(variant) !== "gomoku" && side === variantOf(variant).sides[1];
  return h(
    "div",
    { class: "page narrow" },
    h("h1", null, words.invite.from(host ?? words.invite.aFriend, variantOf(variant).name)),
    title && h("p", { class: "faint" }, title),
    h(
      "div",
      { class: "terms" },
      h(Thumbnail, { variant, fen, isFlipped }),
      h(
        "ul",
        null,
        termsOf(invitation).map((term) => h("li", null, term)),
      ),
    ),
    open
      ? h(Form, { submit: words.invite.accept, onSubmit }, name.field)
      : h("p", { class: "warning" }, words.invite.taken),
    !open && guest && h(Form, { submit: words.invite.mySeat, onSubmit }),
  );
}

/** @param {import("../shell/screens.js").ScreenProps} props */
export default function InviteScreen({ argument: code }) {
  useTitle(words.invite.title);
  const load = useLoad(async (signal) => {
    const invitation = await request("GET /v1/invites/{code}", { path: { code }, signal });
    const ownGame = ownInvitations.get(code);
    if (!ownGame) return invitation;
    navigate(`#/game/${ownGame}`, { replace: true });
    if (invitation.open) tell(words.invite.own);
    return undefined;
  }, []);
  return load.value
    ? h(Invitation, { code, invitation: load.value })
    : h(Waiting, { load, missing: words.invite.missing });
}
