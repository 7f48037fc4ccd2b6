//! What the application asks of the driver about shared services.
//!
//! An exchange has a ticket on each side. Take a turn after each call that gives or takes something,
//! ask again after each turn while a call gives none, and `cancel` the ticket at the end.

use std::fmt;
use std::time::Duration;

use super::exchange::{Exchange, Role};
use super::line::Line;
use super::rebase::{Rebase, under};
use super::{MAX_WINDOW, Server};
use crate::bridge::request::{Request, check_timeout, content_length, drop_hop_headers, rule};
use crate::bridge::{Part, ServiceResponse, Share, ShareOptions, SharedService, service_name};
use crate::driver::Driver;
use crate::error::{ErrorCode, Result, within};
use crate::grant::HttpHeader;
use crate::identity::RootId;
use crate::locator::sendable;
use crate::time::Timestamp;

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

/// All of a request that comes before its body.
#[derive(Clone, PartialEq, Eq)]
pub struct ServiceRequest {
    /// Such as `GET`.
    pub method: String,
    /// The whole URL.
    pub url: String,
    /// Each character of a value stands for one byte.
    pub headers: Vec<HttpHeader>,
    /// Whether a body follows.
    pub has_body: bool,
}

/// A contact's request for a service that this process serves. It is given at most once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServedRequest {
    /// Names the exchange in later calls.
    pub ticket: u64,
    /// What to ask of the service, just as it is. Follow no redirect, and use no proxy. Its header
    /// `handfast-caller` is the contact's identity.
    pub request: ServiceRequest,
}

/// The next bytes of a request's or a response's body.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyChunk {
    /// The contact's data, for a socket or a parser.
    pub bytes: Vec<u8>,
    /// The body ends here.
    pub is_last: bool,
}

impl Driver {
    /// Has this process take the requests for a share, in place of any earlier call for it. `address`
    /// must be the share's. The ticket is for `next_request`, until you `cancel` it.
    pub fn serve(&mut self, peer: RootId, service: &str, address: Option<String>) -> Result<u64> {
        let share = Share::new(peer, service, ShareOptions { address, ..Default::default() })?;
        let earlier = self.bridging.servers.iter().find(|server| server.serves(&share));
        earlier.map(|it| it.ticket).into_iter().for_each(|it| self.bridging.cancel(it));
        let ticket = self.next_ticket();
        self.bridging.servers.push(Server { ticket, share, requests: Default::default() });
        self.bridging.has_work = true;
        Ok(ticket)
    }

    /// The next request for what `serve` gave this ticket. It refuses with `closed` once that has ended.
    pub fn next_request(&mut self, ticket: u64) -> Result<Option<ServedRequest>> {
        loop {
            let server = self.bridging.servers.iter_mut().find(|server| server.ticket == ticket);
            let Some(next) = server.ok_or(ErrorCode::CLOSED)?.requests.pop_front() else {
                return Ok(None);
            };
            match self.bridging.exchange(next.ticket)? {
                exchange if exchange.is_live() => return Ok(Some(next)),
                exchange => exchange.release(),
            }
        }
    }

    /// Gives the head of the response to a served request. Its body follows by `write_body`.
    pub fn answer_request(
        &mut self,
        now: Timestamp,
        ticket: u64,
        response: ServiceResponse,
    ) -> Result<()> {
        self.bridging.exchange(ticket)?.respond(now, response)
    }

    /// In place of `cancel`, for a served request whose service could not be dialled. The caller is
    /// told that it is safe to try again.
    pub fn refuse_request(&mut self, ticket: u64) {
        self.bridging.exchange(ticket).into_iter().for_each(Exchange::refuse);
    }

