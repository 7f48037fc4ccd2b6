//! The words that a person keeps on paper.

use std::fmt::{self, Write};
use std::str::FromStr;

use zeroize::Zeroizing;

use crate::crypto::{Digest, Secret, Seed, SigningKey, kdf};
use crate::error::{Error, ErrorCode, Result, ensure, within};
use crate::text::typed::{MAX_SUGGESTED_EDITS, is_number, numbers_and_words};

/// BIP-39's English list, as `build.rs` packs it.
const LIST: &str = include_str!(concat!(env!("OUT_DIR"), "/bip39.txt"));
const LONGEST_WORD: usize = 8;
/// No two words of the list start with the same four letters.
const TELLING_LETTERS: usize = 4;
const WORDS: usize = 24;
const WORD_BITS: usize = 11;
const MAX_TYPED: usize = 4096;

/// The 24 words with which a person comes back after their root is lost or stolen. Show them once,
/// and store them nowhere.
///
/// `Display` shows them and `Debug` hides them. Parsing forgives case, spacing, punctuation and
/// numbering, and names a misspelt word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecoveryPhrase(Secret);

impl RecoveryPhrase {
    /// A new phrase.
    pub fn new(seed: Seed) -> Self {
        Self(seed.secret)
    }

    /// The numbered words, with what the person has to know of them.
    pub fn for_person(&self) -> String {
        let mut text = String::with_capacity(1024);
        text.push_str("This is your recovery phrase, which is shown only this once.\n");
        for (place, word) in Zeroizing::new(self.to_string()).split(' ').enumerate() {
            let gap = if place % 4 == 0 { "\n" } else { "" };
            // Writing to a string cannot fail.
            let _ = write!(text, "{gap}{:4}. {word:LONGEST_WORD$}", place + 1);
        }
        text + "\n\nWith it you can come back if your key is lost or stolen, and so could anyone else.\n\
                Write it on paper, and keep it away from this machine."
    }

    pub(super) fn key(&self) -> SigningKey {
        SigningKey::from(*kdf(&[], self.0.bytes(), "recovery key").bytes())
    }

    /// The place in the list of each word.
    fn indices(&self) -> Zeroizing<[usize; WORDS]> {
        let (mut indices, hash) = (Zeroizing::new([0; WORDS]), Digest::of(self.0.bytes()));
        let bytes = self.0.bytes().iter().chain(hash.as_bytes());
        let mut bits = bytes.flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
        for index in indices.iter_mut() {
            *index = bits.by_ref().take(WORD_BITS).fold(0, |sum, bit| sum << 1 | usize::from(bit));
        }
        indices
    }
}

impl FromStr for RecoveryPhrase {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        within(typed.len(), MAX_TYPED)?;
        let typed = Zeroizing::new(typed.to_ascii_lowercase());
        let words = in_order(numbers_and_words(&typed));
        let mut indices = Zeroizing::new(Vec::with_capacity(words.len()));
        for (word, position) in words.iter().zip(1..) {
            indices.push(index_of(word).map_err(|error| error.at(position))?);
        }
        if indices.len() != WORDS {
            let reason = format!("this has {}", indices.len());
            return Err(Error::from(ErrorCode::PHRASE_LENGTH).with(|it| it.reason = Some(reason)));
        }
        let mut phrase = Self(Secret::new([0; 32]));
        let mut bits = indices.iter().flat_map(|it| (0..WORD_BITS).rev().map(move |bit| it >> bit));
        for byte in phrase.0.bytes_mut() {
            *byte = bits.by_ref().take(8).fold(0, |sum, bit| sum << 1 | (bit & 1) as u8);
        }
        ensure(*indices == *phrase.indices(), ErrorCode::PHRASE_CHECKSUM).map(|()| phrase)
    }
}

impl fmt::Display for RecoveryPhrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Zeroizing::new(String::with_capacity(WORDS * (LONGEST_WORD + 1)));
        for wanted in self.indices().iter() {
            each_word(&mut |index, word| text.extend((index == *wanted).then_some(word)));
            text.push(' ');
        }
        f.write_str(text.trim_end())
    }
}

/// Reads the whole list, or the time would tell which word was wanted.
fn each_word(visit: &mut dyn FnMut(usize, &str)) {
    let mut word = String::with_capacity(LONGEST_WORD);
    let endings = LIST.split(|c: char| c.is_ascii_digit()).skip(1);
    for (index, (shared, ending)) in
        LIST.bytes().filter(u8::is_ascii_digit).zip(endings).enumerate()
    {
        word.truncate(usize::from(shared - b'0'));
        word.push_str(ending);
        visit(index, &word);
    }
}

/// The words alone. If each has its own number, as in columns, they go in that order.
fn in_order(mut runs: Vec<&str>) -> Vec<&str> {
    let (pairs, rest) = runs.as_chunks::<2>();
    let numbered = (1..=pairs.len()).map(|place| {
        let is_it = |[number, word]: &&[&str; 2]| number.parse() == Ok(place) && !is_number(word);
        pairs.iter().find(is_it).map(|[_, word]| *word)
    });
    if let (Some(words), []) = (numbered.collect(), rest) {
        return words;
    }
    runs.retain(|run| !is_number(run));
    runs
}

fn index_of(typed: &str) -> Result<usize> {
    let mut found = None;
    each_word(&mut |index, word| found = if word == typed { Some(index) } else { found });
    found.ok_or_else(|| {
        Error::from(ErrorCode::PHRASE_WORD).with(|details| details.suggestion = nearest(typed))
    })
}

fn nearest(typed: &str) -> Option<String> {
    let (mut least, mut nearest) = (MAX_SUGGESTED_EDITS + 1, None);
    if typed.chars().count() <= LONGEST_WORD + MAX_SUGGESTED_EDITS {
        each_word(&mut |_, word| {
            let is_cut_short = typed.len() >= TELLING_LETTERS && word.starts_with(typed);
            let edits = if is_cut_short { 0 } else { strsim::osa_distance(word, typed) };
            if edits < least {
                (least, nearest) = (edits, Some(word.into()));
            }
        });
    }
    nearest
}
