//! What a host keeps beside its store, and sends along in a handover.

use super::sealing::State;
use super::unsound;
use crate::agent::Agent;
use crate::crypto::SigningKey;
use crate::error::Result;
use crate::files::FilePart;

/// One thing that goes to the new host beside the agent's state.
#[derive(Clone, PartialEq, Eq)]
pub struct Luggage {
    /// What the new host looks for.
    pub key: String,
    /// The thing itself.
    pub value: Vec<u8>,
}

impl std::fmt::Debug for Luggage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Luggage({} bytes)", self.value.len())
    }
}

/// On the new host: the `luggage` that the old one gave `hand_over_store`. The old host chose its
/// keys, so look up those that you expect, and use none as a path.
pub fn handover_luggage(key: SigningKey, handover: &[u8]) -> Result<Vec<Luggage>> {
    Ok(State::open(&key, handover).map_err(unsound)?.luggage)
}

impl Agent {
    /// The parts that a move carries: those of the files that are being sent, up to 500 MB of whole
    /// files. In a handover's luggage, each has its hash in hex as its key.
    pub fn parts_to_carry(&self) -> Vec<FilePart> {
        self.files.parts_to_carry().0
    }
}
