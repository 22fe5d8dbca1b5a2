// The API's types. `openapi` is generated from the OpenAPI document when the page is checked.

import type { components, paths } from "openapi";

export type Schemas = components["schemas"];

export type Clock = Schemas["Clock"];
export type ClockSettings = Schemas["ClockSettings"];
export type Code = Schemas["Code"];
export type Collection = Schemas["Collection"];
export type Entry = Schemas["Entry"];
export type Fault = Schemas["Fault"];
export type Frame = Schemas["Frame"];
export type Game = Schemas["Game"];
export type GameRequest = Schemas["GameRequest"];
export type GameResult = Schemas["GameResult"];
export type GameSummary = Schemas["GameSummary"];
export type ImportedRecord = Schemas["ImportedRecord"];
export type Info = Schemas["Info"];
export type Invite = Schemas["Invite"];
export type Notation = Schemas["Notation"];
export type Participant = Schemas["Participant"];
export type Position = Schemas["Position"];
export type Problem = Schemas["Problem"];
export type Replay = Schemas["Replay"];
export type Review = Schemas["Review"];
export type ReviewedMove = Schemas["ReviewedMove"];
export type Save = Schemas["Save"];
export type Score = Schemas["Score"];
export type Seek = Schemas["Seek"];
export type Side = Schemas["Side"];
export type Tournament = Schemas["Tournament"];
export type Variant = Schemas["Variant"];
export type VariantInfo = Schemas["VariantInfo"];
export type Variation = Schemas["Variation"];

/** Null calls without a token. */
export type Token = string | null;

/** A start and the moves from it, as the routes that take a position want them. */
export type Setup = { variant: Variant; fen: string; moves: string[] };

/** What opens a game: the token of one of its players, or a share key. */
export type Access = { id: string; token: Token; key?: string };

type Method = "get" | "post" | "put" | "patch" | "delete";

/** Every operation, written as `"POST /v1/games/{id}/moves"`. */
export type Route = {
  [P in keyof paths]: {
    [M in Method]: paths[P][M] extends { responses: object } ? `${Uppercase<M>} ${P}` : never;
  }[Method];
}[keyof paths];

type Operation<R> = R extends `${infer M} ${infer P extends keyof paths}`
  ? paths[P][Lowercase<M> & keyof paths[P]]
  : never;

type Parameters<R, Place extends "path" | "query"> =
  Operation<R> extends { parameters: { [_ in Place]?: infer P } } ? P : never;

export type Body<R> =
  Operation<R> extends { requestBody?: { content: infer Content } }
    ? Content extends { "application/json": infer Json }
      ? Json
      : Blob
    : never;

export type Download = { file: Blob; headers: Headers };

type Success<R> = Operation<R> extends { responses: infer All } ? All[keyof All & (200 | 201 | 202)] : never;

export type Answer<R> = [Success<R>] extends [never]
  ? undefined
  : Success<R> extends { content: { "application/json": infer Json } }
    ? Json
    : Download;

export type Call<R> = {
  path?: Parameters<R, "path">;
  query?: Parameters<R, "query">;
  body?: Body<R>;
  /** By default the browser's player, who is signed up first if need be. */
  token?: Token;
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** How many milliseconds an answer may take before it is overdue. */
  patience?: number;
  /** Takes a 429 as a refusal, where the wait may be minutes. */
  isImpatient?: boolean;
  /** Asks for a stream, and hears the answer as it improves. */
  onProgress?: (soFar: Answer<R>) => void;
};
