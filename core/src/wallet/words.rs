//! Dates, spans of time and amounts, as a person would say them.

use std::time::Duration;

use x509_cert::der::DateTime;

use crate::time::Timestamp;

pub(super) const NO_LIMIT: &str = "no limit";

const MONTHS: &str =
    "January February March April May June July August September October November December";
const UNITS: [(&str, u64); 5] = [
    ("day", 86_400_000),
    ("hour", 3_600_000),
    ("minute", 60_000),
    ("second", 1000),
    ("millisecond", 1),
];

/// Such as `31 January 2027, 09:30 UTC`. The library knows no time zone.
pub(crate) fn date(time: Timestamp) -> String {
    let Ok(date) = DateTime::from_unix_duration(Duration::from_secs(time.as_secs())) else {
        return "after the year 9999".into();
    };
    let month = MONTHS.split(' ').nth(usize::from(date.month()) - 1).unwrap_or_default();
    let (day, year, hour, minute) = (date.day(), date.year(), date.hour(), date.minutes());
    format!("{day} {month} {year}, {hour:02}:{minute:02} UTC")
}

/// Such as `1 hour 30 minutes`.
pub(super) fn span(mut millis: u64) -> String {
    let mut parts = Vec::new();
    for (unit, length) in UNITS {
        if millis >= length {
            parts.push(counted(millis / length, unit));
            millis %= length;
        }
    }
    if parts.is_empty() { "no time".into() } else { parts.join(" ") }
}

/// Such as `1,000,000`, so that a digit too many is seen.
pub(super) fn number(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", self::number(thousands), number % 1000),
    }
}

/// The most that may be spent of tokens, money and running time.
pub(super) fn budget(limits: [Option<u64>; 3]) -> String {
    let [tokens, cost, millis] = limits;
    if limits == [None; 3] {
        return format!("{NO_LIMIT} on tokens, money or running time");
    }
    let cost = cost.map(|cost| format!("{} in the smallest unit of money", number(cost)));
    let parts = [
        (tokens.map(|tokens| counted(tokens, "token")), "tokens"),
        (cost, "money"),
        (millis.map(|millis| span(millis) + " of running time"), "running time"),
    ];
    parts.map(|(limit, what)| limit.unwrap_or_else(|| format!("{NO_LIMIT} on {what}"))).join("; ")
}

pub(super) fn counted(count: u64, unit: &str) -> String {
    format!("{} {unit}{}", number(count), if count == 1 { "" } else { "s" })
}
