//! Rewriting the URLs by which a service names itself. The server cuts them down to paths, and the
//! caller puts its own base before those, so neither learns the other's prefix.

use crate::bridge::request::{header, is_rooted, path_of};
use crate::document::{Fields, Json};
use crate::grant::HttpHeader;
use crate::locator::{check_outbound_url, is_visible_ascii};
use crate::text::json_string;

const CARDS: [&str; 3] =
    ["/.well-known/agent-card.json", "/.well-known/agent.json", "/extendedAgentCard"];
const MAX_CARD: usize = 192 << 10;
const MAX_INTERFACES: usize = 16;
/// Starts a target that names the address with the final slash that it lacks, or without its own.
const EXACT: &str = "/.exact";
const LOOPBACK: [&str; 5] = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", "[::]"];

#[derive(Default)]
pub(super) struct Rebase {
    /// The service's, at the server.
    address: String,
    /// The caller's, with no final slash.
    base: String,
    body: Body,
}

#[derive(Default)]
enum Body {
    #[default]
    Other,
    /// What has come of an A2A card.
    Card(Vec<u8>),
    /// Server-sent events, of which none has come.
    Events,
}

impl Rebase {
    pub fn new(address: &str, base: &str, path: &str) -> Self {
        let is_card = CARDS.iter().any(|card| path.ends_with(card));
        let body = if is_card { Body::Card(Vec::new()) } else { Body::Other };
        Self { address: address.into(), base: base.into(), body }
    }

    /// What the server's host requests for a target.
    pub fn url_for(&self, target: &str) -> String {
        let (stem, (_, root)) =
            (self.address.trim_end_matches('/'), split(&self.address).unwrap_or_default());
        match (under(EXACT, target), target.strip_prefix('/')) {
            (Some(rest), _) if root.len() > 1 => [stem, rest],
            (_, Some(query)) if path_of(target) == "/" => [&self.address, query],
            _ => [stem, target],
        }
        .concat()
    }

    pub fn reads_body(&self) -> bool {
        !matches!(self.body, Body::Other)
    }

    pub fn rewrite_headers(&mut self, headers: &mut Vec<HttpHeader>) {
        if header(headers, "content-type").is_some_and(|it| it.starts_with("text/event-stream")) {
            self.body = Body::Events;
        }
        headers.retain_mut(|HttpHeader { name, value }| {
            if matches!(name.as_str(), "location" | "content-location") {
                let rebased = self.rebased(value, false);
                return rebased.map(|url| *value = url).is_some() || is_safe_to_follow(value);
            }
            if name == "set-cookie" {
                *value = self.with_cookie_path(value);
            }
            name != "content-length" || !self.reads_body()
        });
    }

    /// Takes the response's next bytes, and gives those that can go on, or none for a card that is
    /// too large. Unchanged, that would send a client to its own machine.
    pub fn rewrite_body(&mut self, bytes: Vec<u8>, is_last: bool) -> Option<Vec<u8>> {
        Some(match std::mem::take(&mut self.body) {
            Body::Other => bytes,
            Body::Events => self.with_endpoint(&bytes).unwrap_or(bytes),
            Body::Card(mut card) => {
                card.extend_from_slice(&bytes);
                if card.len() > MAX_CARD {
                    return None;
                } else if is_last {
                    self.with_interfaces(card)?
                } else {
                    self.body = Body::Card(card);
                    Vec::new()
                }
            }
        })
    }

    fn with_interfaces(&self, body: Vec<u8>) -> Option<Vec<u8>> {
        let Ok(card) = Json::from_slice(&body) else { return Some(body) };
        let Ok(mut fields) = Fields::from_canonical(card.as_str().as_bytes()) else {
            return Some(body);
        };
        let (mut text, mut holders) = (card.as_str().to_owned(), vec![card]);
        for list in ["supportedInterfaces", "additionalInterfaces"] {
            holders.append(&mut fields.get::<Vec<Json>>(list).unwrap_or_default());
        }
        if holders.len() > 1 + MAX_INTERFACES {
            return None;
        }
        for holder in &holders {
            let url = Fields::from_canonical(holder.as_str().as_bytes());
            if let Ok(old) = url.and_then(|mut fields| fields.get::<String>("url"))
                && let Some(new) = self.rebased(&old, true)
            {
                let [old, new] = [old, new].map(|url| format!("\"url\":{}", json_string(&url)));
                text = text.replace(&old, &new);
            }
        }
        Some(text.into_bytes())
    }

