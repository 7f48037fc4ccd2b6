//! `handfast verify` checks Handfast's files offline, with no home. It is for auditors, and for
//! authors of other implementations.

mod audit;
mod chain;
mod consent;
mod grant;
mod input;
mod receipt;
mod task_file;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use handfast::document::Json;
use handfast::evidence::heir;
use handfast::handshake::PairingCode;
use handfast::{RootId, Timestamp};
pub use input::{KnownRetirements, read_text};
pub use task_file::TaskFile;

#[derive(Subcommand)]
#[command(
    after_help = "A FILE of - is standard input. Status: 0 accepted, 1 refused, 2 wrong call."
)]
pub enum Verify {
    /// Print the canonical form of a JSON file (RFC 8785), with no newline
    Jcs { file: PathBuf },
    /// Validate a leaf and its root, in DER or PEM
    Chain(chain::Arguments),
    /// Print the normal form of a pairing code
    Code {
        #[arg(required = true)]
        text: Vec<OsString>,
    },
    /// Verify a consent record against the people that you expect, and say what it shows
    Consent(consent::Arguments),
    /// Check an exported log as a stream. An error's position is the first bad entry
    Audit(audit::Arguments),
    /// Check every link of a grant, and print what it allows its holder
    Grant(grant::Arguments),
    /// Check that a receipt answers its contract, with no overspend and no downgrade
    ///
    /// A receipt is the worker's signed claim, not an attestation.
    Receipt(receipt::Arguments),
}

/// The two strengths of what a host signed.
const CONFIRMED: &str =
    "confirmed. Their agent signed, and they later confirmed that with their own key.";
const UNCONFIRMED: &str = "host. Only their agent signed. This stops verifying when the agent's \
                           key ends, unless they confirm it.";

/// The strength of a document that has verified, and so whose proof, if it has one, is good.
fn strength(document: &str) -> &'static str {
    if document.contains('~') { CONFIRMED } else { UNCONFIRMED }
}

/// A line for the report, if `root` has recovered. Its documents have verified by then.
fn recovered(root: RootId, retirements: &[String]) -> String {
    heir(root, retirements).ok().flatten().map_or(String::new(), |heir| {
        format!(
            "\n  recovered: that key is retired. They are now {heir}, and have confirmed this with \
             their new key."
        )
    })
}

/// What to print on acceptance.
type Outcome = Result<String, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("refused: {0}")]
    Refused(#[from] handfast::Error),
    /// With the report of what was once agreed.
    #[error("refused: withdrawn: {}", .0.trim_end())]
    NoLongerStands(String),
    #[error("verify: {0}\nTry `handfast verify --help`.")]
    WrongCall(String),
}

impl Verify {
    pub fn run(&self) -> ExitCode {
        let Err(failure) = self.check().and_then(print) else { return ExitCode::SUCCESS };
        // With standard error closed too, the status is all that is left to say.
        let _ = writeln!(io::stderr(), "{failure}");
        ExitCode::from(if matches!(failure, Failure::WrongCall(_)) { 2 } else { 1 })
    }

    fn check(&self) -> Outcome {
        match self {
            Self::Jcs { file } => Ok(Json::from_slice(&input::read(file)?)?.to_string()),
            Self::Chain(arguments) => chain::check(arguments),
            Self::Code { text } => {
                let code: PairingCode = text.join(" ".as_ref()).to_string_lossy().parse()?;
                Ok(format!("{code}\n"))
            }
            Self::Consent(arguments) => consent::check(arguments),
            Self::Audit(arguments) => audit::check(arguments),
            Self::Grant(arguments) => grant::check(arguments),
            Self::Receipt(arguments) => receipt::check(arguments),
        }
    }
}

fn print(report: String) -> Result<(), Failure> {
    let mut out = io::stdout();
    match out.write_all(report.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::WrongCall(error.to_string()))
        }
        _ => Ok(()),
    }
}

/// A time as RFC 3339.
pub fn date(time: Timestamp) -> String {
    let date = jiff::Timestamp::from_millisecond(time.as_millis().try_into().unwrap_or(i64::MAX));
    date.map_or_else(|_| "a time after the year 9999".into(), |date| date.to_string())
}
