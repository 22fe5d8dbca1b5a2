//! The errors that a route can declare, in sets: `responses((status = 200, body = …), CommandErrors)`.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use utoipa::IntoResponses;
use utoipa::openapi::{Ref, RefOr, Response};

use crate::http::Code;

struct Kind {
    name: &'static str,
    /// Its status is the kind's.
    example: (Code, &'static str),
    description: &'static str,
}

const KINDS: [Kind; 12] = [
    Kind {
        name: "Malformed",
        example: (Code::MalformedJson, "The body is not JSON."),
        description: "`malformed_json`: the body's syntax or encoding is broken.",
    },
    Kind {
        name: "Unauthorized",
        example: (Code::Unauthorized, "This server needs a token."),
        description: "`unauthorized`: the token is missing, unknown or ended, or a password is wrong.",
    },
    Kind {
        name: "Forbidden",
        example: (Code::Forbidden, "An online game cannot be paused."),
        description: "`forbidden`: not in this game or on this server, or the player's storage is full. `banned`. \
            `login_required`: a guest cannot be rated.",
    },
    Kind {
        name: "NotFound",
        example: (Code::NotFound, "You have no game with this id."),
        description: "`not_found`: it does not exist, or is someone else's.",
    },
    Kind {
        name: "Slow",
        example: (Code::RequestTimeout, "The body came too slowly."),
        description: "`request_timeout`: the body came too slowly.",
    },
    Kind {
        name: "Conflict",
        example: (Code::NotYourTurn, "It is black's turn. Wait for that move."),
        description: "`stale_version`, `not_your_turn`, `not_started` (waiting or paused), `game_over`, `nothing_to_undo`, \
            `undo_not_allowed`, `no_offer`, `offer_open`, `offer_declined` or `seat_taken`, with the `game` as it is if \
            it is about one. `main_line_fixed`. `username_taken`. In a tournament: `round_unfinished`, `round_begun`, `no_pairing`, \
            `tournament_started`, `tournament_full` or `tournament_over`.",
    },
    Kind {
        name: "PreconditionFailed",
        example: (Code::PreconditionFailed, "The game has changed and is now at version 7."),
        description: "`precondition_failed`: `If-Match` does not name the game's `ETag`.",
    },
    Kind {
        name: "TooLarge",
        example: (Code::TooLarge, "The body is too large."),
        description: "`too_large`, with the `limit`.",
    },
    Kind {
        name: "Invalid",
        example: (Code::IllegalMove, "The horse on b0 cannot reach d1: the piece on c0 blocks its leg."),
        description: "`invalid_request` or `idempotency_key_reused`, with the `field`; `invalid_position` or `illegal_move`, \
            with `reason` and `squares`; `unreadable_move`; `ambiguous_move`, with `candidates`; `unreadable_record`, \
            with the members of the import's report.",
    },
    Kind {
        name: "RateLimited",
        example: (Code::RateLimited, "Too many requests. Try again in 1 s."),
        description: "`rate_limited`: too many requests, streams or searches. See `Retry-After`.",
    },
    Kind {
        name: "Internal",
        example: (Code::DamagedData, "The stored `log` is damaged."),
        description: "`damaged_data` or `internal_error`.",
    },
    Kind {
        name: "Unavailable",
        example: (Code::Busy, "The server is busy. Try again in a moment."),
        description: "`busy` or `storage_unavailable`. See `Retry-After`.",
    },
];

pub(super) fn components() -> Value {
    let component = |Kind { name, example: (code, detail), description }: &Kind| {
        let (title, status) = (code.status().canonical_reason(), code.status().as_u16());
        let example =
            json!({"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail});
        let content = json!({"schema": {"$ref": "#/components/schemas/Problem"}, "example": example});
        (*name, json!({"description": description, "content": {"application/problem+json": content}}))
    };
    KINDS.iter().map(component).collect()
}

fn references(statuses: &[u16]) -> BTreeMap<String, RefOr<Response>> {
    let kinds = KINDS.iter().map(|kind| (kind.example.0.status().as_u16(), kind.name));
    let named = kinds.filter(|(status, _)| statuses.contains(status));
    named.map(|(status, name)| (status.to_string(), RefOr::Ref(Ref::from_response_name(name)))).collect()
}

macro_rules! sets {
    ($($(#[$doc:meta])* $name:ident = $statuses:expr;)+) => {$(
        $(#[$doc])*
        pub struct $name;

        impl IntoResponses for $name {
            fn responses() -> BTreeMap<String, RefOr<Response>> {
                references(&$statuses)
            }
        }
    )+};
}

sets! {
    /// Of a read that anyone may make.
    PublicErrors = [422, 429, 500, 503];
    /// Of a read by a player.
    ReadErrors = [401, 403, 422, 429, 500, 503];
    /// Of a request without a body, about one thing.
    ItemErrors = [401, 403, 404, 422, 429, 500, 503];
    /// Of a request with a body.
    WriteErrors = [400, 401, 403, 408, 413, 422, 429, 500, 503];
    /// Of a request that one game can refuse.
    CommandErrors = [400, 401, 403, 404, 408, 409, 412, 413, 422, 429, 500, 503];
    Forbidden = [403];
    NotFound = [404];
    Conflict = [409];
    Unready = [500, 503];
}
