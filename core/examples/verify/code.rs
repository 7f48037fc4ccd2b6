//! `verify code`

use handfast::handshake::PairingCode;

use crate::call::{Call, Command, Outcome};

pub const COMMAND: Command = Command {
    name: "code",
    usage: "TEXT...",
    about: "Prints the normal form of a pairing code.",
    run,
};

fn run(call: &Call) -> Outcome {
    if call.operands.is_empty() {
        return Err("give the code".into());
    }
    let code: PairingCode = call.operands.join(" ".as_ref()).to_string_lossy().parse()?;
    Ok(format!("{code}\n"))
}
