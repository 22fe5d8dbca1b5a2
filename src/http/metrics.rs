//! Prometheus metrics. They have an address of their own, so that a public one never shows them.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Server;
use actix_web::http::{Method, StatusCode};
use actix_web::web::get;
use actix_web::{App, HttpResponse, HttpServer};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Shared;

const METHODS: [&str; 6] = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/// No label holds a caller's own text, so no caller can make the series many.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Request {
    method: &'static str,
    route: String,
    status: u16,
}

#[derive(Clone)]
pub struct Requests {
    counts: Family<Request, Counter>,
    seconds: Family<[(&'static str, String); 1], Histogram>,
}

impl Requests {
    pub fn new() -> Requests {
        let buckets = || Histogram::new(exponential_buckets(0.001, 4.0, 8));
        Requests { counts: Family::default(), seconds: Family::new_with_constructor(buckets) }
    }

    pub fn note(&self, method: &Method, route: String, status: StatusCode, time: Duration) {
        let method = METHODS.into_iter().find(|&known| method == known).unwrap_or("other");
        self.seconds.get_or_create(&[("route", route.clone())]).observe(time.as_secs_f64());
        self.counts.get_or_create(&Request { method, route, status: status.as_u16() }).inc();
    }
}

pub fn serve(listener: TcpListener, shared: Arc<Shared>) -> std::io::Result<Server> {
    let scrape = move || {
        let answer = HttpResponse::Ok()
            .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
            .body(text(&shared));
        std::future::ready(answer)
    };
    let app = move || App::new().route("/metrics", get().to(scrape.clone()));
    Ok(HttpServer::new(app).workers(1).disable_signals().listen(listener)?.run())
}

fn text(shared: &Shared) -> String {
    let (mut registry, mut text) = (Registry::with_prefix("qiju"), String::new());
    if let Some(Requests { counts, seconds }) = shared.requests.clone() {
        registry.register("requests", "Requests answered", counts);
        registry.register("request_duration_seconds", "From a request to the start of its answer", seconds);
    }
    shared.services.register_metrics(&mut registry);
    _ = encode(&mut text, &registry);
    text
}
