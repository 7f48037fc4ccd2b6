//! The recovery phrase, and coming back with it.

use anyhow::{Result, ensure};
use handfast::RecoveryStatus;
use handfast_client::{Approver, Host};

use crate::arguments::Init;
use crate::home::Home;
use crate::session::Session;
use crate::verify::date;
use crate::{meeting, person, say};

pub const NO_PHRASE: &str =
    "You have no recovery phrase, so a lost root key is lost for good. Run `handfast phrase`.";

/// `maker` has just made the identity, and holds its root if that is new.
pub fn welcome(session: &mut Session, maker: &mut impl Approver) -> Result<()> {
    let has_phrase = session.block_on(session.host.add_phrase(maker, true));
    meeting::introduce(session)?;
    if !has_phrase.as_ref().is_ok_and(|it| *it) && !session.is_dev()? {
        eprintln!("handfast: {NO_PHRASE}");
    }
    has_phrase.map(drop)
}

pub fn add_phrase(session: &mut Session) -> Result<()> {
    let is_added =
        session.block_on(session.host.add_phrase(&mut person::confirmer(session)?, false));
    ensure!(is_added?, "no phrase was made");
    say!("Contacts learn of it when they are next online. Keep `handfast watch` open for them.");
    session.try_to_catch_up()
}

pub async fn recover_identity(home: &Home, init: &Init) -> Result<()> {
    let (mut options, mut person) = (Home::options(init)?, home.person(init.dev));
    Ok(Host::recover_identity(&home.files, &mut options, &mut person).await?)
}

pub fn welcome_back(session: &mut Session) -> Result<()> {
    meeting::introduce(session)?;
    say!("Now pair again with each contact, by `handfast pair` or `handfast join`. They are told");
    say!("that it is you, and once they accept, your old key can do nothing there.");
    say!("Keep your recovery phrase: it works again.");
    Ok(())
}

/// What `status` says of a contact's phrase.
pub fn describe(RecoveryStatus { since, contested_since, former, .. }: &RecoveryStatus) -> String {
    let mut text = format!("  recovery phrase known since {}", date(*since));
    if let Some(other) = *contested_since {
        text += &format!("\n  another since {}; pair again to settle which is theirs", date(other));
    }
    text.extend(former.iter().map(|root| format!("\n  formerly {root}")));
    text
}
