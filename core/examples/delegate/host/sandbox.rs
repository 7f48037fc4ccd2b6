//! Carries out a run permit with bubblewrap.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use handfast::guard::RunPermit;
use handfast::task::Isolation;

/// Where the work finds the credential proxy, which is its only way out.
pub const PROXY: &str = "/run/proxy.sock";

const CONFINED: &str = "--unshare-all --cap-drop ALL --die-with-parent --new-session --clearenv \
    --ro-bind /usr /usr --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64 --proc /proc --dev /dev";

/// What this machine can offer. Trying is the only way to know, since a kernel may forbid it.
pub fn isolation() -> Isolation {
    let mut trial = Command::new("bwrap");
    trial.args(CONFINED.split(' ')).arg("/usr/bin/true").stderr(Stdio::null());
    let works = trial.status().is_ok_and(|status| status.success());
    if works { Isolation::Sandbox } else { Isolation::Unconfined }
}

/// Runs the permit's command, calling `meanwhile` until it ends, and returns what it printed.
pub fn run(
    permit: &RunPermit,
    workspace: &Path,
    proxy: &Path,
    mut meanwhile: impl FnMut() -> io::Result<()>,
) -> io::Result<String> {
    let directory = crate::files::directory(workspace, &permit.directory)?;
    let printed = workspace.join("printed");

    // The work can read bubblewrap's own environment in /proc, so that is cleared too.
    let mut command = Command::new("prlimit");
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.args([
        format!("--as={}", permit.memory_bytes),
        format!("--fsize={}", permit.output_bytes),
    ]);
    command.arg("bwrap").args(CONFINED.split(' '));
    command.arg("--bind").arg(directory).args(["/work", "--chdir", "/work"]);
    command.arg("--ro-bind").arg(proxy).arg(PROXY);
    for variable in &permit.environment {
        command.args(["--setenv", &variable.name, &variable.value]);
    }
    command.arg("--").args(&permit.arguments).stdin(Stdio::null()).stdout(File::create(&printed)?);

    let (mut work, started) = (command.spawn()?, Instant::now());
    let status = loop {
        if let Some(status) = work.try_wait()? {
            break status;
        }
        if meanwhile().is_err() || started.elapsed() > permit.time_limit {
            work.kill()?;
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    if !status.success() {
        return Err(io::Error::other(format!("{} ended with {status}", permit.arguments[0])));
    }
    fs::read_to_string(printed)
}
