//! One request with its response, or one ask, from either side.

use std::time::Duration;

use super::BodyChunk;
use super::flow::Flow;
use super::rebase::Rebase;
use crate::bridge::request::{Request, check_headers, content_length, drop_hop_headers, rule};
use crate::bridge::{Cause, Part, ServiceResponse};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::time::Timestamp;

/// How long a head waits for its body, so that a small call takes one commit and one request.
const HEAD_WAITS: Duration = Duration::from_millis(3);
/// Another process may store frames for it, and says nothing.
const LOOK_EVERY: Duration = Duration::from_millis(200);
const LARGEST_DATA: usize = 64 << 10;
pub(super) const UNSHARED: &str = "the service is no longer shared";

pub(super) enum Role {
    Asking,
    /// For `HEAD` a response announces a body that does not follow.
    Calling {
        is_head: bool,
    },
    /// With the request, less its headers, and the address that it went to.
    Serving(Box<Request>, Option<String>),
}

pub(super) struct Exchange {
    /// None until the contact has been told of it.
    pub id: Option<u64>,
    pub role: Role,
    /// This side's head until it leaves, and when it was given.
    pub head: Option<(Part, Timestamp)>,
    /// The contact's response or services, until the program takes them.
    pub answer: Option<Part>,
    pub outflow: Flow,
    pub inflow: Flow,
    pub rebase: Rebase,
    pub failure: Option<Error>,
    /// The program will make no more calls about it.
    pub is_released: bool,
    timeout: Duration,
    heard: Timestamp,
    told: Timestamp,
    /// The response's head has been given, or has come.
    is_answered: bool,
    has_sent_all: bool,
    reset: Option<Cause>,
}

impl Exchange {
    pub fn new(now: Timestamp, role: Role, timeout: Duration, head: Option<Part>) -> Self {
        Self {
            id: None,
            role,
            head: head.map(|head| (head, now)),
            answer: None,
            outflow: Flow::new(None),
            inflow: Flow::new(None),
            rebase: Rebase::default(),
            failure: None,
            is_released: false,
            timeout,
            heard: now,
            told: now,
            is_answered: false,
            has_sent_all: false,
            reset: None,
        }
    }

    pub fn is_served(&self) -> bool {
        matches!(self.role, Role::Serving(..))
    }

    pub fn is_live(&self) -> bool {
        let is_whole = if self.is_served() { self.has_sent_all } else { self.inflow.is_ended };
        self.failure.is_none() && !is_whole
    }

    /// Whether the program, or the contact, has still to hear of it.
    pub fn is_needed(&self, now: Timestamp) -> bool {
        !self.is_released || self.is_live() || self.reset.is_some() && !self.is_silent(now)
    }

    pub fn is_silent(&self, now: Timestamp) -> bool {
        now >= self.heard + self.timeout || now + self.timeout < self.heard
    }

    /// When to look at it again.
    pub fn wake(&self, now: Timestamp) -> Timestamp {
        let next = self.head_waits_until(now).unwrap_or(now + LOOK_EVERY.min(self.timeout / 6));
        next.min(self.heard + self.timeout)
    }

    /// Ends it early. `unseen` is the error if the service cannot have seen the request.
    pub fn fail(&mut self, cause: Cause, unseen: ErrorCode, reason: &'static str) {
        if self.is_live() {
            self.failure = Some(match self.role {
                Role::Serving(..) => ErrorCode::CLOSED.because(reason),
                Role::Calling { .. } if self.id.is_some() => {
                    ErrorCode::OUTCOME_UNKNOWN.because(reason)
                }
                _ => unseen.into(),
            });
            self.reset = self.id.filter(|_| !matches!(self.role, Role::Asking)).map(|_| cause);
            self.outflow.buffer = Vec::new();
        }
    }

    /// Hangs up, unless all that is left is to send a response.
    pub fn release(&mut self) {
        if !(self.is_served() && self.outflow.is_ended) {
            self.fail(Cause::GaveUp, ErrorCode::CLOSED, "");
        }
        self.is_released = true;
    }

