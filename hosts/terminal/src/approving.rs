//! `handfast approve`: answering, on this machine, the questions of an agent that runs on another.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use handfast::approver::{approver_fingerprint, approver_key};
use handfast::crypto::{PublicKey, Signature};
use handfast::{ApproverLink, ApproverQuestion, ItemId, SigningKey, Timestamp, read_link};
use handfast_client::approver::RootFile;
use handfast_client::approver::keyboard::Choice;
use handfast_client::{Device, Options};
use handfast_pkcs11::Token;
use tokio::runtime::Runtime;

use crate::arguments::Approve;
use crate::home::check_tls;
use crate::verify::date;
use crate::{keyboard, meeting, names, say};

/// How long to wait for the agent to take an answer, before saying that it has not.
const PATIENCE: Duration = Duration::from_secs(5);
const RESENT_WITHIN: Duration = Duration::from_secs(2);
const TOKEN_KEY: &str = "handfast approver";

pub fn run(runtime: &Runtime, home: &Path, call: &Approve) -> Result<()> {
    let folder = home.join("approver");
    let file = RootFile::at(folder.join("approver.key"));
    let mut key = Key { file, call, token: None, is_spent: false };
    let is_new = !handfast_client::Home::at(&folder)?.has_identity()?;
    ensure!(!is_new || call.unlink.is_none(), "this machine approves for nobody");
    let (device, typed) = open(runtime, folder, call, is_new)?;
    let outcome = (|| {
        if let Some(which) = &call.unlink {
            return unlink(runtime, &device, which);
        }
        // The root may have certified or removed this machine since its last run.
        runtime.block_on(device.catch_up()).context("the relay could not be read")?;
        let links = runtime.block_on(device.links())?;
        if call.link || links.is_empty() {
            let typed = typed.map_or_else(meeting::read_code_or_invite, Ok)?;
            // A key that was removed may have been copied, or its passphrase forgotten.
            key.is_spent = !links.is_empty() && links.iter().all(|link| !link.is_open);
            link(runtime, &device, &mut key, &typed)?;
            if !call.watch {
                return Ok(());
            }
        }
        answer_all(runtime, &device, &mut key)
    })();
    outcome.and(Ok(runtime.block_on(device.close())?))
}

/// A new device gets its mailbox at the relay of the person's agent, which their link names.
fn open(
    runtime: &Runtime,
    folder: PathBuf,
    call: &Approve,
    is_new: bool,
) -> Result<(Device, Option<String>)> {
    if !is_new {
        return Ok((runtime.block_on(Device::open(folder, Options::default()))?, None));
    }
    say!("On your agent's machine, run `handfast approvers link`.");
    let typed = meeting::read_code_or_invite()?;
    let address = read_link(&typed).ok().map(|link| link.address.into_string());
    let named = address.as_deref().and_then(|it| it.rsplit_once("/m/")).map(|it| it.0);
    let relay = call.relay.as_deref().or(named);
    let relay =
        relay.context("a code does not say where your agent is; give its relay with --relay")?;
    check_tls(relay, call.dev)?;
    let options = Options::new("Approver", relay).allow_local_addresses(call.dev);
    Ok((runtime.block_on(Device::open(folder, options))?, Some(typed)))
}

fn link(runtime: &Runtime, device: &Device, key: &mut Key, typed: &str) -> Result<()> {
    let offered = approver_key(&key.call.name, key.public()?.as_bytes(), None, None)?;
    say!("fingerprint: {}", approver_fingerprint(&offered));
    say!("Approve on your agent's machine, if it shows the same fingerprint.");
    let linked = runtime.block_on(device.link(typed, key.call.relay.as_deref(), offered));
    let linked = linked.context("this machine was not linked")?;
    say!("This machine now approves for {}.", label(&linked));
    Ok(())
}

fn unlink(runtime: &Runtime, device: &Device, which: &str) -> Result<()> {
    let (links, ending) = (open_links(runtime, device)?, which.rsplit('#').next().unwrap_or(which));
    ensure!(!links.is_empty(), "this machine approves for nobody");
    let mut fitting = links.iter().filter(|it| it.person.to_string().ends_with(ending.trim()));
    let (Some(link), None) = (fitting.next(), fitting.next()) else {
        let labels: Vec<_> = links.iter().map(label).collect();
        bail!("give --unlink what follows the # of one of these:\n{}", labels.join("\n"));
    };
    runtime.block_on(device.unlink(link.person))?;
    say!("This machine no longer approves for {}.", label(link));
    say!("To retire its key too, remove it at that agent.");
    Ok(())
}

fn open_links(runtime: &Runtime, device: &Device) -> Result<Vec<ApproverLink>> {
    Ok(runtime.block_on(device.links())?.into_iter().filter(|link| link.is_open).collect())
}

/// After a recovery, the stolen agent and the new one have the same name.
fn label(link: &ApproverLink) -> String {
    let linked = date(Timestamp::from_millis(link.certificate.number));
    format!("{}, linked {linked}", names::label(&link.name, link.person))
}

