//! Writes hidden characters as escapes, for a model in JSON and for a person in plain text.

use std::fmt::Write;

use super::hidden::characters;

/// Canonical JSON for a model, between tags that it cannot close.
pub(crate) fn quoted(json: &str) -> String {
    format!("<untrusted-data>{}</untrusted-data>", escape_hidden_and(&['<', '>', '`'], json))
}

/// The same JSON value, with nothing hidden in its text.
pub(crate) fn reveal(json: &str) -> String {
    escape_hidden_and(&[], json)
}

/// The canonical JSON string with this value: `serde_json` escapes exactly as RFC 8785 does.
pub(crate) fn json_string(text: &str) -> String {
    // Writing a string to memory cannot fail.
    serde_json::to_string(text).unwrap_or_default()
}

/// Text for a person: one line, in which nothing is hidden and nothing typed reads as an escape.
pub(super) fn visible(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let last = push_escaped(chunk.valid(), &[], &mut out);
        push_stretch(last, !chunk.invalid().is_empty(), &mut out);
        out.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    out
}

/// The same, between quotation marks that it cannot close.
pub(crate) fn visible_string(text: &str) -> String {
    let mut out = String::from('"');
    let last = push_escaped(text, &['"'], &mut out);
    push_stretch(last, true, &mut out);
    out + "\""
}

fn escape_hidden_and(also: &[char], json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for (_, character, hidden) in characters(json) {
        if hidden || also.contains(&character) {
            push_escape(character, false, &mut out);
        } else {
            out.push(character);
        }
    }
    out
}

/// Writes `text` as far as its last escape, and gives the rest.
fn push_escaped<'a>(text: &'a str, also: &[char], out: &mut String) -> &'a str {
    let mut start = 0;
    for (at, character, hidden) in characters(text) {
        if hidden || also.contains(&character) {
            let stretch = text.get(start..at).unwrap_or_default();
            push_stretch(stretch, true, out);
            push_escape(character, windows_path(stretch).is_some(), out);
            start = at + character.len_utf8();
        }
    }
    text.get(start..).unwrap_or_default()
}

/// Writes text with nothing hidden, doubling only the backslashes that would start an escape.
fn push_stretch(stretch: &str, before_escape: bool, out: &mut String) {
    let path = windows_path(stretch).unwrap_or(usize::MAX);
    let mut rest = stretch;
    while let Some(at) = rest.find('\\') {
        let after = rest.split_at(at).1.trim_start_matches('\\');
        let (written, _) = rest.split_at(rest.len() - after.len());
        let is_hex = |digits| {
            after.get(1..=digits).is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))
        };
        let doubled = match after.bytes().next() {
            None => before_escape,
            Some(b'u') => is_hex(4),
            Some(b'x') => is_hex(2),
            Some(b'n' | b'r' | b't') => stretch.len() - after.len() < path,
            Some(_) => false,
        };
        out.extend([written, if doubled { written.split_at(at).1 } else { "" }]);
        rest = after;
    }
    out.push_str(rest);
}

/// Where a path such as `C:\new` starts. In one, `\n` is what it looks like.
fn windows_path(stretch: &str) -> Option<usize> {
    stretch.match_indices(':').map(|(at, _)| at + 1).find(|&start| {
        let (before, after) = stretch.split_at(start);
        let mut drive = before.bytes().rev().skip(1);
        matches!(after.bytes().next(), None | Some(b'\\'))
            && drive.next().is_some_and(|letter| letter.is_ascii_alphabetic())
            && drive.next().is_none_or(|earlier| !earlier.is_ascii_alphanumeric())
    })
}

fn push_escape(character: char, in_path: bool, out: &mut String) {
    match character {
        '"' => out.push_str("\\\""),
        '\n' | '\r' | '\t' if !in_path => out.extend(character.escape_default()),
        _ => {
            for unit in character.encode_utf16(&mut [0; 2]) {
                let _ = write!(out, "\\u{unit:04x}");
            }
        }
    }
}
