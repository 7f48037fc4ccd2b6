//! Beginning and ending bonds.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use handfast::{BondState, ErrorCode, InviteOptions, ItemId, PairingId, Topic, read_link};
use handfast_client::approver::keyboard::Choice;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::history::Outcome;
use crate::home::check_tls;
use crate::session::Session;
use crate::{keyboard, person, say};

const PATIENCE: Duration = Duration::from_secs(15 * 60);
/// More than any invite, however it is quoted and wrapped.
const LONGEST_PASTE: usize = 4096;
const AWAY: &str =
    "Calling their agent. If they are away, stop with Ctrl-C, and run `handfast review` later.";

pub fn introduce(session: &mut Session) -> Result<()> {
    let chain = session.read(|agent| Ok(agent.chain()))?;
    say!("identity: {}\naddress:  {}", chain.root(), chain.address());
    Ok(())
}

pub fn pair(session: &mut Session) -> Result<()> {
    prepare(session)?;
    let host = session.host.clone();
    let offered = session.wait(host.offer_code())??;
    say!("code: {}", offered.code);
    say!("Read it to the other person, who runs `handfast join`. It has one try.");
    finish(session, offered.pairing)
}

pub fn invite(session: &mut Session) -> Result<()> {
    prepare(session)?;
    let invite = session.call(|agent, now| agent.create_invite(now, InviteOptions::default()))?;
    // Capitals make a smaller code.
    show_qr(&invite.link.to_uppercase())?;
    say!("invite: {}", invite.link);
    say!("Give it to one person, who runs `handfast join`. It lasts 14 days.");
    say!("You can stop waiting with Ctrl-C, and run `handfast review` later.");
    finish(session, invite.id.into())
}

pub fn join(session: &mut Session, relay: Option<String>) -> Result<()> {
    prepare(session)?;
    loop {
        let typed = read_code_or_invite()?;
        match session.block_on(session.host.join(&typed, relay.as_deref())) {
            Ok(pairing) => {
                if read_link(&typed).is_ok() {
                    eprintln!("{AWAY}");
                }
                return finish(session, pairing);
            }
            Err(error) => eprintln!("handfast: {error:#}"),
        }
    }
}

pub fn name(session: &mut Session, contact: &str, name: String) -> Result<()> {
    let peer = session.anyone(contact)?;
    let item = session.call(move |agent, now| agent.name_contact(now, peer, &name))?;
    person::decide(session, item).map(drop)
}

pub fn revoke(session: &mut Session, contact: &str) -> Result<()> {
    let peer = session.anyone(contact)?;
    session.call(move |agent, now| agent.revoke(now, peer))?;
    session.catch_up().context("the bond is revoked, and the relay learns it with the next command")
}

pub fn renew(session: &mut Session, relay: Option<&str>) -> Result<()> {
    if let Some(relay) = relay {
        check_tls(relay, session.is_dev()?)?;
    }
    session.block_on(session.host.renew(&mut session.home.issuer(), relay))?;
    say!("Renewed. Contacts learn of it when they are next online.");
    person::try_to_confirm(session);
    session.try_to_catch_up()
}

pub fn show_qr(text: &str) -> Result<()> {
    let qr = QrCode::with_error_correction_level(text, EcLevel::L)?;
    for row in qr.render::<Dense1x2>().build().lines() {
        // The colours are set, since a scanner wants dark on light.
        say!("\x1b[30;107m{row}\x1b[0m");
    }
    Ok(())
}

/// Opens the mailbox, and forgets how earlier pairings ended.
fn prepare(session: &mut Session) -> Result<()> {
    session.catch_up()?;
    session.outcomes.clear();
    Ok(())
}

/// One line, or all the lines of an invite that a mail program has wrapped.
pub fn read_code_or_invite() -> Result<String> {
    let starts_link = |text: &str| text.to_lowercase().contains("handfast:");
    let mut text = keyboard::ask("Code or invite: ")?.context("no answer was given")?;
    while starts_link(&text) && read_link(&text).is_err() && text.len() < LONGEST_PASTE {
        let Some(line) = keyboard::ask("The rest of it, or Enter: ")? else { break };
        let is_digits = line.chars().all(|it| it.is_ascii_hexdigit() || !it.is_alphanumeric());
        if starts_link(&line) {
            text.clear();
        }
        text += &line;
        if !is_digits && !starts_link(&line) || line.trim().is_empty() && keyboard::is_attended() {
            break;
        }
    }
    Ok(text)
}

fn finish(session: &mut Session, pairing: PairingId) -> Result<()> {
    let question = |session: &Session| -> Result<Option<ItemId>> {
        // A pairing joins any question that already waits about the same person.
        let statuses = session.read(|agent| Ok(agent.pairings()))?.into_iter();
        let peers: Vec<_> = statuses.filter(|it| it.id == pairing).map(|it| it.peer).collect();
        let items = session.block_on(session.client.questions())?.into_iter();
        let mut items = items.filter(|it| it.topic == Topic::Pairing);
        Ok(items.find(|it| peers.contains(&it.peer)).map(|it| it.item))
    };
    let host = session.host.clone();
    let mut paired = pin!(async { tokio::time::timeout(PATIENCE, host.paired(pairing)).await });
    let mut outcome = session.wait_unless(&mut paired, |it| Ok(question(it)?.is_some()))?;
    if outcome.is_none() {
        // Another command may have been quicker to answer.
        match question(session)?.map(|item| person::decide(session, item)).transpose()? {
            Some(Choice::Later) => {
                say!("It waits for `handfast review`.");
                return Ok(());
            }
            Some(Choice::No) => bail!("the pairing failed: you declined it"),
            _ if session.outcomes.contains(&Outcome::Bonded) => {}
            _ => say!("Waiting for the other person to approve."),
        }
        // An invite goes on waiting when its guest has declined.
        let has_failed = |it: &Session| Ok(it.outcomes.contains(&Outcome::PairingFailed));
        outcome = session.wait_unless(&mut paired, has_failed)?;
    }
    let outcome = outcome.context("the pairing failed; start again with a new code or invite")?;
    let peer = match outcome.ok().context("no answer yet; `handfast watch` keeps waiting")? {
        Ok(contact) => contact.root(),
        Err(error) => {
            ensure!(
                error.code() != Some(ErrorCode::CHANNEL_CLOSED),
                "{error}\nCheck the number, and give --relay if the code was made at another."
            );
            return Err(error).context("the pairing failed");
        }
    };
    // The first envelopes confirm the bond, and carry each side's token.
    session.wait_until(Duration::from_secs(3), |session| {
        let contact = session.read(move |agent| agent.contact(peer))?;
        Ok(contact.state != BondState::Unconfirmed && contact.unacknowledged == 0)
    })?;
    Ok(())
}
