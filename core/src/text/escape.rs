//! Escapes for the characters that a reader would not see. They are all valid in JSON strings.

use std::fmt::Write;

/// A longer run of spaces could push text onto what looks like a line of its own.
const MAX_SPACES: usize = 8;

/// Text for a person: one line, in which nothing is hidden and every backslash starts an escape.
pub(crate) fn visible(text: &str) -> String {
    reveal(&text.replace('\\', r"\\"))
}

/// Canonical JSON for a model, between tags that it cannot close.
pub(crate) fn quoted(json: &str) -> String {
    format!("<untrusted-data>{}</untrusted-data>", escape_hidden_and(&['<', '>', '`'], json))
}

/// Escapes what is hidden in text whose backslashes are already escaped, such as canonical JSON.
pub(crate) fn reveal(text: &str) -> String {
    escape_hidden_and(&[], text)
}

/// The canonical JSON string with this value: `serde_json` escapes exactly as RFC 8785 does.
pub(crate) fn json_string(text: &str) -> String {
    // Writing a string to memory cannot fail.
    serde_json::to_string(text).unwrap_or_default()
}

fn escape_hidden_and(also: &[char], text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut spaces = 0;
    for character in text.chars() {
        spaces = if matches!(character, ' ' | '\u{a0}' | '\u{3000}') { spaces + 1 } else { 0 };
        match character {
            '\n' | '\r' | '\t' => out.extend(character.escape_default()),
            _ if is_hidden(character) || spaces > MAX_SPACES || also.contains(&character) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(out, "\\u{unit:04x}");
                }
            }
            _ => out.push(character),
        }
    }
    out
}

fn is_hidden(character: char) -> bool {
    matches!(
        u32::from(character),
        0..=0x1f
            | 0x7f..=0x9f
            | 0xad
            | 0x34f
            | 0x61c
            | 0x115f..=0x1160
            | 0x1680
            | 0x17b4..=0x17b5
            | 0x180b..=0x180f
            | 0x2000..=0x200f
            | 0x2028..=0x202f
            | 0x205f..=0x206f
            | 0x2800
            | 0x3164
            | 0xfe00..=0xfe0f
            | 0xfeff
            | 0xffa0
            | 0xfff0..=0xfffc
            | 0x13430..=0x1343f
            | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}
