//! `verify jcs`

use handfast::document::Json;

use crate::call::{Call, Command, Outcome, read};

pub const COMMAND: Command = Command {
    name: "jcs",
    usage: "FILE",
    about: "Prints the canonical form of a JSON file (RFC 8785), with no newline.",
    run,
};

fn run(call: &Call) -> Outcome {
    Ok(Json::from_slice(&read(call.operand()?)?)?.to_string())
}
