//! What has happened, as lines for the person, in tables beside the agent's.
//!
//! A line is written in the transaction that marks its event as handled, so a crash neither loses
//! nor repeats it.

use handfast::Event;
use handfast_store::rusqlite::{Connection, OptionalExtension, Result};

pub struct Line {
    pub number: i64,
    pub text: String,
    pub outcome: Option<Outcome>,
}

/// What a command may be waiting to hear, from whichever process handled the event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Bonded = 1,
    PairingFailed,
    Undelivered,
}

impl Outcome {
    const ALL: [Self; 3] = [Self::Bonded, Self::PairingFailed, Self::Undelivered];

    pub fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Bonded { .. } => Some(Self::Bonded),
            Event::PairingFailed { .. } => Some(Self::PairingFailed),
            Event::Undelivered { .. } => Some(Self::Undelivered),
            _ => None,
        }
    }
}

pub struct History<'a>(pub &'a Connection);

impl History<'_> {
    pub fn create(&self) -> Result<()> {
        self.0.execute_batch(
            "CREATE TABLE IF NOT EXISTS history (
                number INTEGER PRIMARY KEY, text TEXT NOT NULL, outcome INTEGER);
            CREATE TABLE IF NOT EXISTS last_read (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
            CREATE TABLE IF NOT EXISTS code_relays (channel INTEGER PRIMARY KEY, url TEXT);",
        )
    }

    pub fn add(&self, text: &str, outcome: Option<Outcome>) -> Result<()> {
        let mut insert = self.0.prepare_cached("INSERT INTO history VALUES (NULL, ?, ?)")?;
        insert.execute((text, outcome.map(|it| it as u8))).map(drop)
    }

    pub fn page_after(&self, number: i64) -> Result<Vec<Line>> {
        let query = "SELECT * FROM history WHERE number > ? ORDER BY number LIMIT 256";
        let mut query = self.0.prepare_cached(query)?;
        let lines = query.query_map([number], |row| {
            let tag: Option<u8> = row.get(2)?;
            let outcome = Outcome::ALL.into_iter().find(|it| Some(*it as u8) == tag);
            Ok(Line { number: row.get(0)?, text: row.get(1)?, outcome })
        });
        lines?.collect()
    }

    pub fn last_read(&self) -> Result<i64> {
        self.0.query_row("SELECT coalesce(max(number), 0) FROM last_read", (), |row| row.get(0))
    }

    pub fn mark_read(&self, number: i64) -> Result<()> {
        let upsert = "INSERT INTO last_read VALUES (1, ?)
            ON CONFLICT DO UPDATE SET number = max(number, excluded.number)";
        self.0.execute(upsert, [number]).map(drop)
    }

    /// Any process may have to repeat a hello, so each must know where the code was made.
    pub fn set_code_relay(&self, channel: u32, url: Option<&str>) -> Result<()> {
        self.0.execute("REPLACE INTO code_relays VALUES (?, ?)", (channel, url)).map(drop)
    }

    pub fn code_relay(&self, channel: u32) -> Result<Option<String>> {
        let query = "SELECT url FROM code_relays WHERE channel = ?";
        Ok(self.0.query_row(query, [channel], |row| row.get(0)).optional()?.flatten())
    }
}
