//! Other projects' published vectors, read in place from `shared/` beside the checkout.

use std::io::Write;
use std::path::Path;

/// A file of `shared/reference-vectors`, or `None`, with a notice, if that folder is absent.
///
/// Under `CI=true` the folder is required.
pub fn reference(file: &str) -> Option<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference-vectors");
    if folder.is_dir() {
        return Some(std::fs::read(folder.join(file)).expect(file));
    }
    let required = std::env::var("CI").is_ok_and(|value| value == "true");
    assert!(!required, "CI needs the reference vectors in {}", folder.display());
    // The test harness hides what `eprintln!` prints in a test that passes.
    writeln!(std::io::stderr(), "skipped {file}: {} is absent", folder.display()).ok();
    None
}

/// The same, parsed as JSON.
pub fn reference_json(file: &str) -> Option<serde_json::Value> {
    reference(file).map(|bytes| serde_json::from_slice(&bytes).expect(file))
}
