//! RFC 8785 in one pass, with no tree.
//!
//! Libraries read and write each string and number, but the structure is walked here: through
//! serde a rounded integer is invisible, and any crate in the build could change what is hashed by
//! turning on `serde_json`'s `arbitrary_precision`.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use super::changes::plain_pointer;
use super::number::canonical_number;
use super::scalars::{self, BadString};
use super::tokens::first_token;
use crate::error::{Error, ErrorCode, Result, ensure, within};
use crate::text::{json_string, without_bom};

const MIB: usize = 1 << 20;

/// Leaves room for any indentation of a value that is within its limits.
const MAX_INPUT: usize = 16 * MIB;

/// A double holds every integer with this many digits.
const EXACT_DIGITS: usize = 15;

/// How long and how deep a canonical form may be.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub size: usize,
    depth: usize,
}

impl Limits {
    pub const VALUE: Self = Self { size: MIB, depth: 64 };
    /// For a document that may carry a whole value.
    pub const WRAPPER: Self = Self { size: 2 * MIB, depth: 72 };
}

/// The canonical form of any JSON text.
pub(super) fn from_saved(bytes: &[u8], limits: Limits) -> Result<String> {
    within(bytes.len(), MAX_INPUT)?;
    let text = str::from_utf8(without_bom(bytes)).map_err(|error| {
        let fault = ErrorCode::JSON_SYNTAX.because("it is not UTF-8; save it with that encoding");
        fault.at(error.valid_up_to() + 1)
    })?;
    let out = String::with_capacity(text.len().min(limits.size));
    let mut pass = Pass { text, start: 0, rest: text, out, limits, way_out: Vec::new() };
    pass.document().map_err(|error| pass.locate(error))?;
    Ok(pass.out)
}

/// The same text, if it is its own canonical form.
pub(super) fn exactly(bytes: &[u8], limits: Limits) -> Result<String> {
    let text = from_saved(bytes, limits)?;
    ensure(text.as_bytes() == bytes, ErrorCode::NOT_CANONICAL).map(|()| text)
}

/// RFC 8785 sorts keys by UTF-16 code units.
pub(super) fn key_order(left: &str, right: &str) -> Ordering {
    if left.is_ascii() || right.is_ascii() {
        return left.cmp(right);
    }
    left.encode_utf16().cmp(right.encode_utf16())
}

struct Pass<'a> {
    text: &'a str,
    /// Where the token last read starts, which is where a fault is reported.
    start: usize,
    rest: &'a str,
    out: String,
    limits: Limits,
    /// The keys and indexes that lead to a fault, the innermost first.
    way_out: Vec<String>,
}

struct ObjectMember<'a> {
    key: Cow<'a, str>,
    start: usize,
    written: Range<usize>,
}

impl<'a> Pass<'a> {
    fn document(&mut self) -> Result<()> {
        let token = self.next();
        self.value(token, 0)?;
        expect(self.next().is_empty(), "more follows the value")
    }

