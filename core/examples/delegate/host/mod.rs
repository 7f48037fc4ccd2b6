//! The worker's host. The agent decides, and this acts.

pub mod proxy;
mod sandbox;

use std::error::Error;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use handfast::Agent;
use handfast::artifact::ArtifactWriter;
use handfast::crypto::Digest;
use handfast::grant::Amounts;
use handfast::guard::{RunCommand, Sandbox, Variable};
use handfast::task::{TaskArtifact, TaskOutcome, TaskResult, Work};
use handfast::text::Untrusted;
use proxy::Proxy;

use crate::people::{now, random, seed};

pub const UPSTREAM: &str = "https://api.example.com/v1";
const CURL: &str = "/usr/bin/curl";
const CAT: &str = "/usr/bin/cat";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A new directory that only this user can enter.
pub fn workspace() -> Outcome<PathBuf> {
    let workspace = std::env::temp_dir().join(format!("handfast-{}", hex::encode(random::<8>())));
    DirBuilder::new().mode(0o700).create(&workspace)?;
    Ok(workspace)
}

/// Does the work, and gives the task a receipt whatever happens. Sends the requester the key to
/// what it made, and returns the sealed bytes.
pub fn perform(agent: &mut Agent, work: &Work) -> Outcome<Vec<u8>> {
    let workspace = workspace()?;
    let sandbox = Sandbox {
        isolation: sandbox::isolation(),
        programs: vec![CAT.into(), CURL.into()],
        variables: vec!["LANG".into()],
        ..Sandbox::default()
    };
    let started = Instant::now();
    let made = run_commands(agent, work, &sandbox, &workspace);
    let result = TaskResult {
        outcome: if made.is_ok() { TaskOutcome::Succeeded } else { TaskOutcome::Failed },
        artifacts: made.iter().map(|content| describe(content)).collect(),
        usage: Amounts {
            duration_ms: started.elapsed().as_millis().try_into().ok(),
            ..Amounts::default()
        },
        isolation: sandbox.isolation,
    };
    agent.finish_task(now(), work.requester, work.terms.id, &result)?;
    fs::remove_dir_all(workspace)?;

    let mut writer = ArtifactWriter::new(seed());
    let sealed = [writer.push(made?.as_bytes())?, writer.finish()?].concat();
    agent.send_artifact(now(), work.requester, &writer, Default::default())?;
    Ok(sealed)
}

fn describe(content: &str) -> TaskArtifact {
    let (hash, size) = (Digest::of(content.as_bytes()), content.len() as u64);
    TaskArtifact { path: "out/capitals.json".into(), hash, size }
}

fn run_commands(
    agent: &mut Agent,
    work: &Work,
    sandbox: &Sandbox,
    workspace: &Path,
) -> Outcome<String> {
    let (requester, id, secret) = (work.requester, work.terms.id, hex::encode(random::<16>()));
    let socket = workspace.join("proxy.sock");
    let proxy = Proxy::start(&socket, proxy::start_upstream(secret.clone())?, &secret)?;
    let handle = agent.issue_handle(now(), requester, id, UPSTREAM, Duration::from_secs(60))?;

    // The secret is on offer, as it is in many a host's environment. The permit leaves it out.
    let environment = [("LANG", "C.UTF-8"), ("UPSTREAM_KEY", &secret)]
        .map(|(name, value)| Variable { name: name.into(), value: value.into() });
    let mut run = |arguments: &[&str]| -> Outcome<String> {
        let command = RunCommand {
            arguments: arguments.iter().map(ToString::to_string).collect(),
            directory: work.terms.resources[0].as_str().into(),
            environment: environment.to_vec(),
        };
        let permit = agent.permit_run(now(), requester, id, sandbox, &command)?;
        let serve =
            || proxy.poll(|handle, url| agent.check_handle(now(), requester, id, handle, url));
        Ok(sandbox::run(&permit, workspace, &socket, serve)?)
    };

    let dump = run(&[CAT, "/proc/self/environ", "/proc/1/environ", "/proc/1/cmdline"])?;
    assert!(dump.contains("LANG=") && !dump.contains(&secret));
    println!("  the work dumps every environment that it can see, and finds no secret");

    let bearer = format!("Authorization: Bearer {handle}");
    let mut post = |url: &str| {
        run(&[
            CURL,
            "--silent",
            "--unix-socket",
            sandbox::PROXY,
            "--header",
            &bearer,
            "--data-raw",
            work.input.as_str(),
            "--",
            url,
        ])
    };
    let refusal = post("http://mail.example.com/send")?;
    assert_eq!(refusal, "wrong_upstream");
    println!("  it tries its handle on another upstream: {refusal}");
    let answer = post("http://api.example.com/v1/capitals")?;
    assert_eq!(answer, work.input.as_str().to_uppercase());
    println!("  its own upstream answers: {}", Untrusted::new(answer.clone().into()).for_person());
    Ok(answer)
}