    /// Tells the caller that the service never saw the request.
    pub fn refuse(&mut self) {
        self.fail(Cause::Down, ErrorCode::CLOSED, "");
        self.is_released = true;
    }

    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn respond(&mut self, now: Timestamp, mut response: ServiceResponse) -> Result<()> {
        self.check()?;
        rule(self.is_served() && !self.is_answered, "only a served request is answered, once")?;
        response.headers.iter_mut().for_each(|it| it.name.make_ascii_lowercase());
        self.outflow.length = self.take_in(&mut response)?;
        self.head = Some((Part::Response(response), now));
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8], is_last: bool) -> Result<()> {
        self.check()?;
        if bytes.is_empty() && (self.outflow.is_ended || !is_last) {
            return Ok(());
        }
        ensure(self.is_live() && !self.outflow.is_ended, ErrorCode::CLOSED)?;
        rule(self.is_answered || !self.is_served(), "answer before you write the body")?;
        let mut bytes = bytes.to_vec();
        if self.is_served() {
            let Some(rebased) = self.rebased(bytes, is_last) else { return self.check() };
            bytes = rebased;
        }
        // Ending at the announced length saves a turn.
        let written = self.outflow.offset + (self.outflow.buffer.len() + bytes.len()) as u64;
        self.outflow.append(bytes, is_last || self.outflow.length == Some(written));
        Ok(())
    }

    pub fn read(&mut self) -> Result<Option<BodyChunk>> {
        // A caller still gets what came before a break.
        if self.is_served() || self.inflow.buffer.is_empty() {
            self.check()?;
        }
        let (bytes, is_last) = (std::mem::take(&mut self.inflow.buffer), self.inflow.is_ended);
        if bytes.is_empty() && !is_last {
            return ensure(self.is_live(), ErrorCode::CLOSED).map(|()| None);
        }
        Ok(Some(BodyChunk { bytes, is_last }))
    }

    pub fn receive(&mut self, now: Timestamp, part: Part) {
        if !self.is_live() {
            return;
        }
        self.heard = now;
        let is_sound = match (part, &self.role) {
            (part @ Part::Services { .. }, Role::Asking) => {
                (self.answer, self.inflow.is_ended) = (Some(part), true);
                true
            }
            (Part::Response(mut response), &Role::Calling { is_head }) if !self.is_answered => {
                let length = self.take_in(&mut response);
                let is_empty = is_head || matches!(response.status, 204 | 304);
                let is_sound = length.is_ok();
                self.inflow.length = length.unwrap_or_default().filter(|_| !is_empty);
                self.answer = is_sound.then_some(Part::Response(response));
                is_sound
            }
            (Part::Data { offset, is_last, mut bytes }, _) => {
                let is_sound = (self.is_served() || self.is_answered)
                    && self.inflow.receive(offset, bytes.len(), is_last);
                if is_sound {
                    if matches!(self.role, Role::Calling { is_head: true }) {
                        // Programs leave it to their HTTP server to drop this body.
                        bytes.clear();
                    } else if !self.is_served() {
                        let Some(rebased) = self.rebased(bytes, is_last) else { return };
                        bytes = rebased;
                    }
                    self.inflow.append(bytes, is_last);
                }
                is_sound
            }
            (Part::Credit { limit }, _) => {
                self.outflow.limit = self.outflow.limit.max(limit);
                true
            }
            (Part::Reset { cause }, _) => return self.on_reset(cause),
            _ => false,
        };
        if !is_sound {
            self.fail(Cause::GaveUp, ErrorCode::MALFORMED, "part of it was lost or malformed");
        }
    }

    /// How many bytes of its body could leave now.
    pub fn sendable(&self) -> usize {
        if self.is_live() && self.head.is_none() { self.outflow.sendable() } else { 0 }
    }

    /// Takes its head, if that has waited enough.
    pub fn take_head(&mut self, now: Timestamp) -> Option<Part> {
        let is_due = self.is_live() && self.head_waits_until(now).is_none();
        let (head, _) = self.head.take_if(|_| is_due)?;
        if !self.is_served() {
            self.heard = now;
        }
        self.told = now;
        Some(head)
    }

    /// Gives `size` bytes of its body, and whatever else it has to say.
    pub fn send(&mut self, now: Timestamp, size: usize, window: usize, put: &mut dyn FnMut(Part)) {
        self.reset.take().into_iter().for_each(|cause| put(Part::Reset { cause }));
        if !self.is_live() || matches!(self.role, Role::Asking) {
            return;
        }
        let is_quiet = !(self.told..self.told + self.timeout / 3).contains(&now);
        let gives_credit = self.inflow.give_credit(window) || is_quiet;
        if gives_credit {
            put(Part::Credit { limit: self.inflow.limit });
        }
        if self.head.is_none() && !self.has_sent_all {
            self.has_sent_all = self.outflow.send(size, LARGEST_DATA, put);
        }
        if gives_credit || size > 0 {
            self.told = now;
        }
    }

    fn rebased(&mut self, bytes: Vec<u8>, is_last: bool) -> Option<Vec<u8>> {
        let rebased = self.rebase.rewrite_body(bytes, is_last);
        if rebased.is_none() {
            let reason = "a card has at most 192 KiB and 16 interfaces";
            self.fail(Cause::GaveUp, ErrorCode::MALFORMED, reason);
        }
        rebased
    }

    fn head_waits_until(&self, now: Timestamp) -> Option<Timestamp> {
        let (_, given) = self.head.as_ref().filter(|_| !matches!(self.role, Role::Asking))?;
        let has_body = self.outflow.is_ended || !self.outflow.buffer.is_empty();
        let end = *given + HEAD_WAITS;
        (!has_body && (*given..end).contains(&now)).then_some(end)
    }

    /// Gives the length that the response announces.
    fn take_in(&mut self, response: &mut ServiceResponse) -> Result<Option<u64>> {
        let ServiceResponse { status, headers } = response;
        rule((200..600).contains(status), "a status is from 200 to 599")?;
        check_headers(headers)?;
        drop_hop_headers(headers);
        self.rebase.rewrite_headers(headers);
        let length = content_length(headers)?;
        self.is_answered = true;
        Ok(length)
    }

    fn on_reset(&mut self, cause: Cause) {
        let reason = match cause {
            Cause::Unshared => UNSHARED,
            _ if self.is_served() => "the caller has hung up",
            _ => "the service failed, or its agent stopped",
        };
        self.fail(cause, ErrorCode::MALFORMED, reason);
        self.reset = None;
        self.failure = Some(Error::from(match cause {
            _ if self.is_served() || self.is_answered => return,
            Cause::NotShared => ErrorCode::NOT_SHARED,
            Cause::Malformed => ErrorCode::MALFORMED,
            Cause::Late => ErrorCode::PEER_ABSENT,
            Cause::Down => ErrorCode::SERVICE_DOWN,
            Cause::GaveUp | Cause::Unshared => return,
        }));
    }
}
