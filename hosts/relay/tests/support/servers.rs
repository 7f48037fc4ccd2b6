//! The relay's nodes and their database, each a process of the test's own on loopback.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use testkit::certificates::{make_authority, make_certificate};
use testkit::postgres::Cluster;

use super::{Link, URL, until};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_handfast-relay");
pub const PASSWORD: &str = "correct-horse";
/// For a folder from `certified`.
pub const OWN_TLS: &str = "--tls-certificate=server.pem --tls-key=server.key";

pub struct Node {
    pub address: SocketAddr,
    pub process: Child,
    log: NamedTempFile,
}

impl Node {
    /// With its SQLite file, and any file that the options name, in `folder`.
    pub fn start(folder: impl AsRef<Path>, options: &str) -> Self {
        Self::run(&mut Self::command(folder, options))
    }

    pub fn command(folder: impl AsRef<Path>, options: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(["--listen=127.0.0.1:0", "--metrics=127.0.0.1:0", "--url", URL]);
        command.current_dir(folder).args(options.split_whitespace());
        command
    }

    pub fn run(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let command = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{:?}", fs::read_to_string(&log))).unwrap();
        Self { address: line.split_once("://").unwrap().1.parse().unwrap(), process, log }
    }

    /// What a node that must not start says.
    pub fn refusal(folder: impl AsRef<Path>, options: &str) -> String {
        let output = Self::command(folder, options).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        String::from_utf8(output.stderr).unwrap()
    }

    pub async fn link(&self) -> Link {
        Link::to(self.address).await
    }

    pub async fn health(&self) -> u16 {
        self.link().await.get("/health").await.unwrap().0
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub async fn logs(&self, text: &str) {
        until(async || self.log().contains(text)).await;
    }

    pub async fn metrics(&self) -> String {
        self.logs("started").await;
        let started = self.log().lines().find(|it| it.contains("started")).unwrap().to_owned();
        let started: Value = started.parse().unwrap();
        let address = started["metrics"].as_str().unwrap()["http://".len()..].parse().unwrap();
        let (_, text) = Link::to(address).await.get("/metrics").await.unwrap();
        String::from_utf8(text.into()).unwrap()
    }

    pub async fn metric(&self, name: &str) -> u64 {
        let (text, name) = (self.metrics().await, format!("handfast_relay_{name} "));
        text.lines().find_map(|line| line.strip_prefix(&name)).map_or(0, |it| it.parse().unwrap())
    }

    pub async fn has_waiting(&self, count: u64) {
        until(async || self.metric("waiting").await == count).await;
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// It takes only TLS and a password, from a role that may do no more than make tables.
pub struct Postgres {
    pub cluster: Cluster,
    pub folder: TempDir,
    pub port: u16,
}

impl Postgres {
    pub fn new() -> Self {
        let folder = certified();
        fs::write(folder.path().join("password"), format!("{PASSWORD}\r\n")).unwrap();
        let server = Self { cluster: Cluster::create(folder.path()), folder, port: free_port() };
        let access = "local all test trust\nhostssl relay relay 127.0.0.1/32 scram-sha-256\n";
        fs::write(server.folder.path().join("data/pg_hba.conf"), access).unwrap();
        server.start();
        server.sql("postgres", &format!("CREATE ROLE relay LOGIN PASSWORD '{PASSWORD}'"));
        server.sql("postgres", "CREATE DATABASE relay OWNER relay");
        server
    }

    pub fn start(&self) {
        let tls = "-c ssl=on -c ssl_cert_file=../server.pem -c ssl_key_file=../server.key";
        self.cluster.start(&format!("-h 127.0.0.1 -p {} {tls}", self.port));
    }

    pub fn sql(&self, database: &str, query: &str) -> String {
        let port = self.port.to_string();
        let arguments = ["-XAt", "-U", "test", "-p", &port, "-d", database, "-c", query];
        self.cluster.run("psql", &arguments).trim().into()
    }

    pub fn url(&self, user: &str) -> String {
        let authority = self.folder.path().join("ca.pem");
        let tls = format!("sslmode=verify-full&sslrootcert={}", authority.display());
        format!("postgres://{user}@localhost:{}/relay?{tls}", self.port)
    }

    pub fn node(&self, options: &str) -> Node {
        let database =
            format!("--database={} --database-password-file=password", self.url("relay"));
        Node::start(&self.folder, &format!("{database} {options}"))
    }
}

/// A folder with an authority, and a certificate for `localhost`.
pub fn certified() -> TempDir {
    let folder = TempDir::new().unwrap();
    make_authority(folder.path());
    make_certificate(folder.path(), "localhost");
    folder
}

/// Below those that the system hands out, so that it stays free while its server restarts.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 100) as u16 * 100;
    let mut ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed));
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}
