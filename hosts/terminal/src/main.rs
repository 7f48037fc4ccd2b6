//! A Handfast agent for the terminal. Several of its processes may share one home.

mod agreeing;
mod arguments;
mod history;
mod home;
mod http;
mod keyboard;
mod meeting;
mod names;
mod news;
mod person;
mod protecting;
mod root_file;
mod session;
mod talking;
mod verify;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::arguments::{Arguments, Command};
use crate::home::Home;
use crate::session::Session;

/// As `println`, but a closed pipe is an error and not a panic.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($text)*)?
    }};
}
pub(crate) use say;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Command::Verify(verify) = &arguments.command {
        return verify.run();
    }
    let Err(error) = run(arguments) else { return ExitCode::SUCCESS };
    if error.downcast_ref().is_none_or(|it: &io::Error| it.kind() != ErrorKind::BrokenPipe) {
        eprintln!("handfast: {error:#}");
    }
    ExitCode::FAILURE
}

fn run(Arguments { home, root_key, command }: Arguments) -> Result<()> {
    let home = Home::at(home, root_key)?;
    if let Command::Init { name, relay, dev } = &command {
        home.create(name, relay, *dev, keyboard::choose_passphrase)?;
    }
    let session = &mut Session::open(home)?;
    if !matches!(command, Command::Protect) {
        protecting::offer(session)?;
    }
    match command {
        Command::Init { .. } => meeting::introduce(session),
        Command::Pair => meeting::pair(session),
        Command::Invite => meeting::invite(session),
        Command::Join { relay } => meeting::join(session, relay),
        Command::Revoke { contact } => meeting::revoke(session, &contact),
        Command::Renew => meeting::renew(session),
        Command::Protect => protecting::protect(session),
        Command::Send(sending) => talking::send(session, &sending),
        Command::Inbox { all } => talking::inbox(session, all),
        Command::Watch => talking::watch(session),
        Command::Status => talking::status(session),
        Command::Review => person::review(session),
        Command::Propose { file, contacts } => agreeing::propose(session, &file, &contacts),
        Command::Revise { file, agreement } => agreeing::revise(session, &file, agreement),
        Command::Withdraw { agreement } => agreeing::withdraw(session, agreement),
        Command::Negotiate(step) => agreeing::negotiate(session, step),
        Command::Export(what) => agreeing::export(session, what),
        Command::Verify(_) => unreachable!("it runs with no home"),
    }
}
