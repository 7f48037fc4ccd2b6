//! Finding a contact by what a person types.

use super::{Bond, Bonds, Contact};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, within};
use crate::text::{caseless, decomposed};

/// Fewer characters of an identity would too often fit by chance.
const SHORTEST_IDENTITY: usize = 8;
const MAX_TYPED: usize = 4096;

impl Bonds {
    pub fn find(&self, typed: &str, engine: &Engine) -> Result<Option<Contact>> {
        let Engine { names, commitments, .. } = engine;
        within(typed.len(), MAX_TYPED)?;
        let typed = typed.trim();
        let (whole, ending) = (folded(typed), typed.rsplit('#').next().unwrap_or_default());
        let by_identity = |bond: &Bond| {
            let identity = bond.root().to_string();
            ending.len() >= SHORTEST_IDENTITY && identity.ends_with(ending)
                || typed.len() > "did:key:z6Mk".len() && identity.starts_with(typed)
        };
        let by_given =
            |bond: &Bond| names.given.get(&bond.root()).is_some_and(|it| folded(it) == whole);
        let by_name = |bond: &Bond| folded(bond.name()) == whole;
        let by_letters = |bond: &Bond| {
            !letters(&whole).is_empty() && letters(&folded(bond.name())) == letters(&whole)
        };
        // Anyone can choose any name, another's identity included, so theirs go last.
        for fits in [&by_identity as &dyn Fn(&Bond) -> bool, &by_given, &by_name, &by_letters] {
            let found = self.with_contacts().filter(|bond| fits(bond));
            let mut found = found.map(|bond| commitments.latest(bond.root()));
            let mut open = found.clone().filter(|root| self.is_open(*root));
            let first = open.next();
            match (first, open.find(|other| Some(*other) != first)) {
                (Some(_), Some(_)) => return Err(ErrorCode::AMBIGUOUS_CONTACT.into()),
                (Some(root), None) => return self.contact(root).map(Some),
                // It names someone whose bond has ended, and must not fall to a lookalike.
                _ if found.next().is_some() => break,
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Without case, the choice of how an accent is stored, or a difference in spacing.
fn folded(name: &str) -> String {
    let name = decomposed(&caseless(name));
    let words = name.split_whitespace().map(|word| word.replace(['\u{fe0e}', '\u{fe0f}'], ""));
    words.collect::<Vec<_>>().join(" ")
}

/// Without emoji, accents and punctuation too, which are hard to type.
fn letters(folded: &str) -> String {
    folded.chars().filter(|character| character.is_alphanumeric()).collect()
}
