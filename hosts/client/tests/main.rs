//! The client against the real relay, on loopback. Build that first: `make hosts`.

mod connecting;
mod manual;
mod meeting;
mod talking;
mod working;
mod world;
