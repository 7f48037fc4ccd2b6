//! Sending and saving files.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use handfast::Untrusted;

use crate::names::{fits, only, short};
use crate::say;
use crate::session::Session;
use crate::talking::await_acknowledgement;

pub fn send(session: &mut Session, contact: &str, file: &Path) -> Result<()> {
    session.try_to_catch_up()?;
    let contact = session.contact(contact)?;
    session.outcomes.clear();
    session.wait(contact.send_file(file))??;
    await_acknowledgement(session, contact.root(), Duration::from_secs(2))?;
    say!("Offered to {}.", session.names()?.label(contact.root()));
    say!("If it has more than 56 MiB, keep `handfast watch` open until they have saved it.");
    Ok(())
}

pub fn save(session: &mut Session, typed: Option<String>, place: &Path) -> Result<()> {
    session.catch_up()?;
    let mut files = session.block_on(session.client.files())?;
    files.retain(|file| fits(&file.id().to_string(), typed.as_deref()));
    let file = only("file", files, |file| short(&file.id().to_string()))?;
    eprintln!("Fetching {} bytes. What the relay does not hold waits for the sender.", file.size());
    let path = session.wait(file.save(place))??;
    say!("Saved {}", Untrusted::new(path.into_os_string().into_encoded_bytes()).for_person());
    Ok(())
}
