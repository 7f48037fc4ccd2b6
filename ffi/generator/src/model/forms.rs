//! How a struct crosses, as `ffi/calls.txt` declares it. A struct that the list does not name is a
//! record. The traits that it implements never decide, so adding one cannot change the ABI.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A record whose fields callers may leave out.
    Defaults,
    Handle,
    Id,
    Secret,
    Text,
    Untrusted,
    UntrustedText,
}

/// By the name of the struct.
pub type Forms<'a> = BTreeMap<&'a str, Form>;

impl Form {
    /// The form that a line's first word names.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "defaults" => Self::Defaults,
            "handle" => Self::Handle,
            "id" => Self::Id,
            "secret" => Self::Secret,
            "text" => Self::Text,
            "untrusted" => Self::Untrusted,
            "untrusted-text" => Self::UntrustedText,
            _ => return None,
        })
    }

    /// The traits that the glue calls, apart from `Default`, which may be derived.
    pub fn traits(self) -> &'static [&'static str] {
        match self {
            Self::Id | Self::Text => &["FromStr", "Display"],
            Self::Secret => &["From<[u8;32]>"],
            Self::Defaults | Self::Handle | Self::Untrusted | Self::UntrustedText => &[],
        }
    }
}

/// The words of a line of the list, without its comment.
pub fn words(line: &str) -> Vec<&str> {
    line.split('#').next().unwrap_or_default().split_whitespace().collect()
}

pub fn read(list: &str) -> Result<Forms<'_>> {
    let mut forms = Forms::new();
    for line in list.lines() {
        if let [word, name] = words(line)[..]
            && let Some(form) = Form::named(word)
        {
            ensure!(forms.insert(name, form).is_none(), "ffi/calls.txt declares `{name}` twice");
        }
    }
    Ok(forms)
}
