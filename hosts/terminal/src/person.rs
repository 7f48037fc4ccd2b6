//! Putting what waits to the person, and carrying out their answer.

use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use handfast::{ItemId, Prompt, Proof, RootId, wallet};

use crate::keyboard::{self, Answer};
use crate::say;
use crate::session::Session;

pub fn review(session: &mut Session) -> Result<()> {
    require_person(session)?;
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
    require_person(session)?;
    session.run(|agent, now| agent.reissue_prompt(now, item))?;
    let prompt = session.collect()?.into_iter().rfind(|prompt| prompt.item == item);
    let prompt = prompt.context("the question no longer applies")?;
    let root = session.agent()?.root();
    let text =
        if prompt.code.is_some() { prompt.text.clone() } else { text_to_sign(root, &prompt)? };
    say!("\n{text}\n");
    let proof = match (keyboard::ask_approval()?, &prompt.code) {
        (Answer::Later, _) => return Ok(()),
        (Answer::No, _) => None,
        (Answer::Yes, Some(code)) => Some(Proof::code(code)),
        (Answer::Yes, None) => {
            let key =
                session.home.root_key(root).context("it still waits for `handfast review`")?;
            let signature = wallet::sign(SystemTime::now().into(), &key, &prompt.request)?;
            Some(Proof::Root { signature })
        }
    };
    // The person may have taken a while, and must not approve what has been replaced meanwhile.
    session.catch_up()?;
    match proof {
        Some(proof) => session.run(|agent, now| agent.approve(now, item, proof.clone()))?,
        None => session.run(|agent, now| agent.decline(now, item))?,
    }
    session.catch_up()
}

/// The root signs only what the wallet itself reads in the request, so that comes last. The changes
/// since an earlier version come from the store, which others may be able to write.
fn text_to_sign(root: RootId, prompt: &Prompt) -> Result<String> {
    let text = wallet::review(SystemTime::now().into(), root, &prompt.request)?.text;
    let changes = prompt.text.strip_prefix(&text).unwrap_or_default();
    let changes = changes.replace(|it: char| it.is_control() && it != '\n', "");
    Ok(format!("{changes}\n\n{text}").trim_start().into())
}

/// An answer from a pipe is a program's, and was written before the question was shown.
fn require_person(session: &mut Session) -> Result<()> {
    let takes_pipes = session.is_dev()? && !session.agent()?.policy().root_only;
    ensure!(
        takes_pipes || keyboard::is_attended(),
        "only a person can answer, so the question waits; run `handfast review` in a terminal"
    );
    Ok(())
}
