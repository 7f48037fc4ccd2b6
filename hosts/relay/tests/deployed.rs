//! The files in `deploy/`, with only their names, ports and paths changed, under real agents.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{env, fs};

use handfast_client::testing::always_approves;
use handfast_client::{Client, Contact, Options, connect};
use tokio::sync::watch;
use tokio::task::{JoinSet, block_in_place};

use crate::support::*;

const UNIT: &str = include_str!("../deploy/handfast-relay.service");
const SETTINGS: &str = include_str!("../deploy/relay.env");
const NGINX: &str = include_str!("../deploy/nginx.conf");
const INSTALLED: &str = "/usr/local/bin/handfast-relay";
const PAIRS: usize = 3;

struct Nginx(Child);

impl Nginx {
    async fn start(folder: &Path, port: u16, nodes: &[u16]) -> Self {
        let line = NGINX.lines().find(|line| line.contains("127.0.0.1:8787")).unwrap();
        let lines = nodes.iter().map(|node| line.replace("8787", &node.to_string()));
        let site = NGINX
            .replace(line, &lines.collect::<String>())
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/letsencrypt/live/relay.example/fullchain", "server")
            .replace("/etc/letsencrypt/live/relay.example/privkey.pem", "server.key");
        let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let spools = spools.map(|name| format!("{name}_temp_path {name};")).concat();
        // One process, which keeps the test's user and dies whole.
        let main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}";
        fs::write(folder.join("nginx.conf"), format!("{main} http {{ {spools}\n{site} }}"))
            .unwrap();
        let mut command =
            Command::new(env::var_os("NGINX_PROGRAM").expect("run `make test-relay`"));
        let nginx = Self(command.arg("-p").arg(folder).args(["-c", "nginx.conf"]).spawn().unwrap());
        until(async || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Runs the unit's command as systemd would, with the environment that its file gives.
fn start_unit(url: &str, port: u16, database: &str) -> Node {
    let settings = SETTINGS
        .replace(URL, url)
        .replace("8787", &port.to_string())
        .replace("/var/lib/handfast/relay.db", database);
    let settings = settings.lines().filter(|line| !line.starts_with('#'));
    let settings: HashMap<_, _> = settings.filter_map(|line| line.split_once('=')).collect();
    let line = UNIT.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
    let line = format!("exec {}", line.replace(INSTALLED, PROGRAM));
    Node::run(Command::new("sh").args(["-c", &line]).env_clear().envs(settings))
}

#[test]
fn systemd_reads_the_unit_without_a_complaint() {
    let folder = tempfile::tempdir().unwrap();
    let unit = folder.path().join("handfast-relay.service");
    fs::write(&unit, UNIT.replace(INSTALLED, PROGRAM)).unwrap();
    let Ok(output) = Command::new("systemd-analyze").arg("verify").arg(unit).output() else {
        return println!("skipped: this machine has no systemd-analyze");
    };
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !said.contains("handfast-relay.service"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn no_message_is_lost_or_doubled_while_nodes_die_and_the_database_restarts() {
    let (postgres, folder) = (Postgres::new(), certified());
    let trusted = env::var_os("SSL_CERT_FILE")
        .filter(|it| it.as_encoded_bytes().ends_with(b"relay-authority.pem"));
    fs::copy(folder.path().join("ca.pem"), trusted.expect("run `make test-relay`")).unwrap();
    let (front, ports) = (free_port(), [(); 3].map(|()| free_port()));
    let url = format!("https://localhost:{front}");
    let database = postgres.url(&format!("relay:{PASSWORD}"));
    let start = |port| Some(block_in_place(|| start_unit(&url, port, &database)));
    let mut nodes = ports.map(start);
    let _nginx = Nginx::start(folder.path(), front, &ports).await;

    let (mut talks, mut heard, (stop, stopping)) = (JoinSet::new(), Vec::new(), watch::channel(()));
    for pair in 0..PAIRS {
        let person = async |name: String| {
            let options = Options::new(&name, &url);
            connect(folder.path().join(name), options, always_approves()).await.unwrap()
        };
        let (maker, typist) = (person(format!("A{pair}")).await, person(format!("B{pair}")).await);
        let (show, code) = tokio::sync::oneshot::channel();
        let shown = maker.pair(|code| show.send(code.to_owned()).unwrap());
        let typed = async { typist.join(&code.await.unwrap()).await };
        let (to_typist, to_maker) = soon(async { tokio::try_join!(shown, typed) }).await.unwrap();
        for (me, other) in [(maker, to_typist), (typist, to_maker)] {
            heard.push(Arc::default());
            talks.spawn(talk(me, other, stopping.clone(), heard.last().cloned().unwrap()));
        }
    }
    let all_hear_more = async || {
        let before: Vec<_> = heard.iter().map(|count| count.load(SeqCst)).collect();
        until(async || heard.iter().zip(&before).all(|(it, was)| it.load(SeqCst) > was + 20)).await;
    };

    for (index, port) in ports.into_iter().enumerate() {
        all_hear_more().await;
        nodes[index] = None;
        all_hear_more().await;
        // The last node carries everyone, and then loses its database.
        let next = (index + 1) % 3;
        let mut stopped = nodes[next].take().unwrap();
        stopped.signal("TERM");
        assert!(block_in_place(|| stopped.process.wait()).unwrap().success());
        all_hear_more().await;
        block_in_place(|| postgres.cluster.stop(["immediate", "fast"][index % 2]));
        tokio::time::sleep(Duration::from_secs(1)).await;
        block_in_place(|| postgres.start());
        (nodes[index], nodes[next]) = (start(port), start(ports[next]));
    }
    all_hear_more().await;
    drop(stop);
    let _clients = soon(talks.join_all()).await;
    let messages: usize = heard.iter().map(|count| count.load(SeqCst)).sum();
    println!("{messages} messages, each once and in order, over 6 stopped nodes and 3 restarts");
}

/// Sends numbers until told to stop, and hears the other side's until its last.
async fn talk(
    me: Client,
    other: Contact,
    stopping: watch::Receiver<()>,
    heard: Arc<AtomicUsize>,
) -> Client {
    let speak = async {
        let mut sent = 0;
        while stopping.has_changed().is_ok() {
            other.send(sent.to_string()).await.unwrap();
            sent += 1;
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        other.send(format!("{sent} in all")).await.unwrap();
    };
    let listen = async {
        loop {
            let (message, next) = (me.next_message().await.unwrap().unwrap(), heard.load(SeqCst));
            if message.text() == format!("{next} in all") {
                break;
            }
            assert_eq!(message.text(), next.to_string());
            heard.fetch_add(1, SeqCst);
        }
    };
    tokio::join!(speak, listen);
    me
}
