//! The requests that are under way, where each may go, and what its response means.

use std::time::Duration;

use super::Answer;
use super::clock::{Witness, is_near};
use super::deposits::Lane;
use crate::agent::Agent;
use crate::crypto::{Digest, Purpose as Draw};
use crate::error::{Error, ErrorCode, Remedy, Result};
use crate::files::FilePart;
use crate::grant::HttpRequest;
use crate::handshake::Reach;
use crate::relay::{MAX_ANSWER, MailboxName, RelayUrl, Route, read_relay_answer};
use crate::sorted::SortedMap;
use crate::text::UntrustedText;
use crate::time::{DAY, MINUTE, Timestamp};

const STALL: Duration = Duration::from_secs(30);
const MAX_REASON: usize = 300;

/// One HTTP request for the host to make. Follow no redirect, and send no cookie.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelayRequest {
    /// What to pass to `respond` or `fail`.
    pub id: u64,
    /// What to send.
    pub http: HttpRequest,
    /// If set, the body is this sealed part, which the host has kept.
    pub part: Option<FilePart>,
    /// A peer chose the URL. Resolve its host, pass the result to `check_resolved`, and dial only
    /// those addresses, also through a proxy.
    pub must_be_public: bool,
    /// Fail once no byte has moved either way for this long. Set no limit on the total.
    pub stall: Duration,
    /// Fail if the response's body has more bytes.
    pub max_response: u32,
}

/// Something that went wrong with a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// Which relay.
    pub relay: UntrustedText,
    /// What kind of trouble.
    pub error: ErrorCode,
    /// The HTTP status, if there was a response.
    pub status: Option<u32>,
    /// The relay, the cause and the next step, in one line.
    pub message: UntrustedText,
}

#[derive(Clone)]
pub(super) enum Purpose {
    Poll,
    PollLeft,
    Deposit(Lane),
    Channel(u64),
    Upload(FilePart),
    Delete(Digest),
    Download { ticket: u64, part: u32 },
}

#[derive(Clone)]
pub(super) struct Failure {
    /// Holds nothing that a peer or its relay wrote.
    pub error: Error,
    pub status: Option<u32>,
    pub is_own_relay: bool,
    relay: String,
    /// The host's words about another's relay, which may quote it.
    remark: Option<String>,
}

struct Flight {
    purpose: Purpose,
    relay: String,
    is_own_relay: bool,
}

#[derive(Default)]
pub(super) struct Network {
    last_id: u64,
    flights: SortedMap<u64, Flight>,
    requests: Vec<RelayRequest>,
    abandoned: Vec<u64>,
    troubles: Vec<Trouble>,
    /// How far this agent's relay's clock is ahead, in milliseconds, if by more than a few seconds.
    relay_ahead: i64,
    /// The latest word on this machine's clock, and that clock's time then.
    witness: Option<(Timestamp, Witness)>,
}

impl Network {
    /// Starts a request that needs no proof.
    pub fn start(
        &mut self,
        agent: &Agent,
        purpose: Purpose,
        relay: &RelayUrl,
        http: HttpRequest,
        held_for: Duration,
    ) -> u64 {
        let host = &agent.engine.own.host;
        let relay = relay.url();
        let is_own_relay = RelayUrl::of(host.chain.address()).is_ok_and(|it| it.0.url() == relay);
        self.last_id += 1;
        self.requests.push(RelayRequest {
            id: self.last_id,
            http,
            part: if let Purpose::Upload(part) = purpose { Some(part) } else { None },
            must_be_public: !is_own_relay && host.reach != Reach::Anywhere,
            stall: STALL + held_for,
            max_response: MAX_ANSWER as u32,
        });
        self.flights.insert(self.last_id, Flight { purpose, relay, is_own_relay });
        self.last_id
    }

    /// Starts a request to this agent's mailbox, with a proof that is dated by the relay's clock.
    pub fn start_as_owner(
        &mut self,
        now: Timestamp,
        agent: &mut Agent,
        purpose: Purpose,
        route: impl FnOnce(MailboxName) -> Route,
        body: Vec<u8>,
        held_for: Duration,
    ) -> Result<u64> {
        let (relay, name) = RelayUrl::of(agent.engine.own.host.chain.address())?;
        let hash = if let Purpose::Upload(part) = purpose { part.hash } else { Digest::of(&body) };
        let http = self.prove(now, agent, hash, relay.request(route(name), body))?;
        Ok(self.start(agent, purpose, &relay, http, held_for))
    }

