//! The OpenAPI document. Routes describe what is their own; what they share is added here, by rule.

use std::sync::LazyLock;

use actix_web::App;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;

use super::routes;
use super::views::ProblemView;
use crate::library::Kind;
use crate::record::Format;
use crate::rules::{Language, Notation};

#[derive(OpenApi)]
#[openapi(components(schemas(ProblemView, Language, Notation, Format, Kind)))]
struct Outline;

const DESCRIPTION: &str = "Referees, stores and replays xiangqi, gomoku and chess.\n\n\
    A body is read as JSON whatever its `Content-Type` says, an empty body is `{}`, and an unknown field is \
    refused by name. Durations are milliseconds. Expect new fields, and new values of any enum.";

pub static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let (_, api) = App::new()
        .into_utoipa_app()
        .openapi(Outline::openapi())
        .configure(routes::configure)
        .split_for_parts();
    let mut document = json!(api);
    document["info"] = json!({
        "title": "qiju", "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION,
        "license": {"name": "MIT", "identifier": "MIT"},
    });
    document["security"] = json!([{"token": []}, {}]);
    document["components"]["securitySchemes"] = json!({"token": {
        "type": "http", "scheme": "bearer",
        "description": "From `POST /v1/players`. A call from the server's own machine needs none.",
    }});
    document["components"]["parameters"] = shared_parameters();
    document["components"]["responses"] = ERRORS.iter().map(error_response).collect();
    members(&mut document["components"]["schemas"]).for_each(|(_, schema)| require_nullable_fields(schema));
    for (path, item) in members(&mut document["paths"]) {
        members(item).for_each(|(method, operation)| complete(method, path, operation));
    }
    document
});

