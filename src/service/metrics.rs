//! What the service tells Prometheus.

use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::Service;

impl Service {
    /// The gauges hold their values of this moment, so each scrape registers them anew.
    pub fn register_metrics(&self, registry: &mut Registry) {
        self.store.register_metrics(registry);
        self.pool.register_metrics(registry);
        for (name, help, value) in [
            ("streams", "Open event streams and long polls", self.streams.total()),
            ("searches", "Searches, running or waiting", self.searches.total()),
            ("imports", "Imports under way", self.imports.total()),
        ] {
            let gauge: Gauge = Gauge::default();
            gauge.set(value as i64);
            registry.register(name, help, gauge);
        }
    }
}
