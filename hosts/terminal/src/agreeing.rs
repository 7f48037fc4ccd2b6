//! Proposing, negotiating, and showing the evidence.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use handfast::consent::Strength;
use handfast::{
    Agent, AgreementOptions, AgreementState, Brief, Json, NegotiationId, NegotiationState,
    Timestamp,
};
use handfast_store::Store;

use crate::arguments::{Export, Negotiate};
use crate::history::Outcome;
use crate::home::named;
use crate::names::{fits, only, short};
use crate::news::CONTESTED;
use crate::session::Session;
use crate::{person, say};

/// The most that the library reads.
const MAX_JSON: u64 = 16 << 20;

pub fn propose(
    session: &mut Session,
    file: &Path,
    contacts: &[String],
    by_code: bool,
) -> Result<()> {
    let content = read_json(file)?;
    session.try_to_catch_up()?;
    let peers = contacts.iter().map(|name| Ok(session.contact(name)?.root()));
    let peers = peers.collect::<Result<Vec<_>>>()?;
    act(session, move |agent, now| {
        let options = AgreementOptions { least: least(by_code), ..AgreementOptions::default() };
        agent.propose(now, &peers, &content, options)
    })
}

pub fn revise(session: &mut Session, file: &Path, typed: Option<String>) -> Result<()> {
    let content = read_json(file)?;
    session.try_to_catch_up()?;
    let context = find_agreement(session, typed)?;
    act(session, move |agent, now| agent.revise(now, &context, &content))
}

pub fn withdraw(session: &mut Session, typed: Option<String>) -> Result<()> {
    session.try_to_catch_up()?;
    let context = find_agreement(session, typed)?;
    act(session, move |agent, now| agent.leave_agreement(now, &context))
}

pub fn delete(session: &mut Session, contact: Option<String>) -> Result<()> {
    session.try_to_catch_up()?;
    let peer = contact.map(|name| session.anyone(&name)).transpose()?;
    match session.call(move |agent, now| agent.delete_history(now, peer))? {
        Some(item) => _ = person::decide(session, item)?,
        None => say!("There is nothing finished to delete."),
    }
    Ok(())
}

pub fn negotiate(session: &mut Session, step: Negotiate) -> Result<()> {
    session.try_to_catch_up()?;
    match step {
        Negotiate::Open { contact, goal, criteria, discretion, turns, hours, by_code } => {
            let peer = session.contact(&contact)?.root();
            let deadline = Timestamp::from(SystemTime::now()) + Duration::from_secs(3600) * hours;
            let brief = Brief {
                goal,
                criteria,
                discretion,
                turns,
                deadline,
                root_required: false,
                least: Some(least(by_code)),
            };
            act(session, move |agent, now| agent.open_negotiation(now, peer, brief.clone()))
        }
        Negotiate::Offer { file, negotiation } => {
            let (content, id) = (read_json(&file)?, find_live(session, negotiation)?);
            act(session, move |agent, now| agent.make_proposal(now, id, &content))
        }
        Negotiate::Accept { version, negotiation } => {
            let id = find_live(session, negotiation)?;
            act(session, move |agent, now| agent.accept_proposal(now, id, version))
        }
        Negotiate::Close { negotiation } => {
            let id = find_live(session, negotiation)?;
            act(session, move |agent, now| agent.close_negotiation(now, id))
        }
    }
}

pub fn export(session: &mut Session, what: Export) -> Result<()> {
    // The last approval or a withdrawal may still be at the relay.
    session.is_quiet = true;
    session.try_to_catch_up()?;
    match what {
        Export::All { folder } => {
            let mut person = person::confirmer(session)?;
            let exporting =
                session.host.export_evidence(&folder, session.host.confirm(&mut person));
            if !session.block_on(exporting)? {
                eprintln!(
                    "handfast: what this agent signed is not confirmed, so it verifies only until the \
                     next renewal; export again in a terminal, and approve"
                );
            }
            say!("Saved in {}.", named(&folder));
        }
        Export::Audit { checkpoint: None } => _ = print_log(session, &mut String::new())?,
        Export::Audit { checkpoint: Some(file) } => {
            // Another process may log meanwhile, so sign until nothing follows the checkpoint.
            let mut last_key = String::new();
            let mut checkpoint = sign_checkpoint(session)?;
            while print_log(session, &mut last_key)? {
                checkpoint = sign_checkpoint(session)?;
            }
            std::fs::write(&file, checkpoint + "\n").with_context(|| named(&file))?;
        }
        Export::Retirements => {
            for list in session.read(|agent| Ok(agent.retirements()))? {
                say!("{list}");
            }
        }
        Export::Checkpoint => say!("{}", sign_checkpoint(session)?),
        Export::Record { agreement } => {
            let agreement = if agreement.is_some() { agreement } else { only_agreed(session)? };
            let context = find_agreement(session, agreement)?;
            let (record, state) = session.read(move |agent| {
                let status =
                    agent.earlier_agreement(&context)?.unwrap_or(agent.agreement(&context)?);
                Ok((agent.export_record(&context, Some(status.version))?, status.state))
            })?;
            say!("{record}");
            if state == AgreementState::Contested {
                eprintln!("handfast: someone's agent contests this version. {CONTESTED}");
            } else if state == AgreementState::Withdrawn {
                eprintln!("handfast: someone has withdrawn from this version, as the record shows");
            }
        }
    }
    Ok(())
}

