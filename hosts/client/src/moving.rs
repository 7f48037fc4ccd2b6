//! Moving to another host, recovering after a theft, and restoring a backup. Each works on a home
//! that no client has open.

use std::path::Path;

use handfast::driver::{
    Luggage, hand_over_store, handover_luggage, handover_prompt, recover_store, restore_store,
};
use handfast::{Agent, Batch, ErrorCode, Record, SigningKey, StoreKey, handover_request};
use handfast_store::{Store, seed};
use zeroize::Zeroizing;

use crate::approver::{Answer, Approver, LeafRequest, relay_of};
use crate::client::Client;
use crate::connect::{Options, confirm_if_due, connect, start};
use crate::create::{Newcomer, has_identity, on_store};
use crate::engine::now;
use crate::error::{Error, Result};
use crate::home::{Home, blocking, random};
use crate::host::Host;

/// On the new host: makes an agent in the empty `home` from all that the old host holds.
///
/// `fetch` gets a request to take to [`hand_over`] on the old host, and gives what that returns. The
/// approver must hold the person's root. It is shown what the old host says that they have.
pub async fn take_over(
    home: impl AsRef<Path>,
    mut options: Options,
    mut approver: impl Approver,
    fetch: impl AsyncFnOnce(Vec<u8>) -> Result<Vec<u8>>,
) -> Result<Client> {
    Host::take_over(&Home::at(&home)?, &mut options, &mut approver, fetch, |_| Ok(())).await?;
    connect_and_confirm(home, options, approver).await
}

/// On the old host: answers the request of [`take_over`] with the person's whole state, which only
/// the new host can open. From then on this home refuses to connect, with `handed_over`.
///
/// It refuses if contacts have yet to fetch over 500 MB of files: see [`Options::leave_files`].
pub async fn hand_over(
    home: impl AsRef<Path>,
    mut options: Options,
    request: &[u8],
) -> Result<Vec<u8>> {
    Host::hand_over(&Home::at(home)?, &mut options, request, || Ok(Vec::new())).await
}

/// Ends a stolen copy of this home's agent, and connects. Contacts, messages and agreements stay.
/// A thief who can open the root key can still act as the person.
pub async fn recover(
    home: impl AsRef<Path>,
    mut options: Options,
    mut approver: impl Approver,
) -> Result<Client> {
    let files = Home::at(&home)?;
    if blocking(move || files.has_history()).await? {
        let advice = "this home has the terminal agent's history; run `handfast recover`";
        return Err(ErrorCode::INVALID_ARGUMENT.because(advice).into());
    }
    let write = |store: &mut dyn Store, batch: &Batch, _: &_| store.write(batch);
    Host::recover(&Home::at(&home)?, &mut options, &mut approver, write).await?;
    connect_and_confirm(home, options, approver).await
}

/// Connects for the first time with a home that was put back from a backup.
pub async fn restore(
    home: impl AsRef<Path>,
    mut options: Options,
    approver: impl Approver,
) -> Result<Client> {
    Host::restore(&Home::at(&home)?, &mut options).await?;
    connect(home, options, approver).await
}

impl Host {
    /// As [`hand_over`]. What `pack` gives goes along, and is given to the new host's `unpack`.
    pub async fn hand_over(
        home: &Home,
        options: &mut Options,
        request: &[u8],
        pack: impl FnOnce() -> Result<Vec<Luggage>>,
    ) -> Result<Vec<u8>> {
        let ((key, agent), parts) = (load(home, options).await?, home.parts());
        let mut luggage = blocking(move || parts.pack(&agent)).await?;
        luggage.extend(pack()?);
        let (request, leave_files) = (request.to_vec(), options.leave_files);
        on_store(home, options, move |store| {
            let records = all_records(store)?;
            let departure =
                hand_over_store(now(), seed(), key, records, &request, luggage, leave_files)?;
            store.write(&departure.batch).map(|()| departure.handover)
        })
        .await
    }

