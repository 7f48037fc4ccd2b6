//! The two programs, as processes that talk over loopback. Build both first: `make hosts`.

mod abuse;
mod capacity;
mod client;
mod commands;
mod crashes;
mod cursors;
mod programs;
mod protecting;
mod verify;
mod walkthrough;
