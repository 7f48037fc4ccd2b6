//! Confirming a file that someone else holds.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use handfast::evidence::{attach_confirmation, confirmation_request};
use handfast::{ErrorCode, wallet};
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
    let mut commitments = known.read()?;
    commitments.retain(|it| it.starts_with("handfast:commitment:"));
    let has_commitments = !commitments.is_empty();
    documents.extend(commitments);

    let now = SystemTime::now().into();
    let request = confirmation_request(now, root, &documents).map_err(|error| {
        let may_be_older = !has_commitments && error.code() == ErrorCode::NOTHING_TO_CONFIRM;
        let hint = ". If you have recovered since you signed it, give the sender's --retirements";
        anyhow!("{}: {error}{}", named(path), if may_be_older { hint } else { "" })
    })?;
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
