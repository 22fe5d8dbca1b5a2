//! About the server itself.

use actix_web::{HttpRequest, HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::settings::{LONGEST_CLOCK, LONGEST_THINK};
use super::study::MOST_ANALYSIS_NODES;
use crate::ai::{self, MAX_LEVEL};
use crate::game::{
    FIRST_MOVE_ALLOWANCE, INVITATION_LIFETIME, MOST_RULINGS, Millis, Settings, TIMED_SEEK_LIFETIME,
    UNTIMED_SEEK_LIFETIME,
};
use crate::http::document::{Lang, PublicErrors, Unready};
use crate::http::guards::{RateLimits, Signup, Tokenless, bar_to_local};
use crate::http::request::{LARGEST_BODY, LARGEST_PAGE};
use crate::http::{Answer, Shared};
use crate::picture::MOST_FRAMES;
use crate::record::{
    DEEPEST_FOLDER, LARGEST_FILE, LARGEST_UNPACKED, MOST_COMMENT_BYTES, MOST_ENTRIES, MOST_NODES,
    MOST_RECORDS, MOST_RECORDS_IN_ARCHIVE,
};
use crate::rules::MAX_PLIES;
use crate::service::{
    DEEPEST_COLLECTION, GUESSES_AT_ONCE, KEY_LIFETIME, MOST_ARBITERS, MOST_CHALLENGES, MOST_COLLECTED,
    MOST_COLLECTIONS, MOST_FIRST_EVENTS, MOST_SESSIONS, Password, Username, WEBHOOK_LIFETIME,
};
use crate::text::{CollectionNote, Comment, Note, PlayerName, Title};
use crate::tournament::{MOST_ENTRANTS, MOST_IN_ROUND_ROBIN, MOST_ROUNDS};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(get_info).service(get_health).service(get_readiness);
}

/// With its token, or under `--open`, the player `local` is not held to the limits for each player, apart from the rate.
#[derive(Serialize, ToSchema)]
#[schema(as = Limits)]
struct LimitsView {
    plies: usize,
    body_bytes: usize,
    import_bytes: usize,
    import_records: usize,
    /// The moves of one record, with its variations.
    import_moves: usize,
    imports_per_player: usize,
    /// Of a zip or gzip, unpacked.
    archive_bytes: usize,
    archive_entries: usize,
    archive_records: usize,
    archive_depth: usize,
    collections_per_player: usize,
    collection_depth: usize,
    /// A game counts once for each collection that it is in.
    collected_games_per_player: usize,
    collection_note_characters: usize,
    animation_frames: usize,
    title_characters: usize,
    note_characters: usize,
    comment_characters: usize,
    comment_bytes_per_game: usize,
    player_name_characters: usize,
    page_items: u16,
    think_ms: Millis,
    analysis_nodes: u64,
    analysis_depth: u8,
    analysis_lines: usize,
    /// Of the largest endgame table that the server builds when it is asked for.
    table_slots: u64,
    clock_ms: Millis,
    /// For each player, and for each address without a token. 0 means no limit.
    requests_per_second: u32,
    /// For all the players at one address.
    requests_per_second_per_address: u32,
    /// How many seconds of those allowances can be used at once.
    burst_seconds: u32,
    /// From one address, after a burst of `signup_burst`.
    signups_per_minute: u32,
    signup_burst: u32,
    games_and_saves_per_player: usize,
    bytes_per_player: usize,
    /// Event streams and long polls.
    streams_per_player: usize,
    streams_per_share_key: usize,
    streams: usize,
    searches_per_player: usize,
    queued_searches: usize,
    idempotency_key_ms: Millis,
    invitation_ms: Millis,
    first_move_ms: Millis,
    username_characters: usize,
    password_characters: usize,
    sessions_per_player: usize,
    /// For one username from one address, before they are slowed down.
    wrong_passwords: u64,
    open_seeks_per_player: usize,
    /// To one player in ten minutes, of those that lead to no game.
    challenges: i64,
    timed_seek_ms: Millis,
    untimed_seek_ms: Millis,
    /// The games, and the challenges, that a player's stream begins with.
    first_events: usize,
    webhook_ms: Millis,
    tournaments_per_player: usize,
    entrants: usize,
    round_robin_entrants: usize,
    rounds: usize,
    arbiters: usize,
    rulings_per_game: usize,
}

#[derive(Serialize, ToSchema)]
struct Info {
    #[schema(examples("0.1.0"))]
    version: &'static str,
    limits: LimitsView,
    /// The computer's levels, weakest first.
    levels: Vec<u32>,
    default_level: u8,
    default_think_ms: Millis,
    /// Whether this caller needs a token to list its games.
    needs_token: bool,
    /// Whether a new player needs a `signup_key`.
    needs_signup_key: bool,
    /// Whether `POST /v1/players` takes anyone at all.
    takes_new_players: bool,
}

