//! The arguments that several checks share, and the files that they name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use handfast::identity::{Chain, read_certificates};
use handfast::{ErrorCode, Timestamp};

use super::Failure;

/// One byte more than the library reads, so that it refuses a longer file itself.
const MAX_FILE: u64 = (16 << 20) + 1;

#[derive(Args)]
pub struct Clock {
    /// The time at which to judge [default: the system clock]
    #[arg(long, value_name = "RFC3339")]
    now: Option<jiff::Timestamp>,
}

impl Clock {
    pub fn now(&self) -> Timestamp {
        self.now.map_or_else(SystemTime::now, SystemTime::from).into()
    }
}

#[derive(Args)]
pub struct KnownChains {
    /// A signer's newer chain, if you know of one. Repeat it for each
    #[arg(long, value_name = "FILE")]
    chain: Vec<PathBuf>,
}

impl KnownChains {
    pub fn read(&self) -> Result<Vec<Chain>, Failure> {
        let chain = |path| match read_certificates(&read(path)?)?.as_slice() {
            [leaf, root] => Ok(Chain::from_der(leaf, root)?),
            _ => Err(ErrorCode::CHAIN_LENGTH.because("a file given as --chain").into()),
        };
        self.chain.iter().map(chain).collect()
    }
}

#[derive(Args)]
pub struct KnownRetirements {
    /// What you know of removed approvers and recoveries, as `export retirements` prints it
    #[arg(long, value_name = "FILE")]
    retirements: Vec<PathBuf>,
}

impl KnownRetirements {
    pub fn read(&self) -> Result<Vec<String>, Failure> {
        let files = self.retirements.iter().map(read_text).collect::<Result<Vec<_>, _>>()?;
        let texts =
            files.iter().flat_map(|it| it.trim_start_matches('\u{feff}').split_whitespace());
        Ok(texts.map(String::from).collect())
    }
}

/// Passes each piece of a file to `take`, until the file or `limit` ends.
pub fn stream(
    path: &Path,
    limit: u64,
    mut take: impl FnMut(&[u8]) -> handfast::Result<()>,
) -> Result<(), Failure> {
    let unreadable =
        |error: io::Error| Failure::WrongCall(format!("cannot read {path:?}: {error}"));
    let file: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(unreadable)?),
    };
    let (mut file, mut buffer) = (file.take(limit), [0; 1 << 16]);
    loop {
        match file.read(&mut buffer).map_err(unreadable)? {
            0 => return Ok(()),
            length => take(&buffer[..length])?,
        }
    }
}

pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    stream(path.as_ref(), MAX_FILE, |piece| {
        bytes.extend_from_slice(piece);
        Ok(())
    })?;
    Ok(bytes)
}

pub fn read_text(path: impl AsRef<Path>) -> Result<String, Failure> {
    let fault = "the file is not UTF-8; save it with that encoding";
    String::from_utf8(read(path)?).map_err(|_| ErrorCode::MALFORMED.because(fault).into())
}
