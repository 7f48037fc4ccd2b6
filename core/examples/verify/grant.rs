//! `verify grant`

use handfast::grant::{Amounts, Grant, GrantVerifier};

use crate::call::{Call, Command, Outcome, date, read_text};

pub const COMMAND: Command = Command {
    name: "grant",
    usage: "--root DID --keys FILE --revocations FILE [--now RFC3339] FILE",
    about:
        "Checks every link of a grant against its principal's signed key set and revocation list,
    and prints what it allows its holder.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (now, root, grant) = (call.now()?, call.required("root")?, read_text(call.operand()?)?);
    let key_set = read_text(call.required::<String>("keys")?)?;
    let revocations = read_text(call.required::<String>("revocations")?)?;
    let Grant { principal, holder, scope, expires_at, links } =
        GrantVerifier::new(now, root, &key_set, &revocations)?.verify(now, &grant)?;

    let mut lines = vec![format!("principal: {principal}"), format!("holder: {holder}")];
    lines.extend(scope.capabilities.iter().map(|name| format!("capability: {name}")));
    lines.extend(scope.resources.iter().map(|path| format!("resource: {path}")));
    lines.push(format!("budget: {}", amounts(&scope.budget, "no limit")));
    lines.extend(scope.uses.map(|uses| format!("uses: {uses}")));
    lines.push(format!("expires: {}", date(expires_at)));
    lines.extend(links.iter().map(|name| format!("link: {name}")));
    Ok(lines.join("\n") + "\n")
}

/// Each amount, with `absent` for one that is left out.
pub fn amounts(amounts: &Amounts, absent: &str) -> String {
    let [tokens, cost, duration] = [amounts.tokens, amounts.cost, amounts.duration_ms]
        .map(|amount| amount.map_or(absent.into(), |amount| amount.to_string()));
    format!("tokens {tokens}, cost {cost}, milliseconds {duration}")
}
