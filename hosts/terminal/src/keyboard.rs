//! Questions for the person at the keyboard.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use zeroize::Zeroizing;

const SHORTEST_PASSPHRASE: usize = 12;

pub enum Answer {
    Yes,
    No,
    Later,
}

/// Whether someone can both see a question and type its answer.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn ask_approval() -> Result<Answer> {
    loop {
        match ask("Approve? yes, no or later: ")?.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Answer::Yes),
            "n" | "no" => return Ok(Answer::No),
            "l" | "later" => return Ok(Answer::Later),
            _ => {}
        }
    }
}

/// One line from standard input.
pub fn ask(question: &str) -> Result<String> {
    write!(io::stdout(), "{question}")?;
    io::stdout().flush()?;
    let mut line = String::new();
    let length = io::stdin().read_line(&mut line)?;
    if length == 0 || !io::stdin().is_terminal() {
        writeln!(io::stdout())?;
    }
    ensure!(length > 0, "no answer was given");
    Ok(line)
}

pub fn ask_passphrase() -> Result<Zeroizing<String>> {
    ask_secretly("Passphrase: ")
}

pub fn choose_passphrase() -> Result<Zeroizing<String>> {
    let passphrase = ask_secretly("Choose a passphrase for your root: ")?;
    ensure!(
        passphrase.chars().count() >= SHORTEST_PASSPHRASE,
        "a passphrase has at least {SHORTEST_PASSPHRASE} characters; nothing was changed"
    );
    ensure!(ask_secretly("Again: ")? == passphrase, "the passphrases differ; nothing was changed");
    Ok(passphrase)
}

fn ask_secretly(question: &str) -> Result<Zeroizing<String>> {
    ensure!(io::stdin().is_terminal(), "this asks for a passphrase, so run it in a terminal");
    Ok(rpassword::prompt_password(question)?.into())
}
