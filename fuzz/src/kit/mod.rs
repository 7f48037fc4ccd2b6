//! What the targets share.

pub mod actions;
pub mod book;
pub mod http;
pub mod liar;
pub mod party;
pub mod people;
pub mod script;
pub mod sealing;
pub mod stored;
pub mod template;

use std::cell::RefCell;
use std::collections::BTreeSet;

use handfast::{ErrorCode, Result};

thread_local! {
    static REACHED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

/// The paths that this thread has reached since it last asked.
pub fn take_reached() -> BTreeSet<String> {
    REACHED.take()
}

pub fn reach(path: &str) {
    REACHED.with_borrow_mut(|reached| reached.contains(path) || reached.insert(path.into()));
}

/// The value, if there is one. No input may cause `internal`, or an error that is unsafe to log.
#[track_caller]
pub fn accepted<T>(path: &str, result: Result<T>) -> Option<T> {
    match &result {
        Ok(_) => reach(path),
        Err(error) => {
            assert_ne!(error.code(), ErrorCode::INTERNAL, "{path}");
            assert_one_line(&error.to_string());
        }
    }
    result.ok()
}

/// Nothing in it can move a terminal's cursor, or reorder or hide text.
#[track_caller]
pub fn assert_one_line(shown: &str) {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
    };
    // A flag has six tags, and a joiner follows an emoji or a letter that needs it.
    let flagless = ["gbeng", "gbsct", "gbwls"].iter().fold(shown.to_owned(), |text, name| {
        let tags = name.bytes().chain([0x7f]).filter_map(|it| char::from_u32(0xe0000 + it as u32));
        text.replace(&String::from_iter(['🏴'].into_iter().chain(tags)), "🏴")
    });
    assert!(!flagless.contains(is_unsafe), "{shown:?}");
    let mut before_joiners = shown.split(['\u{200c}', '\u{200d}']).rev().skip(1);
    assert!(before_joiners.all(|it| it.ends_with(|last: char| !last.is_ascii())), "{shown:?}");
}

#[track_caller]
pub fn assert_lines(shown: &str) {
    shown.split('\n').for_each(assert_one_line);
}

/// The JSON in text for a model, which must not be able to close its tags or a code fence.
#[track_caller]
pub fn unquoted(quoted: &str) -> &str {
    let inner = quoted.strip_prefix("<untrusted-data>").unwrap();
    let inner = inner.strip_suffix("</untrusted-data>").unwrap();
    assert!(!inner.contains(['<', '>', '`']), "{quoted:?}");
    assert_one_line(inner);
    inner
}

pub fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}
