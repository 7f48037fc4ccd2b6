//! A PostgreSQL server of the test's own, on a socket in a temporary folder.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use handfast_store::PostgresStore;
use handfast_store::r2d2_postgres::postgres::{Config, NoTls};
use handfast_store::r2d2_postgres::{PostgresConnectionManager, r2d2};
use tempfile::TempDir;

type Manager = PostgresConnectionManager<NoTls>;
pub type Pool = r2d2::Pool<Manager>;
pub type Rows = PostgresStore<Manager>;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Server {
    folder: TempDir,
    user: Option<u32>,
}

impl Server {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let user = (folder.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        chown(&folder, user, user).unwrap();
        let server = Self { folder, user };
        // In this order of text, punctuation counts for less than letters, as in most databases.
        let locale = ["--locale-provider=icu", "--icu-locale=en-u-ka-shifted", "--locale=C"];
        let setup = ["--username=test", "--auth=trust", "--encoding=UTF8", "--no-sync"];
        server.run("initdb", &[&setup[..], &locale].concat());
        let options = format!("-h '' -k '{}' -F", server.folder.path().display());
        server.run("pg_ctl", &["start", "--log=server.log", "--options", &options]);
        server
    }

    /// What one replica does when it starts.
    pub fn connect(&self) -> Pool {
        let pool = self.pool_for("test");
        Rows::create_tables(&pool).unwrap();
        pool
    }

    pub fn pool_for(&self, role: &str) -> Pool {
        let mut config = Config::new();
        config.host_path(self.folder.path()).user(role).dbname("postgres");
        Pool::builder().max_size(3).build(Manager::new(config, NoTls)).unwrap()
    }

    fn run(&self, program: &str, args: &[&str]) {
        let folder = PathBuf::from(std::env::var_os("POSTGRES_BIN").unwrap_or_default());
        let mut command = Command::new(folder.join(program));
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        let output = command.args(args).env("PGDATA", "data").current_dir(&self.folder).output();
        let output = output.expect("PostgreSQL's programs are on PATH or in POSTGRES_BIN");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.folder.path().join("data/postmaster.pid").exists() {
            self.run("pg_ctl", &["stop", "--mode=immediate"]);
        }
    }
}
