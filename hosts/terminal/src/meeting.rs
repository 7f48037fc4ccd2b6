//! Beginning and ending bonds.

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use handfast::relay::Errand;
use handfast::{
    BondState, ErrorCode, InviteOptions, ItemId, PairingCode, Proposal, SigningKey, Topic, Wallet,
};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::history::Outcome;
use crate::home::random;
use crate::session::Session;
use crate::{keyboard, person, say};

const CODE_LIFETIME: Duration = Duration::from_secs(15 * 60);
const OPEN_MAILBOX: Errand = Errand::Poll { cursor: 0, wait: Duration::ZERO };

pub fn introduce(session: &mut Session) -> Result<()> {
    let chain = session.agent()?.chain();
    say!("identity: {}\naddress:  {}", chain.root(), chain.address());
    let opened = session.ask_relay(&OPEN_MAILBOX);
    opened.map(drop).context("the identity is made, and its mailbox opens with the next command")
}

pub fn pair(session: &mut Session) -> Result<()> {
    let earlier = prepare(session)?;
    let channel = session.ask_relay(&Errand::TakeChannel)?.channel;
    let code = session.run(|agent, now| agent.offer_code(now, channel))?;
    say!("code: {code}\nRead it to the other person, who runs `handfast join`. It has one try.");
    finish(session, earlier)
}

pub fn invite(session: &mut Session) -> Result<()> {
    let earlier = prepare(session)?;
    let invite = session.run(|agent, now| agent.create_invite(now, InviteOptions::default()))?;
    // Capitals make a smaller code. The colours are set, since a scanner wants dark on light.
    let qr = QrCode::with_error_correction_level(invite.link.to_uppercase(), EcLevel::L)?;
    for row in qr.render::<Dense1x2>().build().lines() {
        say!("\x1b[30;107m{row}\x1b[0m");
    }
    say!("invite: {}", invite.link);
    say!("Give it to one person, who runs `handfast join`. It lasts 14 days.");
    say!("You can stop waiting with Ctrl-C, and run `handfast review` later.");
    finish(session, earlier)
}

pub fn join(session: &mut Session, relay: Option<String>) -> Result<()> {
    let earlier = prepare(session)?;
    loop {
        let typed = keyboard::ask("Code or invite: ")?;
        match start_joining(session, &typed, relay.as_deref()) {
            Ok(()) => return finish(session, earlier),
            Err(error) => eprintln!("handfast: {error:#}"),
        }
    }
}

pub fn revoke(session: &mut Session, contact: &str) -> Result<()> {
    let peer = session.names()?.find(contact)?;
    session.run(|agent, now| agent.revoke(now, peer))?;
    // The relay should know the new token before any contact shows it.
    let told = session.ask_relay(&OPEN_MAILBOX);
    session.catch_up()?;
    told.map(drop).context("the bond is revoked, and the relay learns it with the next command")
}

pub fn renew(session: &mut Session) -> Result<()> {
    let (now, old) = (SystemTime::now().into(), session.agent()?.chain());
    let wallet = Wallet::new(now, session.home.root_key(old.root())?, old.name().as_str())?;
    let key: SigningKey = random()?;
    let chain = wallet.issue(now, key.public_key(), old.address(), Some(old.clone()))?;
    session.run(|agent, now| agent.renew(now, chain.clone(), key.clone()))?;
    say!("Renewed. Contacts learn of it when they are next online.");
    session.catch_up()
}

/// Opens the mailbox, and gives the items that have nothing to do with the pairing to come.
fn prepare(session: &mut Session) -> Result<Vec<ItemId>> {
    session.ask_relay(&OPEN_MAILBOX)?;
    session.catch_up()?;
    (session.outcomes, session.code_refused) = (Vec::new(), None);
    person::pending(session)
}

fn start_joining(session: &mut Session, typed: &str, relay: Option<&str>) -> Result<()> {
    let code = match typed.parse::<PairingCode>() {
        Ok(code) => code,
        Err(error) if error.code() == ErrorCode::CODE_FORMAT && typed.len() > 100 => {
            return session.run(|agent, now| agent.follow_link(now, typed, Proposal::default()));
        }
        Err(error) => bail!(error),
    };
    session.history().set_code_relay(code.channel(), relay)?;
    session.run(|agent, now| agent.enter_code(now, &code, Proposal::default()))
}

fn finish(session: &mut Session, earlier: Vec<ItemId>) -> Result<()> {
    let question = |session: &mut Session| -> Result<Option<ItemId>> {
        let mut items = session.agent()?.pending_items().into_iter();
        Ok(items
            .find(|it| it.topic == Topic::Pairing && !earlier.contains(&it.item))
            .map(|it| it.item))
    };
    session.wait_until(CODE_LIFETIME, |session| {
        Ok(question(session)?.is_some() || has_ended(session) || session.code_refused.is_some())
    })?;
    if let Some(item) = question(session)? {
        person::decide(session, item)?;
        if person::pending(session)?.contains(&item) {
            say!("Run `handfast review` within the hour.");
            return Ok(());
        }
        if !has_ended(session) {
            say!("Waiting for the other person to approve.");
            session.wait_until(CODE_LIFETIME, |session| Ok(has_ended(session)))?;
        }
    } else if let Some(refusal) = session.code_refused.take() {
        bail!("{refusal}\nCheck the number, and give --relay if the code was made at another.");
    }
    ensure!(has_ended(session), "no answer yet; `handfast watch` keeps waiting");
    ensure!(session.outcomes.contains(&Outcome::Bonded), "the pairing failed");
    // The first envelopes confirm the bond, and carry each side's token.
    session.wait_until(Duration::from_secs(3), |session| {
        let contacts = session.agent()?.contacts();
        Ok(contacts.iter().all(|it| it.state != BondState::Unconfirmed && it.unacknowledged == 0))
    })?;
    Ok(())
}

fn has_ended(session: &Session) -> bool {
    session.outcomes.iter().any(|it| matches!(it, Outcome::Bonded | Outcome::PairingFailed))
}
