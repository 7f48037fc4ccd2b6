//! Which characters a reader would not see, by the rules of `spec/documents.md`.

use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, Emoji, EmojiComponent, EmojiModifier,
    EnumeratedProperty, GraphemeLink, JoiningType,
};

use super::unicode::is_other_letter;

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const TEXT_STYLE: char = '\u{fe0e}';
const EMOJI_STYLE: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const BLANK_BRAILLE: char = '\u{2800}';
const OBJECT_REPLACEMENT: char = '\u{fffc}';
/// Of lines and of paragraphs.
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// England, Scotland and Wales. Unicode recommends no other tags, and others could spell words.
const TAG_FLAGS: [&str; 3] = [
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// A longer run of spaces could push text onto what looks like a line of its own.
const MAX_SPACES: usize = 8;

/// Each character of `text` with its offset, and whether it is hidden where it stands.
pub(super) fn characters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut spaces, mut flag_end) = (0, 0);
    text.char_indices().map(move |(at, character)| {
        if character.is_ascii_graphic() {
            spaces = 0;
            return (at, character, false);
        }
        let (before, rest) = text.split_at(at);
        let after = rest.strip_prefix(character).unwrap_or_default();
        if let Some(flag) = TAG_FLAGS.iter().find(|flag| rest.starts_with(**flag)) {
            flag_end = at + flag.len();
        }
        spaces = if is_space(character) { spaces + 1 } else { 0 };
        let hidden = match character {
            ' ' | '\u{a0}' | '\u{3000}' => spaces > MAX_SPACES,
            _ if spaces > 0 => spaces > 1 || after.starts_with(is_space),
            _ => at >= flag_end && is_invisible(character) && !spells(before, character, after),
        };
        (at, character, hidden)
    })
}

fn is_invisible(character: char) -> bool {
    // The two ranges are the format characters that are neither visible nor ignorable by default.
    let is_format = matches!(character, '\u{fff9}'..='\u{fffb}' | '\u{13430}'..='\u{1343f}');
    character.is_control()
        || is_format
        || SEPARATORS.contains(&character)
        || matches!(character, BLANK_BRAILLE | OBJECT_REPLACEMENT)
        || DefaultIgnorableCodePoint::for_char(character)
}

/// Whether an invisible character is part of the spelling of an emoji or a word.
fn spells(before: &str, character: char, after: &str) -> bool {
    let is_virama = GraphemeLink::for_char;
    match character {
        TEXT_STYLE => before.ends_with(is_pictograph),
        EMOJI_STYLE => {
            before.ends_with(is_pictograph)
                || before.ends_with(|it| matches!(it, '0'..='9' | '#' | '*'))
                    && after.starts_with(KEYCAP)
        }
        JOINER => {
            joins_emoji(before, after)
                || before.ends_with(is_virama)
                || after.starts_with(is_virama) && before.ends_with(is_other_letter)
        }
        NON_JOINER => before.ends_with(is_virama) || parts_cursive_letters(before, after),
        _ => false,
    }
}

fn joins_emoji(before: &str, after: &str) -> bool {
    let base = before.strip_suffix(|it| it == EMOJI_STYLE || EmojiModifier::for_char(it));
    base.unwrap_or(before).ends_with(is_pictograph) && after.starts_with(is_pictograph)
}

fn parts_cursive_letters(before: &str, after: &str) -> bool {
    let joining =
        |it| Some(JoiningType::for_char(it)).filter(|&ty| ty != JoiningType::T || is_invisible(it));
    matches!(before.chars().rev().find_map(joining), Some(JoiningType::L | JoiningType::D))
        && matches!(after.chars().find_map(joining), Some(JoiningType::R | JoiningType::D))
}

fn is_pictograph(character: char) -> bool {
    Emoji::for_char(character) && !EmojiComponent::for_char(character)
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !character.is_control() && !SEPARATORS.contains(&character)
}

#[cfg(test)]
mod tests {
    use icu_properties::props::{GeneralCategory, PrependedConcatenationMark};

    use super::*;

    /// The spec names general categories, whose table is too large to ship for this.
    #[test]
    fn every_character_is_classed_as_its_general_category_says() {
        use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, SpaceSeparator};
        for it in char::MIN..=char::MAX {
            let category = GeneralCategory::for_char(it);
            let invisible = match category {
                Control | LineSeparator | ParagraphSeparator => true,
                Format => !PrependedConcatenationMark::for_char(it),
                _ => {
                    matches!(it, BLANK_BRAILLE | OBJECT_REPLACEMENT)
                        || DefaultIgnorableCodePoint::for_char(it)
                }
            };
            assert_eq!((is_invisible(it), is_space(it)), (invisible, category == SpaceSeparator));
        }
    }
}
