//! Confirming a file that someone else holds.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use handfast::evidence::{attach_confirmation, confirmation_request};
use handfast::wallet;
use handfast_client::approver::keyboard::Choice;

use crate::home::named;
use crate::session::Session;
use crate::verify::{KnownRetirements, TaskFile, read_text};
use crate::{keyboard, person, say};

/// Adds the person's proofs to a record or to a task's file, in place.
pub fn confirm_file(session: &Session, path: &Path, known: &KnownRetirements) -> Result<()> {
    person::require_person(session)?;
    let (text, root) = (read_text(path)?, session.client.root());
    let task = TaskFile::read(&text)?;
    let mut documents = task.as_ref().map_or(vec![text], TaskFile::documents);
    // Lists of approvers are for verifiers alone.
    documents.extend(known.read()?.into_iter().filter(|it| it.starts_with("handfast:commitment:")));

    let now = SystemTime::now().into();
    let request = confirmation_request(now, root, &documents)
        .context("for what you signed before a recovery, give the sender's --retirements")?;
    let choice = keyboard::ask_approval(&wallet::review(now, root, &request)?.text)?;
    ensure!(choice == Choice::Yes, "nothing was confirmed");
    let signature = wallet::sign(now, &session.home.root_key(root)?, &request)?;
    let mut proved = attach_confirmation(&request, &signature, &documents)?;
    let text = match task {
        Some(task) => task.text_with(proved),
        None => proved.swap_remove(0),
    };

    let mut draft = path.as_os_str().to_owned();
    draft.push(".confirmed");
    let saved = fs::write(&draft, text + "\n").and_then(|()| fs::rename(&draft, path));
    saved.with_context(|| named(path))?;
    say!("{} now carries your confirmation. Send it back.", named(path));
    Ok(())
}
