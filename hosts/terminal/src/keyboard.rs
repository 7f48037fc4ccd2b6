//! Questions on standard input, which under `--dev` may be a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use handfast_client::Error;
use handfast_client::approver::Passphrase;
use handfast_client::approver::keyboard::{self, Choice};

/// Far more than a code or an invite.
const LONGEST_LINE: u64 = 64 << 10;

/// Whether someone can both see a question and type its answer.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn ask_approval(text: &str) -> Result<Choice> {
    let choice = keyboard::ask_approval(text, &mut io::stdin().lock(), &mut io::stdout())?;
    if !io::stdin().is_terminal() {
        writeln!(io::stdout())?;
    }
    Ok(choice)
}

/// One line, or none at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    write!(io::stdout(), "{question}")?;
    io::stdout().flush()?;
    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length == 0 || !io::stdin().is_terminal() {
        writeln!(io::stdout())?;
    }
    ensure!((length as u64) < LONGEST_LINE, "that line is too long; paste only the code or invite");
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into()))
}

pub fn ask_passphrase() -> handfast_client::Result<Passphrase> {
    require_terminal().and_then(|()| keyboard::ask_passphrase())
}

pub fn choose_passphrase() -> handfast_client::Result<Passphrase> {
    require_terminal().and_then(|()| keyboard::choose_passphrase())
}

pub fn choose_passphrase_for(what: &str) -> handfast_client::Result<Passphrase> {
    require_terminal().and_then(|()| keyboard::choose_passphrase_for(what))
}

pub fn ask_pin() -> handfast_client::Result<Passphrase> {
    require_terminal().and_then(|()| keyboard::ask_pin())
}

fn require_terminal() -> handfast_client::Result<()> {
    let refusal = || Error::other("this asks for a passphrase, so run it in a terminal");
    io::stdin().is_terminal().then_some(()).ok_or_else(refusal)
}
