//! Where the relay's records are kept.

mod draft;
mod postgres;
mod room;
mod sqlite;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Context, ensure};
pub use draft::Draft;
use handfast::relay::{RelayBudgets, RelayChanges, RelayLimits, RelayStore, WakeKey};
use handfast::{Error, ErrorCode, Result, Timestamp};

use crate::arguments::DatabaseArguments;
use crate::limits::NodeLimits;
use crate::log::Warning;
use crate::wakers::Wakers;

static DISK_FULL: Warning = Warning::new("deposits are refused until there is room");
static FAILED: Warning = Warning::new("the database failed");

/// A transaction takes on no more requests once it has read this much, which bounds its memory and
/// its time.
const BYTES_PER_BATCH: usize = 16 << 20;

/// One connection.
pub trait Database: Send {
    /// Runs `work` as often as it must, and stores all or none of what the last run asks for. No
    /// other transaction changes what that run read in the meantime. Gives back its wakes.
    fn transact(&mut self, work: &mut Work<'_>) -> Result<BTreeSet<WakeKey>>;

    /// How many more bytes of mail fit on the disk.
    fn room(&self) -> u64;
}

pub type Work<'a> = dyn FnMut(&dyn RelayStore, &mut dyn RelayBudgets) -> Writes + 'a;

#[derive(Default)]
pub struct Writes {
    pub changes: RelayChanges,
    pub wakes: BTreeSet<WakeKey>,
    /// At the end of a sweep, the times outside which budgets are forgotten.
    pub budgets_to_keep: Option<(Timestamp, Timestamp)>,
}

pub async fn open(
    arguments: &DatabaseArguments,
    relay: &RelayLimits,
    node: NodeLimits,
    wakers: &Arc<Wakers>,
) -> anyhow::Result<Vec<Box<dyn Database>>> {
    let DatabaseArguments { place, password_file } = arguments;
    let text = place.to_string_lossy();
    if let Some((scheme, rest)) = text.trim().split_once("://")
        && ["postgres", "postgresql"].contains(&&*scheme.to_ascii_lowercase())
    {
        let server = postgres::Server::new(rest, password_file.as_deref(), node.database_timeout)?;
        return postgres::open(server, relay, node, wakers.clone()).await;
    }
    // The message does not quote it, since it may hold a password.
    let is_file = !["://", "host=", "password="].iter().any(|mark| text.contains(mark));
    ensure!(is_file, "--database takes a file's name, or a URL that starts with postgres://");
    ensure!(password_file.is_none(), "--database-password-file needs --database postgres://...");
    let file = sqlite::Sqlite::open(place, relay);
    Ok(vec![Box::new(file.with_context(|| format!("cannot open {}", place.display()))?)])
}

/// The operator gets the cause, and the client only `internal`.
fn failed(cause: impl Display) -> Error {
    FAILED.say(cause);
    ErrorCode::INTERNAL.into()
}

fn full() -> Error {
    DISK_FULL.say("the disk is full, or PostgreSQL has reached database-bytes");
    ErrorCode::RELAY_FULL.into()
}
