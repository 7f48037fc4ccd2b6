//! The costly checks of a request, which need no store and so no lock.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Relay;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, within};
use crate::grant::{HttpRequest, RequestProof, verify_request};
use crate::identity::{Chain, Pin};
use crate::relay::Route;
use crate::time::Timestamp;
use crate::wire::{Codec, Reader};

/// A request that has a route and whose signatures have been verified, for [`Relay::decide`].
pub struct CheckedRequest {
    pub(super) source: IpAddr,
    pub(super) route: Route,
    pub(super) request: HttpRequest,
    pub(super) signed: Signed,
}

/// A failure here is a refusal only once a rule asks for that part, which keeps the spec's order.
pub(super) struct Signed {
    pub proof: Result<RequestProof>,
    pub poll: Result<Poll>,
}

/// A poll's body, with its chain verified.
#[derive(Clone)]
pub(super) struct Poll {
    pub pin: Pin,
    pub token_hash: Digest,
    pub cursor: u64,
    pub wait: Duration,
}

/// Chains that have verified, by the hash of their bytes. Each poll repeats its owner's.
#[derive(Default)]
pub(super) struct KnownChains(Mutex<BTreeMap<Digest, Pin>>);

impl Relay {
    /// Does the work on a request from the network address `source` that needs no store. Any number
    /// of threads may call it at once.
    pub fn check(
        &self,
        now: Timestamp,
        source: IpAddr,
        request: HttpRequest,
    ) -> Result<CheckedRequest> {
        let (route, limit) = self.route(&request.method, &request.url)?;
        within(request.body.len(), limit)?;
        let proof = match route {
            Route::Deposit(_) | Route::DepositMany(_) | Route::Call(_) | Route::Download(..) => {
                Err(ErrorCode::PROOF_REQUIRED.into())
            }
            _ => verify_request(now, &request),
        };
        let poll = match (route, &proof) {
            (Route::Poll(_), Ok(_)) => self.read_poll(&request.body),
            _ => Err(ErrorCode::MALFORMED.into()),
        };
        Ok(CheckedRequest { source, route, request, signed: Signed { proof, poll } })
    }

    fn read_poll(&self, body: &[u8]) -> Result<Poll> {
        let mut reader = Reader::new(body);
        let pin = self.pin_of(reader.bytes()?, reader.bytes()?)?;
        let ((token_hash, cursor), wait) = reader.get()?;
        reader.finish().map(|()| Poll { pin, token_hash, cursor, wait })
    }

    fn pin_of(&self, leaf: &[u8], root: &[u8]) -> Result<Pin> {
        let known = || self.known_chains.0.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = Digest::of_parts(&[&(leaf.len() as u64).to_wire(), leaf, root]);
        if let Some(pin) = known().get(&hash) {
            return Ok(pin.clone());
        }
        let pin = Chain::from_der(leaf, root)?.pin();
        let mut known = known();
        if known.len() >= self.limits.chains_in_memory as usize {
            // The keys are hashes, so the next one is as good as a random choice.
            let next = known.range(hash..).chain(known.iter()).next().map(|it| *it.0);
            next.map(|it| known.remove(&it));
        }
        known.insert(hash, pin.clone());
        Ok(pin)
    }
}
