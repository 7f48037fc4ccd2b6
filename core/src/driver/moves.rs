//! Asking the application for each of its moves in a negotiation, once.

use super::Driver;
use crate::agent::Agent;
use crate::document::Json;
use crate::error::Result;
use crate::event::{Event, Notice};
use crate::sorted::{SortedMap, SortedSet};
use crate::status::{NegotiationId, NegotiationState, NegotiationStatus, Turn};
use crate::time::Timestamp;

/// What to do with this side's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NegotiationMove {
    /// Propose this. With no turn left, the negotiation closes instead.
    Propose {
        /// The whole proposal.
        content: Json,
    },
    /// Stand behind the peer's proposal. If a person has declined it, the negotiation closes instead.
    Accept,
    /// End it with no agreement.
    Close,
}

#[derive(Default)]
pub(super) struct Moves {
    /// The open negotiations in which this side is to move, and whether that has been asked for.
    due: SortedMap<NegotiationId, (NegotiationStatus, bool)>,
}

impl Moves {
    pub fn follow(&mut self, agent: &Agent, events: &[Notice], is_fresh_load: bool) {
        let changed = events.iter().filter_map(|notice| match &notice.event {
            Event::NegotiationChanged { status } => Some(status.id),
            _ => None,
        });
        let loaded = is_fresh_load.then(|| agent.negotiations()).into_iter().flatten();
        for id in changed.chain(loaded).collect::<SortedSet<_>>() {
            let earlier = self.due.remove(&id);
            if let Some(status) = agent.negotiation(id).ok().filter(|it| is_to_move(agent, it)) {
                let was_asked =
                    earlier.is_some_and(|(it, asked)| asked && it.version == status.version);
                self.due.insert(id, (status, was_asked));
            }
        }
    }
}

impl Driver {
    /// The next negotiation in which it is this side's move: `negotiation` if that is given, and
    /// otherwise any but `except`. Each version comes once. Answer with the agent's `make_move`.
    pub fn next_move(
        &mut self,
        negotiation: Option<NegotiationId>,
        except: &[NegotiationId],
    ) -> Option<NegotiationStatus> {
        let fits = |id| negotiation.map_or(!except.contains(&id), |wanted| wanted == id);
        let mut due = self.moves.due.values_mut();
        let (status, was_asked) = due.find(|(status, was_asked)| !was_asked && fits(status.id))?;
        *was_asked = true;
        Some(status.clone())
    }
}

impl Agent {
    /// Answers `version` of a negotiation. It does nothing if the negotiation has moved on since.
    pub fn make_move(
        &mut self,
        now: Timestamp,
        negotiation: NegotiationId,
        version: u64,
        answer: &NegotiationMove,
    ) -> Result<()> {
        let status = self.negotiation(negotiation)?;
        match answer {
            _ if status.state != NegotiationState::Open || status.version != version => Ok(()),
            NegotiationMove::Propose { content } if status.turns_left > 0 => {
                self.make_proposal(now, negotiation, content).map(drop)
            }
            NegotiationMove::Accept if status.turn == Turn::Mine || version == 0 => {
                self.accept_proposal(now, negotiation, version)
            }
            _ => self.close_negotiation(now, negotiation),
        }
    }
}

/// Where either side may move, the one that opened goes first.
fn is_to_move(agent: &Agent, status: &NegotiationStatus) -> bool {
    status.state == NegotiationState::Open
        && match status.turn {
            Turn::Mine => true,
            Turn::Either => agent.negotiations.was_opened_here(status.id),
            Turn::Theirs | Turn::Nobody => false,
        }
}
