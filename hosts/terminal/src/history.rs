//! What has happened, as lines for the person, in tables beside the agent's.
//!
//! A line is written together with its event's id, and only then is the event marked as handled. So
//! neither a crash nor a second process loses or repeats it. Its text is sealed under the store key, as the agent's records are.

use anyhow::{Context, Result};
use handfast::{Event, Notice};
use handfast_store::rusqlite::{Connection, Transaction, TransactionBehavior};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hkdf::{HKDF_SHA256, Salt};

/// Shown in a line's place, so that one bad line does not hide the rest.
const DAMAGED: &str = "* A line of the history is damaged.";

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

    fn tagged(tag: Option<u8>) -> Option<Self> {
        Self::ALL.into_iter().find(|it| Some(*it as u8) == tag)
    }

    pub fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Bonded { .. } => Some(Self::Bonded),
            Event::PairingFailed { .. } => Some(Self::PairingFailed),
            Event::Undelivered { .. } | Event::AgreementUndelivered { .. } => {
                Some(Self::Undelivered)
            }
            _ => None,
        }
    }
}

pub struct History<'a>(pub &'a Connection, pub &'a HistoryKey);

impl History<'_> {
    pub fn create(&self) -> Result<()> {
        self.0.execute_batch(
            "CREATE TABLE IF NOT EXISTS sealed_history (
                number INTEGER PRIMARY KEY, sealed BLOB NOT NULL, outcome INTEGER);
            CREATE TABLE IF NOT EXISTS last_read (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
            CREATE TABLE IF NOT EXISTS last_event (id INTEGER PRIMARY KEY, event INTEGER NOT NULL);",
        )?;
        if self.0.table_exists(None, "history")? { self.seal_clear_lines() } else { Ok(()) }
    }

    /// Adds the line of each notice that no process has recorded yet. Their ids rise.
    pub fn record(&self, notices: &[Notice], lines: Vec<Option<String>>) -> Result<()> {
        let transaction = Transaction::new_unchecked(self.0, TransactionBehavior::Immediate)?;
        let mut last = self.last_event()?;
        for (Notice { id, stored, event, .. }, line) in notices.iter().zip(lines) {
            if *stored && id.cast_signed() <= last {
                continue;
            }
            last = if *stored { id.cast_signed() } else { last };
            line.map(|text| self.add(&text, Outcome::of(event))).transpose()?;
        }
        self.0.execute("REPLACE INTO last_event VALUES (1, ?)", [last])?;
        Ok(transaction.commit()?)
    }

    fn last_event(&self) -> Result<i64> {
        let query = "SELECT coalesce(max(event), -1) FROM last_event";
        Ok(self.0.query_row(query, (), |row| row.get(0))?)
    }

    fn add(&self, text: &str, outcome: Option<Outcome>) -> Result<()> {
        let mut insert = self.0.prepare_cached("INSERT INTO sealed_history VALUES (NULL, ?, ?)")?;
        insert.execute((self.1.seal(text)?, outcome.map(|it| it as u8)))?;
        Ok(())
    }

    pub fn page_after(&self, number: i64) -> Result<Vec<Line>> {
        let query = "SELECT * FROM sealed_history WHERE number > ? ORDER BY number LIMIT 256";
        let mut query = self.0.prepare_cached(query)?;
        let lines = query.query_and_then([number], |row| {
            let text = self.1.open(row.get(1)?).unwrap_or_else(|| DAMAGED.into());
            Ok(Line { number: row.get(0)?, text, outcome: Outcome::tagged(row.get(2)?) })
        });
        lines?.collect()
    }

    pub fn lines(&self) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        loop {
            let page = self.page_after(lines.last().map_or(0, |line: &Line| line.number))?;
            if page.is_empty() {
                return Ok(lines);
            }
            lines.extend(page);
        }
    }

    /// All of it for a new host, as JSON: the last event, the last line read, and the lines.
    pub fn pack(&self) -> Result<Vec<u8>> {
        // One transaction, since a command that still runs may add a line.
        let _reading = Transaction::new_unchecked(self.0, TransactionBehavior::Deferred)?;
        let texts: Vec<_> = self.lines()?.into_iter().map(|line| line.text).collect();
        Ok(serde_json::to_vec(&(self.last_event()?, self.last_read()?, texts))?)
    }

    /// Replaces whatever an earlier try has left.
    pub fn unpack(&self, packed: &[u8]) -> Result<()> {
        let (last_event, last_read, texts): (i64, i64, Vec<String>) =
            serde_json::from_slice(packed).context("the handover's history is damaged")?;
        let transaction = Transaction::new_unchecked(self.0, TransactionBehavior::Immediate)?;
        self.0.execute_batch("DELETE FROM sealed_history; DELETE FROM last_read")?;
        for text in &texts {
            // The old host wrote it, and must not steer this terminal.
            self.add(&text.replace(|it: char| it.is_control() && !"\n\t".contains(it), ""), None)?;
        }
        self.mark_read(last_read.min(texts.len() as i64))?;
        self.0.execute("REPLACE INTO last_event VALUES (1, ?)", [last_event])?;
        Ok(transaction.commit()?)
    }

    pub fn last_read(&self) -> Result<i64> {
        Ok(self
            .0
            .query_row("SELECT coalesce(max(number), 0) FROM last_read", (), |row| row.get(0))?)
    }

    pub fn mark_read(&self, number: i64) -> Result<()> {
        let upsert = "INSERT INTO last_read VALUES (1, ?)
            ON CONFLICT DO UPDATE SET number = max(number, excluded.number)";
        Ok(self.0.execute(upsert, [number]).map(drop)?)
    }

    /// Puts every line under another key. One that is damaged stays as it is.
    pub fn reseal(&self, new: &HistoryKey) -> Result<()> {
        let mut update = self.0.prepare("UPDATE sealed_history SET sealed = ? WHERE number = ?")?;
        for line in self.lines()?.iter().filter(|line| line.text != DAMAGED) {
            update.execute((new.seal(&line.text)?, line.number))?;
        }
        Ok(())
    }

    /// 0.1.0 kept its lines in the clear. It deleted none, so each keeps its number.
    fn seal_clear_lines(&self) -> Result<()> {
        let transaction = Transaction::new_unchecked(self.0, TransactionBehavior::Immediate)?;
        // Another process may have been quicker.
        if self.0.table_exists(None, "history")? {
            let mut query = self.0.prepare("SELECT text, outcome FROM history ORDER BY number")?;
            for line in query.query_map((), |row| <(String, Option<u8>)>::try_from(row))? {
                let (text, tag) = line?;
                self.add(&text, Outcome::tagged(tag))?;
            }
            self.0.execute_batch("DROP TABLE history")?;
        }
        transaction.commit()?;
        // The store zeroes what is deleted, but the write-ahead log still has the old pages.
        Ok(self.0.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }
}

pub struct HistoryKey(LessSafeKey);

impl HistoryKey {
    pub fn derive(store_key: &[u8; 32]) -> Result<Self> {
        let secret = Salt::new(HKDF_SHA256, &[]).extract(store_key);
        let key = secret.expand(&[b"handfast terminal history"], &CHACHA20_POLY1305);
        Ok(Self(LessSafeKey::new(UnboundKey::from(key.ok().context("no key for the history")?))))
    }

    /// A random nonce, then the ciphertext and its tag.
    fn seal(&self, text: &str) -> Result<Vec<u8>> {
        let (mut nonce, mut bytes) = ([0; NONCE_LEN], text.as_bytes().to_vec());
        getrandom::fill(&mut nonce)?;
        let unique = Nonce::assume_unique_for_key(nonce);
        let sealed = self.0.seal_in_place_append_tag(unique, Aad::empty(), &mut bytes);
        sealed.ok().context("a line is too long to seal")?;
        Ok([&nonce[..], &bytes].concat())
    }

    fn open(&self, mut sealed: Vec<u8>) -> Option<String> {
        let (nonce, bytes) = sealed.split_first_chunk_mut()?;
        let text = self.0.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), bytes);
        String::from_utf8(text.ok()?.to_vec()).ok()
    }
}
