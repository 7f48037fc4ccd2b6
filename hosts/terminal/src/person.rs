//! Asking the person at the keyboard.

use std::io::{self, IsTerminal, Write};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use handfast::{ItemId, Proof, wallet};

use crate::say;
use crate::session::Session;

pub fn review(session: &mut Session) -> Result<()> {
    session.catch_up()?;
    if session.agent()?.pending_items().is_empty() {
        say!("Nothing waits for you.");
    }
    decide_after(session, &[])
}

/// What waits now, so that a command can ask only about what it adds.
pub fn pending(session: &mut Session) -> Result<Vec<ItemId>> {
    Ok(session.agent()?.pending_items().iter().map(|pending| pending.item).collect())
}

/// Asks about each item that waits and is not among the `earlier` ones.
pub fn decide_after(session: &mut Session, earlier: &[ItemId]) -> Result<()> {
    session.catch_up()?;
    for item in pending(session)?.into_iter().filter(|item| !earlier.contains(item)) {
        // Deciding one item can close another.
        if pending(session)?.contains(&item) {
            decide(session, item)?;
        }
    }
    Ok(())
}

pub fn decide(session: &mut Session, item: ItemId) -> Result<()> {
    session.run(|agent, now| agent.reissue_prompt(now, item))?;
    let prompt = session.collect()?.into_iter().rfind(|prompt| prompt.item == item);
    let prompt = prompt.context("the question no longer applies")?;
    say!("\n{}\n", prompt.text);
    let approves = loop {
        match ask("Approve? yes, no or later: ")?.trim().to_lowercase().as_str() {
            "y" | "yes" => break true,
            "n" | "no" => break false,
            "l" | "later" => return Ok(()),
            _ => {}
        }
    };
    // The person may have taken a while, and must not approve what has been replaced meanwhile.
    session.catch_up()?;
    if approves {
        let proof = match &prompt.code {
            Some(code) => Proof::code(code),
            None => {
                let (now, key) = (SystemTime::now().into(), session.home.root_key()?);
                Proof::Root { signature: wallet::sign(now, &key, &prompt.request)? }
            }
        };
        session.run(|agent, now| agent.approve(now, item, proof.clone()))?;
    } else {
        session.run(|agent, now| agent.decline(now, item))?;
    }
    session.catch_up()
}

/// One line from standard input.
pub fn ask(question: &str) -> Result<String> {
    write!(io::stdout(), "{question}")?;
    io::stdout().flush()?;
    let mut line = String::new();
    let length = io::stdin().read_line(&mut line)?;
    if length == 0 || !io::stdin().is_terminal() {
        say!("");
    }
    ensure!(length > 0, "no answer was given");
    Ok(line)
}
