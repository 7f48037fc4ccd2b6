//! Proposing, negotiating, and showing the evidence.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use handfast::{Agent, AgreementOptions, Brief, Json, NegotiationId, NegotiationState, Timestamp};
use handfast_store::Store;

use crate::arguments::{Export, Negotiate};
use crate::home::named;
use crate::names::{fits, only, short};
use crate::session::Session;
use crate::{person, say};

pub fn propose(session: &mut Session, file: &Path, contacts: &[String]) -> Result<()> {
    let (content, names) = (read_json(file)?, session.names()?);
    let peers = contacts.iter().map(|name| names.find(name)).collect::<Result<Vec<_>>>()?;
    act(session, |agent, now| agent.propose(now, &peers, &content, AgreementOptions::default()))
}

pub fn revise(session: &mut Session, file: &Path, typed: Option<String>) -> Result<()> {
    let (content, context) = (read_json(file)?, find_agreement(session.agent()?, typed)?);
    act(session, |agent, now| agent.revise(now, &context, &content))
}

pub fn withdraw(session: &mut Session, typed: Option<String>) -> Result<()> {
    let context = find_agreement(session.agent()?, typed)?;
    act(session, |agent, now| agent.withdraw(now, &context))
}

pub fn negotiate(session: &mut Session, step: Negotiate) -> Result<()> {
    session.catch_up()?;
    match step {
        Negotiate::Open { contact, goal, criteria, discretion, turns, hours } => {
            let peer = session.names()?.find(&contact)?;
            let deadline = Timestamp::from(SystemTime::now()) + Duration::from_secs(3600) * hours;
            let brief = Brief { goal, criteria, discretion, turns, deadline, root_required: false };
            act(session, |agent, now| agent.open_negotiation(now, peer, brief.clone()))
        }
        Negotiate::Offer { file, negotiation } => {
            let (content, id) = (read_json(&file)?, find_live(session.agent()?, negotiation)?);
            act(session, |agent, now| agent.make_proposal(now, id, &content))
        }
        Negotiate::Accept { version, negotiation } => {
            let id = find_live(session.agent()?, negotiation)?;
            act(session, |agent, now| agent.accept_proposal(now, id, version))
        }
        Negotiate::Close { negotiation } => {
            let id = find_live(session.agent()?, negotiation)?;
            act(session, |agent, now| agent.close_negotiation(now, id))
        }
    }
}

pub fn export(session: &mut Session, what: Export) -> Result<()> {
    match what {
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
        Export::Checkpoint => say!("{}", sign_checkpoint(session)?),
        Export::Record { agreement } => {
            let agent = session.agent()?;
            let context = find_agreement(agent, agreement)?;
            say!("{}", agent.export_record(&context, None)?);
            if !agent.export_withdrawals(&context)?.is_empty() {
                eprintln!("handfast: someone has withdrawn from a version; see `handfast status`");
            }
        }
    }
    Ok(())
}

/// Prints the entries after `last_key` and moves it on. Says whether there were any.
fn print_log(session: &mut Session, last_key: &mut String) -> Result<bool> {
    let mut has_printed = false;
    loop {
        let page = session.stored.store().log_page(last_key, 1000)?;
        let Some(last) = page.last() else { return Ok(has_printed) };
        last_key.clone_from(&last.key);
        io::stdout().write_all(session.agent()?.export_audit(&page)?.as_bytes())?;
        has_printed = true;
    }
}

fn sign_checkpoint(session: &mut Session) -> Result<String> {
    // Loading may have recorded an expiry, which has to be stored first.
    session.run(|_, _| Ok(()))?;
    session.run(|agent, now| agent.audit_checkpoint(now))
}

/// Makes a call on the latest state, sends what it led to, and puts its questions to the person.
fn act<T>(
    session: &mut Session,
    call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T>,
) -> Result<()> {
    session.catch_up()?;
    let earlier = person::pending(session)?;
    session.run(call)?;
    person::decide_after(session, &earlier)
}

fn read_json(file: &Path) -> Result<Json> {
    let bytes = std::fs::read(file).with_context(|| named(file))?;
    Json::from_slice(&bytes).with_context(|| named(file))
}

/// The context of an agreement, or of a negotiation.
fn find_agreement(agent: &Agent, typed: Option<String>) -> Result<String> {
    let mut contexts: Vec<_> = agent.agreements().into_iter().map(|it| it.context).collect();
    for id in agent.negotiations() {
        contexts.push(agent.negotiation(id)?.context);
    }
    contexts.retain(|context| fits(context, typed.as_deref()));
    only("agreement", contexts, |context| short(context))
}

fn find_live(agent: &Agent, typed: Option<String>) -> Result<NegotiationId> {
    let is_over = |state| matches!(state, NegotiationState::Agreed | NegotiationState::Closed);
    let mut ids = agent.negotiations();
    ids.retain(|id| agent.negotiation(*id).is_ok_and(|status| !is_over(status.state)));
    ids.retain(|id| fits(&id.to_string(), typed.as_deref()));
    only("open negotiation", ids, |id| short(&id.to_string()))
}
