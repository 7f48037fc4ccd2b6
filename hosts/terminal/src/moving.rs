//! Moving to another host, recovering after a theft, and restoring a backup. Each comes before the
//! agent is started.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use handfast::driver::Luggage;
use handfast_client::{Error, Host, Options};
use handfast_store::rusqlite::Connection;

use crate::arguments::TakeOver;
use crate::history::{History, HistoryKey};
use crate::home::{Home, named};
use crate::session::Session;
use crate::{approvers, keyboard, person, say};

/// The history's key in a handover's luggage.
const HISTORY: &str = "terminal history";

pub async fn take_over(home: &Home, TakeOver { init, request }: &TakeOver) -> Result<()> {
    home.require_root()?;
    let (mut options, mut issuer) = (Home::options(init)?, home.person(init.dev));
    let fetch = async |bytes: Vec<u8>| exchange(request, &bytes).map_err(Error::other);
    let unpack = |luggage: &[Luggage]| {
        let Some(packed) = luggage.iter().find(|it| it.key == HISTORY) else { return Ok(()) };
        with_history(home, |history| history.unpack(&packed.value)).map_err(Error::other)
    };
    Ok(Host::take_over(&home.files, &mut options, &mut issuer, fetch, unpack).await?)
}

pub async fn hand_over(home: &Home, request: &Path, to: &Path, leave_files: bool) -> Result<()> {
    let request = fs::read(request).with_context(|| named(request))?;
    let mut options = Options::default().leave_files(leave_files);
    let pack = || {
        let value = with_history(home, |history| history.pack()).map_err(Error::other)?;
        Ok(vec![Luggage { key: HISTORY.into(), value }])
    };
    let handover = Host::hand_over(&home.files, &mut options, &request, pack);
    fs::write(to, handover.await?).with_context(|| format!("{}; run this again", named(to)))?;
    say!("This agent has stopped. Take {} to the new host, which waits for it.", named(to));
    say!("If you give up the move, `handfast recover` starts this one again.");
    Ok(())
}

/// The history is sealed under the store key, so it changes in the same transaction.
pub async fn recover(home: &Home) -> Result<()> {
    let (mut store, files) = (home.open_store()?, home.files.clone());
    // This runs once the agent has been loaded, which settles which key is the old one.
    let reseal = move |database: &Connection, key: &[u8; 32]| -> Result<()> {
        let history = History(database, &HistoryKey::derive(&files.store_key()?)?);
        history.reseal(&HistoryKey::derive(key)?)
    };
    History(store.connection(), &HistoryKey::derive(&home.files.store_key()?)?).create()?;
    let (mut options, mut issuer) = (Options::default(), home.issuer());
    let recovered = Host::recover(&home.files, &mut options, &mut issuer, move |_, batch, key| {
        store.write_with(batch, |it| reseal(it, key).map_err(handfast_store::Error::backend))
    });
    recovered.await?;
    say!(
        "The agent in any copy of the old home is ended. Destroy its backups, and make a new one."
    );
    say!("A thief who has your root key and its passphrase, if it has one, can still sign as you,");
    say!(
        "and recover in turn to lock you out. If so, use your phrase: `handfast recover-identity`."
    );
    Ok(())
}

/// Lets the new agent tell every contact, and has the person confirm what the old one signed.
pub fn settle_in(session: &mut Session) -> Result<()> {
    session.try_to_catch_up()?;
    approvers::settle(session)?;
    person::try_to_confirm(session);
    say!("Contacts learn of it when they are next online. Keep `handfast watch` open for them.");
    session.try_to_catch_up()
}

/// All that a home can still do once it is handed over.
pub fn show_history(home: &Home) -> Result<()> {
    home.open_store()?;
    for line in with_history(home, |history| history.lines())? {
        say!("{}", line.text);
    }
    Ok(())
}

fn with_history<T>(home: &Home, work: impl FnOnce(History<'_>) -> Result<T>) -> Result<T> {
    let (store, key) = (home.files.store()?, HistoryKey::derive(&home.files.store_key()?)?);
    let history = History(store.connection(), &key);
    history.create()?;
    work(history)
}

fn exchange(path: &Path, request: &[u8]) -> Result<Vec<u8>> {
    fs::write(path, request).with_context(|| named(path))?;
    say!("Take {0} to the old host, and there run `handfast hand-over {0}`.", named(path));
    loop {
        let typed = keyboard::ask("Path of the handover that it made: ")?;
        let typed = typed.context("no handover was given, so nothing was taken over")?;
        match fs::read(typed.trim()) {
            Ok(handover) => return Ok(handover),
            Err(error) => eprintln!("handfast: {}: {error}", typed.trim()),
        }
    }
}