/// Describe the server
///
/// Its version, limits and levels.
#[utoipa::path(
    tag = "Server",
    security(()),
    params(Lang),
    responses((status = 200, body = Info), PublicErrors)
)]
#[get("/v1/info")]
async fn get_info(request: HttpRequest) -> HttpResponse {
    let Shared { services, policy, .. } = Shared::of(&request);
    let caps = services.limits;
    let limits = LimitsView {
        plies: MAX_PLIES,
        body_bytes: LARGEST_BODY,
        import_bytes: LARGEST_FILE,
        import_records: MOST_RECORDS,
        import_moves: MOST_NODES,
        imports_per_player: caps.imports_per_player,
        archive_bytes: LARGEST_UNPACKED,
        archive_entries: MOST_ENTRIES,
        archive_records: MOST_RECORDS_IN_ARCHIVE,
        archive_depth: DEEPEST_FOLDER,
        collections_per_player: MOST_COLLECTIONS,
        collection_depth: DEEPEST_COLLECTION,
        collected_games_per_player: MOST_COLLECTED,
        collection_note_characters: CollectionNote::LONGEST,
        animation_frames: MOST_FRAMES,
        title_characters: Title::LONGEST,
        note_characters: Note::LONGEST,
        comment_characters: Comment::LONGEST,
        comment_bytes_per_game: MOST_COMMENT_BYTES,
        player_name_characters: PlayerName::LONGEST,
        page_items: LARGEST_PAGE,
        think_ms: LONGEST_THINK,
        analysis_nodes: MOST_ANALYSIS_NODES,
        analysis_depth: ai::SearchLimits::MAX_DEPTH,
        analysis_lines: ai::SearchLimits::MAX_LINES,
        table_slots: caps.table_slots,
        clock_ms: LONGEST_CLOCK,
        requests_per_second: policy.rate_limit,
        requests_per_second_per_address: policy.rate_limit.saturating_mul(RateLimits::PLAYERS_PER_ADDRESS),
        burst_seconds: RateLimits::BURST_SECONDS,
        signups_per_minute: RateLimits::SIGNUPS_PER_MINUTE,
        signup_burst: RateLimits::SIGNUP_BURST,
        games_and_saves_per_player: caps.stored_per_player,
        bytes_per_player: caps.bytes_per_player,
        streams_per_player: caps.streams_per_player,
        streams_per_share_key: caps.streams_per_share_key,
        streams: caps.streams,
        searches_per_player: caps.searches_per_player,
        queued_searches: caps.queued_jobs,
        idempotency_key_ms: KEY_LIFETIME,
        invitation_ms: INVITATION_LIFETIME,
        first_move_ms: FIRST_MOVE_ALLOWANCE,
        username_characters: *Username::LENGTHS.end(),
        password_characters: *Password::LENGTHS.end(),
        sessions_per_player: MOST_SESSIONS,
        wrong_passwords: GUESSES_AT_ONCE,
        open_seeks_per_player: caps.open_seeks_per_player,
        challenges: MOST_CHALLENGES,
        timed_seek_ms: TIMED_SEEK_LIFETIME,
        untimed_seek_ms: UNTIMED_SEEK_LIFETIME,
        first_events: MOST_FIRST_EVENTS,
        webhook_ms: WEBHOOK_LIFETIME,
        tournaments_per_player: caps.tournaments_per_player,
        entrants: MOST_ENTRANTS,
        round_robin_entrants: MOST_IN_ROUND_ROBIN,
        rounds: MOST_ROUNDS,
        arbiters: MOST_ARBITERS,
        rulings_per_game: MOST_RULINGS,
    };
    HttpResponse::Ok().json(Info {
        version: env!("CARGO_PKG_VERSION"),
        limits,
        levels: (0..=MAX_LEVEL.into()).collect(),
        default_level: Settings::default().level,
        default_think_ms: Settings::DEFAULT_THINK,
        needs_token: policy.tokenless != Tokenless::Anyone
            || bar_to_local(&request, policy.tokenless).is_some(),
        needs_signup_key: matches!(policy.signup, Signup::WithKey(_)),
        takes_new_players: policy.signup != Signup::Closed,
    })
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
}

/// Check that the server runs
///
/// It does not touch the database.
#[utoipa::path(
    tag = "Server",
    security(()),
    responses((status = 200, body = Health))
)]
#[get("/healthz")]
async fn get_health() -> HttpResponse {
    HttpResponse::Ok().json(Health { status: "ok" })
}

/// Check that the server can store a move
///
/// It commits a write, so it answers 503 while the database is out of reach, locked or full, and while the server
/// stops. Once a SQLite file has been found corrupt it answers 500.
#[utoipa::path(
    tag = "Server",
    security(()),
    responses((status = 200, body = Health), Unready)
)]
#[get("/readyz")]
async fn get_readiness(request: HttpRequest) -> Answer {
    Shared::of(&request).services.ready().await?;
    Ok(HttpResponse::Ok().json(Health { status: "ok" }))
}