    /// Starts a request for one of `peer`'s services, which the application knows by the URL `base`.
    /// It fails once their agent has been silent for `timeout`, by default 30 seconds. After any
    /// error but `outcome_unknown`, the service has not seen it and never will.
    pub fn start_request(
        &mut self,
        now: Timestamp,
        peer: RootId,
        service: &str,
        base: &str,
        request: ServiceRequest,
        timeout: Option<Duration>,
    ) -> Result<u64> {
        let ServiceRequest { method, url, mut headers, has_body } = request;
        let base = base.trim_end_matches('/');
        let target = under(base, url.split('#').next().unwrap_or_default());
        rule(target.is_some(), "the URL is not under the service's own")?;
        headers.iter_mut().for_each(|it| it.name.make_ascii_lowercase());
        let length = content_length(&headers)?;
        drop_hop_headers(&mut headers);
        let request = Request {
            until: now,
            timeout: timeout.unwrap_or(USUAL_TIMEOUT),
            service: service_name(service)?,
            method,
            target: sendable(&["/", target.unwrap_or_default().trim_start_matches('/')].concat()),
            headers,
            length: if has_body { length } else { Some(0) },
        };
        request.check()?;
        let (timeout, length) = (request.timeout, request.length);
        let rebase = Rebase::new("", base, request.path());
        let role = Role::Calling { is_head: request.method == "HEAD" };
        let mut exchange = Exchange::new(now, role, timeout, Some(Part::Request(request.into())));
        (exchange.rebase, exchange.outflow.length) = (rebase, length);
        exchange.outflow.is_ended = length == Some(0);
        Ok(self.open_exchange(now, peer, exchange))
    }

    /// The head of the response, once it has come. Its body follows by `read_body`.
    pub fn take_response(&mut self, ticket: u64) -> Result<Option<ServiceResponse>> {
        let exchange = self.bridging.exchange(ticket)?;
        match exchange.answer.take() {
            Some(Part::Response(response)) => Ok(Some(response)),
            _ => exchange.check().map(|()| None),
        }
    }

    /// How many bytes `write_body` has room for now. It refuses once the exchange has broken off,
    /// which on the serving side means that the work should stop.
    pub fn body_room(&mut self, ticket: u64) -> Result<u32> {
        let window = self.bridging.window();
        let exchange = self.bridging.exchange(ticket)?;
        exchange.check().map(|()| window.saturating_sub(exchange.outflow.buffer.len()) as u32)
    }

    /// Adds to this side's body, no more than `body_room` allowed.
    pub fn write_body(&mut self, ticket: u64, bytes: &[u8], is_last: bool) -> Result<()> {
        let exchange = self.bridging.exchange(ticket)?;
        within(exchange.outflow.buffer.len() + bytes.len(), 2 * MAX_WINDOW)?;
        exchange.write(bytes, is_last)
    }

    /// What has come of the other side's body. Reading it lets more come.
    pub fn read_body(&mut self, ticket: u64) -> Result<Option<BodyChunk>> {
        self.bridging.exchange(ticket)?.read()
    }

    /// Asks `peer` what they share with this person. `timeout` is as for `start_request`.
    pub fn ask_for_services(
        &mut self,
        now: Timestamp,
        peer: RootId,
        timeout: Option<Duration>,
    ) -> Result<u64> {
        let timeout = timeout.unwrap_or(USUAL_TIMEOUT);
        check_timeout(timeout)?;
        Ok(self.open_exchange(
            now,
            peer,
            Exchange::new(now, Role::Asking, timeout, Some(Part::Ask)),
        ))
    }

    /// Their answer, once it has come.
    pub fn take_services(&mut self, ticket: u64) -> Result<Option<Vec<SharedService>>> {
        let exchange = self.bridging.exchange(ticket)?;
        match exchange.answer.take() {
            Some(Part::Services { services, .. }) => Ok(Some(services)),
            _ => exchange.check().map(|()| None),
        }
    }

    fn open_exchange(&mut self, now: Timestamp, peer: RootId, exchange: Exchange) -> u64 {
        let ticket = self.next_ticket();
        let line = self.bridging.lines.entry(peer).or_insert_with(|| Line::new(now));
        line.exchanges.insert(ticket, exchange);
        self.bridging.has_work = true;
        ticket
    }
}

impl fmt::Debug for ServiceRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ServiceRequest({})", self.method)
    }
}

impl fmt::Debug for BodyChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BodyChunk({} bytes)", self.bytes.len())
    }
}
