//! The fields of a contact book that an agent has accepted, as in `spec/moving.md`.

use std::time::Duration;

use handfast::{Budget, Policy, RootId};

pub struct Book {
    /// All that a new host must export as it came, each with its name.
    pub kept: Vec<(&'static str, Vec<u8>)>,
    pub policy: Policy,
    /// How many messages each bond has sent.
    pub sent: Vec<(RootId, u32)>,
}

struct Reader<'a> {
    rest: &'a [u8],
    kept: Vec<(&'static str, Vec<u8>)>,
}

impl Book {
    pub fn read(book: &[u8]) -> Self {
        let rest = &book[b"handfast book\x02".len()..book.len() - 64];
        let (mut reader, mut sent) = (Reader { rest, kept: Vec::new() }, Vec::new());
        reader.chain();
        // That was the host's own.
        reader.kept.clear();
        reader.list("blocked", 32);
        for _ in 0..reader.field("entries", 4) {
            sent.extend(reader.entry());
        }
        reader.field("has_token", 1);
        let [root_only, auto_accept_moves, accept_requests] = [(); 3].map(|()| reader.skip(1) == 1);
        let (burst, refill) = (reader.skip(4) as u32, Duration::from_millis(reader.skip(8)));
        let guest_budget = Budget { burst, refill };
        reader.field("sent ids", reader.rest.len());
        let policy = Policy { root_only, auto_accept_moves, accept_requests, guest_budget };
        Self { kept: reader.kept, policy, sent }
    }
}

impl Reader<'_> {
    fn entry(&mut self) -> Option<(RootId, u32)> {
        let root = RootId::from_bytes(*self.rest.first_chunk().unwrap());
        self.field("root, leaf key and leaf hash", 96);
        self.list("address", 1);
        let has_rank = self.field("not_before", 8) >> 63 == 1;
        self.field("not_after and rank", if has_rank { 16 } else { 8 });
        self.list("name", 1);
        let sent = self.option("bond", Self::bond);
        self.option("chain", Self::chain);
        self.option("token", |it| it.field("token", 16));
        sent.map(|count| (root, count))
    }

    fn bond(&mut self) -> u32 {
        self.field("secret and mask", 64);
        for _ in 0..self.field("profiles", 4) {
            self.list("profile", 1);
        }
        self.list("scope", 1);
        self.field("single_negotiation and permissions", 5);
        self.option("budget", |it| it.field("budget", 12));
        self.field("closed", 1);
        self.option("moved_from", |it| it.list("moved_from", 1));
        let (count, _link) = (self.skip(4) as u32, self.skip(8));
        self.field("received", 12);
        let length = self.field("refused", 1);
        self.field("refused", length as usize);
        count
    }

    fn chain(&mut self) {
        self.list("leaf", 1);
        self.list("root", 1);
    }

    fn option<T>(&mut self, name: &'static str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.field(name, 1) == 1).then(|| read(self))
    }

    fn list(&mut self, name: &'static str, item_size: usize) {
        let count = self.field(name, 4) as usize;
        self.field(name, count * item_size);
    }

    fn field(&mut self, name: &'static str, size: usize) -> u64 {
        self.kept.push((name, self.rest[..size].into()));
        self.skip(size)
    }

    /// Gives the last eight bytes as a number.
    fn skip(&mut self, size: usize) -> u64 {
        let bytes = self.rest.split_off(..size).unwrap();
        bytes.iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
    }
}
