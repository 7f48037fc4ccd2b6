//! `handfast approvers`: linking, listing and removing the devices that answer for the person.

use std::pin::pin;

use anyhow::{Context, Result, bail, ensure};
use handfast::approver::approver_fingerprint;
use handfast::{ApproverStatus, ItemId, Topic};
use handfast_client::approver::keyboard::Choice;

use crate::arguments::Approvers;
use crate::session::Session;
use crate::verify::date;
use crate::{meeting, person, say};

pub fn run(session: &mut Session, step: Option<Approvers>) -> Result<()> {
    match step {
        None => list(session),
        Some(Approvers::Link { page }) => link(session, page.as_deref()),
        Some(Approvers::Remove { approver }) => remove(session, &approver),
    }
}

/// Asks the root which approvers remain, if that waits. Says whether nothing does now.
pub fn settle(session: &mut Session) -> Result<bool> {
    let Some(item) = waiting(session, Topic::Approvers)?.pop() else { return Ok(true) };
    Ok(person::decide(session, item)? == Choice::Yes)
}

fn list(session: &mut Session) -> Result<()> {
    session.try_to_catch_up()?;
    let approvers = session.block_on(session.client.approvers())?;
    if approvers.is_empty() {
        say!("You have no approver. `handfast approvers link` adds one.");
    }
    for ApproverStatus { certificate, is_removed, is_suspended, is_linked, last_heard, .. } in
        approvers
    {
        let state = match (is_removed, is_suspended, is_linked) {
            (true, ..) => "removed here, and not yet for your contacts; run `handfast review`",
            (_, true, _) => "waits for your root to keep it; run `handfast review`",
            (.., true) => "linked",
            _ => "not linked; link it again, or remove it",
        };
        let key = certificate.key;
        say!("{}: {state}\n  fingerprint {}", key.name.for_person(), approver_fingerprint(&key));
        if let Some(origin) = key.origin {
            say!("  a passkey at {}", origin.for_person());
        }
        if let Some(time) = last_heard {
            say!("  last heard {}", date(time));
        }
    }
    Ok(())
}

fn link(session: &mut Session, page: Option<&str>) -> Result<()> {
    session.home.require_root()?;
    let address = session.read(|agent| Ok(agent.chain().address().to_string()))?;
    let page = page.map(|page| checked_page(page, &address)).transpose()?;
    session.catch_up()?;
    let (host, earlier) = (session.host.clone(), waiting(session, Topic::Pairing)?);
    let linking = session.wait(host.offer_linking())??;
    if let Some(page) = page {
        meeting::show_qr(&format!("{page}#{}", linking.link))?;
        say!("Scan this with your phone.");
    }
    say!("code: {}\nrelay: {}\nlink: {}", linking.code, linking.relay, linking.link);
    say!("Give the code and the relay, or the link, to your wallet page or to `handfast approve`.");

    let asked = |session: &Session| -> Result<Option<ItemId>> {
        Ok(waiting(session, Topic::Pairing)?.into_iter().find(|item| !earlier.contains(item)))
    };
    let mut linked = pin!(host.linked(&linking));
    let outcome = loop {
        if let Some(outcome) = session.wait_unless(&mut linked, |it| Ok(asked(it)?.is_some()))? {
            break outcome;
        }
        if asked(session)?.map(|item| person::decide(session, item)).transpose()?
            == Some(Choice::Later)
        {
            say!("It waits for `handfast review`.");
            return Ok(());
        }
    };
    let name = outcome.context("no approver was linked")?.certificate.key.name.for_person();
    settle(session)?;
    say!("Linked {name}. Your questions go there, while this agent runs: `handfast watch`.");
    say!("Now move {} off this machine.", session.home.root.path().display());
    say!("You need it again to renew, to link or remove an approver, and to move or recover.");
    session.try_to_catch_up()
}

/// Whoever serves the page decides what the person sees, and passkeys need https.
fn checked_page<'a>(typed: &'a str, mailbox: &str) -> Result<&'a str> {
    let page = typed.trim().split('#').next().unwrap_or_default();
    let site = |url: &str| url.split('/').nth(2).unwrap_or_default().to_lowercase();
    let is_local = site(page).split(':').next() == Some("localhost");
    ensure!(
        is_local || page.to_lowercase().starts_with("https://"),
        "--page must start with https://"
    );
    ensure!(site(page) != site(mailbox), "host the wallet page elsewhere than at your relay");
    Ok(page)
}

fn remove(session: &mut Session, typed: &str) -> Result<()> {
    let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    let (typed, mut found) = (plain(typed), session.block_on(session.client.approvers())?);
    found.retain(|ApproverStatus { certificate, .. }| {
        plain(certificate.key.name.as_str()) == typed
            || typed.len() >= 4
                && plain(&approver_fingerprint(&certificate.key)).starts_with(&typed)
    });
    ensure!(found.len() < 2, "several fit; give a fingerprint, which `handfast approvers` lists");
    let Some(approver) = found.pop() else {
        bail!("no such approver; `handfast approvers` lists them")
    };
    session.block_on(session.client.remove_approver(approver.certificate.id))?;
    say!("This agent now refuses {}.", approver.certificate.key.name.for_person());
    session.try_to_catch_up()?;
    if session.home.root.exists() && settle(session)? {
        say!("Your contacts refuse it too, once they are next online.");
        person::try_to_confirm(session);
    } else {
        say!("Your contacts do not, until your root signs that: run `handfast review` with it.");
    }
    session.try_to_catch_up()
}

fn waiting(session: &Session, topic: Topic) -> Result<Vec<ItemId>> {
    let items = session.read(|agent| Ok(agent.pending_items()))?.into_iter();
    Ok(items.filter(|it| it.topic == topic).map(|it| it.item).collect())
}
