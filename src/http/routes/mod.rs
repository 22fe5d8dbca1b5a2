//! The routes, a file for each resource: handlers, request bodies and OpenAPI notes.

mod bulk_export;
mod collections;
mod commands;
mod comments;
mod events;
mod explorer;
mod exports;
mod filters;
mod games;
mod imports;
mod info;
mod invites;
mod library;
mod pictures;
mod players;
mod position;
mod problems;
mod profiles;
mod replay;
mod saves;
mod seeks;
mod sessions;
mod settings;
mod socket;
mod study;
mod tournaments;
mod trees;
mod variants;

pub use collections::GameFate;
pub use exports::ExportFormat;
pub use filters::ResultFilter;
pub use imports::Duplicates;
pub use library::ProgressFilter;
pub use settings::SideOrRandom;
use utoipa_actix_web::service_config::ServiceConfig;

/// Routes are tried in this order, so the busiest come first.
pub fn configure(routes: &mut ServiceConfig) {
    routes
        .configure(commands::configure)
        .configure(games::configure)
        .configure(events::configure)
        .configure(replay::configure)
        .configure(position::configure)
        .configure(saves::configure)
        .configure(study::configure)
        .configure(problems::configure)
        .configure(imports::configure)
        .configure(exports::configure)
        .configure(bulk_export::configure)
        .configure(comments::configure)
        .configure(trees::configure)
        .configure(explorer::configure)
        .configure(collections::configure)
        .configure(pictures::configure)
        .configure(invites::configure)
        .configure(seeks::configure)
        .configure(socket::configure)
        .configure(players::configure)
        .configure(sessions::configure)
        .configure(profiles::configure)
        .configure(tournaments::configure)
        .configure(variants::configure)
        .configure(library::configure)
        .configure(info::configure);
}
