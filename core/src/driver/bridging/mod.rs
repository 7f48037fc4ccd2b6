//! The exchanges of `spec/http.md`, which live and end with this process.

mod calls;
mod exchange;
mod flow;
mod line;
mod rebase;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use calls::{BodyChunk, ServedRequest, ServiceRequest};
use exchange::{Exchange, Role};
use flow::FIRST_CREDIT;
use line::Line;
use rebase::Rebase;

use super::retry::Wake;
use crate::agent::Agent;
use crate::audit::AuditAct;
use crate::bridge::request::{Request, drop_hop_headers, folded};
use crate::bridge::{Frame, Part, Share};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::grant::HttpHeader;
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::time::Timestamp;

/// For one contact.
const MAX_SERVED: usize = 256;
/// What the open exchanges buffer in one direction, and the most that one does.
const ALL_WINDOWS: usize = 16 << 20;
const MAX_WINDOW: usize = 4 << 20;
/// What a service with no address is told that it has. Nothing can dial it.
const NO_ADDRESS: &str = "http://localhost:0/";

#[derive(Default)]
pub(super) struct Bridging {
    lines: SortedMap<RootId, Line>,
    servers: Vec<Server>,
    /// What the turn that is not yet confirmed has taken from the agent.
    taken: Vec<(RootId, Frame)>,
    /// Something may be ready to leave.
    has_work: bool,
}

/// A share whose requests this process takes.
struct Server {
    ticket: u64,
    share: Share,
    requests: VecDeque<ServedRequest>,
}