/// Prints the entries after `last_key` and moves it on. Says whether there were any.
fn print_log(session: &mut Session, last_key: &mut String) -> Result<bool> {
    let mut has_printed = false;
    loop {
        let page = session.store.log_page(last_key, 1000)?;
        let Some(last) = page.last() else { return Ok(has_printed) };
        last_key.clone_from(&last.key);
        io::stdout().write_all(session.read(move |agent| agent.export_audit(&page))?.as_bytes())?;
        has_printed = true;
    }
}

fn sign_checkpoint(session: &Session) -> Result<String> {
    session.call(Agent::audit_checkpoint)
}

/// Makes a call, and puts the questions that it raises to the person.
fn act<T: Send + 'static>(
    session: &mut Session,
    call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T> + Send + 'static,
) -> Result<()> {
    let earlier = person::pending(session)?;
    session.outcomes.clear();
    session.call(call)?;
    person::decide_after(session, &earlier)?;
    ensure!(!session.outcomes.contains(&Outcome::Undelivered), "not everything was delivered");
    Ok(())
}

fn read_json(path: &Path) -> Result<Json> {
    let read = || {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        let size = file.metadata()?.len();
        ensure!(
            size <= MAX_JSON,
            "it has {size} bytes, and the most is 16 MiB; agree on its hash, and send it with \
             `handfast send-file`"
        );
        // A pipe or a device has no size.
        file.take(MAX_JSON + 1).read_to_end(&mut bytes)?;
        Ok(Json::from_slice(&bytes)?)
    };
    read().with_context(|| named(path))
}

/// The context of an agreement, or of a negotiation.
fn find_agreement(session: &Session, typed: Option<String>) -> Result<String> {
    // One in the archive is not listed, and is found only by its whole context.
    let whole = typed.as_deref().unwrap_or_default().trim().to_lowercase();
    if let Ok(status) = session.read(move |agent| agent.agreement(&whole)) {
        return Ok(status.context);
    }
    let mut contexts: Vec<_> = session.read(|agent| {
        let negotiated =
            agent.negotiations().into_iter().map(|id| Ok(agent.negotiation(id)?.context));
        agent.agreements().into_iter().map(|it| Ok(it.context)).chain(negotiated).collect()
    })?;
    contexts.retain(|context| fits(context, typed.as_deref()));
    // One that is in the archive is in no list, and goes by its whole context.
    if contexts.is_empty() {
        contexts.extend(typed.filter(|typed| typed.contains('/')));
    }
    only("agreement", contexts, |context| short(context))
}

/// The context of the one agreement that stands, if there is just one.
fn only_agreed(session: &Session) -> Result<Option<String>> {
    session.read(|agent| {
        let contexts = agent.agreements().into_iter().map(|it| it.context);
        let mut agreed =
            contexts.filter(|it| agent.agreed_version(it).is_ok_and(|it| it.is_some()));
        Ok(agreed.next().filter(|_| agreed.next().is_none() && agent.negotiations().is_empty()))
    })
}

fn find_live(session: &Session, typed: Option<String>) -> Result<NegotiationId> {
    let is_over = |state| matches!(state, NegotiationState::Agreed | NegotiationState::Closed);
    let mut ids = session.read(move |agent| {
        let is_live = |id: &_| agent.negotiation(*id).is_ok_and(|status| !is_over(status.state));
        Ok(Vec::from_iter(agent.negotiations().into_iter().filter(is_live)))
    })?;
    ids.retain(|id| fits(&id.to_string(), typed.as_deref()));
    only("open negotiation", ids, |id| short(&id.to_string()))
}

fn least(by_code: bool) -> Strength {
    if by_code { Strength::Host } else { Strength::Person }
}
