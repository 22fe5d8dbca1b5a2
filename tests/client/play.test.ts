// Plays an online game through a client whose types are generated from the OpenAPI document.

import assert from "node:assert/strict";
import { test } from "node:test";
import createClient from "openapi-fetch";
import { startServer } from "../server.js";
import type { components, paths } from "./api.js";

type Game = components["schemas"]["Game"];

async function register(baseUrl: string, name: string) {
  const { data } = await createClient<paths>({ baseUrl }).POST("/v1/players", { body: { name } });
  assert.ok(data);
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${data.token}` } });
}

test("two typed clients play a game to its end", async (context) => {
  const server = await startServer();
  context.after(server.stop);
  const [white, black] = [await register(server.url, "White"), await register(server.url, "Black")];

  const created = await white.POST("/v1/games", {
    body: { variant: "chess", mode: "online", side: "white", clock: { initial_ms: 600_000 } },
  });
  assert.ok(created.data?.invite);
  const accepted = await black.POST("/v1/invites/{code}/accept", {
    params: { path: { code: created.data.invite } },
  });
  assert.ok(accepted.data);

  let game: Game = accepted.data;
  const play = (move: string) =>
    (game.turn === "white" ? white : black).POST("/v1/games/{id}/moves", {
      params: { path: { id: game.id }, header: { "Idempotency-Key": crypto.randomUUID() } },
      body: { move, version: game.version },
    });
  assert.equal((await play("Bc4")).error?.reason, "path_blocked");
  for (const move of ["f3", "e5", "g4", "Qh4"]) {
    const { data, error } = await play(move);
    assert.ok(data, error?.detail);
    game = data;
  }
  assert.deepEqual(game.result, { winner: "black", reason: "checkmate" });

  const { data: mine } = await black.GET("/v1/games", { params: { query: { status: "finished" } } });
  assert.equal(mine?.items[0]?.last_move?.notation, "Qh4#");
});

test("a typed client sends a file's bytes, and reads the report in a refusal", async (context) => {
  const server = await startServer();
  context.after(server.stop);
  const client = await register(server.url, "Reader");
  const send = (text: string) =>
    client.POST("/v1/imports", { body: new TextEncoder().encode(text), bodySerializer: (bytes) => bytes });
  assert.equal((await send("1. e4 e5 *")).data?.imported, 1);
  assert.equal((await send("1. e4 e5 2. Ke3 *")).error?.records?.[0]?.error?.ply, 3);
});