    pub fn prove(
        &self,
        now: Timestamp,
        Agent { engine, .. }: &mut Agent,
        body_hash: Digest,
        http: HttpRequest,
    ) -> Result<HttpRequest> {
        let at = Timestamp::from_millis(now.as_millis().saturating_add_signed(self.relay_ahead));
        let id = engine.random.draw(Draw::Document);
        http.proven_for(body_hash, at, id, &engine.own.host.key, None)
    }

    pub fn abandon(&mut self, id: u64) {
        self.abandoned.extend(self.flights.remove(&id).map(|_| id));
    }

    pub fn end(&mut self, id: u64) -> Option<Purpose> {
        self.flights.remove(&id).map(|flight| flight.purpose)
    }

    pub fn deposits_at(&self, relay: &str) -> usize {
        let there = self.flights.values().filter(|flight| flight.relay == relay);
        there.filter(|flight| matches!(flight.purpose, Purpose::Deposit(Lane::Mailbox(_)))).count()
    }

    pub fn read<'a>(
        &mut self,
        now: Timestamp,
        id: u64,
        status: u32,
        body: &'a [u8],
        retry_after: Option<&str>,
        date: Option<&str>,
    ) -> Option<(Purpose, Answer<'a>)> {
        let flight = self.flights.remove(&id)?;
        let refusal = (status != 200).then(|| read_relay_answer(status, body).err()).flatten();
        let is_success = refusal.is_none();
        let mut error = refusal.unwrap_or_else(|| crate::relay::not_a_relay(status));
        let date = date.and_then(http_date);
        if let Some(wait) = retry_after.and_then(|text| read_wait(text, date.unwrap_or(now))) {
            // A relay's own refusal has the same wait, in finer units.
            error = error.with(|it| it.retry_after_ms = it.retry_after_ms.or(Some(wait)));
        }
        if error.code() == ErrorCode::UNSUPPORTED_VERSION {
            error = error.code().because("this relay is out of date; ask its operator to upgrade");
        }
        if error.code() == ErrorCode::LEAF_SUPERSEDED {
            error = error.code().because("another host has taken this mailbox over");
        }
        // Only a relay's own words carry its clock. A proxy's error has the proxy's.
        let is_relays = is_success || error.code() != ErrorCode::RELAY_FAILED;
        if let Some(date) = date.filter(|_| flight.is_own_relay && is_relays) {
            self.compare_clocks(now, date, &flight, &mut error);
        } else if flight.is_own_relay {
            self.note_no_time(now, Witness::Agrees);
        }
        let failure = flight.failure(error, Some(status), None);
        Some((flight.purpose, if is_success { Ok((body, failure)) } else { Err(failure) }))
    }

    pub fn unreachable(
        &mut self,
        now: Timestamp,
        id: u64,
        reason: &str,
    ) -> Option<(Purpose, Failure)> {
        let flight = self.flights.remove(&id)?;
        // A TLS library quotes the names in whatever certificate it was shown.
        let reason = UntrustedText::from(String::from_iter(reason.chars().take(MAX_REASON)));
        let (reason, error) = (reason.for_person(), Error::from(ErrorCode::RELAY_UNREACHABLE));
        let failure = if flight.is_own_relay {
            self.note_no_time(now, witness_in(&reason));
            flight.failure(error.with(|it| it.reason = Some(reason)), None, None)
        } else {
            flight.failure(error, None, Some(reason))
        };
        Some((flight.purpose, failure))
    }

    pub fn report(&mut self, Failure { error, status, relay, remark, .. }: &Failure) {
        // Both are how a relay says "not yet".
        if ![ErrorCode::RATE_LIMITED, ErrorCode::UNKNOWN_ARTIFACT].contains(&error.code()) {
            let error = match remark {
                Some(remark) => error.clone().with(|it| it.reason = Some(remark.clone())),
                None => error.clone(),
            };
            self.add_trouble(relay, &error, *status);
        }
    }

    pub fn add_trouble(&mut self, relay: &str, error: &Error, status: Option<u32>) {
        let message = format!("{relay}: {error}").into();
        let trouble = Trouble { relay: relay.into(), error: error.code(), status, message };
        if !self.troubles.contains(&trouble) {
            self.troubles.push(trouble);
        }
    }

    pub fn check_clock(&self) -> Result<()> {
        if self.relay_ahead == 0 { Ok(()) } else { Err(skew(self.relay_ahead)) }
    }

    /// What the relay has shown of the clock as it is now, and not before a jump.
    pub fn witness(&self, now: Timestamp) -> Option<&Witness> {
        self.witness.as_ref().filter(|(at, _)| is_near(*at, now)).map(|(_, witness)| witness)
    }

    /// Makes a failure of any answer, if the relay's clock is over a day from this machine's.
    pub fn unless_disputed<'a>(&self, now: Timestamp, answer: Answer<'a>) -> Answer<'a> {
        let Some(Witness::Disagrees(error)) = self.witness(now) else { return answer };
        let (Ok((_, failure)) | Err(failure)) = answer;
        Err(Failure { error: error.clone(), status: None, ..failure })
    }

    pub fn take(&mut self) -> (Vec<RelayRequest>, Vec<u64>, Vec<Trouble>) {
        use std::mem::take;
        (take(&mut self.requests), take(&mut self.abandoned), take(&mut self.troubles))
    }

    /// An outage does not take back what the relay has said.
    fn note_no_time(&mut self, now: Timestamp, witness: Witness) {
        if self.witness(now).is_none() {
            self.witness = Some((now, witness));
        }
    }

    /// A slow download makes the relay look behind, so only a refused proof starts a correction.
    fn compare_clocks(
        &mut self,
        now: Timestamp,
        date: Timestamp,
        flight: &Flight,
        error: &mut Error,
    ) {
        let ahead = date.as_millis().wrapping_sub(now.as_millis()) as i64;
        let witness =
            if is_near(now, date) { Witness::Agrees } else { Witness::Disagrees(skew(ahead)) };
        self.witness = Some((now, witness));
        if ahead.unsigned_abs() < (MINUTE / 2).as_millis() as u64 {
            self.relay_ahead = 0;
            return;
        }
        let is_about_time =
            [ErrorCode::PROOF_EXPIRED, ErrorCode::LEAF_EXPIRED, ErrorCode::LEAF_NOT_YET_VALID];
        if is_about_time.contains(&error.code()) {
            let is_news = std::mem::replace(&mut self.relay_ahead, ahead) == 0;
            if let Some(skew) = self.check_clock().err().filter(|_| is_news) {
                self.add_trouble(&flight.relay, &skew, None);
            }
            *error = error.clone().with(|it| it.reason = Some(skew_in_words(ahead)));
        }
    }
}

