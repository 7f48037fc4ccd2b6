//! Sending and reading.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

use anyhow::{Result, ensure};
use handfast::{BondState, FileState, MAX_MESSAGE, RootId, SendOptions, message_id, safety_number};
use handfast_client::Contact;
use tokio::sync::mpsc;

use crate::arguments::Sending;
use crate::history::Outcome;
use crate::names::{Names, short};
use crate::session::Session;
use crate::{news, say};

/// Lines that are ready together share one commit.
const LINES_PER_COMMIT: usize = 64;

pub fn send(session: &mut Session, sending: &Sending) -> Result<()> {
    // The contact may be new, or have a new token or certificate.
    session.try_to_catch_up()?;
    let contact = session.contact(&sending.contact)?;
    session.outcomes.clear();
    match &sending.text {
        Some(text) => queue(session, &contact, &[text.clone().into()], sending.once)?,
        None => send_lines(session, &contact, sending.once)?,
    }
    let label = session.names()?.label(contact.root());
    if await_acknowledgement(session, contact.root(), Duration::from_secs(sending.wait.into()))? {
        say!("Delivered to {label}.");
    } else {
        say!("Queued. {label} has not acknowledged it yet.");
    }
    Ok(())
}

/// Says whether all that was sent has been acknowledged in time, and fails if any was refused.
pub fn await_acknowledgement(session: &mut Session, peer: RootId, limit: Duration) -> Result<bool> {
    let is_over = session.wait_until(limit, |it| {
        it.read(move |agent| Ok(agent.contact(peer)?.unacknowledged == 0))
    })?;
    ensure!(!session.outcomes.contains(&Outcome::Undelivered), "not everything was delivered");
    Ok(is_over)
}

pub fn inbox(session: &mut Session, all: bool) -> Result<()> {
    if all {
        session.shown = 0;
    }
    let before = session.shown;
    session.show_news()?;
    // The history is worth reading with no relay too.
    if all && session.shown > 0 { session.try_to_catch_up() } else { session.catch_up() }?;
    if session.shown == before {
        say!("Nothing new.");
    }
    Ok(())
}

pub fn watch(session: &mut Session) -> Result<()> {
    eprintln!("Watching; Ctrl-C stops. To answer a question, run `handfast review`.");
    session.wait(std::future::pending())
}

pub fn status(session: &mut Session) -> Result<()> {
    session.try_to_catch_up()?;
    let (agreements, names, chain) = session.read(|agent| {
        let names = Names::of(agent);
        let described = |it| (news::agreement(&it, agent, &names), it.context);
        Ok((Vec::from_iter(agent.agreements().into_iter().map(described)), names, agent.chain()))
    })?;
    say!("identity: {}\naddress:  {}", chain.root(), chain.address());
    let recovery_of = |root| session.read(move |agent| Ok(agent.recovery(root)));
    if recovery_of(chain.root())?.is_none() && !session.is_dev()? {
        say!("{}", crate::recovery::NO_PHRASE);
    }
    for contact in session.read(|agent| Ok(agent.contacts()))? {
        let (peer, state) = (contact.peer, format!("{:?}", contact.state).to_lowercase());
        say!("\n{}: {state}, {} unacknowledged", names.label(peer), contact.unacknowledged);
        say!("  {peer}\n  safety number {}", safety_number(chain.root(), peer));
        if let Some(time) = contact.last_heard {
            say!("  last heard {}", crate::verify::date(time));
        }
        if let Some(status) = recovery_of(peer)? {
            say!("{}", crate::recovery::describe(&status));
        }
        if contact.state == BondState::Moving {
            say!("  has a new address, and mail waits until you accept it in `handfast review`");
        }
    }
    for invite in session.read(|agent| Ok(agent.invites()))? {
        let (uses, until) = (invite.uses_left, crate::verify::date(invite.expires_at));
        say!("\nAn invite is open until {until}. Uses left: {uses}");
    }
    for (text, context) in agreements {
        say!("\n{text}\n  context {context}");
    }
    for status in session.block_on(session.client.negotiations())?.into_iter().map(|it| it.status) {
        say!("\n{}\n  context {}", news::negotiation(&status, &names), status.context);
        say!("  goal: {}\n  turns left: {}", status.goal.for_person(), status.turns_left);
    }
    for file in session.read(|agent| Ok(agent.files()))? {
        if !file.outgoing && file.state != FileState::Failed {
            say!("\nFile {}: {}.", short(&file.id.to_string()), news::file(&file, &names));
        }
    }
    for share in session.read(|agent| Ok(agent.shares()))? {
        say!("\nShared: {}.", crate::sharing::describe(&share, &names));
    }
    let waiting =
        session.read(|it| Ok(it.pending_items().len() + usize::from(it.confirmation_due())))?;
    say!("\nWaiting for your review: {waiting}");
    Ok(())
}

fn send_lines(session: &mut Session, contact: &Contact, once: bool) -> Result<()> {
    let ((sender, mut batches), mut count) = (mpsc::channel(1), 0);
    // On a thread of its own, so that mail is handled while the input is silent.
    std::thread::spawn(move || {
        let mut input = BufReader::new(io::stdin());
        while let Some(batch) = read_lines(&mut input).transpose()
            && sender.blocking_send(batch).is_ok()
        {}
    });
    while let Some(lines) = session.wait(batches.recv())?.transpose()? {
        queue(session, contact, &lines, once)?;
        count += lines.len();
        say!("Queued {count} so far.");
    }
    Ok(())
}

/// The lines that are ready, or none at the end.
fn read_lines(input: &mut BufReader<impl Read>) -> io::Result<Option<Vec<Vec<u8>>>> {
    let mut lines = Vec::new();
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_MESSAGE as u64 + 8).read_until(b'\n', &mut line)?;
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        lines.extend((!text.is_empty()).then(|| text.to_vec()));
        let may_block = !input.buffer().contains(&b'\n');
        if length == 0 || !lines.is_empty() && (may_block || lines.len() == LINES_PER_COMMIT) {
            return Ok(Some(lines).filter(|lines| !lines.is_empty()));
        }
    }
}

/// Commits every text, waiting for room in the outbox where it must.
fn queue(session: &mut Session, contact: &Contact, texts: &[Vec<u8>], once: bool) -> Result<()> {
    ensure!(
        texts.iter().all(|text| text.len() <= MAX_MESSAGE),
        "a message is at most 1 MiB; send more with `handfast send-file`"
    );
    let queued = Vec::from_iter(texts.iter().map(|text| {
        let id = once.then(|| message_id(&String::from_utf8_lossy(text)));
        contact.send_with(text, SendOptions { id, thread: None })
    }));
    session.wait(async {
        for sending in queued {
            sending.await?;
        }
        Ok(())
    })?
}
