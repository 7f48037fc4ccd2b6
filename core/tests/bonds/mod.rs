//! Bonds that last: envelopes, delivery, healing, renewal and moves.

mod artifacts;
mod clock;
mod delivery;
mod envelopes;
mod false_books;
mod former_host;
mod healing;
mod hosts;
mod permissions;
mod remnants;
mod sessions;
mod theft;
