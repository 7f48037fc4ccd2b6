//! Two real relays with their default limits and their own clocks, which may mistreat packets.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, UNIX_EPOCH};

use handfast::Timestamp;
use handfast::driver::RelayRequest;
use handfast::grant::HttpRequest;
use handfast::relay::{
    Decision, HttpResponse, Relay, RelayChanges, RelayLimits, Wait, WakeKey, read_relay_answer,
};
use testkit::{DAY, HOUR, SECOND, now};

use super::host::{Host, skewed};
use super::world::{World, chance};

pub const URLS: [&str; 2] = ["https://north.example", "https://south.example"];
const ENVELOPE: u8 = 6;

/// Chances are in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    /// Of a connection that breaks, before the relay has seen the request or after.
    pub failure: u8,
    /// Of a packet that the relay says it has taken, and then loses, repeats or delays.
    pub loss: u8,
    pub duplication: u8,
    pub delay: u8,
}

pub struct Site {
    relay: Relay,
    records: BTreeMap<Vec<u8>, Vec<u8>>,
    /// How far its clock is ahead, in milliseconds.
    pub skew: i64,
    /// The mailboxes that have had mail since their last poll.
    stirred: Vec<String>,
    /// Deposits that it will make later.
    pub late: Vec<(Timestamp, IpAddr, HttpRequest)>,
}

/// A request that has reached a relay.
pub struct Exchange {
    pub site: usize,
    response: HttpResponse,
    wait: Option<Wait>,
    ready_at: Option<Timestamp>,
}

impl Site {
    pub fn new(url: &str) -> Self {
        let relay = Relay::new(url, RelayLimits::default()).unwrap();
        Self { relay, records: BTreeMap::new(), skew: 0, stirred: Vec::new(), late: Vec::new() }
    }

    pub fn date(&self) -> String {
        httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_millis(skewed(self.skew).as_millis()))
    }

    pub fn sweep(&mut self) {
        loop {
            let changes = self.relay.sweep(skewed(self.skew), &self.records).unwrap();
            if changes.is_empty() {
                return;
            }
            self.write(changes);
        }
    }

    pub fn make_late_deposits(&mut self) {
        self.late.sort_by_key(|(due, ..)| *due);
        while self.late.first().is_some_and(|(due, ..)| *due <= now()) {
            let (_, source, request) = self.late.remove(0);
            let changes = self.decide(source, &request).changes;
            self.write(changes);
        }
    }

    fn decide(&mut self, source: IpAddr, request: &HttpRequest) -> Decision {
        let decision = self.relay.handle(skewed(self.skew), source, request, &self.records);
        self.stirred.retain(|name| !(is_poll(request) && request.url.contains(name)));
        if let Some(WakeKey::Mailbox(name)) = decision.wakes {
            self.stirred.push(name.to_string());
        }
        decision
    }

    fn write(&mut self, changes: RelayChanges) {
        for (key, value) in changes {
            match value {
                Some(value) => self.records.insert(key, value),
                None => self.records.remove(&key),
            };
        }
    }
}

impl Exchange {
    pub fn ready_at(&self) -> Option<Timestamp> {
        self.ready_at
    }

    pub fn response(&self, sites: &[Site]) -> Option<HttpResponse> {
        let Site { relay, records, .. } = &sites[self.site];
        let is_ready = self.ready_at.is_some_and(|at| at <= now());
        let news = self.wait.and_then(|wait| relay.resume(&wait, records));
        news.or_else(|| is_ready.then(|| self.response.clone()))
    }
}

impl World {
    /// Idle polls would be most of the work, so a long one reaches the relay only once it has mail.
    pub fn is_idle(&self, RelayRequest { http, stall, .. }: &RelayRequest) -> bool {
        let has_mail = |name: &String| http.url.contains(name);
        is_poll(http)
            && *stall > 30 * SECOND
            && !self.sites[site_at(&http.url)].stirred.iter().any(has_mail)
    }

    /// Gives nothing if the connection breaks.
    pub fn carry(&mut self, from: usize, mut request: HttpRequest) -> Option<Exchange> {
        let Weather { failure, loss, duplication, delay } = self.weather;
        let site = site_at(&request.url);
        let source = IpAddr::from([198, 51, 100, from as u8]);
        if chance(&mut self.random, failure / 2) {
            return None;
        }
        let is_mistreated = is_deposit(&request) && self.weather != Weather::default();
        if is_mistreated {
            keep_first_packet(&mut request.body);
        }
        let Decision { changes, wait, response, .. } = self.sites[site].decide(source, &request);
        self.count("a request");
        if is_deposit(&request) && request.body[9] == ENVELOPE {
            let is_owner =
                |host: &Host| request.url.starts_with(host.newest_chain.address().as_str());
            self.ledger.envelopes.extend(self.hosts.iter().position(is_owner).map(|to| (from, to)));
        }
        if self.is_traced {
            self.trace(from, format_args!("{}", outline(&request, &response)));
        }

        let [is_lost, is_repeated, is_late] = [loss, duplication, delay]
            .map(|rate| is_mistreated && response.status == 200 && chance(&mut self.random, rate));
        if is_lost {
            self.note(from, "a lost packet");
        } else if is_late {
            self.note(from, "a late packet");
        } else {
            self.sites[site].write(changes);
        }
        if is_repeated {
            self.note(from, "a repeated packet");
        }
        for _ in 0..u8::from(is_late && !is_lost) + u8::from(is_repeated) {
            let longest = self.random.choice([SECOND, SECOND, 30 * SECOND, HOUR, 3 * DAY]).unwrap();
            let due = now() + longest.mul_f64(self.random.f64());
            self.sites[site].late.push((due, source, request.clone()));
        }
        let ready_at = match wait {
            Some(Wait { key: WakeKey::Mailbox(_), .. }) => None,
            Some(wait) => Some(now() + wait.at_most),
            None if response.status == 200 => Some(now()),
            None => Some(now() + SECOND),
        };
        let exchange = Exchange { site, response, wait, ready_at };
        (!chance(&mut self.random, failure / 2)).then_some(exchange)
    }
}

pub fn site_at(url: &str) -> usize {
    URLS.iter().position(|site| url.starts_with(site)).unwrap()
}

fn is_poll(request: &HttpRequest) -> bool {
    request.url.ends_with("/poll")
}

fn is_deposit(request: &HttpRequest) -> bool {
    request.url.ends_with("/packets")
}

/// The relay then says that it took one, so each packet has a fate of its own.
fn keep_first_packet(batch: &mut Vec<u8>) {
    let length = u32::from_be_bytes(batch[4..8].try_into().unwrap());
    batch.truncate(8 + length as usize);
    batch[..4].copy_from_slice(&1u32.to_be_bytes());
}

fn outline(request: &HttpRequest, response: &HttpResponse) -> String {
    let mut line = format!("{} {:.32}", request.method, request.url);
    let mut rest = request.body.get(4..).filter(|_| is_deposit(request)).unwrap_or_default();
    while let Some((length, packets)) = rest.split_first_chunk() {
        let length = u32::from_be_bytes(*length) as usize;
        line += &format!(", kind {} of {length} bytes", packets[1]);
        rest = &packets[length..];
    }
    match response.status {
        200 => line,
        status => format!(
            "{line}: {:?}",
            read_relay_answer(status, &response.body).map_err(|it| it.code())
        ),
    }
}
