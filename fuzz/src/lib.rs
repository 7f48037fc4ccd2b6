//! The bodies of the fuzz targets, which libFuzzer and the replay test both run.

mod kit;

#[cfg(feature = "abi")]
pub mod abi;
pub mod certificates;
pub mod conversation;
pub mod documents;
pub mod driver;
pub mod evidence;
pub mod grants;
pub mod guards;
pub mod handover;
pub mod handshake;
pub mod json;
pub mod peer;
pub mod relay;
pub mod store;
pub mod streams;
pub mod text;

pub use kit::take_reached;

/// One fuzz target.
pub struct Target {
    /// Also that of its binary and of its folder of seeds.
    pub name: &'static str,
    /// Panics if the library does anything wrong with the input.
    pub run: fn(&[u8]),
    /// Makes its seeds, each with a name.
    pub seeds: fn() -> Vec<(String, Vec<u8>)>,
    /// What the seeds must reach between them, as [`take_reached`] names it.
    pub paths: &'static [&'static str],
}

/// Every target.
pub const TARGETS: &[Target] = &[
    json::TARGET,
    text::TARGET,
    guards::TARGET,
    certificates::TARGET,
    documents::TARGET,
    grants::TARGET,
    streams::TARGET,
    handshake::TARGET,
    peer::TARGET,
    relay::TARGET,
    store::TARGET,
    driver::TARGET,
    evidence::TARGET,
    handover::TARGET,
    conversation::TARGET,
    #[cfg(feature = "abi")]
    abi::TARGET,
];