impl Bridging {
    /// Takes the frames that are this process's, and sends what can leave.
    pub fn apply(
        &mut self,
        now: Timestamp,
        agent: &mut Agent,
        last_ticket: &mut u64,
        is_finishing: bool,
    ) -> Result<()> {
        self.taken.clear();
        self.has_work = false;
        if is_finishing {
            self.servers.clear();
        }
        if agent.bridge.arrivals.begin_taking() {
            agent.call(now, |agent| {
                self.take_arrivals(agent);
                Ok(())
            })?;
        }
        let window = self.window();
        for (peer, line) in self.lines.iter_mut().filter(|(_, line)| line.is_busy()) {
            if !agent.engine.own.host.profiles.has(Profiles::HTTP) {
                agent.add_profile(now, Profiles::HTTP)?;
            }
            line.ask_if_due(now, last_ticket);
            agent.call(now, |agent| {
                line.send(agent, *peer, window, is_finishing);
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The requests that were taken are gone from the store, so they can go to their services.
    pub fn confirm(&mut self, now: Timestamp, agent: &Agent, last_ticket: &mut u64) {
        for (peer, frame) in std::mem::take(&mut self.taken) {
            let line = self.lines.entry(peer).or_insert_with(|| Line::new(now));
            match frame.part {
                Part::Request(request) if !line.tickets.contains_key(&frame.id) => {
                    let Some(share) = agent.bridge.shares.admitting(peer, &request) else {
                        continue;
                    };
                    *last_ticket += 1;
                    let (mut exchange, served) = open(now, share, *last_ticket, request);
                    exchange.id = Some(frame.id);
                    match self.servers.iter_mut().find(|server| server.serves(share)) {
                        Some(server) => server.requests.push_back(served),
                        None => exchange.refuse(),
                    }
                    line.tickets.insert(frame.id, *last_ticket);
                    line.exchanges.insert(*last_ticket, exchange);
                }
                _ => self.has_work |= line.receive(now, frame),
            }
        }
        self.lines.retain(|_, line| {
            self.has_work |= line.confirm(now);
            line.is_needed(now)
        });
    }

    /// Ends a turn in which the agent could not run, so that no exchange waits for ever.
    pub fn refuse(&mut self, now: Timestamp, code: ErrorCode) {
        for line in self.lines.values_mut() {
            line.fail_all(code, "this machine's clock is wrong");
            line.confirm(now);
        }
    }

    pub fn schedule(&self, wake: &mut Wake) {
        if self.has_work {
            wake.at(wake.now);
        }
        for exchange in self.lines.values().flat_map(|line| line.exchanges.values()) {
            if exchange.is_live() {
                wake.at(exchange.wake(wake.now));
            }
        }
    }

    /// Hangs up, or stops serving. A ticket of something else is ignored.
    pub fn cancel(&mut self, ticket: u64) {
        self.exchange(ticket).into_iter().for_each(Exchange::release);
        if let Some(index) = self.servers.iter().position(|server| server.ticket == ticket) {
            for request in self.servers.remove(index).requests {
                self.exchange(request.ticket).into_iter().for_each(Exchange::refuse);
            }
        }
    }

    fn take_arrivals(&mut self, Agent { engine, bridge, .. }: &mut Agent) {
        let mut begun: Vec<(RootId, u64)> = Vec::new();
        self.taken = bridge.arrivals.take(engine, &mut |engine, peer, Frame { id, part }, _| {
            let line = self.lines.get(&peer);
            if line.is_some_and(|it| it.tickets.contains_key(id)) || begun.contains(&(peer, *id)) {
                return true;
            }
            let Part::Request(request) = part else { return false };
            let Some(share) = bridge.shares.admitting(peer, request) else { return false };
            let open =
                line.map_or(0, |it| it.exchanges.values().filter(|it| it.is_served()).count());
            let is_taken = self.servers.iter().any(|server| server.serves(share))
                && open + begun.iter().filter(|it| it.0 == peer).count() < MAX_SERVED;
            if is_taken {
                let line = [request.method.as_bytes(), b" ", request.target.as_bytes()];
                let (service, line) =
                    (Digest::of(share.service.as_bytes()), Digest::of_parts(&line));
                engine.log(&AuditAct::Request { peer, service, line });
                begun.push((peer, *id));
            }
            is_taken
        });
    }

    fn exchange(&mut self, ticket: u64) -> Result<&mut Exchange> {
        let found = self.lines.values_mut().find_map(|line| line.exchanges.get_mut(&ticket));
        Ok(found.filter(|exchange| !exchange.is_released).ok_or(ErrorCode::CLOSED)?)
    }

    /// How much each direction of an exchange may buffer now.
    fn window(&self) -> usize {
        let open: usize = self.lines.values().map(|line| line.exchanges.len()).sum();
        (ALL_WINDOWS / open.max(1)).clamp(FIRST_CREDIT, MAX_WINDOW)
    }
}

impl Server {
    fn serves(&self, share: &Share) -> bool {
        let Share { peer, service, address, .. } = &self.share;
        (peer, service, address) == (&share.peer, &share.service, &share.address)
    }
}

/// The exchange of an admitted request, and what the host is to ask of the service.
fn open(
    now: Timestamp,
    share: &Share,
    ticket: u64,
    mut request: Box<Request>,
) -> (Exchange, ServedRequest) {
    let address = share.address.as_deref().unwrap_or(NO_ADDRESS);
    let rebase = Rebase::new(address, "", request.path());
    let url = rebase.url_for(&request.target);
    let (mut headers, length) = (std::mem::take(&mut request.headers), request.length);
    drop_hop_headers(&mut headers);
    headers.retain(|HttpHeader { name, .. }| {
        folded(name) != "content-length" && (name != "accept-encoding" || !rebase.reads_body())
    });
    let mut add = |name: &str, value| headers.push(HttpHeader { name: name.into(), value });
    add("handfast-caller", share.peer.to_string());
    let method = request.method.clone();
    if let Some(length) = length.filter(|it| *it > 0 || !matches!(&*method, "GET" | "HEAD")) {
        add("content-length", length.to_string());
    }
    let (timeout, has_body) = (request.timeout, length != Some(0));
    let mut exchange =
        Exchange::new(now, Role::Serving(request, share.address.clone()), timeout, None);
    (exchange.rebase, exchange.inflow.length) = (rebase, length);
    (exchange, ServedRequest { ticket, request: ServiceRequest { method, url, headers, has_body } })
}
