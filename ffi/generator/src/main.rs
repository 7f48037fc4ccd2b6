//! Writes every generated file, or with `--check` fails if one is stale.

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

mod exposure;
mod model;
mod text;

mod c;
mod javascript;
mod python;
mod spec;
mod steps;

/// What each generated file says of itself, in its own kind of comment.
pub const NOTICE: &str = "Generated from the core's source by `make generate`. Do not edit.";

/// One generated file. Rust is passed through rustfmt before it is written.
pub struct File {
    /// From the root of the checkout.
    pub path: String,
    pub text: String,
}

impl File {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: path.into(), text }
    }
}

fn main() -> ExitCode {
    let outcome = run().inspect_err(|error| eprintln!("error: {error:#}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let check = match env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(_) => bail!("usage: handfast-generator [--check]"),
    };
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let mut api = model::Api::read(Path::new("core/src"), &fs::read_to_string("ffi/calls.txt")?)?;
    api.exposures = exposure::check(&api, &fs::read_to_string("ffi/exposure.txt")?)?;

    let mut stale = Vec::new();
    for emit in [c::emit, javascript::emit, python::emit, spec::emit, steps::emit] {
        for file in emit(&api) {
            stale.extend(update(file, check)?);
        }
    }
    stale.extend(update(c::header()?, check)?);
    ensure!(stale.is_empty(), "stale, so run `make generate`: {}", stale.join(", "));
    ensure!(
        api.unlisted.is_empty(),
        "list these in ffi/calls.txt, or mark them `rust-only` there: {}",
        api.unlisted.join(", ")
    );
    Ok(())
}

/// Brings a file up to date, or when only checking returns its path if it is stale.
fn update(File { path, text }: File, check: bool) -> Result<Option<String>> {
    let text = if path.ends_with(".rs") { rustfmt(&text).context(path.clone())? } else { text };
    if fs::read_to_string(&path).is_ok_and(|current| current == text) {
        return Ok(None);
    }
    if check {
        return Ok(Some(path));
    }
    Path::new(&path).parent().map(fs::create_dir_all).transpose()?;
    fs::write(&path, text).context(path)?;
    Ok(None)
}

fn rustfmt(source: &str) -> Result<String> {
    let mut child = Command::new("rustfmt")
        .args(["--edition", "2024"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("starting rustfmt")?;
    child.stdin.take().context("rustfmt has no input")?.write_all(source.as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "rustfmt refused the generated code");
    Ok(String::from_utf8(output.stdout)?)
}
