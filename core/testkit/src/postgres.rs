//! A PostgreSQL server of a test's own. Its superuser is `test`, and its socket is in its folder.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Cluster {
    folder: PathBuf,
    user: Option<u32>,
}

impl Cluster {
    /// Takes over the folder, and the files that are in it. It refuses everyone over TCP.
    pub fn create(folder: &Path) -> Self {
        let user = (folder.metadata().unwrap().uid() == 0).then_some(NOBODY);
        let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
        files.chain([folder.into()]).for_each(|path| chown(path, user, user).unwrap());
        let cluster = Self { folder: folder.into(), user };
        // In this order of text, punctuation counts for less than letters, as in most databases.
        let locale = ["--locale-provider=icu", "--icu-locale=en-u-ka-shifted", "--locale=C"];
        let access = ["--username=test", "--auth-local=trust", "--auth-host=reject"];
        cluster.run("initdb", &[&access[..], &locale, &["--encoding=UTF8", "--no-sync"]].concat());
        cluster
    }

    pub fn start(&self, options: &str) {
        let options = format!("-k '{}' {options}", self.folder.display());
        self.run("pg_ctl", &["start", "--log=server.log", "--options", &options]);
    }

    /// `fast` is an operator's stop, and `immediate` is as good as a crash.
    pub fn stop(&self, mode: &str) {
        self.run("pg_ctl", &["stop", "--mode", mode]);
    }

    /// Runs one of PostgreSQL's programs, and gives what it printed.
    pub fn run(&self, program: &str, args: &[&str]) -> String {
        let programs = PathBuf::from(std::env::var_os("POSTGRES_BIN").unwrap_or_default());
        let mut command = Command::new(programs.join(program));
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.args(args).env("PGDATA", "data").env("PGHOST", &self.folder);
        let output = command.current_dir(&self.folder).output();
        let output = output.expect("PostgreSQL's programs are on PATH or in POSTGRES_BIN");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if self.folder.join("data/postmaster.pid").exists() {
            self.stop("immediate");
        }
    }
}
