//! Bonds that last: delivery, healing, hosts and first contact, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod clock;
mod delivery;
mod false_books;
mod former_host;
mod healing;
mod hosts;
mod kit;
mod links;
mod permissions;
mod remnants;
mod strangers;
mod theft;
