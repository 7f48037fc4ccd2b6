//! Certificates as people keep them in files.
//!
//! Editors and mail indent PEM, double its line ends or join its lines. `pem-rfc7468` refuses such
//! text, and the crate `pem` takes what precedes a blank line for headers and skips a block that
//! was cut short. So the blocks are found here.

use std::fmt;

use base64ct::{Base64, Encoding};
use x509_cert::der::pem::{LineEnding, encode_string};

use crate::error::{ErrorCode, Result, within};

const MAX_FILE: usize = 64 * 1024;
const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
const END: &str = "-----END CERTIFICATE-----";

/// The certificates in a file, not yet validated: one in DER, or any number of PEM blocks.
pub fn read_certificates(file: &[u8]) -> Result<Vec<Vec<u8>>> {
    within(file.len(), MAX_FILE)?;
    // No UTF-8 text starts this way, so a certificate whose name holds PEM is still read as DER.
    if let [0x30, 0x80..=0xff, ..] = file {
        return Ok(vec![file.to_vec()]);
    }
    let text = String::from_utf8_lossy(file);
    if !text.contains(BEGIN) {
        return Err(ErrorCode::CERTIFICATE_FILE
            .because("found no BEGIN CERTIFICATE line; PEM must be saved as ASCII or UTF-8"));
    }
    let blocks = text.split(BEGIN).enumerate().skip(1);
    blocks.map(|(position, block)| read_block(block).map_err(|e| e.at(position))).collect()
}

fn read_block(block: &str) -> Result<Vec<u8>> {
    let refuse = |reason| ErrorCode::CERTIFICATE_FILE.because(reason);
    let (lines, _) = block.split_once(END).ok_or_else(|| refuse("a block has no END line"))?;
    Base64::decode_vec(&lines.split_ascii_whitespace().collect::<String>())
        .map_err(|_| refuse("a block is not base64"))
}

pub(super) fn write(der: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&encode_string("CERTIFICATE", LineEnding::LF, der).map_err(|_| fmt::Error)?)
}
