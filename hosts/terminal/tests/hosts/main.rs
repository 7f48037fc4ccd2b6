//! The two programs, as processes that talk over loopback. Build both first: `make hosts`.

mod abuse;
mod approver;
mod approvers;
mod client;
mod commands;
mod crashes;
mod cursors;
mod exporting;
mod front;
mod mistakes;
mod moving;
mod networks;
mod programs;
mod protecting;
mod recovery;
mod upgrade;
mod verify;
mod walkthrough;
