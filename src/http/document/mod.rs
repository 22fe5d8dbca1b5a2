//! The OpenAPI document. Each route declares its own security, [`parameters`] and [`errors`].

mod errors;
mod parameters;

use std::sync::LazyLock;

use actix_web::App;
pub use errors::{
    CommandErrors, Conflict, Forbidden, ItemErrors, NotFound, PublicErrors, ReadErrors, Unready, WriteErrors,
};
pub use parameters::{
    EntrantPath, GamePath, IdPath, InvitePath, Lang, NodePath, PairingPath, PlyPath, Retry, RoundPath,
    SpectatorKey, Wait,
};
use serde_json::{Value, json};
use utoipa::openapi::schema::{AnyOfBuilder, ObjectBuilder, SchemaType};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{OpenApi, PartialSchema, ToSchema};
use utoipa_actix_web::AppExt;

use super::routes::{self, Duplicates, ExportFormat, GameFate, ProgressFilter, ResultFilter};
use super::views::ProblemView;
use crate::index::Order;
use crate::library::Kind;
use crate::rules::{Language, Notation};
use crate::service::TournamentFormat;

#[derive(OpenApi)]
#[openapi(components(schemas(
    ProblemView,
    Language,
    Notation,
    ExportFormat,
    TournamentFormat,
    Kind,
    Order,
    ResultFilter,
    Duplicates,
    GameFate,
    ProgressFilter
)))]
struct Outline;

const DESCRIPTION: &str = "Referees, stores and replays xiangqi, gomoku and chess.\n\n\
    A body is read as JSON whatever its `Content-Type` says, an empty body is `{}`, and an unknown field is \
    refused by name. Durations are milliseconds. Expect new fields, and new values of any enum.";

const TOKEN: &str = "From `POST /v1/players` or `POST /v1/sessions`, the owner's from `qiju token`, or the JWT of an app \
    that the server trusts. Where a route can do without, a call \
    from the server's own machine acts as the owner, on a game or save whose id nobody else knows.";

/// The bytes of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

/// A file that is sent. Some generators of clients need `format: binary` to take a file, and others would take that
/// for text unless anything is allowed.
pub struct Upload;

impl ToSchema for Upload {}

impl PartialSchema for Upload {
    fn schema() -> RefOr<Schema> {
        let anything = ObjectBuilder::new().schema_type(SchemaType::AnyValue);
        Schema::AnyOf(AnyOfBuilder::new().item(Binary::schema()).item(anything).build()).into()
    }
}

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
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer", "description": TOKEN}});
    document["components"]["responses"] = errors::components();
    members(&mut document["components"]["schemas"]).for_each(require_nullable_fields);
    let schemas = document["components"]["schemas"].clone();
    members(&mut document["paths"]).flat_map(members).for_each(|operation| complete(operation, &schemas));
    document
});

/// The document as `qiju openapi` prints it and `openapi/` keeps it.
pub fn openapi_text() -> String {
    format!("{:#}\n", *DOCUMENT)
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|object| object.values_mut())
}

/// Adds what follows from an operation's schemas.
fn complete(operation: &mut Value, schemas: &Value) {
    let schema_name = |body: &Value| {
        let reference = body.pointer("/content/application~1json/schema/$ref")?.as_str()?;
        reference.rsplit('/').next().map(String::from)
    };
    // utoipa lists each variable of the path once more, without a type.
    if let Some(parameters) = operation.get_mut("parameters").and_then(Value::as_array_mut) {
        parameters.retain(|parameter| parameter.get("schema").is_some());
    }
    if let Some(body) = operation.get_mut("requestBody")
        && let Some(name) = schema_name(body)
    {
        body["required"] = json!(schemas[name].get("required").is_some());
    }
    for response in members(&mut operation["responses"]) {
        let Some(name) =
            schema_name(response).filter(|_| response["description"].as_str().is_none_or(str::is_empty))
        else {
            continue;
        };
        // As a second media type, the terminal form would make every generated client's Game a `Game | string`.
        let has_board = ["Position", "Game", "Save"].contains(&name.as_str());
        let note = if has_board { " With `Accept: text/plain`, a board for the terminal." } else { "" };
        response["description"] =
            json!(format!("The {}.{note}", if name.starts_with("List_") { "list" } else { &name }));
    }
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
