//! Sharing an HTTP service with contacts, and reaching theirs.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Result, ensure};
use handfast::{Event, Share, ShareOptions, UntrustedText};
use handfast_client::ReachOptions;
use handfast_client::approver::keyboard::Choice;

use crate::arguments::{Reaching, Sharing};
use crate::names::Names;
use crate::session::Session;
use crate::{news, person, say};

/// How long `reach` waits to learn whether the service is there.
const FIRST_LOOK: Duration = Duration::from_secs(5);
const RECORD_NEWS_EVERY: Duration = Duration::from_millis(500);

pub fn share(session: &mut Session, sharing: Sharing) -> Result<()> {
    let Sharing { service, address, with, method: methods, path: paths } = sharing;
    session.try_to_catch_up()?;
    let contacts = with.iter().map(|typed| Ok(session.contact(typed)?.root()));
    let (named, names) = (contacts.collect::<Result<Vec<_>>>()?, session.names()?);
    let (options, mut peers) = (ShareOptions { address, methods, paths }, Vec::new());
    for &peer in &named {
        let (name, options) = (service.clone().unwrap_or_default(), options.clone());
        let item = session.call(move |it, now| it.share(now, peer, &name, options.clone()))?;
        let label = names.label(peer);
        match item.map_or(Ok(Choice::Yes), |item| person::decide(session, item))? {
            Choice::Yes => peers.push(peer),
            Choice::No => say!("You declined, so what you share with {label} is as it was."),
            Choice::Later => say!("For {label}, run `handfast review` and then `handfast share`."),
        }
    }
    ensure!(named.is_empty() || !peers.is_empty(), "nothing was approved, so nothing is served");
    let is_meant = |share: &Share| {
        service
            .as_ref()
            .is_none_or(|name| is_named(&share.service, name) && peers.contains(&share.peer))
    };
    let mut is_serving = false;
    for share in shares(session)?.into_iter().filter(is_meant) {
        let Some(address) = &share.address else { continue };
        let report = |trouble: &str| eprintln!("handfast: {trouble}");
        session.block_on(session.host.serve(share.peer, &share.service, address, report))?;
        say!("Sharing {}.", describe(&share, &names));
        is_serving = true;
    }
    ensure!(is_serving, "nothing is shared; run `handfast share NAME URL --with CONTACT`");
    eprintln!("Ctrl-C stops serving, and `handfast share` starts again.");
    // Also after an unsharing, so that the contact is refused and not left to time out.
    run_until_interrupted(session)
}

pub fn unshare(session: &mut Session, service: &str, with: &[String]) -> Result<()> {
    let mut peers = with.iter().map(|typed| session.anyone(typed)).collect::<Result<Vec<_>>>()?;
    let (before, name) = (shares(session)?, service.to_owned());
    let (questions, names) = (person::pending(session)?, session.names()?);
    if peers.is_empty() {
        peers = session.read(|agent| Ok(agent.contacts().iter().map(|it| it.peer).collect()))?;
    }
    session.call(move |it, now| peers.iter().try_for_each(|peer| it.unshare(now, *peer, &name)))?;
    let after = shares(session)?;
    for share in before.iter().filter(|share| !after.contains(share)) {
        say!("No longer shared: {}.", describe(share, &names));
    }
    if before == after && questions == person::pending(session)? {
        say!("That was not shared; `handfast status` lists what is.");
    }
    Ok(())
}

pub fn reach(
    session: &mut Session,
    Reaching { contact, service, port, timeout }: Reaching,
) -> Result<()> {
    // The URL or the list is the output, and the news is for another command.
    session.is_quiet = true;
    session.try_to_catch_up()?;
    let (contact, timeout) = (session.contact(&contact)?, Some(Duration::from_secs(timeout)));
    let Some(service) = service else {
        let services = session.wait(contact.services(timeout))??;
        if services.is_empty() {
            eprintln!("They share nothing with you.");
        }
        for service in services {
            let shown =
                |list: &[UntrustedText]| Vec::from_iter(list.iter().map(|it| it.for_person()));
            say!(
                "{}{}",
                service.name.for_person(),
                limits(&shown(&service.methods), &shown(&service.paths))
            );
        }
        return Ok(());
    };
    let url = session.block_on(contact.reach(&service, ReachOptions { port, timeout }))?;
    say!("{}", url.as_str());
    eprintln!("Give this URL to your client, and keep it secret. Ctrl-C stops.");
    match session.block_on(contact.services(Some(FIRST_LOOK))) {
        Ok(all) if all.iter().any(|it| is_named(it.name.as_str(), &service)) => {}
        Ok(_) => eprintln!(
            "handfast: they do not share that now; `handfast reach CONTACT` lists what they do"
        ),
        Err(_) => eprintln!(
            "handfast: their agent has not answered; the URL works once they run `handfast share`"
        ),
    }
    run_until_interrupted(session)
}

pub fn describe(share: &Share, names: &Names) -> String {
    let address = share.address.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
    let limits = limits(&share.methods, &share.paths);
    format!("{}{address} with {}{limits}", share.service, names.label(share.peer))
}

fn limits(methods: &[String], paths: &[String]) -> String {
    let listed = |words, list: &[String]| match list {
        [] => String::new(),
        _ => format!(", {words} {}", list.join(" or ")),
    };
    listed("only", methods) + &listed("under", paths)
}

fn shares(session: &Session) -> Result<Vec<Share>> {
    session.read(|agent| Ok(agent.shares()))
}

fn is_named(name: &str, typed: &str) -> bool {
    name.eq_ignore_ascii_case(typed.trim())
}

/// After Ctrl-C the other side is told at once of each request that it cuts. Messages are kept for
/// `handfast inbox`, since this often runs where nobody looks.
fn run_until_interrupted(session: &Session) -> Result<()> {
    let mut interrupted = pin!(interruption());
    loop {
        // Not after each commit, as other commands do, which would slow every request.
        let waited = async { Ok(tokio::time::timeout(RECORD_NEWS_EVERY, &mut interrupted).await) };
        if let Ok(outcome) = session.block_on(waited)? {
            return Ok(outcome?);
        }
        session.record_news()?.into_iter().try_for_each(|notice| warn(session, notice.event))?;
    }
}

/// Ctrl-C, or a service manager's signal to stop.
async fn interruption() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut termination = signal(SignalKind::terminate())?;
        tokio::select! {
            _ = termination.recv() => Ok(()),
            outcome = tokio::signal::ctrl_c() => outcome,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

/// Bad news may be why requests fail, or soon will.
fn warn(session: &Session, event: Event) -> Result<()> {
    let line = session.read(move |agent| {
        let is_about_leaf = matches!(event, Event::LeafExpiring { .. });
        let is_bad = is_about_leaf || agent.warning(&event).is_some();
        Ok(is_bad.then(|| news::describe(&event, agent, &Names::of(agent))).flatten())
    })?;
    line.into_iter().for_each(|line| eprintln!("handfast: {line}"));
    Ok(())
}
