//! Showing a recovery phrase to the person, and reading it back.

use std::io::{self, BufRead, Write};

use handfast::{Commitment, RecoveryPhrase, RootId, SigningKey, Wallet};
use handfast_store::seed;
use zeroize::Zeroizing;

use super::{LeafRequest, Recovered, RootKey};
use crate::engine::now;
use crate::error::{Error, Result};

/// Clears the screen, and what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
const WORDS: usize = 24;

/// Asks for a recovery phrase for the person whose identity is `root`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PhraseRequest {
    /// Whose it will be.
    pub root: RootId,
    /// Whether the agent has just been made. Otherwise the program has asked, so ask the person.
    pub is_new: bool,
    /// Whether it takes the place of a phrase that they have.
    pub replaces: bool,
}

impl PhraseRequest {
    /// What to ask the person first, unless the agent is new.
    pub fn question(&self) -> String {
        handfast::driver::phrase_question(self.replaces)
    }

    /// Commits the person's root key to `phrase`.
    pub fn commit(&self, root_key: &SigningKey, phrase: &RecoveryPhrase) -> Result<Commitment> {
        let signature = root_key.sign(&Commitment::to_sign(phrase, self.root, None));
        Ok(Commitment::new(phrase, self.root, None, &signature)?)
    }

    /// Makes a phrase, and commits to it once the person has written it down.
    pub fn show(
        &self,
        root_key: &SigningKey,
        input: &mut impl BufRead,
        output: &mut impl Write,
    ) -> Result<Commitment> {
        let phrase = RecoveryPhrase::new(seed());
        let text = Zeroizing::new(phrase.for_person());
        let shown =
            write!(output, "\n{}\n\nPress Enter once you have, to clear the screen: ", *text)
                .and_then(|()| read_line(&mut Zeroizing::default(), input, output));
        write!(output, "{CLEAR}").and(output.flush()).and(shown).map_err(Error::other)?;
        self.commit(root_key, &phrase)
    }
}

impl LeafRequest {
    /// Issues it under a fresh root, which takes the place of the earlier roots of `phrase`.
    pub fn recover(self, fresh_key: &RootKey, phrase: &RecoveryPhrase) -> Result<Recovered> {
        let now = now();
        let wallet = Wallet::new(now, (**fresh_key).into(), &self.name)?;
        let commitment = wallet.commitment(phrase, Some(now))?;
        Ok(Recovered { chain: self.issue((**fresh_key).into())?, commitment })
    }
}

/// Reads a phrase, on any number of lines. It says what is wrong with one, and asks again.
pub fn ask_phrase(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<RecoveryPhrase> {
    loop {
        let mut typed = Zeroizing::new(String::with_capacity(4096));
        writeln!(output, "Type or paste the {WORDS} words of your recovery phrase.")?;
        while let count @ ..WORDS = count_words(&typed) {
            write!(output, "From word {}: ", count + 1)?;
            read_line(&mut typed, input, output)?;
        }
        match typed.parse() {
            Ok(phrase) => return write!(output, "{CLEAR}").and(output.flush()).map(|()| phrase),
            Err(error) => writeln!(output, "{error}")?,
        }
    }
}

fn count_words(text: &str) -> usize {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).count()
}

fn read_line(to: &mut String, input: &mut impl BufRead, output: &mut impl Write) -> io::Result<()> {
    output.flush()?;
    match input.read_line(to)? {
        0 => Err(io::Error::new(io::ErrorKind::UnexpectedEof, "no answer was given")),
        _ => Ok(()),
    }
}