    fn with_endpoint(&self, events: &[u8]) -> Option<Vec<u8>> {
        let rest = str::from_utf8(events).ok()?.strip_prefix("event: endpoint")?;
        let rest = rest.trim_ascii_start().strip_prefix("data: ")?;
        let (url, rest) = rest.split_at_checked(rest.find(['\r', '\n'])?)?;
        Some(["event: endpoint\ndata: ", &self.rebased(url, true)?, rest].concat().into_bytes())
    }

    /// Cookies know no ports, so one for `/` would go to every other service on the caller's machine.
    fn with_cookie_path(&self, cookie: &str) -> String {
        let [root, base] = [&self.address, &self.base]
            .map(|url| split(url).unwrap_or_default().1.trim_end_matches('/'));
        let mut attributes = cookie.split(';');
        let mut rebased = attributes.next().unwrap_or_default().to_owned();
        for attribute in attributes {
            let (name, path) = attribute.split_once('=').unwrap_or_default();
            let path = path.trim_ascii();
            if name.trim_ascii().eq_ignore_ascii_case("path") && path.starts_with('/') {
                let covers_root = under(path.trim_end_matches('/'), root).is_some();
                let part = if covers_root { "/" } else { under(root, path).unwrap_or(path) };
                rebased.extend(["; Path=", base, part]);
            } else {
                rebased.extend([";", attribute]);
            }
        }
        rebased
    }

    /// None for a URL that is not the service's own.
    fn rebased(&self, url: &str, is_in_body: bool) -> Option<String> {
        let (own_host, root) = split(&self.address).unwrap_or_default();
        let rest = match split(url) {
            Some((host, rest)) if is_in_body || is_same_host(host, own_host) => rest,
            _ => Some(url).filter(|url| is_rooted(url))?,
        };
        let part = under(root.trim_end_matches('/'), rest);
        let rest = part.or(is_in_body.then_some(rest))?;
        let other_end = if root.ends_with('/') { "" } else { "/" };
        let start = match part {
            Some(part) if root.len() > 1 && path_of(part) == other_end => EXACT,
            _ if rest.starts_with('/') => "",
            _ => "/",
        };
        Some([&self.base, start, rest].concat())
    }
}

/// What follows `base` in a URL, if that lies under it by whole segments.
pub(super) fn under<'a>(base: &str, url: &'a str) -> Option<&'a str> {
    url.strip_prefix(base).filter(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']))
}

/// A contact must not send a client to this machine, or to its network.
fn is_safe_to_follow(url: &str) -> bool {
    let first_segment = url.split(['/', '?', '#']).next().unwrap_or_default();
    let is_relative = !url.starts_with('/') && !url.contains('\\') && !first_segment.contains(':');
    let sent = url.split('#').next().unwrap_or_default();
    is_relative && is_visible_ascii(url)
        || is_visible_ascii(sent) && check_outbound_url(sent).is_ok()
}

/// The host with its port, and what follows.
fn split(url: &str) -> Option<(&str, &str)> {
    let rest = url.strip_prefix("http://").or(url.strip_prefix("https://"))?;
    rest.split_at_checked(rest.find(['/', '?', '#']).unwrap_or(rest.len()))
}

fn is_same_host(host: &str, own: &str) -> bool {
    let local_port = |host: &'_ str| {
        let rest = LOOPBACK.iter().find_map(|name| host.strip_prefix(name))?;
        (rest.is_empty() || rest.starts_with(':')).then(|| rest.to_owned())
    };
    match (local_port(host), local_port(own)) {
        // A program that answers by itself may believe that it has any port.
        (Some(port), Some(own)) => port == own || own == ":0",
        _ => host.eq_ignore_ascii_case(own),
    }
}
