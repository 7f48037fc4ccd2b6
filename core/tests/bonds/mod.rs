//! Bonds that last: envelopes, delivery, healing, renewal and moves.

mod artifacts;
mod clock;
mod delivery;
mod envelopes;
mod false_books;
mod former_host;
mod future_leaf;
mod handovers;
mod healing;
mod hosts;
mod notices;
mod permissions;
mod recovery;
mod remnants;
mod repairs;
mod rollovers;
mod sessions;
mod theft;
