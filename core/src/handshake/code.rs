//! The spoken code.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use zeroize::{Zeroize, Zeroizing};

use crate::error::{Error, ErrorCode, Result, ensure};
use crate::text::typed::{MAX_SUGGESTED_EDITS, is_number, numbers_and_words};
use crate::wire::codec;

/// The PGP word list, by Patrick Juola and Philip Zimmermann: two words for each byte.
const WORDS: &str = include_str!("words.txt");
const MAX_TYPED: usize = 256;
/// Four words of 11 letters, and what joins them.
const LONGEST_PASSWORD: usize = 47;

/// What one person reads out and the other types, such as `482913507-absurd-adviser-accrue-aftermath`.
///
/// `Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
/// punctuation, and names a misspelt word.
#[derive(Clone)]
pub struct PairingCode {
    channel: u32,
    /// Boxed, so that a move leaves no copy.
    words: Box<[u8; 4]>,
}

codec!(PairingCode { channel, words });

impl PairingCode {
    const CHANNELS: RangeInclusive<u32> = 1..=999_999_999;

    /// The code for four random bytes, which must owe nothing to the channel.
    pub fn new(channel: u32, words: [u8; 4]) -> Result<Self> {
        ensure(Self::CHANNELS.contains(&channel), ErrorCode::CODE_FORMAT)?;
        Ok(Self { channel, words: Box::new(words) })
    }

    /// The public number, which tells a relay where the two sides meet.
    pub fn channel(&self) -> u32 {
        self.channel
    }

    pub(crate) fn password(&self) -> Zeroizing<String> {
        let mut password = Zeroizing::new(String::with_capacity(LONGEST_PASSWORD));
        for (place, byte) in self.words.iter().enumerate() {
            let chosen = column(place).zip(0..=u8::MAX).filter(|(_, index)| index == byte);
            chosen.for_each(|(word, _)| password.extend([if place > 0 { "-" } else { "" }, word]));
        }
        password
    }
}

impl FromStr for PairingCode {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        ensure(typed.len() <= MAX_TYPED, ErrorCode::CODE_FORMAT)?;
        let typed = Zeroizing::new(typed.to_ascii_lowercase());
        let runs = numbers_and_words(&typed);
        let runs = runs.strip_prefix(&["code"]).unwrap_or(&runs);
        // A long number is read out in groups, and often typed in them.
        let groups = runs.iter().take_while(|run| is_number(run));
        let (groups, typed_words) = runs.split_at(groups.count());
        let channel = groups.concat().parse().map_err(|_| ErrorCode::CODE_FORMAT)?;
        let mut code = Self::new(channel, [0; 4])?;
        ensure(typed_words.len() == code.words.len(), ErrorCode::CODE_FORMAT)?;
        for (place, (byte, typed)) in code.words.iter_mut().zip(typed_words).enumerate() {
            let index = column(place).zip(0..=u8::MAX).filter(|(word, _)| word == typed).last();
            *byte = index.ok_or_else(|| misspelt(place, typed))?.1;
        }
        Ok(code)
    }
}

impl fmt::Display for PairingCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.channel, *self.password())
    }
}

impl fmt::Debug for PairingCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PairingCode({}-<secret>)", self.channel)
    }
}

impl Drop for PairingCode {
    fn drop(&mut self) {
        self.words.zeroize();
    }
}

/// The 256 words that may stand at `place`. Read them all, or the time would tell which it was.
fn column(place: usize) -> impl Iterator<Item = &'static str> {
    WORDS.split_ascii_whitespace().skip(place % 2).step_by(2)
}

fn misspelt(place: usize, typed: &str) -> Error {
    let nearest = column(place)
        .map(|word| (strsim::osa_distance(word, typed), word))
        .min_by_key(|(edits, _)| *edits)
        .filter(|(edits, _)| *edits <= MAX_SUGGESTED_EDITS);
    Error::from(ErrorCode::CODE_WORD)
        .at(place + 1)
        .with(|details| details.suggestion = nearest.map(|(_, word)| word.into()))
}
