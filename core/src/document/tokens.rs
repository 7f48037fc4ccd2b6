//! Cuts JSON text into slices. Nothing here validates: [`super::canonical`] does that.

use std::borrow::Cow;
use std::ops::Range;

use super::scalars;

/// The tokens of canonical text.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token = first_token(text);
        text = text.get(token.len()..)?;
        (!token.is_empty()).then_some(token)
    })
}

/// The string, punctuation mark or bare word that `text` starts with.
pub(super) fn first_token(text: &str) -> &str {
    let mut bytes = text.bytes();
    let ends_word = |byte| matches!(byte, b',' | b':' | b'[' | b']' | b'{' | b'}' | b'"' | ..=b' ');
    let last = match bytes.next() {
        Some(b'"') => {
            let mut escaped = false;
            let closing = bytes.position(|byte| {
                let closes = byte == b'"' && !escaped;
                escaped = byte == b'\\' && !escaped;
                closes
            });
            closing.map(|index| index + 1)
        }
        Some(byte) if ends_word(byte) => Some(0),
        _ => bytes.position(ends_word),
    };
    last.and_then(|last| text.get(..=last)).unwrap_or(text)
}

/// The elements of a canonical array.
pub(super) fn elements(text: &str) -> Option<Vec<&str>> {
    spans(text, '[')?.into_iter().map(|element| text.get(element)).collect()
}

/// Where the keys and values of a canonical object lie.
pub(super) fn member_spans(text: &str) -> Option<Vec<[Range<usize>; 2]>> {
    Some(spans(text, '{')?.as_chunks().0.to_vec())
}

/// The value of a canonical string.
pub(super) fn string(token: &str) -> Option<Cow<'_, str>> {
    if token.contains('\\') {
        scalars::string(token).ok().map(Cow::Owned)
    } else {
        token.strip_prefix('"')?.strip_suffix('"').map(Cow::Borrowed)
    }
}

/// What lies between the outermost commas and colons of a container that starts with `opening`.
fn spans(text: &str, opening: char) -> Option<Vec<Range<usize>>> {
    let mut parts = Vec::with_capacity(16);
    let (mut depth, mut start, mut end) = (0, 1, 1);
    for token in tokens(text.strip_prefix(opening)?) {
        match token {
            "," | ":" | "]" | "}" if depth == 0 => {
                parts.extend((start < end).then_some(start..end));
                start = end + 1;
            }
            "[" | "{" => depth += 1,
            "]" | "}" => depth -= 1,
            _ => {}
        }
        end += token.len();
    }
    Some(parts)
}
