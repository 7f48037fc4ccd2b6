//! Questions for the person at the keyboard.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};

use super::Passphrase;
use crate::error::{Error, Result};

const SHORTEST_PASSPHRASE: usize = 12;
const DEVICES: [&str; 2] = if cfg!(windows) { ["CONIN$", "CONOUT$"] } else { ["/dev/tty"; 2] };

/// What the person typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// They approve.
    Yes,
    /// They decline.
    No,
    /// The question goes on waiting.
    Later,
}

/// Shows `text`, and asks until the answer is yes, no or later.
pub fn ask_approval(
    text: &str,
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<Choice> {
    writeln!(output, "\n{text}\n")?;
    loop {
        write!(output, "Approve? yes, no or later: ")?;
        output.flush()?;
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            writeln!(output)?;
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "no answer was given"));
        }
        match line.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Choice::Yes),
            "n" | "no" => return Ok(Choice::No),
            "l" | "later" => return Ok(Choice::Later),
            _ => {}
        }
    }
}

/// Asks at the terminal, without showing what is typed.
pub fn ask_passphrase() -> Result<Passphrase> {
    ask_secretly("Passphrase: ")
}

/// The same for a token's PIN.
pub fn ask_pin() -> Result<Passphrase> {
    ask_secretly("PIN: ")
}

/// Asks at the terminal for the root's new passphrase, twice.
pub fn choose_passphrase() -> Result<Passphrase> {
    choose_passphrase_for("your root")
}

/// The same for another key.
pub fn choose_passphrase_for(what: &str) -> Result<Passphrase> {
    let passphrase = long_enough(ask_secretly(&format!("Choose a passphrase for {what}: "))?)?;
    if ask_secretly("Again: ")? != passphrase {
        return Err(Error::other("the passphrases differ; nothing was changed"));
    }
    Ok(passphrase)
}

pub(super) fn long_enough(passphrase: Passphrase) -> Result<Passphrase> {
    if passphrase.chars().count() < SHORTEST_PASSPHRASE {
        let rule = format!("a passphrase has at least {SHORTEST_PASSPHRASE} characters");
        return Err(Error::other(rule + "; nothing was changed"));
    }
    Ok(passphrase)
}

/// The program's own terminal, wherever its input and output lead.
pub(super) struct Terminal {
    input: File,
    output: File,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        match DEVICES.map(|device| OpenOptions::new().read(true).write(true).open(device)) {
            [Ok(input), Ok(output)] => Ok(Self { input, output }),
            _ => Err(Error::other(
                "this needs the person, and there is no terminal; run it in one, or give it \
                 another approver",
            )),
        }
    }

    pub fn ask_approval(self, text: &str) -> Result<Choice> {
        let (mut input, mut output) = self.converse();
        ask_approval(text, &mut input, &mut output).map_err(Error::other)
    }

    /// Its input and output. What was typed before a question is shown is no answer to it.
    pub fn converse(self) -> (BufReader<File>, File) {
        #[cfg(unix)]
        let _ = rustix::termios::tcflush(&self.input, rustix::termios::QueueSelector::IFlush);
        (BufReader::new(self.input), self.output)
    }

    pub fn say(mut self, text: &str) -> Result<()> {
        writeln!(self.output, "{text}").map_err(Error::other)
    }
}

fn ask_secretly(question: &str) -> Result<Passphrase> {
    Terminal::open()?;
    Ok(rpassword::prompt_password(question).map_err(Error::other)?.into())
}
