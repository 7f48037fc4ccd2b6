//! `verify grant`

use std::path::PathBuf;

use clap::Args;
use handfast::RootId;
use handfast::grant::{Amounts, Grant, GrantVerifier};

use super::input::{Clock, read_text};
use super::{Outcome, date};

const MEANING: &str = "The principal's agent lets whoever has the holder's key do the above. The \
                       revocation list given does not revoke it.";

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// The principal: the person whose authority the grant must carry
    #[arg(long, value_name = "DID")]
    root: RootId,
    /// Their signed key set
    #[arg(long, value_name = "FILE")]
    keys: PathBuf,
    /// Their signed revocation list
    #[arg(long, value_name = "FILE")]
    revocations: PathBuf,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    let (now, root, grant) = (call.clock.now(), call.root, read_text(&call.file)?);
    let (key_set, revocations) = (read_text(&call.keys)?, read_text(&call.revocations)?);
    let Grant { principal, holder, scope, expires_at, links } =
        GrantVerifier::new(now, root, &key_set, &revocations)?.verify(now, &grant)?;

    let mut lines = vec![format!("principal: {principal}"), format!("holder: {holder}")];
    lines
        .extend(scope.capabilities.iter().map(|name| format!("capability: {}", name.for_person())));
    lines.extend(scope.resources.iter().map(|path| format!("resource: {}", path.for_person())));
    lines.push(format!("budget: {}", amounts(&scope.budget, "no limit")));
    lines.extend(scope.uses.map(|uses| format!("uses: {uses}")));
    lines.push(format!("expires: {}", date(expires_at)));
    lines.extend(links.iter().map(|name| format!("link: {name}")));
    lines.push(MEANING.into());
    Ok(lines.join("\n") + "\n")
}

/// Each amount, with `absent` for one that is left out.
pub fn amounts(amounts: &Amounts, absent: &str) -> String {
    let [tokens, cost, duration] = [amounts.tokens, amounts.cost, amounts.duration_ms]
        .map(|amount| amount.map_or(absent.into(), |amount| amount.to_string()));
    format!("tokens {tokens}, cost {cost}, milliseconds {duration}")
}
