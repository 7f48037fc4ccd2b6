//! Checks Handfast's files offline, for auditors and for authors of other implementations.
//!
//! Exit status 0 accepts, 1 refuses with the error's code and reason, and 2 is a wrong call.

mod audit;
mod call;
mod chain;
mod code;
mod consent;
mod grant;
mod jcs;
mod receipt;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use call::{Call, Command, Failure, Outcome};

const COMMANDS: &[Command] = &[
    jcs::COMMAND,
    chain::COMMAND,
    code::COMMAND,
    consent::COMMAND,
    audit::COMMAND,
    grant::COMMAND,
    receipt::COMMAND,
];

fn main() -> ExitCode {
    let (status, complaint) = match run().and_then(print) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Refused(error)) => (1, format!("refused: {error}")),
        Err(Failure::WrongCall(fault)) => (2, format!("verify: {fault}\nTry `verify --help`.")),
    };
    // With standard error closed too, the status is all that is left to say.
    let _ = writeln!(io::stderr(), "{complaint}");
    ExitCode::from(status)
}

fn run() -> Outcome {
    let mut words = std::env::args_os().skip(1);
    let name = words.next().ok_or("name a subcommand")?;
    match COMMANDS.iter().find(|command| name == command.name) {
        Some(command) => match Call::parse(command, words)? {
            Some(call) => (command.run)(&call),
            None => Ok(command.help()),
        },
        None if name == "--help" || name == "-h" => {
            let commands: String = COMMANDS.iter().map(|it| it.help() + "\n").collect();
            Ok(commands
                + "A FILE of - is standard input. Status: 0 accepted, 1 refused, 2 wrong call.\n")
        }
        None => Err(format!("there is no subcommand {name:?}").into()),
    }
}

fn print(report: String) -> Result<(), Failure> {
    let mut out = io::stdout();
    match out.write_all(report.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string().into()),
        _ => Ok(()),
    }
}
