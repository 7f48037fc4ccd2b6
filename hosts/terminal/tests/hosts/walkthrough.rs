//! The guides' walk-throughs, typed into shells as they are written. Only their ports are changed.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::programs::{Running, binaries};

const QUESTIONS: [&str; 2] = ["Code or invite: ", "Approve? yes, no or later: "];
const LOCAL: &str = "http://127.0.0.1:";

/// A shell in a process group of its own, so that its jobs end with it.
struct Terminal(Running);

#[test]
fn it_works_as_written() {
    let pages =
        [include_str!("../../../../docs/hosts.md"), include_str!("../../../../docs/sharing.md")];
    let scripts = pages.map(|page| {
        let (_, rest) = page.split_once("<!-- walkthrough -->").unwrap();
        rest.split_once("<!-- /walkthrough -->").unwrap().0
    });
    follow(&scripts.concat());
}

fn follow(script: &str) {
    let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [relay, service] = free.map(|it| it.local_addr().unwrap().port().to_string());
    let script = script.replace("9999", "{service}").replace("8787", &relay);
    let script = script.replace("{service}", &service);
    let folder = tempfile::tempdir().unwrap();
    let (mut terminals, mut codes) = (BTreeMap::new(), BTreeMap::new());
    for block in script.split("```").skip(1).step_by(2) {
        let mut lines = block.lines();
        let name = lines.next().unwrap().strip_prefix("console ").unwrap();
        let Terminal(shell) =
            terminals.entry(name).or_insert_with(|| Terminal::open(folder.path()));
        let mut has_job = false;
        for line in lines {
            if let Some(command) = line.strip_prefix("$ ") {
                if has_job {
                    shell.type_line("echo status $?");
                }
                assert_eq!(shell.value_after("status "), "0", "before `{command}`");
                // A job's output may come after the shell's, so its status is asked for later.
                has_job = command.ends_with('&');
                let report = if has_job { "" } else { "; echo status $?" };
                let command = codes
                    .iter()
                    .fold(command.to_owned(), |it, (written, real): (&&str, &String)| {
                        it.replace(written, real)
                    });
                shell.type_line(&format!("{{ {command}\n}}{report}"));
            } else if let Some(written) = line.strip_prefix("code: ") {
                codes.insert(written, shell.value_after("code: "));
            } else if line.starts_with(LOCAL) {
                codes.insert(line, format!("{LOCAL}{}", shell.value_after(LOCAL)));
            } else if let Some(question) = QUESTIONS.iter().find(|it| line.starts_with(**it)) {
                let answer = &line[question.len()..];
                shell.expect(question);
                shell.type_line(codes.get(answer).map_or(answer, String::as_str));
            } else {
                line.split('…').filter(|it| !it.is_empty()).for_each(|it| drop(shell.expect(it)));
            }
        }
    }
    assert_eq!(terminals.len(), 3);
    // Alice's last command serves until it is stopped.
    for (_, terminal) in terminals.iter_mut().filter(|(name, _)| **name != "alice") {
        assert_eq!(terminal.0.value_after("status "), "0");
    }
    assert!(std::fs::read_to_string(folder.path().join("record.json")).unwrap().contains("Friday"));
}

impl Terminal {
    fn open(folder: &Path) -> Self {
        let path = format!("{}:{}", binaries().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.current_dir(folder).env_clear().env("PATH", path).process_group(0);
        let mut shell = Running::start(command);
        shell.type_line("echo status 0");
        Self(shell)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let kill = format!("kill -s KILL -- -{}", self.0.child.id());
        drop(Command::new("sh").args(["-c", &kill]).status());
    }
}
