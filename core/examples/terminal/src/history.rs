//! What has happened, as lines for the person, in tables beside the agent's.
//!
//! A line is written in the transaction that marks its event as handled, so a crash neither loses
//! nor repeats it.

use handfast_store::rusqlite::{Connection, OptionalExtension, Result};

pub struct Line {
    pub number: i64,
    pub text: String,
    /// Whether a pairing succeeded, if this line reports its end.
    pub bonded: Option<bool>,
}

pub struct History<'a>(pub &'a Connection);

impl History<'_> {
    pub fn create(&self) -> Result<()> {
        self.0.execute_batch(
            "CREATE TABLE IF NOT EXISTS history (
                number INTEGER PRIMARY KEY, text TEXT NOT NULL, bonded INTEGER);
            CREATE TABLE IF NOT EXISTS last_read (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
            CREATE TABLE IF NOT EXISTS code_relays (channel INTEGER PRIMARY KEY, url TEXT);",
        )
    }

    pub fn add(&self, text: &str, bonded: Option<bool>) -> Result<()> {
        let mut insert = self.0.prepare_cached("INSERT INTO history VALUES (NULL, ?, ?)")?;
        insert.execute((text, bonded)).map(drop)
    }

    pub fn page_after(&self, number: i64) -> Result<Vec<Line>> {
        let query = "SELECT * FROM history WHERE number > ? ORDER BY number LIMIT 256";
        let mut query = self.0.prepare_cached(query)?;
        let lines = query.query_map([number], |row| {
            Ok(Line { number: row.get(0)?, text: row.get(1)?, bonded: row.get(2)? })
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
