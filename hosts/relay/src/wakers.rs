//! The requests that wait at this node, by what they wait on.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use handfast::relay::WakeKey;
use tokio::sync::watch;

#[derive(Default)]
pub struct Wakers(Mutex<State>);

#[derive(Default)]
struct State {
    senders: HashMap<WakeKey, watch::Sender<()>>,
    is_stopped: bool,
}

impl Wakers {
    /// It changes at each wake from now on, and closes when the node stops.
    pub fn subscribe(&self, key: WakeKey) -> Option<watch::Receiver<()>> {
        let mut state = self.state();
        (!state.is_stopped).then(|| state.senders.entry(key).or_default().subscribe())
    }

    pub fn wake(&self, keys: impl IntoIterator<Item = WakeKey>) {
        let state = self.state();
        keys.into_iter()
            .filter_map(|key| state.senders.get(&key))
            .for_each(|it| it.send_replace(()));
    }

    /// For when wakes from other nodes may have been missed.
    pub fn wake_all(&self) {
        self.state().senders.values().for_each(|it| it.send_replace(()));
    }

    pub fn forget_unused(&self) {
        self.state().senders.retain(|_, sender| !sender.is_closed());
    }

    /// Ends every wait now, and allows no more.
    pub fn stop(&self) {
        *self.state() = State { is_stopped: true, ..State::default() };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
