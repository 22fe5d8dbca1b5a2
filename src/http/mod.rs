//! The JSON API: reads requests, calls the service, and writes answers. It holds no rules and no SQL.

mod document;
mod finish;
mod guards;
mod metrics;
mod problem;
mod request;
mod routes;
mod views;
mod web;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::dev::Server;
use actix_web::middleware::{Compress, Condition, from_fn};
use actix_web::web::{Data, get, redirect, to};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};
pub use document::openapi_text;
pub use guards::{Policy, Signup, Tokenless};
use tokio_util::task::TaskTracker;
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use self::guards::RateLimits;
use self::problem::{Answer, Code, Members, Problem};
use crate::service::Services;

const HEADER_TIMEOUT: Duration = Duration::from_secs(5);

/// Longer than the minute for which load balancers commonly reuse a connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

/// How long requests under way may take once the server is asked to stop. Searches and imports are then cut short.
const DRAINING_TIME: Duration = Duration::from_secs(6);

/// How long those then have to answer. Both together stay under the ten seconds after which Docker kills.
const LAST_ANSWERS_SECONDS: u64 = 3;

const PREFLIGHT_LIFETIME_SECONDS: usize = 3_600;

/// What every worker shares.
struct Shared {
    services: Arc<Services>,
    /// Each request holds a token of it.
    under_way: TaskTracker,
    policy: Policy,
    rates: RateLimits,
    /// Kept only if the metrics are served.
    requests: Option<metrics::Requests>,
}

impl Shared {
    fn of(request: &HttpRequest) -> &Shared {
        request.app_data::<Arc<Shared>>().expect("`serve` gives it to every request")
    }
}

pub struct Listeners {
    pub api: TcpListener,
    pub metrics: Option<TcpListener>,
}

/// Serves until `stop` resolves, to the time that load balancers get to notice it. The server then ends its streams and
/// says that it is not ready, and goes on answering for that time and until no request is under way.
pub fn serve(
    listeners: Listeners,
    services: Arc<Services>,
    policy: Policy,
    stop: impl Future<Output = Duration> + Send + 'static,
) -> std::io::Result<impl Future<Output = std::io::Result<()>>> {
    let (rates, requests) =
        (RateLimits::new(policy.rate_limit), listeners.metrics.as_ref().map(|_| metrics::Requests::new()));
    let shared = Arc::new(Shared { services, under_way: TaskTracker::new(), policy, rates, requests });
    let metrics = listeners.metrics.map(|listener| metrics::serve(listener, shared.clone())).transpose()?;
    let api = serve_api(listeners.api, shared, stop)?;
    Ok(async {
        let Some(metrics) = metrics else { return api.await };
        let handle = metrics.handle();
        let api = async {
            let result = api.await;
            handle.stop(false).await;
            result
        };
        tokio::try_join!(api, metrics).map(drop)
    })
}

fn serve_api(
    listener: TcpListener,
    shared: Arc<Shared>,
    stop: impl Future<Output = Duration> + Send + 'static,
) -> std::io::Result<Server> {
    let (services, under_way) = (shared.services.clone(), shared.under_way.clone());
    let drain = async move {
        let notice = stop.await;
        services.drain();
        under_way.close();
        let idle = async {
            tokio::time::sleep(notice).await;
            under_way.wait().await;
        };
        _ = tokio::time::timeout(DRAINING_TIME, idle).await;
        services.stop();
    };
    let app = move || {
        let docs =
            SwaggerUi::new("/docs/{file:.*}").config(Config::new(["../openapi.json"]).validator_url("none"));
        let document = async || HttpResponse::Ok().json(&*document::DOCUMENT);
        App::new()
            .app_data(shared.clone())
            .app_data(Data::from(shared.services.accounts.clone()))
            .app_data(Data::from(shared.services.games.clone()))
            .app_data(Data::from(shared.services.streams.clone()))
            .app_data(Data::from(shared.services.lobby.clone()))
            .app_data(Data::from(shared.services.problems.clone()))
            .app_data(Data::from(shared.services.records.clone()))
            .app_data(Data::from(shared.services.catalog.clone()))
            .app_data(Data::from(shared.services.imports.clone()))
            .app_data(Data::from(shared.services.study.clone()))
            .app_data(Data::from(shared.services.tournaments.clone()))
            .into_utoipa_app()
            .configure(routes::configure)
            .into_app()
            .route("/openapi.json", get().to(document))
            .service(redirect("/docs", "docs/"))
            .service(docs)
            .configure(web::configure)
            .default_service(to(finish::unrouted))
            .wrap(from_fn(request::check_if_match))
            .wrap(from_fn(guards::check_query))
            .wrap(from_fn(request::override_method))
            .wrap(from_fn(guards::limit_rate))
            .wrap(Condition::new(!shared.policy.cors_origins.is_empty(), cors(&shared.policy.cors_origins)))
            .wrap(from_fn(finish::finish))
            .wrap(Compress::default())
            .wrap(from_fn(finish::without_chunks_for_old_clients))
    };
    let server = HttpServer::new(app)
        .tcp_nodelay(true)
        .keep_alive(KEEP_ALIVE)
        .client_request_timeout(HEADER_TIMEOUT)
        // A caller that leaves then frees its stream or search at once. Its commit goes ahead regardless.
        .h1_allow_half_closed(false)
        .shutdown_timeout(LAST_ANSWERS_SECONDS)
        .shutdown_signal(drain);
    Ok(server.listen(listener)?.run())
}

fn cors(origins: &[String]) -> Cors {
    let origins = origins.to_vec();
    Cors::default()
        .allowed_origin_fn(move |origin, _| {
            origins.iter().any(|allowed| allowed == "*" || allowed.as_bytes() == origin.as_bytes())
        })
        .allow_any_method()
        .allow_any_header()
        .expose_headers([
            "etag",
            "location",
            "retry-after",
            "content-disposition",
            "x-request-id",
            "x-left-out",
            guards::IGNORED_PARAMETERS,
        ])
        .max_age(PREFLIGHT_LIFETIME_SECONDS)
}
