//! The games on offer, described so that a client can build its new-game screen.

use actix_web::web::Path;
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Settings, UndoPolicy};
use crate::http::document::{IdPath, Lang, NotFound, PublicErrors};
use crate::http::request::Style;
use crate::http::views::List;
use crate::http::{Answer, Code, Problem};
use crate::library::how_to_play;
use crate::rules::{Color, GameHistory, Handicap, Setup, Variant, message};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(list_variants).service(get_variant);
}

#[derive(Serialize, ToSchema)]
struct VariantInfo {
    id: Variant,
    /// In the caller's language.
    name: String,
    /// What sets it apart, in a sentence.
    summary: String,
    /// The first mover first.
    sides: Vec<Color>,
    /// The values that `size` can take. Empty if the board has one size.
    sizes: Vec<usize>,
    default_size: Option<usize>,
    default_undo: UndoPolicy,
    /// The usual start. A Chess960 game draws its own.
    start_fen: String,
    /// That start's rows from the top.
    board: Vec<String>,
    handicaps: Vec<HandicapInfo>,
    /// Plain paragraphs, in the caller's language.
    how_to_play: String,
}

#[derive(Serialize, ToSchema)]
struct HandicapInfo {
    id: &'static str,
    name: String,
    fen: String,
}

impl VariantInfo {
    fn new(variant: Variant, style: Style) -> Result<VariantInfo, Problem> {
        let start = GameHistory::new(Setup { variant, ..Setup::default() })?;
        Ok(VariantInfo {
            id: variant,
            name: variant.name().text(style.language).to_owned(),
            summary: variant.summary().text(style.language).to_owned(),
            sides: variant.colors().0.to_vec(),
            sizes: variant.sizes().into_iter().flatten().collect(),
            default_size: start.size(),
            default_undo: Settings::usual_for(variant).undo,
            start_fen: start.fen(),
            board: start.rows(),
            handicaps: Handicap::all()
                .filter(|handicap| handicap.variant == variant)
                .map(|handicap| HandicapInfo {
                    id: handicap.id,
                    name: handicap.name().text(style.language).to_owned(),
                    fen: handicap.fen(),
                })
                .collect(),
            how_to_play: how_to_play(variant).text(style.language).to_owned(),
        })
    }
}

/// List the variants
///
/// Xiangqi comes first.
#[utoipa::path(
    tag = "Referee",
    security(()),
    params(Lang),
    responses((status = 200, body = List<VariantInfo>), PublicErrors)
)]
#[get("/v1/variants")]
async fn list_variants(style: Style) -> Answer {
    let variants: Result<Vec<_>, _> =
        Variant::ALL.into_iter().map(|variant| VariantInfo::new(variant, style)).collect();
    Ok(HttpResponse::Ok().json(List::whole(variants?)))
}

/// Describe a variant
///
/// Its sides, sizes, handicaps and rules.
#[utoipa::path(
    tag = "Referee",
    security(()),
    params(IdPath, Lang),
    responses((status = 200, body = VariantInfo), PublicErrors, NotFound)
)]
#[get("/v1/variants/{id}")]
async fn get_variant(id: Path<String>, style: Style) -> Answer {
    let unknown = message!(
        "There is no such variant. /v1/variants lists them.",
        "没有这种棋。/v1/variants 列出了全部棋种。"
    );
    let variant = id.parse().map_err(|_| Code::NotFound.because(unknown))?;
    Ok(HttpResponse::Ok().json(VariantInfo::new(variant, style)?))
}
