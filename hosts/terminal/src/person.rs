//! Putting what waits to the person, and carrying out their answer.

use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use handfast::{ItemId, Proof, wallet};
use handfast_client::Approver;
use handfast_client::approver::keyboard::Choice;
use handfast_client::approver::text_to_sign;

use crate::session::Session;
use crate::{keyboard, say};

pub fn review(session: &mut Session) -> Result<()> {
    if !is_root_away(session)? {
        require_person(session)?;
    }
    session.try_to_catch_up()?;
    session.block_on(session.client.ask_again())?;
    let was_due = session.read(|agent| Ok(agent.confirmation_due()))?;
    if was_due {
        try_to_confirm(session);
    } else if pending(session)?.is_empty() {
        ensure!(!session.is_offline, "a question may wait at the relay; try again later");
        say!("Nothing waits for you.");
    }
    decide_each(session, &[])?;
    // Removing an approver leaves what it signed unconfirmed.
    if !was_due && session.read(|agent| Ok(agent.confirmation_due()))? {
        try_to_confirm(session);
    }
    // A device may have answered meanwhile.
    session.show_news().map(drop)
}

pub fn confirm(session: &mut Session) -> Result<()> {
    session.try_to_catch_up()?;
    if ask_to_confirm(session)? {
        say!("Everything that this agent signed is confirmed.");
    }
    session.try_to_catch_up()
}

/// For a command whose own work is done, whatever the person says.
pub fn try_to_confirm(session: &Session) {
    if let Err(error) = ask_to_confirm(session) {
        eprintln!("handfast: {error:#}");
    }
}

/// Asks the person to confirm what the agent signed, and says whether all of it now is.
fn ask_to_confirm(session: &Session) -> Result<bool> {
    let confirmed = session.block_on(session.host.confirm(&mut confirmer(session)?));
    confirmed
        .context("what this agent signed is not confirmed; run `handfast confirm` in a terminal")
}

pub fn confirmer(session: &Session) -> Result<impl Approver + use<>> {
    Ok(session.home.person(takes_pipes(session)?))
}

/// What waits now, so that a command can ask only about what it adds.
pub fn pending(session: &Session) -> Result<Vec<ItemId>> {
    Ok(session.block_on(session.client.questions())?.iter().map(|pending| pending.item).collect())
}

/// Asks about each item that waits and is not among the `earlier` ones.
pub fn decide_after(session: &mut Session, earlier: &[ItemId]) -> Result<()> {
    session.try_to_catch_up()?;
    decide_each(session, earlier)
}

pub fn decide(session: &mut Session, item: ItemId) -> Result<Choice> {
    if is_root_away(session)? {
        return leave_to_approver(session, item);
    }
    require_person(session)?;
    let (root, prompt) = (session.client.root(), session.block_on(session.host.prompt(item))?);
    let prompt = prompt.context("the question no longer applies")?;
    let text =
        if prompt.code.is_some() { prompt.text.clone() } else { text_to_sign(root, &prompt)? };
    let choice = keyboard::ask_approval(&text).context("it still waits for `handfast review`")?;
    let proof = match (choice, &prompt.code) {
        (Choice::Later, _) => return Ok(choice),
        (Choice::No, _) => None,
        (Choice::Yes, Some(code)) => {
            // Another command may have replaced the code meanwhile.
            let fresh = session.block_on(session.host.prompt(item))?.and_then(|it| it.code);
            Some(Proof::code(fresh.as_ref().unwrap_or(code)))
        }
        (Choice::Yes, None) => {
            let key =
                session.home.root_key(root).context("it still waits for `handfast review`")?;
            let signature = wallet::sign(SystemTime::now().into(), &key, &prompt.request)?;
            Some(Proof::Root { signature })
        }
    };
    // The person may have taken a while, and must not approve what has been replaced meanwhile.
    session.try_to_catch_up()?;
    session.call(move |agent, now| match proof.clone() {
        Some(proof) => agent.approve(now, item, proof),
        None => agent.decline(now, item),
    })?;
    session.try_to_catch_up().map(|()| choice)
}

/// Whether the person answers on their devices, and keeps their root elsewhere.
fn is_root_away(session: &Session) -> Result<bool> {
    Ok(!session.home.root.exists() && !session.block_on(session.client.approvers())?.is_empty())
}

fn leave_to_approver(session: &mut Session, item: ItemId) -> Result<Choice> {
    if !session.read(move |agent| Ok(agent.awaits_approver(item)))? {
        say!("A question needs your root. Run `handfast review --root-key FILE`.");
        return Ok(Choice::Later);
    }
    say!(
        "Answer on your approver. If you stop this with Ctrl-C, `handfast watch` takes the answer."
    );
    let host = session.host.clone();
    let is_declined = session.wait(host.until(move |agent| {
        let waits = agent.pending_items().iter().any(|pending| pending.item == item);
        Ok((!waits).then(|| agent.was_declined(item)))
    }))??;
    session.try_to_catch_up().map(|()| if is_declined { Choice::No } else { Choice::Yes })
}

fn decide_each(session: &mut Session, except: &[ItemId]) -> Result<()> {
    for item in pending(session)?.into_iter().filter(|item| !except.contains(item)) {
        // Deciding one item can close another.
        if pending(session)?.contains(&item) {
            decide(session, item)?;
        }
    }
    Ok(())
}

/// An answer from a pipe is a program's, and was written before the question was shown.
pub fn require_person(session: &Session) -> Result<()> {
    ensure!(
        takes_pipes(session)? || keyboard::is_attended(),
        "only a person can answer, so the question waits; run `handfast review` in a terminal"
    );
    Ok(())
}

fn takes_pipes(session: &Session) -> Result<bool> {
    Ok(session.is_dev()? && !session.is_root_only()?)
}
