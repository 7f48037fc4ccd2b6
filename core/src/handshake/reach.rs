//! Which addresses a host sends to.

use crate::error::Result;
use crate::identity::Address;
use crate::wire::codec;

/// Which addresses a host accepts, for itself and for its peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only public ones.
    Public,
    /// Loopback and private ones too, for development.
    Anywhere,
    /// Public ones, and the mailboxes at the host's own relay wherever that is.
    PublicOrOwnRelay,
}

codec!(enum Reach { 0 => Public, 1 => Anywhere, 2 => PublicOrOwnRelay });

impl Reach {
    pub(crate) fn check(self, own: &Address, address: &Address) -> Result<()> {
        let relay = |address| Address::split_mailbox(address).map(|(relay, _)| relay);
        match self {
            Self::Anywhere => Ok(()),
            Self::PublicOrOwnRelay if relay(own).is_some() && relay(own) == relay(address) => {
                Ok(())
            }
            _ => address.require_public(),
        }
    }
}
