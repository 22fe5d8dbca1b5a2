// The player's name, as a field of a form.

import { request } from "../api/request.js";
import { info } from "../api/server.js";
import { TextField } from "../ui/fields.js";
import { useLoad } from "../ui/hooks.js";
import { h, useState } from "../ui/preact.js";
import { words } from "../words/words.js";

/** @import { Token } from "../api/types.js" */

/** @param {Token | undefined} player Undefined if the browser has none yet. */
export function useName(player) {
  const stored = useLoad(
    (signal) => (player === undefined ? null : request("GET /v1/players/me", { token: player, signal })),
    [],
  );
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  return {
    field: h(TextField, {
      label: words.account.name,
      value: typed ?? stored.value?.name ?? "",
      onChange: setTyped,
      maxLength: info.limits.player_name_characters,
    }),
    /** @param {Token} token @param {AbortSignal} signal */
    async save(token, signal) {
      if (typed !== null)
        await request("PATCH /v1/players/me", { body: { name: typed.trim() || null }, token, signal });
    },
  };
}
