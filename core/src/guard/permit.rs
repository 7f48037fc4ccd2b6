//! Run permits: exactly what a host may execute for a task.

use std::fmt;
use std::time::Duration;

use crate::error::{ErrorCode, Result, ensure};
use crate::locator::check_path;
use crate::task::{Isolation, TaskTerms};
use crate::time::{MINUTE, Timestamp};

const RUN: &str = "run";
const MAX_ARGUMENTS: usize = 1024;
const MAX_ARGUMENT_BYTES: usize = 128 << 10;

/// Programs whose arguments are a command line, which would undo the list of programs.
const SHELLS: [&str; 12] =
    ["sh", "ash", "bash", "busybox", "csh", "dash", "env", "fish", "ksh", "pwsh", "tcsh", "zsh"];

/// The sandbox that this host runs tasks in, and what it allows. The default permits nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandbox {
    /// The isolation that the host has found to work on this machine.
    pub isolation: Isolation,
    /// The absolute paths of the programs that may run.
    pub programs: Vec<String>,
    /// The names of the variables that the work may see.
    pub variables: Vec<String>,
    /// The longest that one run may take: a minute by default.
    pub time_limit: Duration,
    /// The most memory: 512 MiB by default.
    pub memory_bytes: u64,
    /// The most that a run may write to one file or stream: 16 MiB by default.
    pub output_bytes: u64,
}

/// What the host would like to run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunCommand {
    /// The program, then its arguments. Put `--` before those that come from the task's input.
    pub arguments: Vec<String>,
    /// One of the task's resources, or a path under one.
    pub directory: String,
    /// The variables on offer. Only those on the sandbox's list reach the work.
    pub environment: Vec<Variable>,
}

/// An environment variable.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its value, which `Debug` leaves out.
    pub value: String,
}

/// Permission to run one command, exactly as described here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunPermit {
    /// The argument vector. Pass it to the system as it is, and never to a shell.
    pub arguments: Vec<String>,
    /// The whole environment. Inherit nothing.
    pub environment: Vec<Variable>,
    /// The only directory that the work may write, relative to the host's workspace.
    pub directory: String,
    /// Whether the work may use the network. It is always false.
    pub network: bool,
    /// The isolation to use, and to put in the receipt.
    pub isolation: Isolation,
    /// Kill the work after this long.
    pub time_limit: Duration,
    /// The most memory.
    pub memory_bytes: u64,
    /// The most that it may write to one file or stream.
    pub output_bytes: u64,
}

/// Decides whether `command` may run in `sandbox` for a task that has started under `terms`.
pub fn run_permit(
    now: Timestamp,
    terms: &TaskTerms,
    sandbox: &Sandbox,
    command: &RunCommand,
) -> Result<RunPermit> {
    let scope = terms.scope();
    ensure(scope.has(RUN), ErrorCode::NOT_GRANTED)?;
    ensure(now < terms.deadline, ErrorCode::TASK_EXPIRED)?;
    ensure(sandbox.isolation > Isolation::Unconfined, ErrorCode::NO_SANDBOX)?;
    ensure(sandbox.isolation >= terms.isolation, ErrorCode::ISOLATION_DOWNGRADE)?;
    check_arguments(&command.arguments, &sandbox.programs)?;
    check_path(&command.directory)?;
    scope.require(RUN, &command.directory)?;
    let budgeted = terms.budget.duration_ms.map_or(Duration::MAX, Duration::from_millis);
    Ok(RunPermit {
        arguments: command.arguments.clone(),
        environment: allowed(&command.environment, &sandbox.variables)?,
        directory: command.directory.clone(),
        network: false,
        isolation: sandbox.isolation,
        time_limit: sandbox.time_limit.min(budgeted).min(terms.deadline.since(now)),
        memory_bytes: sandbox.memory_bytes,
        output_bytes: sandbox.output_bytes,
    })
}

fn check_arguments(arguments: &[String], programs: &[String]) -> Result<()> {
    let fits = arguments.len() <= MAX_ARGUMENTS
        && arguments.iter().map(String::len).sum::<usize>() <= MAX_ARGUMENT_BYTES
        && !arguments.iter().any(|argument| argument.contains('\0'));
    let program = arguments.first().filter(|_| fits).ok_or_else(|| {
        ErrorCode::INVALID_ARGUMENT
            .because("give 1 to 1,024 arguments, 128 KiB in all, with no zero byte")
    })?;
    let is_shell = SHELLS.contains(&program.rsplit('/').next().unwrap_or_default());
    let listed = program.starts_with('/') && programs.contains(program);
    ensure(listed && !is_shell, ErrorCode::PROGRAM_NOT_ALLOWED)
}

fn allowed(offered: &[Variable], names: &[String]) -> Result<Vec<Variable>> {
    let mut environment: Vec<Variable> = Vec::new();
    for variable in offered.iter().filter(|variable| names.contains(&variable.name)) {
        let Variable { name, value } = variable;
        let repeated = environment.iter().any(|earlier| earlier.name == *name);
        if repeated || name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') {
            return Err(
                ErrorCode::INVALID_ARGUMENT.because("a variable is repeated or cannot be set")
            );
        }
        environment.push(variable.clone());
    }
    Ok(environment)
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            isolation: Isolation::Unconfined,
            programs: Vec::new(),
            variables: Vec::new(),
            time_limit: MINUTE,
            memory_bytes: 512 << 20,
            output_bytes: 16 << 20,
        }
    }
}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variable({:?})", self.name)
    }
}
