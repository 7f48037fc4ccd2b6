//! What the layers above have sent, and would lose if the bond ended now.

use super::Bond;

impl Bond {
    /// The content that the peer has not acknowledged, oldest first.
    pub fn unacknowledged(&self) -> impl Iterator<Item = &[u8]> {
        let outbox = &self.traffic.outbox;
        (0..outbox.len()).filter_map(|index| Some(outbox.message(index)?.1))
    }
}
