//! Words that a person copies from paper, or hears.

/// The most edits by which a suggested word may differ from what was typed.
pub(crate) const MAX_SUGGESTED_EDITS: usize = 3;

/// The numbers and the words in `text`. All else separates, and so does the place where digits
/// meet letters, as in `42absurd`.
pub(crate) fn numbers_and_words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(runs).collect()
}

pub(crate) fn is_number(run: &str) -> bool {
    run.starts_with(|c: char| c.is_ascii_digit())
}

fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let digits = text.chars().next()?.is_ascii_digit();
        let end = text.find(|c: char| c.is_ascii_digit() != digits).unwrap_or(text.len());
        let run;
        (run, text) = text.split_at(end);
        Some(run)
    })
}
