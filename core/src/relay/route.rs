//! A relay's URLs.

use super::answer::binary_content;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::grant::{HttpHeader, HttpRequest};
use crate::id::id;
use crate::identity::{Address, RootId};
use crate::packet::DepositToken;
use crate::text::trimmed_url;

const MAILBOXES: &str = "/m/";

/// The address of `root`'s mailbox at `relay`, such as `https://relay.example`, for its leaf.
///
/// A relay for development is `http://127.0.0.1:PORT`, and needs `allow_local_addresses`.
pub fn mailbox_address(relay: &str, root: RootId) -> Result<Address> {
    let site = RelayUrl::parse(relay)?;
    site.address(site.name_for(root)).parse()
}

id! {
    /// The last segment of a mailbox's address.
    MailboxName, 16
}

/// A relay, spelt as the start of an address.
pub(crate) struct RelayUrl(String);

#[derive(Clone, Copy)]
pub(crate) enum Route {
    Deposit(MailboxName),
    DepositMany(MailboxName),
    Poll(MailboxName),
    TakeChannel(MailboxName),
    Call(u32),
    Reply(MailboxName, u32),
    Upload(MailboxName, Digest),
    Download(MailboxName, Digest),
    DeleteArtifact(MailboxName, Digest),
}

impl RelayUrl {
    pub fn parse(text: &str) -> Result<Self> {
        let text = trimmed_url(text).trim_end_matches('/');
        let text = match text.strip_prefix("http://") {
            Some(rest) if is_loopback(rest) => ["https://", rest].concat(),
            Some(_) => {
                let reason = "a relay needs https://, or http://127.0.0.1:PORT on this machine";
                return Err(ErrorCode::ADDRESS_FORMAT.because(reason));
            }
            None => text.into(),
        };
        let address: Address = [&text, MAILBOXES, &"0".repeat(32)].concat().parse()?;
        Ok(Self::of(&address)?.0)
    }

    /// The relay and the mailbox in an address.
    pub fn of(address: &Address) -> Result<(Self, MailboxName)> {
        address
            .split_mailbox()
            .map(|(site, name)| (Self(site.into()), MailboxName(name)))
            .ok_or_else(|| {
                ErrorCode::ADDRESS_FORMAT.because("it is not the address of a relay's mailbox")
            })
    }

    pub fn name_for(&self, root: RootId) -> MailboxName {
        let parts = [b"handfast/1 mailbox".as_slice(), root.as_bytes(), self.0.as_bytes()];
        MailboxName(Digest::of_parts(&parts).half())
    }

    pub fn address(&self, name: MailboxName) -> String {
        format!("{}{MAILBOXES}{name}", self.0)
    }

    /// What a request's URL starts with.
    pub fn url(&self) -> String {
        match self.0.strip_prefix("https://") {
            Some(rest) if is_loopback(rest) => ["http://", rest].concat(),
            _ => self.0.clone(),
        }
    }

    pub fn request(&self, route: Route, body: Vec<u8>) -> HttpRequest {
        let (method, path) = route.spelling();
        HttpRequest {
            method: method.into(),
            url: self.url() + &path,
            headers: vec![binary_content()],
            body,
        }
    }
}

impl Route {
    /// Takes the path after the relay's own, in its one spelling.
    pub fn parse(method: &str, path: &str) -> Option<Self> {
        let route = match path.splitn(6, '/').collect::<Vec<_>>().as_slice() {
            ["", "channels", channel] => Self::Call(channel.parse().ok()?),
            ["", "m", name, rest @ ..] => match (method, name.parse().ok()?, rest) {
                (_, name, []) => Self::Deposit(name),
                (_, name, ["packets"]) => Self::DepositMany(name),
                (_, name, ["poll"]) => Self::Poll(name),
                (_, name, ["channels"]) => Self::TakeChannel(name),
                (_, name, ["channels", channel]) => Self::Reply(name, channel.parse().ok()?),
                ("PUT", name, ["artifacts", hash]) => Self::Upload(name, hash.parse().ok()?),
                ("DELETE", name, ["artifacts", hash]) => {
                    Self::DeleteArtifact(name, hash.parse().ok()?)
                }
                (_, name, ["artifacts", hash]) => Self::Download(name, hash.parse().ok()?),
                _ => return None,
            },
            _ => return None,
        };
        (route.spelling() == (method, path.into())).then_some(route)
    }

    /// The method, and the path after the relay's own.
    fn spelling(self) -> (&'static str, String) {
        match self {
            Self::Deposit(name) => ("POST", format!("/m/{name}")),
            Self::DepositMany(name) => ("POST", format!("/m/{name}/packets")),
            Self::Poll(name) => ("POST", format!("/m/{name}/poll")),
            Self::TakeChannel(name) => ("POST", format!("/m/{name}/channels")),
            Self::Call(channel) => ("POST", format!("/channels/{channel}")),
            Self::Reply(name, channel) => ("PUT", format!("/m/{name}/channels/{channel}")),
            Self::Upload(name, hash) => ("PUT", format!("/m/{name}/artifacts/{hash}")),
            Self::DeleteArtifact(name, hash) => ("DELETE", format!("/m/{name}/artifacts/{hash}")),
            Self::Download(name, hash) => ("GET", format!("/m/{name}/artifacts/{hash}")),
        }
    }
}

/// The same request, as a contact's if there is a token.
pub(crate) fn with_token(mut request: HttpRequest, token: Option<DepositToken>) -> HttpRequest {
    let header =
        |token| HttpHeader { name: "Authorization".into(), value: format!("Bearer {token}") };
    request.headers.extend(token.map(header));
    request
}

/// Whether a URL, after its scheme, has one of the two hosts that need no TLS.
fn is_loopback(rest: &str) -> bool {
    let after_host = ["127.0.0.1", "[::1]"].into_iter().find_map(|host| rest.strip_prefix(host));
    after_host.is_some_and(|after| after.is_empty() || after.starts_with([':', '/']))
}
