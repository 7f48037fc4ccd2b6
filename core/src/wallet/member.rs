//! How each member of a request is put into words.

use std::fmt::Write;

use super::words::{self, NO_LIMIT};
use crate::document::{Fields, FromField, Json, with_visible_strings};
use crate::error::{ErrorCode, Result, ensure};
use crate::text::{json_string, visible_string};
use crate::time::Timestamp;

/// A member's name, its label and its form.
pub(super) type Member = (&'static str, &'static str, Form);

#[derive(Clone, Copy)]
pub(super) enum Form {
    Text,
    /// Text that is one of these words, each with what it means.
    Word(&'static [(&'static str, &'static str)]),
    /// A list of such words.
    Words(&'static [(&'static str, &'static str)]),
    Flag,
    /// The strength that terms demand, which has no line if it is left out.
    Least,
    Number,
    /// A number, which is 0 for no limit.
    Burst,
    /// A number of times, which is left out for never.
    Times,
    /// Milliseconds since 1970.
    Time,
    /// The time at which another recovery phrase was first seen, which is 0 for never.
    Rival,
    /// Milliseconds.
    Span,
    List,
    /// A list of what is allowed, which is empty for no limit.
    Only,
    /// A list of strings, each on a line of its own.
    Lines,
    /// Text: a number, or `unlimited`.
    Limit,
    /// Text: `tokens T, cost C, milliseconds D`, each a limit.
    Limits,
    /// An object with any of `tokens`, `cost` and `duration_ms`.
    Amounts,
}

/// A line for each member, which it takes from `fields`.
pub(super) fn lines(members: &[Member], fields: &mut Fields) -> Result<String> {
    let mut text = String::new();
    for &(name, label, form) in members {
        let words = match form {
            Form::Times if fields.clone().optional::<u64>(name)?.is_none() => "never".into(),
            Form::Least if fields.clone().optional::<Json>(name)?.is_none() => continue,
            _ => fields.get_with(name, |json| form.words(json))?,
        };
        let _ = write!(text, "\n  {label}: {words}");
    }
    Ok(text)
}

impl Form {
    fn words(self, json: &str) -> Result<String> {
        // Text that is not what this library would have written is shown as it is, in quotes.
        let text = |read: &dyn Fn(&str) -> Option<String>| {
            String::from_field(json).map(|it| read(&it).unwrap_or_else(|| visible_string(&it)))
        };
        match self {
            Self::Text => text(&|it| it.is_empty().then(|| "none".into())),
            Self::Word(words) => {
                text(&|it| words.iter().find(|(word, _)| *word == it).map(|it| it.1.into()))
            }
            Self::Flag => bool::from_field(json).map(|it| if it { "yes" } else { "no" }.into()),
            Self::Least => Self::Word(&[("person", "the root or an approver")]).words(json),
            Self::Number => u64::from_field(json).map(words::number),
            Self::Burst => u64::from_field(json).map(|burst| match burst {
                0 => NO_LIMIT.into(),
                _ => words::number(burst),
            }),
            Self::Times => u64::from_field(json).map(|times| match times {
                1 => "once".into(),
                _ => format!("{} times in a row", words::number(times)),
            }),
            Self::Time => FromField::from_field(json).map(words::date),
            Self::Rival => Timestamp::from_field(json).map(|since| match since.as_millis() {
                0 => "none".into(),
                _ => format!(
                    "YES, since {}. One may be a thief's, so ask them by voice before you approve",
                    words::date(since)
                ),
            }),
            Self::Span if json == "0" => Ok(NO_LIMIT.into()),
            Self::Span => u64::from_field(json).map(words::span),
            Self::Only if json == "[]" => Ok("all".into()),
            Self::List | Self::Only => list(json, &[]),
            Self::Words(words) => list(json, words),
            Self::Lines => Vec::<String>::from_field(json).map(|lines| {
                let shown = lines.iter().map(|line| format!("\n    {}", visible_string(line)));
                if lines.is_empty() { "none".into() } else { shown.collect() }
            }),
            Self::Limit => text(&|it| Some(limit(it)?.map_or(NO_LIMIT.into(), words::number))),
            Self::Limits => text(&|it| {
                let (tokens, rest) = it.strip_prefix("tokens ")?.split_once(", cost ")?;
                let (cost, millis) = rest.split_once(", milliseconds ")?;
                Some(words::budget([limit(tokens)?, limit(cost)?, limit(millis)?]))
            }),
            Self::Amounts => {
                let mut fields = Fields::from_field(json)?;
                let mut next = |name| fields.optional(name);
                let limits = [next("tokens")?, next("cost")?, next("duration_ms")?];
                fields.finish().map(|()| words::budget(limits))
            }
        }
    }
}

fn list(json: &str, words: &[(&str, &str)]) -> Result<String> {
    ensure(json.starts_with('['), ErrorCode::MALFORMED)?;
    let items = Vec::<Json>::from_field(json)?;
    let say = |item: &str| match words.iter().find(|(word, _)| json_string(word) == item) {
        Some((_, meaning)) => (*meaning).into(),
        None => with_visible_strings(item),
    };
    let shown: Vec<_> = items.iter().map(|item| say(item.as_str())).collect();
    Ok(if shown.is_empty() { "nothing".into() } else { shown.join(", ") })
}

fn limit(text: &str) -> Option<Option<u64>> {
    if text == "unlimited" { Some(None) } else { text.parse().ok().map(Some) }
}
