//! What the layers above have sent, and would lose if the bond ended now.

use super::{Bond, Content};
use crate::time::Timestamp;

/// What the outbox holds of the profile `http/1`, and where the stream stands.
pub(crate) struct HttpBacklog {
    pub contents: usize,
    pub bytes: usize,
    /// Counts of all messages, which wrap.
    pub acknowledged: u32,
    pub sent: u32,
    pub last_heard: Option<Timestamp>,
}

impl Bond {
    /// The content that the peer has not acknowledged, oldest first.
    pub fn unacknowledged(&self) -> impl Iterator<Item = &[u8]> {
        let outbox = &self.traffic.outbox;
        (0..outbox.len()).filter_map(|index| Some(outbox.message(index)?.1))
    }

    pub fn http_backlog(&self) -> HttpBacklog {
        let (outbox, last_heard) = (&self.traffic.outbox, self.traffic.last_heard);
        let http =
            self.unacknowledged().filter(|it| matches!(Content::split(it), Ok((Content::Http, _))));
        let (contents, bytes) =
            http.fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.len()));
        let (acknowledged, sent) = (outbox.base().count, outbox.end().count);
        HttpBacklog { contents, bytes, acknowledged, sent, last_heard }
    }
}
