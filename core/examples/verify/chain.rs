//! `verify chain`

use handfast::identity::{read_certificates, verify_chain};

use crate::call::{Call, Command, Outcome, date, read};

pub const COMMAND: Command = Command {
    name: "chain",
    usage: "[--now RFC3339] [--root DID] [--address URL] FILE...",
    about: "Validates a leaf and its root, in DER or PEM, leaf first.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (now, root) = (call.now()?, call.optional("root")?);
    let address: Option<String> = call.optional("address")?;
    if call.operands.is_empty() {
        return Err("give the certificate files, leaf first".into());
    }
    let mut certificates = Vec::new();
    for path in &call.operands {
        certificates.extend(read_certificates(&read(path)?)?);
    }
    let chain = verify_chain(now, &certificates, root, address.as_deref())?;
    Ok(format!(
        "root: {}\naddress: {}\nleaf key: {}\nvalid: {} to {}\n",
        chain.root(),
        chain.address(),
        chain.leaf_key(),
        date(chain.not_before()),
        date(chain.not_after()),
    ))
}
