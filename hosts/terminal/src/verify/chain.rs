//! `verify chain`

use std::path::PathBuf;

use clap::Args;
use handfast::RootId;
use handfast::identity::{read_certificates, verify_chain};

use super::input::{Clock, read};
use super::{Outcome, date};

#[derive(Args)]
pub struct Arguments {
    /// The certificates, leaf first
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// The identity that you expect
    #[arg(long, value_name = "DID")]
    root: Option<RootId>,
    /// The address that you expect
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    let mut certificates = Vec::new();
    for path in &call.file {
        certificates.extend(read_certificates(&read(path)?)?);
    }
    let chain = verify_chain(call.clock.now(), &certificates, call.root, call.address.as_deref())?;
    Ok(format!(
        "root: {}\naddress: {}\nleaf key: {}\nvalid: {} to {}\n",
        chain.root(),
        chain.address(),
        chain.leaf_key(),
        date(chain.not_before()),
        date(chain.not_after()),
    ))
}
