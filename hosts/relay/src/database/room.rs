//! Keeping enough of the disk to hand out mail, which takes writes of its own.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use fs4::FileExt;

/// The size at which SQLite empties its log into the database, and some more for polls.
pub const LOG: u64 = 5 << 20;
/// The database never shrinks, so it must not take this, by which mail reaches its unused pages.
const PASSAGE: u64 = 3 << 20;
/// Twice the size at which SQLite empties its log into the database.
const RESERVE: u64 = 8 << 20;

/// The database in bytes, with what is still in its log.
#[derive(Default)]
pub struct Pages {
    pub all: u64,
    /// Those that fetched mail has left.
    pub unused: u64,
}

pub struct Room {
    database: PathBuf,
    /// The free bytes on the disk that holds a file.
    pub free: fn(&Path) -> io::Result<u64>,
}

impl Room {
    pub fn around(database: &Path) -> Self {
        Self { database: database.into(), free: |path| fs4::available_space(path) }
    }

    /// How many more bytes fit. They are written to the log, and later to the database's unused
    /// pages or its end.
    pub fn for_mail(&self, Pages { all, unused }: Pages) -> u64 {
        let length = |suffix| fs::metadata(self.beside(suffix)).map_or(0, |file| file.len());
        let promised = LOG.saturating_sub(length("-wal")) + all.saturating_sub(length(""));
        let free = (self.free)(&self.database).map_or(0, |free| free.saturating_sub(promised));
        // A very small disk could not spare all of it.
        let passage = PASSAGE.min((free + all) / 2);
        free.min((free + unused) / 2).min(unused + free.saturating_sub(passage))
    }

    /// Holds some of the disk, if there is plenty, for when another program fills the rest.
    pub fn reserve(&self) -> io::Result<()> {
        let path = self.beside("-reserve");
        if path.exists() || self.for_mail(Pages::default()) < RESERVE {
            return Ok(());
        }
        File::create(path)?.allocate(RESERVE)
    }

    /// Gives the reserve back to the disk. False if there was none.
    pub fn release(&self) -> bool {
        fs::remove_file(self.beside("-reserve")).is_ok()
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.database.clone().into_os_string();
        name.push(suffix);
        name.into()
    }
}
