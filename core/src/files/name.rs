//! A name under which a peer's file can be saved.

use crate::text::UntrustedText;

const MAX_BYTES: usize = 200;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The last segment of a sender's name for a file, made safe to create in a folder of your choice.
///
/// It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
pub fn safe_file_name(name: &UntrustedText) -> UntrustedText {
    let last = name.as_str().rsplit(['/', '\\']).next().unwrap_or_default();
    let is_plain = |it: char| it.is_alphanumeric() || " .-_,+=@()[]&".contains(it);
    let mut safe = String::new();
    for character in last.chars().map(|it| if is_plain(it) { it } else { '_' }) {
        if safe.len() + character.len_utf8() > MAX_BYTES {
            break;
        }
        safe.push(character);
    }
    let safe = safe.trim_end_matches(['.', ' ']);
    let stem = safe.split('.').next().unwrap_or_default().trim().to_lowercase();
    let is_device = WINDOWS_DEVICES.contains(&stem.trim_end_matches(char::is_numeric));
    let is_odd = is_device || safe.is_empty() || safe.starts_with(['.', '-', ' ']);
    [if is_odd { "_" } else { "" }, safe].concat().into()
}
