//! Checks of the paths and URLs that grants, tasks and guards name.

mod path;
mod spelling;
mod url;

pub use path::check_artifact_path;
pub(crate) use path::{check_path, covers};
pub(crate) use spelling::as_sent;
pub(crate) use url::{MAX_URL, check_upstream, climbs, is_visible_ascii, sendable};
pub use url::{OutboundUrl, check_outbound_url, check_resolved};
