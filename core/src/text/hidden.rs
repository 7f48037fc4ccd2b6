//! Which characters a reader would not see, by the rules of `spec/documents.md`.

use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, Emoji, EmojiComponent, EmojiModifier,
    EnumeratedProperty, GeneralCategory, GraphemeLink, JoiningType, PrependedConcatenationMark,
};

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const TEXT_STYLE: char = '\u{fe0e}';
const EMOJI_STYLE: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const BLANK_BRAILLE: char = '\u{2800}';
const OBJECT_REPLACEMENT: char = '\u{fffc}';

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
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    match GeneralCategory::for_char(character) {
        Control | LineSeparator | ParagraphSeparator => true,
        Format => !PrependedConcatenationMark::for_char(character),
        _ => {
            matches!(character, BLANK_BRAILLE | OBJECT_REPLACEMENT)
                || DefaultIgnorableCodePoint::for_char(character)
        }
    }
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
            let is_letter = |it| GeneralCategory::for_char(it) == GeneralCategory::OtherLetter;
            joins_emoji(before, after)
                || before.ends_with(is_virama)
                || before.ends_with(is_letter) && after.starts_with(is_virama)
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
    GeneralCategory::for_char(character) == GeneralCategory::SpaceSeparator
}
