//! The client against the real relay, on loopback. Build that first: `make hosts`.

mod approvers;
mod connecting;
mod evidence;
mod manual;
mod meeting;
mod moving;
mod recovery;
mod sharing;
mod talking;
mod working;
mod world;