    /// As [`take_over`], without connecting. It stores the agent last, right after `unpack`.
    pub async fn take_over(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
        fetch: impl AsyncFnOnce(Vec<u8>) -> Result<Vec<u8>>,
        unpack: impl FnOnce(&[Luggage]) -> Result<()>,
    ) -> Result<()> {
        if has_identity(home, options).await? {
            return Ok(load(home, options).await?.1.refuse_take_over()?);
        }
        let (newcomer, key): (_, SigningKey) =
            (Newcomer::find_relay(home, options, approver).await?, random()?);
        let leaf = LeafRequest { is_move: true, ..newcomer.leaf_request(&key) };
        let chain = approver.issue_leaf(leaf).await?;
        let handover = fetch(handover_request(&chain, &key)?).await?;
        let summary = handover_prompt(now(), chain.clone(), key.clone(), &handover)?;
        let Answer::Approve(signature) = approver.answer(chain.root(), summary).await? else {
            return Err(Error::other(
                "the person did not sign the summary, so nothing was taken over",
            ));
        };
        newcomer.relay.admit(chain.clone(), key.clone()).await?;
        let settings = newcomer.settings(options).await?;
        let (luggage, parts) = (handover_luggage(key.clone(), &handover)?, home.parts());
        let agent =
            Agent::from_handover(now(), seed(), chain, key, settings, &handover, &signature)?;
        unpack(&luggage)?;
        let mut agent = blocking(move || parts.unpack(&agent, &luggage).map(|()| agent)).await?;
        on_store(home, options, move |store| agent.commit(|it| store.write(it)).map(drop)).await
    }

    /// As [`recover`], without connecting. `write` stores the batch, and also gets the new store key
    /// for whatever else was sealed under the old one.
    pub async fn recover(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
        write: impl FnOnce(&mut dyn Store, &Batch, &[u8; 32]) -> handfast_store::Result<()>
        + Send
        + 'static,
    ) -> Result<()> {
        let (_, old) = load(home, options).await?;
        let (old, key): (_, SigningKey) = (old.chain(), random()?);
        let relay = relay_of(old.address());
        approver.prepare(home, &relay)?;
        let leaf = LeafRequest { is_recovery: true, ..LeafRequest::after(old, relay, &key) };
        let chain = approver.issue_leaf(leaf).await?;
        let (files, fresh): (_, Zeroizing<[u8; 32]>) = (home.clone(), random()?);
        let fresh = blocking(move || files.keep_next_store_key(&fresh).map(|()| fresh)).await?;
        // Another recovery may have ended while the person was asked.
        let (store_key, _) = load(home, options).await?;
        on_store(home, options, move |store| {
            let records = all_records(store)?;
            let batch =
                recover_store(now(), seed(), store_key, records, chain, key, (*fresh).into())?;
            write(store, &batch, &fresh)
        })
        .await?;
        load(home, options).await.map(drop)
    }

    /// As [`restore`], without connecting.
    pub async fn restore(home: &Home, options: &mut Options) -> Result<()> {
        let (key, _) = load(home, options).await?;
        on_store(home, options, move |store| {
            let batch = restore_store(now(), seed(), key, store.records()?)?;
            store.write(&batch)
        })
        .await
    }
}

async fn connect_and_confirm(
    home: impl AsRef<Path>,
    options: Options,
    approver: impl Approver,
) -> Result<Client> {
    let client = start(home, options, approver).await?;
    confirm_if_due(client.clone()).await;
    Ok(client)
}

async fn load(home: &Home, options: &mut Options) -> Result<(StoreKey, Agent)> {
    if !has_identity(home, options).await? {
        return Err(ErrorCode::STORE_EMPTY.because("this home holds no identity").into());
    }
    let files = home.clone();
    on_store(home, options, move |store| Ok(files.load(store))).await?
}

fn all_records(store: &mut dyn Store) -> handfast_store::Result<Vec<Record>> {
    let (mut records, mut after) = (store.records()?, String::new());
    loop {
        let page = store.log_page(&after, 4096)?;
        let Some(last) = page.last() else { return Ok(records) };
        after.clone_from(&last.key);
        records.extend(page);
    }
}
