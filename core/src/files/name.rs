//! A name under which a peer's file can be saved.

use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint};

use crate::text::{UntrustedText, lowercase};

const MAX_BYTES: usize = 200;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The last segment of a sender's name for a file, made safe to create in a folder of your choice.
///
/// It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
pub fn safe_file_name(name: &UntrustedText) -> UntrustedText {
    let last = name.as_str().rsplit(['/', '\\']).next().unwrap_or_default();
    let is_visible = |it| !DefaultIgnorableCodePoint::for_char(it);
    let is_plain =
        |it: char| it.is_alphanumeric() && is_visible(it) || " .-_,+=@()[]&".contains(it);
    let safe: String = last.chars().map(|it| if is_plain(it) { it } else { '_' }).collect();
    let safe = safe.trim_end_matches(['.', ' ']);
    // Cutting the end could turn one extension into another.
    let mut endings = safe.char_indices().filter_map(|(start, _)| safe.get(start..));
    let safe = endings.find(|ending| ending.len() <= MAX_BYTES).unwrap_or_default();
    let stem = lowercase(safe.split('.').next().unwrap_or_default().trim());
    let is_device = WINDOWS_DEVICES.contains(&stem.trim_end_matches(char::is_numeric));
    let is_odd = is_device || safe.is_empty() || safe.starts_with(['.', '-', ' ']);
    [if is_odd { "_" } else { "" }, safe].concat().into()
}