/// The document as `qiju openapi` prints it and `openapi/` keeps it.
pub fn openapi_text() -> String {
    format!("{:#}\n", *DOCUMENT)
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn shared_parameters() -> Value {
    let parameter = |name: &str, place: &str, schema: Value, description: &str| {
        let fields = json!({"name": name, "in": place, "required": place == "path", "schema": schema, "description": description});
        (name.to_owned(), fields)
    };
    let (text, named) =
        (|| json!({"type": "string"}), |name: &str| json!({"$ref": format!("#/components/schemas/{name}")}));
    Value::from_iter([
        parameter("id", "path", text(), "The id that the resource was given."),
        parameter("code", "path", text(), "The `invite` of a waiting game."),
        parameter(
            "ply",
            "path",
            json!({"type": "integer", "minimum": 0}),
            "How many moves have been played.",
        ),
        parameter("key", "query", text(), "A share key, in the place of a token."),
        parameter(
            "lang",
            "query",
            named("Language"),
            "The language of messages. It overrides `Accept-Language`.",
        ),
        parameter(
            "notation",
            "query",
            named("Notation"),
            "How xiangqi moves are written; `chinese` by default.",
        ),
        parameter(
            "wait",
            "query",
            json!({"type": "boolean", "default": true}),
            "Whether the answer waits for the computer's move.",
        ),
        parameter(
            "Idempotency-Key",
            "header",
            json!({"type": "string", "minLength": 1, "maxLength": 255}),
            "Makes a retry safe: for 24 hours, a repeat of the request changes nothing and answers with the resource as it is.",
        ),
    ])
}

/// Status, name, an example's code and detail, and the description.
type ErrorKind = (u16, &'static str, &'static str, &'static str, &'static str);

const ERRORS: [ErrorKind; 11] = [
    (
        400,
        "Malformed",
        "malformed_json",
        "The body is not JSON.",
        "`malformed_json`: the body's syntax or encoding is broken.",
    ),
    (
        401,
        "Unauthorized",
        "unauthorized",
        "This server needs a token.",
        "`unauthorized`: the token is missing, unknown or replaced.",
    ),
    (
        403,
        "Forbidden",
        "forbidden",
        "An online game cannot be paused.",
        "`forbidden`: not in this game or on this server, or the player's storage is full.",
    ),
    (
        404,
        "NotFound",
        "not_found",
        "You have no game with this id.",
        "`not_found`: it does not exist, or is someone else's.",
    ),
    (
        408,
        "Slow",
        "request_timeout",
        "The body came too slowly.",
        "`request_timeout`: the body came too slowly.",
    ),
    (
        409,
        "Conflict",
        "not_your_turn",
        "It is black's turn. Wait for that move.",
        "`stale_version`, `not_your_turn`, `not_started` (waiting or paused), `game_over`, `nothing_to_undo`, \
      `undo_not_allowed`, `no_offer` or `seat_taken`, with the `game` as it is.",
    ),
    (413, "TooLarge", "too_large", "The body is too large.", "`too_large`, with the `limit`."),
    (
        422,
        "Invalid",
        "illegal_move",
        "The horse on b0 cannot reach d1: the piece on c0 blocks its leg.",
        "`invalid_request` or `idempotency_key_reused`, with the `field`; `invalid_position` or `illegal_move`, with \
      `reason` and `squares`; `unreadable_move`; `ambiguous_move`, with `candidates`; \
      `unreadable_record`, with the members of the import's report.",
    ),
    (
        429,
        "RateLimited",
        "rate_limited",
        "Too many requests. Try again in 1 s.",
        "`rate_limited`: too many requests, streams or searches. See `Retry-After`.",
    ),
    (
        500,
        "Internal",
        "damaged_data",
        "The stored `log` of this item is damaged.",
        "`damaged_data` or `internal_error`.",
    ),
    (
        503,
        "Unavailable",
        "busy",
        "The server is busy. Try again in a moment.",
        "`busy` or `storage_unavailable`. See `Retry-After`.",
    ),
];

fn error_response(&(status, name, code, detail, description): &ErrorKind) -> (&'static str, Value) {
    let title =
        actix_web::http::StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
    let example =
        json!({"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail});
    let content = json!({"schema": {"$ref": "#/components/schemas/Problem"}, "example": example});
    (name, json!({"description": description, "content": {"application/problem+json": content}}))
}

fn complete(method: &str, path: &str, operation: &mut Value) {
    let (is_api, is_public) = (path.starts_with("/v1/"), operation.get("security").is_some());
    let (reads, is_under_game) = (method == "get", path.starts_with("/v1/games/{id}"));
    let answer = describe_success(operation);

    let is_about_players = path.starts_with("/v1/players");
    let stores = method == "post" && !is_about_players && !["/v1/position", "/v1/analysis"].contains(&path);
    let shared = [
        ("id", path.contains("{id}")),
        ("code", path.contains("{code}")),
        ("ply", path.contains("{ply}")),
        ("key", reads && is_under_game),
        ("wait", !reads && answer == "Game"),
        ("notation", is_api && !is_public && !is_about_players && method != "delete"),
        ("lang", is_api),
        ("Idempotency-Key", stores),
    ];
    let shared = shared.into_iter().filter(|&(_, applies)| applies);
    let own =
        operation["parameters"].as_array().into_iter().flatten().filter(|own| own["in"] != "path").cloned();
    let references = shared.map(|(name, _)| json!({"$ref": format!("#/components/parameters/{name}")}));
    operation["parameters"] = own.chain(references).collect();

    if let Some(body) = operation.get_mut("requestBody") {
        body["required"] = json!(
            ["/moves", "/offers", "/v1/saves", "/v1/imports", "{ply}"].iter().any(|end| path.ends_with(end))
        );
    }
    for (status, name, ..) in ERRORS {
        let applies = match status {
            _ if !is_api => status == 503 && path == "/readyz",
            400 | 408 | 413 => !reads,
            401 => !is_public,
            403 => !reads || path.ends_with("/review"),
            404 => path.contains('{') || stores,
            409 => !reads && (is_under_game || path.starts_with("/v1/invites")),
            _ => true,
        };
        if applies && operation["responses"].get(status.to_string()).is_none() {
            operation["responses"][status.to_string()] =
                json!({"$ref": format!("#/components/responses/{name}")});
        }
    }
}

/// Describes an operation's answer, and returns the name of its schema.
fn describe_success(operation: &mut Value) -> String {
    let Some((_, success)) = members(&mut operation["responses"]).next() else { return String::new() };
    let schema = success.pointer("/content/application~1json/schema/$ref").and_then(Value::as_str);
    let name = schema.and_then(|reference| reference.rsplit('/').next()).unwrap_or_default().to_owned();
    // As a second media type, the terminal form would make every generated client's Game a `Game | string`.
    let has_board = ["Position", "Game", "Save"].contains(&name.as_str());
    let note = if has_board { " With `Accept: text/plain`, a board for the terminal." } else { "" };
    if success["description"].as_str().is_none_or(str::is_empty) {
        success["description"] =
            json!(format!("The {}.{note}", if name.starts_with("List_") { "list" } else { &name }));
    }
    name
}

/// Answers never leave out a field that can be null. Requests, which refuse unknown fields, may.
fn require_nullable_fields(schema: &mut Value) {
    let Some(object) =
        schema.as_object_mut().filter(|object| object.get("additionalProperties") != Some(&json!(false)))
    else {
        return;
    };
    let is_null = |kind: &Value| kind == "null" || kind["type"] == "null";
    let is_nullable = |field: &Value| {
        ["type", "oneOf"]
            .iter()
            .any(|key| field[key].as_array().is_some_and(|kinds| kinds.iter().any(is_null)))
    };
    if let Some(fields) = object.get("properties").and_then(Value::as_object) {
        let is_required = |name: &str| {
            object.get("required").and_then(Value::as_array).is_some_and(|names| names.contains(&json!(name)))
        };
        let required = fields.iter().filter(|(name, field)| is_required(name) || is_nullable(field));
        object.insert("required".into(), required.map(|(name, _)| name.as_str()).collect());
    }
    for (key, inner) in object {
        match (key.as_str(), inner) {
            ("allOf" | "oneOf", Value::Array(parts)) => parts.iter_mut().for_each(require_nullable_fields),
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(require_nullable_fields),
            ("items", items) => require_nullable_fields(items),
            _ => {}
        }
    }
}