    fn next(&mut self) -> &'a str {
        let rest = self.rest.trim_start_matches([' ', '\n', '\r', '\t']);
        let token = first_token(rest);
        self.start = self.text.len() - rest.len();
        self.rest = rest.get(token.len()..).unwrap_or_default();
        token
    }

    fn value(&mut self, token: &'a str, depth: usize) -> Result<()> {
        match token.as_bytes() {
            b"[" | b"{" if depth == self.limits.depth => Err(ErrorCode::TOO_DEEP.over(depth))?,
            b"[" => self.array(depth + 1)?,
            b"{" => self.object(depth + 1)?,
            b"true" | b"false" | b"null" => self.out.push_str(token),
            [b'"', ..] => drop(self.string(token)?),
            [b'-' | b'0'..=b'9', ..] => self.number(token)?,
            _ => expect(false, "expected a value")?,
        }
        within(self.out.len(), self.limits.size)
    }

    /// The first token of a container's next item, or `None` at its end.
    fn next_item(&mut self, close: &str, first: bool) -> Result<Option<&'a str>> {
        let token = self.next();
        if token == close || first {
            return Ok((token != close).then_some(token));
        }
        expect(token == ",", "expected a comma or a closing bracket")?;
        self.out.push(',');
        Ok(Some(self.next()))
    }

    fn array(&mut self, depth: usize) -> Result<()> {
        self.out.push('[');
        let mut index = 0_usize;
        while let Some(token) = self.next_item("]", index == 0)? {
            self.value(token, depth).inspect_err(|_| self.way_out.push(index.to_string()))?;
            index += 1;
        }
        self.out.push(']');
        Ok(())
    }

    fn object(&mut self, depth: usize) -> Result<()> {
        self.out.push('{');
        let body = self.out.len();
        let mut members = Vec::new();
        while let Some(token) = self.next_item("}", members.is_empty())? {
            expect(token.starts_with('"'), "expected a key in double quotes")?;
            let (start, from) = (self.start, self.out.len() - body);
            let key = self.string(token)?;
            expect(self.next() == ":", "expected a colon")?;
            self.out.push(':');
            let token = self.next();
            self.value(token, depth).inspect_err(|_| self.way_out.push(key.to_string()))?;
            members.push(ObjectMember { key, start, written: from..self.out.len() - body });
        }
        if !members.is_sorted_by(|left, right| key_order(&left.key, &right.key).is_lt()) {
            self.reorder(body, members)?;
        }
        self.out.push('}');
        Ok(())
    }

    /// Sorts the members that were written from `body` on.
    fn reorder(&mut self, body: usize, mut members: Vec<ObjectMember<'_>>) -> Result<()> {
        members.sort_by(|left, right| key_order(&left.key, &right.key));
        let unsorted = self.out.split_off(body);
        let mut previous = None;
        for member in &members {
            if let Some(key) = previous.replace(&member.key) {
                self.start = member.start;
                ensure(*key != member.key, ErrorCode::DUPLICATE_KEY)?;
                self.out.push(',');
            }
            self.out.extend(unsorted.get(member.written.clone()));
        }
        Ok(())
    }

    /// Writes a string and returns its value.
    fn string(&mut self, token: &'a str) -> Result<Cow<'a, str>> {
        if let Some(plain) = plain_string(token) {
            self.out.push_str(token);
            return Ok(Cow::Borrowed(plain));
        }
        let value = scalars::string(token).map_err(|fault| match fault {
            BadString::LoneSurrogate => ErrorCode::LONE_SURROGATE.into(),
            BadString::Miswritten => ErrorCode::JSON_SYNTAX
                .because("a string is not closed, or has a bad escape or a control character"),
        })?;
        self.out.push_str(&json_string(&value));
        Ok(Cow::Owned(value))
    }

    fn number(&mut self, token: &str) -> Result<()> {
        let digits = token.strip_prefix('-').unwrap_or(token);
        let integer = digits.bytes().all(|byte| byte.is_ascii_digit());
        let short = integer && (1..=EXACT_DIGITS).contains(&digits.len());
        if short && (token == "0" || !digits.starts_with('0')) {
            self.out.push_str(token);
            return Ok(());
        }
        canonical_number(token).map(|canonical| self.out.push_str(&canonical))
    }

    /// Adds the line and column that an editor shows for the fault, and the path to a number.
    #[cold]
    fn locate(&self, error: Error) -> Error {
        if error.code() == ErrorCode::TOO_LARGE {
            return error;
        }
        let before = self.text.get(..self.start).unwrap_or(self.text);
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        let pointer = plain_pointer(self.way_out.iter().rev().map(String::as_str));
        let has_path = error.code() == ErrorCode::INEXACT_NUMBER && !pointer.is_empty();
        error.at(self.start + 1).with(|details| {
            let fault = details.reason.take().or_else(|| has_path.then(|| format!("in {pointer}")));
            let fault = fault.map(|fault| fault + ", ").unwrap_or_default();
            details.reason = Some(format!("{fault}at line {line}, column {column}"));
        })
    }
}

/// The value of a string that neither has nor needs an escape, and so is canonical.
fn plain_string(token: &str) -> Option<&str> {
    let value = token.strip_prefix('"')?.strip_suffix('"')?;
    // With no early end, the compiler can look at many bytes at once.
    let is_plain = value.bytes().fold(true, |plain, byte| plain & (byte >= b' ') & (byte != b'\\'));
    is_plain.then_some(value)
}

fn expect(holds: bool, fault: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::JSON_SYNTAX.because(fault)) }
}
