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
use actix_web::middleware::{Condition, from_fn};
use actix_web::web::{Data, get, redirect, to};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};
pub use document::openapi_text;
pub use guards::{Policy, Tokenless};
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use self::guards::RateLimits;
use self::problem::{Answer, Code, Particulars, Problem};
use crate::service::Service;

const HEADER_TIMEOUT: Duration = Duration::from_secs(5);

/// Longer than the minute for which load balancers commonly reuse a connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

/// How long requests under way may take to finish once the server is asked to stop.
const SHUTDOWN_SECONDS: u64 = 3;

const PREFLIGHT_LIFETIME_SECONDS: usize = 3_600;

/// What every worker shares.
struct Shared {
    service: Arc<Service>,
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

/// Serves until `stop` resolves, then ends streams and lets other requests finish.
pub fn serve(
    listeners: Listeners,
    service: Arc<Service>,
    policy: Policy,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<impl Future<Output = std::io::Result<()>>> {
    let (rates, requests) =
        (RateLimits::new(policy.rate_limit), listeners.metrics.as_ref().map(|_| metrics::Requests::new()));
    let shared = Arc::new(Shared { service, policy, rates, requests });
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
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<Server> {
    let service = shared.service.clone();
    let app = move || {
        let docs =
            SwaggerUi::new("/docs/{file:.*}").config(Config::new(["../openapi.json"]).validator_url("none"));
        let document = async || HttpResponse::Ok().json(&*document::DOCUMENT);
        App::new()
            .app_data(shared.clone())
            .app_data(Data::from(shared.service.clone()))
            .into_utoipa_app()
            .configure(routes::configure)
            .into_app()
            .route("/openapi.json", get().to(document))
            .service(redirect("/docs", "docs/"))
            .service(docs)
            .configure(web::configure)
            .default_service(to(finish::unrouted))
            .wrap(from_fn(guards::limit_by_address))
            .wrap(Condition::new(!shared.policy.cors_origins.is_empty(), cors(&shared.policy.cors_origins)))
            .wrap(from_fn(finish::finish))
    };
    let server = HttpServer::new(app)
        .tcp_nodelay(true)
        .keep_alive(KEEP_ALIVE)
        .client_request_timeout(HEADER_TIMEOUT)
        // A caller that leaves then frees its stream or search at once. Its commit goes ahead regardless.
        .h1_allow_half_closed(false)
        .shutdown_timeout(SHUTDOWN_SECONDS)
        .shutdown_signal(async move {
            stop.await;
            service.stop();
        });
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
        .expose_headers(["etag", "location", "retry-after", "content-disposition", "x-request-id"])
        .max_age(PREFLIGHT_LIFETIME_SECONDS)
}
