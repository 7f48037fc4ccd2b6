//! Text that a peer wrote.

mod escape;
mod hidden;
pub(crate) mod typed;
mod unicode;
mod untrusted;

pub(crate) use escape::{json_string, quoted, reveal, visible_string};
pub(crate) use unicode::{caseless, decomposed, lowercase};
pub use untrusted::{Untrusted, UntrustedText};

/// A saved file's bytes, less the UTF-8 byte-order mark that some editors put first.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A saved or pasted token, less a byte-order mark and the white space around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

/// A typed or pasted URL, less any white space and byte-order marks around it.
pub(crate) fn trimmed_url(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
