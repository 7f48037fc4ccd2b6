//! Keeping enough of the disk to hand out mail, which takes writes of its own.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use fs4::FileExt;

/// For polls, which write a few pages each.
const MARGIN: u64 = 1 << 20;
/// Twice the size at which SQLite empties its log into the database.
const RESERVE: u64 = 8 << 20;

pub struct Room {
    database: PathBuf,
    /// The free bytes on the disk that holds a file.
    pub free: fn(&Path) -> io::Result<u64>,
}

impl Room {
    pub fn around(database: &Path) -> Self {
        Self { database: database.into(), free: |path| fs4::available_space(path) }
    }

    /// How many more bytes fit. They are written to the log, and then with the rest of the log to
    /// the database.
    pub fn for_mail(&self) -> u64 {
        let log = fs::metadata(self.beside("-wal")).map_or(0, |log| log.len());
        (self.free)(&self.database).map_or(0, |free| free.saturating_sub(log + MARGIN) / 2)
    }

    /// Holds some of the disk, if there is plenty, for when another program fills the rest.
    pub fn reserve(&self) -> io::Result<()> {
        let path = self.beside("-reserve");
        if path.exists() || self.for_mail() < RESERVE {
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