impl Flight {
    fn failure(&self, error: Error, status: Option<u32>, remark: Option<String>) -> Failure {
        let (relay, is_own_relay) = (self.relay.clone(), self.is_own_relay);
        Failure { error, status, is_own_relay, relay, remark }
    }
}

impl Failure {
    /// Whether the same request, made again, may succeed.
    pub fn may_pass(&self) -> bool {
        let code = self.error.code();
        code.remedy() == Remedy::RetryLater
            || [ErrorCode::PROOF_EXPIRED, ErrorCode::REPLAYED].contains(&code)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.error.code(), self.status) == (other.error.code(), other.status)
    }

    pub fn retry_after(&self) -> Duration {
        Duration::from_millis(self.error.details().retry_after_ms.unwrap_or(0))
    }
}

/// Reads the body of a success with `read`, whose refusal means that no relay wrote it.
pub(super) fn parsed<T>(
    answer: Answer<'_>,
    read: impl FnOnce(&[u8]) -> Option<T>,
) -> std::result::Result<T, Failure> {
    answer.and_then(|(body, otherwise)| read(body).ok_or(otherwise))
}

/// Under a clock that is months out, TLS fails before the relay can tell the time. These are the
/// words of rustls, OpenSSL and Node.
fn witness_in(reason: &str) -> Witness {
    if !reason.contains("certificate") || !(reason.contains("expired") || reason.contains(" yet")) {
        return Witness::Agrees;
    }
    let reason = "by this machine's clock, the relay's certificate has expired or not started";
    Witness::Certificate(ErrorCode::CLOCK_SKEW.because(reason))
}

fn skew(relay_ahead: i64) -> Error {
    Error::from(ErrorCode::CLOCK_SKEW).with(|it| it.reason = Some(skew_in_words(relay_ahead)))
}

fn skew_in_words(relay_ahead: i64) -> String {
    let way = if relay_ahead < 0 { "ahead of" } else { "behind" };
    let seconds = (relay_ahead.unsigned_abs() + 500) / 1000;
    let (count, unit) = match (seconds + 43_200) / 86_400 {
        days @ 2.. => (days, "days"),
        _ => (seconds, "seconds"),
    };
    format!("this machine's clock is {count} {unit} {way} the relay's")
}

fn http_date(text: &str) -> Option<Timestamp> {
    httpdate::parse_http_date(text.trim()).ok().map(Timestamp::from)
}

/// `Retry-After` is seconds or a date. Gives milliseconds, and a day at most.
fn read_wait(text: &str, now: Timestamp) -> Option<u64> {
    let seconds = text.trim().parse().ok().map(Duration::from_secs);
    let wait = seconds.or_else(|| Some(http_date(text)?.since(now)))?;
    Some(wait.min(DAY).as_millis() as u64)
}
