//! What Prometheus is told. No label comes from a request.

use std::sync::LazyLock;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    responses: Family::default(),
    received_bytes: Counter::default(),
    sent_bytes: Counter::default(),
    connections: Gauge::default(),
    waiting: Gauge::default(),
    transaction_seconds: Histogram::new(exponential_buckets(0.000_25, 4.0, 9)),
    transaction_failures: Counter::default(),
    mailboxes: Gauge::default(),
    stored_bytes: Gauge::default(),
});

#[derive(Clone)]
pub struct Metrics {
    pub responses: Family<[(&'static str, u16); 1], Counter>,
    pub received_bytes: Counter,
    pub sent_bytes: Counter,
    pub connections: Gauge,
    pub waiting: Gauge,
    pub transaction_seconds: Histogram,
    pub transaction_failures: Counter,
    pub mailboxes: Gauge,
    pub stored_bytes: Gauge,
}

impl Metrics {
    pub fn text(&self) -> String {
        let (it, mut all) = (self.clone(), Registry::with_prefix("handfast_relay"));
        all.register("responses", "Responses, by HTTP status", it.responses);
        all.register("received_bytes", "The bodies of requests", it.received_bytes);
        all.register("sent_bytes", "The bodies of responses", it.sent_bytes);
        all.register("connections", "Open connections", it.connections);
        all.register("waiting", "Polls and calls that wait for a packet", it.waiting);
        all.register("transaction_seconds", "The time of each batch", it.transaction_seconds);
        all.register("transaction_failures", "Batches that failed", it.transaction_failures);
        all.register("mailboxes", "The mailboxes of the whole relay", it.mailboxes);
        all.register("stored_bytes", "The mail and artifacts of the whole relay", it.stored_bytes);
        let mut text = String::new();
        // Writing to a string cannot fail.
        _ = prometheus_client::encoding::text::encode(&mut text, &all);
        text
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct Counted(&'static Gauge);

impl Counted {
    pub fn by(gauge: &'static Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
