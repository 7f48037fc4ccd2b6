//! Sending and reading.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

use anyhow::{Result, ensure};
use handfast::{ErrorCode, MAX_MESSAGE, RootId, SendOptions, message_id, safety_number};

use crate::arguments::Sending;
use crate::history::Outcome;
use crate::session::{LONG_POLL, Session};
use crate::{news, say};

/// Lines that are ready together share one commit.
const LINES_PER_COMMIT: usize = 64;

pub fn send(session: &mut Session, sending: &Sending) -> Result<()> {
    let names = session.names()?;
    let peer = names.find(&sending.contact)?;
    // The contact may have a new token or certificate.
    session.catch_up()?;
    session.outcomes.clear();
    match &sending.text {
        Some(text) => queue(session, peer, &[text.clone().into()], sending.once)?,
        None => send_lines(session, peer, sending.once)?,
    }
    let wait = Duration::from_secs(sending.wait.into());
    let is_over =
        session.wait_until(wait, |it| Ok(it.agent()?.contact(peer)?.unacknowledged == 0))?;
    // Another process may have read the answer, and not yet recorded what it said.
    session.collect()?;
    session.show_news()?;
    ensure!(!session.outcomes.contains(&Outcome::Undelivered), "not everything was delivered");
    if is_over {
        say!("Delivered to {}.", names.label(peer));
    } else {
        say!("Queued. {} has not acknowledged it yet.", names.label(peer));
    }
    Ok(())
}

pub fn inbox(session: &mut Session, all: bool) -> Result<()> {
    if all {
        session.shown = 0;
    }
    let before = session.shown;
    session.catch_up()?;
    if session.shown == before {
        say!("Nothing new.");
    }
    Ok(())
}

pub fn watch(session: &mut Session) -> Result<()> {
    eprintln!("Watching; Ctrl-C stops. To answer a question, run `handfast review`.");
    session.catch_up()?;
    loop {
        session.step(LONG_POLL)?;
    }
}

pub fn status(session: &mut Session) -> Result<()> {
    session.catch_up()?;
    let (names, agent) = (session.names()?, session.agent()?);
    say!("identity: {}\naddress:  {}", agent.root(), agent.chain().address());
    for contact in agent.contacts() {
        let (peer, state) = (contact.peer, format!("{:?}", contact.state).to_lowercase());
        say!("\n{}: {state}, {} unacknowledged", names.label(peer), contact.unacknowledged);
        say!("  {peer}\n  safety number {}", safety_number(agent.root(), peer));
    }
    for status in agent.agreements() {
        say!("\n{}\n  context {}", news::agreement(&status, &names), status.context);
    }
    for id in agent.negotiations() {
        let status = agent.negotiation(id)?;
        say!("\n{}\n  context {}", news::negotiation(&status, &names), status.context);
        say!("  goal: {}\n  turns left: {}", status.goal.for_person(), status.turns_left);
    }
    say!("\nWaiting for your review: {}", agent.pending_items().len());
    Ok(())
}

fn send_lines(session: &mut Session, peer: RootId, once: bool) -> Result<()> {
    let (mut input, mut lines, mut count) = (BufReader::new(io::stdin()), Vec::new(), 0);
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_MESSAGE as u64 + 8).read_until(b'\n', &mut line)?;
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        lines.extend((!text.is_empty()).then(|| text.to_vec()));
        let may_block = !input.buffer().contains(&b'\n');
        if !lines.is_empty() && (may_block || lines.len() == LINES_PER_COMMIT) {
            queue(session, peer, &lines, once)?;
            count += std::mem::take(&mut lines).len();
            say!("Queued {count} so far.");
            session.step(Duration::ZERO)?;
        }
        if length == 0 {
            return Ok(());
        }
    }
}

/// Commits every text, waiting for room in the outbox where it must.
fn queue(session: &mut Session, peer: RootId, mut texts: &[Vec<u8>], once: bool) -> Result<()> {
    ensure!(texts.iter().all(|text| text.len() <= MAX_MESSAGE), "a message is at most 1 MiB");
    loop {
        let taken = session.run(|agent, now| {
            for (index, text) in texts.iter().enumerate() {
                let id = once.then(|| message_id(&String::from_utf8_lossy(text)));
                match agent.send_with(now, peer, text, SendOptions { id, thread: None }) {
                    Err(error) if error.code() == ErrorCode::OUTBOX_FULL => return Ok(index),
                    outcome => outcome?,
                };
            }
            Ok(texts.len())
        })?;
        texts = &texts[taken..];
        if texts.is_empty() {
            return Ok(());
        }
        session.step(LONG_POLL)?;
    }
}
