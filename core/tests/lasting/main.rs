//! Bonds that last: delivery, healing, hosts and first contact, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod clock;
mod delivery;
mod former_host;
mod healing;
mod hosts;
mod kit;
mod links;
mod permissions;
mod strangers;
mod theft;
