// The parts of the API's answers that the page reads. openapi/openapi.json has the whole of them.

/**
 * @typedef {{move: string, notation: string, captured: string | null, check: boolean}} Move
 * @typedef {{winner: string | null, reason: string, line?: string[]}} Result
 * @typedef {{kind: string, name: string | null, level?: number}} Player
 * @typedef {{remaining_ms: Record<string, number>, increment_ms: number, move_remaining_ms: number, per_move_ms: number | null, running: string | null}} Clock
 * @typedef {{cp?: number, mate?: number}} Score
 * @typedef {{
 *   variant: string, start_fen: string, fen: string, ply: number, turn: string, check: boolean, board: string[],
 *   moves: Move[], legal_moves: string[], forbidden: {move: string}[], result: Result | null,
 *   repetition: {offender: string | null} | null, opening: {name: string} | null,
 * }} Position
 * @typedef {Position & {
 *   id: string, title: string | null, version: number, mode: string, status: string, you: string[], undo: string,
 *   players: Record<string, Player>, undone: string[], offer: {kind: string, by: string} | null, clock: Clock | null,
 *   invite: string | null, rematch: string | null, goal: {kind: string, state: string} | null, created_at: string,
 * }} Game
 * @typedef {{id: number, parent: number | null, ply: number, moves: string[], comments: Record<string, string>}} Variation
 * @typedef {{frames: {move: string, notation: string, fen: string, check: boolean, comment: string | null}[], variations: Variation[]}} Replay
 * @typedef {{ply: number, side: string, score: Score, grade: string, label: string, best_notation: string | null}} ReviewedMove
 * @typedef {{state: string, progress: number, turning_point: number | null, moves: ReviewedMove[]}} Review
 * @typedef {{
 *   id: string, name: string, summary: string, sides: string[], sizes: number[], default_size: number | null,
 *   board: string[], handicaps: {id: string, name: string}[], how_to_play: string, default_undo: string,
 * }} Variant
 * @typedef {{root: HTMLElement, signal: AbortSignal, argument: string, query: URLSearchParams}} Screen
 */

export {};
