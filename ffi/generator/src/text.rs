//! Small helpers for writing source text.

/// Joins what `write` makes of each item.
pub fn each<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    joined(items, "", write)
}

pub fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(separator)
}

/// Puts `prefix` before each line, and ends each with a newline.
pub fn prefixed(prefix: &str, text: &str) -> String {
    each(text.lines(), |line| format!("{}\n", format!("{prefix}{line}").trim_end()))
}

/// Adds an underscore to a name that is one of the space-separated `keywords`.
pub fn escaped(name: &str, keywords: &str) -> String {
    let taken = keywords.split_whitespace().any(|keyword| keyword == name);
    format!("{name}{}", if taken { "_" } else { "" })
}
