//! A Handfast agent for the terminal. Several of its processes may share one home.

mod agreeing;
mod approvers;
mod approving;
mod arguments;
mod confirming;
mod files;
mod history;
mod home;
mod keyboard;
mod meeting;
mod moving;
mod names;
mod news;
mod person;
mod protecting;
mod recovery;
mod session;
mod sharing;
mod talking;
mod verify;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use handfast::ErrorCode;
use handfast_client::{Error, Host};
use tokio::runtime::Builder;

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
    // The main thread is the person's, and the agent goes on while it waits for them.
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let outcome = (|| {
        let mut maker = None;
        match &command {
            Command::Init { init, replace } => {
                maker = Some(runtime.block_on(home.create(init, *replace))?)
            }
            Command::RecoverIdentity(init) => {
                runtime.block_on(recovery::recover_identity(&home, init))?
            }
            Command::TakeOver(arguments) => {
                runtime.block_on(moving::take_over(&home, arguments))?
            }
            Command::HandOver { request, to, leave_files } => {
                return runtime.block_on(moving::hand_over(&home, request, to, *leave_files));
            }
            Command::Approve(call) => return approving::run(&runtime, home.files.folder(), call),
            Command::Recover => runtime.block_on(moving::recover(&home))?,
            Command::Restore => {
                runtime.block_on(Host::restore(&home.files, &mut Default::default()))?
            }
            _ => {}
        }
        let opened = Session::open(home.clone(), runtime.handle().clone(), command.may_ask());
        let refusal = opened.as_ref().err().and_then(|it| it.downcast_ref().and_then(Error::code));
        if refusal == Some(ErrorCode::HANDED_OVER)
            && matches!(command, Command::Inbox { all: true })
        {
            return moving::show_history(&home);
        }
        let mut session = opened?;
        let outcome = match &mut maker {
            Some(maker) => recovery::welcome(&mut session, maker),
            None => carry_out(&mut session, command),
        };
        outcome.and(session.close())
    })();
    // A name lookup that hangs must not keep the program from ending.
    runtime.shutdown_background();
    outcome
}

fn carry_out(session: &mut Session, command: Command) -> Result<()> {
    if !matches!(command, Command::Protect) {
        protecting::offer(session)?;
    }
    match command {
        Command::RecoverIdentity(_) => recovery::welcome_back(session),
        Command::Phrase => recovery::add_phrase(session),
        Command::TakeOver(_) | Command::Recover => moving::settle_in(session),
        Command::Restore => {
            session.try_to_catch_up().and_then(|()| approvers::settle(session)).map(drop)
        }
        Command::Approvers { step } => approvers::run(session, step),
        Command::Pair => meeting::pair(session),
        Command::Invite => meeting::invite(session),
        Command::Join { relay } => meeting::join(session, relay),
        Command::Name { contact, name } => meeting::name(session, &contact, name),
        Command::Revoke { contact } => meeting::revoke(session, &contact),
        Command::Renew { relay } => meeting::renew(session, relay.as_deref()),
        Command::Confirm { file: None, .. } => person::confirm(session),
        Command::Confirm { file: Some(file), known } => {
            confirming::confirm_file(session, &file, &known)
        }
        Command::Protect => protecting::protect(session),
        Command::Send(sending) => talking::send(session, &sending),
        Command::SendFile { contact, file } => files::send(session, &contact, &file),
        Command::Save { file, to } => files::save(session, file, &to),
        Command::Share(arguments) => sharing::share(session, arguments),
        Command::Unshare { service, with } => sharing::unshare(session, &service, &with),
        Command::Reach(arguments) => sharing::reach(session, arguments),
        Command::Inbox { all } => talking::inbox(session, all),
        Command::Watch => talking::watch(session),
        Command::Status => talking::status(session),
        Command::Review => person::review(session),
        Command::Propose { file, contacts, by_code } => {
            agreeing::propose(session, &file, &contacts, by_code)
        }
        Command::Revise { file, agreement } => agreeing::revise(session, &file, agreement),
        Command::Withdraw { agreement } => agreeing::withdraw(session, agreement),
        Command::DeleteAgreements { contact } => agreeing::delete(session, contact),
        Command::Negotiate(step) => agreeing::negotiate(session, step),
        Command::Export(what) => agreeing::export(session, what),
        Command::Init { .. }
        | Command::Approve(_)
        | Command::HandOver { .. }
        | Command::Verify(_) => {
            unreachable!("it is carried out before")
        }
    }
}
