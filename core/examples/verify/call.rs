//! A subcommand's arguments, and the files that they name.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::str::FromStr;
use std::time::SystemTime;

use handfast::identity::{Chain, read_certificates};
use handfast::{ErrorCode, Timestamp};
use lexopt::Arg;

/// One byte more than the library reads, so that it refuses a longer file itself.
const MAX_FILE: u64 = (16 << 20) + 1;

/// What to print on acceptance.
pub type Outcome = Result<String, Failure>;

pub enum Failure {
    Refused(handfast::Error),
    WrongCall(String),
}

pub struct Command {
    pub name: &'static str,
    /// Also declares the options: `--name VALUE` takes a value, and `[--name]` takes none.
    pub usage: &'static str,
    pub about: &'static str,
    pub run: fn(&Call) -> Outcome,
}

#[derive(Default)]
pub struct Call {
    options: Vec<(String, OsString)>,
    pub operands: Vec<OsString>,
}

impl Command {
    pub fn help(&self) -> String {
        format!("verify {} {}\n    {}\n", self.name, self.usage, self.about)
    }
}

impl Call {
    /// `None` if help was asked for.
    pub fn parse(
        command: &Command,
        words: impl Iterator<Item = OsString>,
    ) -> Result<Option<Self>, Failure> {
        let (mut call, mut parser) = (Self::default(), lexopt::Parser::from_args(words));
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => return Ok(None),
                Arg::Value(operand) => call.operands.push(operand),
                Arg::Long(name) if command.usage.contains(&format!("[--{name}]")) => {
                    call.options.push((name.into(), OsString::new()));
                }
                Arg::Long(name) if command.usage.contains(&format!("--{name} ")) => {
                    call.options.push((name.into(), parser.value()?));
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        Ok(Some(call))
    }

    pub fn operand(&self) -> Result<&OsStr, Failure> {
        match self.operands.as_slice() {
            [operand] => Ok(operand),
            _ => Err("give exactly one argument besides the options".into()),
        }
    }

    /// Every value of an option that may be repeated.
    pub fn all<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>, Failure> {
        let parse = |value: &OsStr| {
            let text = value.to_str().ok_or(format!("--{name} is not UTF-8"))?;
            text.parse().map_err(|error| format!("--{name}: {error}").into())
        };
        self.values(name).map(parse).collect()
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Failure> {
        let mut values = self.all(name)?;
        if values.len() > 1 {
            return Err(format!("--{name} is given twice").into());
        }
        Ok(values.pop())
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Failure> {
        self.optional(name)?.ok_or_else(|| format!("--{name} is required").into())
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.options.iter().filter(move |(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// `--now`, or else the system clock.
    pub fn now(&self) -> Result<Timestamp, Failure> {
        let given = self.optional::<jiff::Timestamp>("now")?;
        Ok(given.map_or_else(SystemTime::now, SystemTime::from).into())
    }

    /// The chains in the files given as `--chain`.
    pub fn chains(&self) -> Result<Vec<Chain>, Failure> {
        let chain = |path| match read_certificates(&read(path)?)?.as_slice() {
            [leaf, root] => Ok(Chain::from_der(leaf, root)?),
            _ => Err(ErrorCode::CHAIN_LENGTH.because("a file given as --chain").into()),
        };
        self.values("chain").map(chain).collect()
    }
}

/// Passes each piece of a file to `take`, until the file or `limit` ends.
pub fn stream(
    path: &OsStr,
    limit: u64,
    mut take: impl FnMut(&[u8]) -> handfast::Result<()>,
) -> Result<(), Failure> {
    let unreadable = |error: io::Error| format!("cannot read {path:?}: {error}");
    let file: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(unreadable)?),
    };
    let (mut file, mut buffer) = (file.take(limit), [0; 1 << 16]);
    loop {
        match file.read(&mut buffer).map_err(unreadable)? {
            0 => return Ok(()),
            length => take(&buffer[..length])?,
        }
    }
}

pub fn read(path: impl AsRef<OsStr>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    stream(path.as_ref(), MAX_FILE, |piece| {
        bytes.extend_from_slice(piece);
        Ok(())
    })?;
    Ok(bytes)
}

pub fn read_text(path: impl AsRef<OsStr>) -> Result<String, Failure> {
    let fault = "the file is not UTF-8; save it with that encoding";
    String::from_utf8(read(path)?).map_err(|_| ErrorCode::MALFORMED.because(fault).into())
}

/// A time as RFC 3339.
pub fn date(time: Timestamp) -> String {
    let date = jiff::Timestamp::from_millisecond(time.as_millis().try_into().unwrap_or(i64::MAX));
    date.map_or_else(|_| "a time after the year 9999".into(), |date| date.to_string())
}

impl From<handfast::Error> for Failure {
    fn from(error: handfast::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Self {
        Self::WrongCall(error.to_string())
    }
}

impl From<String> for Failure {
    fn from(fault: String) -> Self {
        Self::WrongCall(fault)
    }
}

impl From<&str> for Failure {
    fn from(fault: &str) -> Self {
        Self::WrongCall(fault.into())
    }
}
