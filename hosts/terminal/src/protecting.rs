//! Putting a home under a passphrase.

use anyhow::Result;
use handfast::Policy;

use crate::say;
use crate::session::Session;

/// Tells the owner of a home from 0.1.0 what is open, until they have closed it.
pub fn offer(session: &mut Session) -> Result<()> {
    if !session.is_dev()? && !session.is_root_only()? {
        eprintln!("handfast: no passphrase guards your root and approvals; run `handfast protect`");
    }
    Ok(())
}

pub fn protect(session: &mut Session) -> Result<()> {
    let root = session.client.root();
    session.home.seal_root(root)?;
    // A narrower policy needs nobody's approval.
    session
        .call(|agent, now| agent.set_policy(now, Policy { root_only: true, ..agent.policy() }))?;
    say!("Your root is sealed, and each approval needs this passphrase. Nobody can reset it.");
    say!("Back up {} again, and destroy older copies.", session.home.root.path().display());
    Ok(())
}