fn answer_all(runtime: &Runtime, device: &Device, key: &mut Key) -> Result<()> {
    let links = open_links(runtime, device)?;
    let removed = "this approver was removed or unlinked; `handfast approve --link` links it again";
    ensure!(!links.is_empty(), removed);
    let (mut questions, mut shown) = (runtime.block_on(device.questions())?, Vec::new());
    if questions.iter().all(|it| it.is_answered) {
        // What the relay has dropped is sent again once the agent hears this device.
        let resent = async { tokio::time::timeout(RESENT_WITHIN, unanswered(device)).await };
        runtime.block_on(resent).ok().transpose()?;
        questions = runtime.block_on(device.questions())?;
    }
    if questions.is_empty() {
        say!("No question has come. `handfast approve --watch` waits for one.");
    }
    loop {
        let is_new = |it: &&ApproverQuestion| !it.is_answered && !shown.contains(*it);
        if let Some(question) = questions.iter().find(is_new).cloned() {
            for link in links.iter().filter(|it| links.len() > 1 && it.person == question.person) {
                say!("\nFor {}:", label(link));
            }
            ask(runtime, device, key, &question)?;
            shown.push(question);
            questions = runtime.block_on(device.questions())?;
            // One that came back refused has been reported, and is for the next run.
            shown.extend(questions.iter().filter(|it| it.refusal.is_some()).cloned());
        } else if key.call.watch {
            shown.retain(|it| questions.contains(it));
            questions = runtime.block_on(device.changed(questions))?;
        } else {
            let left = questions.iter().filter(|it| it.is_answered).count();
            if left > 0 {
                say!("Answers that your agent has not acknowledged yet: {left}");
            }
            return Ok(());
        }
    }
}

fn ask(
    runtime: &Runtime,
    device: &Device,
    key: &mut Key,
    question: &ApproverQuestion,
) -> Result<()> {
    ensure!(
        key.takes_pipes() || keyboard::is_attended(),
        "only a person can answer, in a terminal"
    );
    let ApproverQuestion { text, changes, needs_root, refusal, item, .. } = question;
    let mut text = format!("{text}\n{changes}").trim_end().to_owned();
    text.extend(refusal.map(|it| format!("\nYour last answer was refused: {}.", it.message())));
    if *needs_root {
        text += "\nOnly your root can approve this, on your agent's machine. Here you can decline.";
    }
    let signature = match keyboard::ask_approval(&text)? {
        Choice::Yes if !needs_root => Some(key.sign(&question.to_sign)?),
        Choice::No => None,
        _ => {
            say!("It goes on waiting.");
            return Ok(());
        }
    };
    // The person may have taken a while, and the question may have gone or changed meanwhile.
    let current = runtime.block_on(device.questions())?;
    if !current.iter().any(|it| it.to_sign == question.to_sign) {
        say!("That question no longer applies.");
        return Ok(());
    }
    runtime.block_on(device.answer(question, signature.as_ref().map(|it| &it[..])))?;
    let taken = async { tokio::time::timeout(PATIENCE, taken(device, *item)).await };
    match runtime.block_on(taken).ok().transpose()? {
        Some(None) => say!("Your agent has taken the answer."),
        Some(Some(ApproverQuestion { refusal: Some(refusal), .. })) => {
            say!("Your agent refused the answer: {}.", refusal.message());
        }
        _ => {}
    }
    Ok(())
}

async fn unanswered(device: &Device) -> Result<()> {
    let mut questions = device.questions().await?;
    while questions.iter().all(|it| it.is_answered) {
        questions = device.changed(questions).await?;
    }
    Ok(())
}

/// Waits until a question has gone, or else is unanswered again.
async fn taken(device: &Device, item: ItemId) -> Result<Option<ApproverQuestion>> {
    let mut questions = device.questions().await?;
    while questions.iter().any(|it| it.item == item && it.is_answered) {
        questions = device.changed(questions).await?;
    }
    Ok(questions.into_iter().find(|it| it.item == item))
}

/// The key that approves: in a token if the call names one, and otherwise in a file.
struct Key<'a> {
    file: RootFile,
    call: &'a Approve,
    token: Option<Token>,
    /// Whether the file's key is to be replaced.
    is_spent: bool,
}

impl Key<'_> {
    /// Makes the key if there is none.
    fn public(&mut self) -> Result<PublicKey> {
        if let Some(token) = self.token()? {
            return token.public_key().map_err(|error| anyhow!(error));
        }
        if self.file.exists() && !self.is_spent {
            return Ok(self.open()?.public_key());
        }
        let passphrase = (!self.call.dev).then(|| keyboard::choose_passphrase_for("this approver"));
        let key = RootFile::new_key()?;
        self.file.write(&key, passphrase.transpose()?.as_ref().map(|it| it.as_str()))?;
        Ok(SigningKey::from(*key).public_key())
    }

    fn sign(&mut self, bytes: &[u8]) -> Result<Signature> {
        match self.token()? {
            Some(token) => token.sign(bytes).map_err(|error| anyhow!(error)),
            None => Ok(self.open()?.sign(bytes)),
        }
    }

    /// Only `--dev` makes a key with no passphrase.
    fn takes_pipes(&self) -> bool {
        self.call.pkcs11.is_none() && self.file.is_sealed().is_ok_and(|is_sealed| !is_sealed)
    }

    fn open(&self) -> Result<SigningKey> {
        if !self.file.exists() {
            bail!("this machine has no key file; name your token with --pkcs11 and --token");
        }
        Ok((*self.file.open(None, keyboard::ask_passphrase)?).into())
    }

    /// Asks for its PIN the first time.
    fn token(&mut self) -> Result<Option<&Token>> {
        if let (None, Some(module), Some(label)) =
            (&self.token, &self.call.pkcs11, &self.call.token)
        {
            let token = Token::open(module, label, keyboard::ask_pin()?.to_string(), TOKEN_KEY);
            self.token =
                Some(token.map_err(|error| anyhow!(error)).context("the token did not open")?);
        }
        Ok(self.token.as_ref())
    }
}
