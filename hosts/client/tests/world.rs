//! A relay, and people at it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use handfast::{Chain, ErrorCode, Prompt, RootId};
use handfast_client::approver::{Answer, LeafRequest};
use handfast_client::testing::always_approves;
use handfast_client::{Approver, Client, Contact, Home, Options, Result, connect};
use tempfile::TempDir;
use tokio::sync::watch;

pub struct World {
    pub url: String,
    relay: Child,
    folder: TempDir,
}

impl World {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (relay, url) = listen(&folder, "127.0.0.1:0");
        Self { url, relay, folder }
    }

    pub fn stop_relay(&mut self) {
        drop(self.relay.kill().and_then(|()| self.relay.wait()));
    }

    pub fn start_relay(&mut self) {
        self.relay = listen(&self.folder, &self.url["http://".len()..]).0;
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub async fn person(&self, name: &str) -> Client {
        self.person_with(name, always_approves()).await
    }

    pub async fn person_with(&self, name: &str, approver: impl Approver) -> Client {
        connect(self.path(name), Options::new(name, &self.url), approver).await.unwrap()
    }

    /// Alice, and Bob as her contact; then Bob, and Alice as his.
    pub async fn couple(&self) -> ((Client, Contact), (Client, Contact)) {
        let (alice, bob) = (self.person("Alice").await, self.person("Bob").await);
        let (to_bob, to_alice) = bond(&alice, &bob).await;
        ((alice, to_bob), (bob, to_alice))
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.stop_relay();
    }
}

pub async fn bond(host: &Client, guest: &Client) -> (Contact, Contact) {
    let invite = host.invite().await.unwrap();
    soon(async { tokio::try_join!(invite.joined(), guest.join(invite.link())) }).await.unwrap()
}

pub async fn next_text(me: &Client) -> String {
    soon(me.next_message()).await.unwrap().unwrap().text().into()
}

/// Fails a test that would otherwise hang.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(120), future).await.expect("it never ended")
}

pub async fn until(mut holds: impl AsyncFnMut() -> bool) {
    soon(async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

#[track_caller]
pub fn refusal<T: std::fmt::Debug>(result: Result<T>) -> ErrorCode {
    result.unwrap_err().code().unwrap()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Approves,
    Declines,
    Later,
    Thinks,
}

/// A person whose answers the test chooses.
pub fn moody(mood: Mood) -> (watch::Sender<Mood>, impl Approver) {
    let (sender, mood) = watch::channel(mood);
    (sender, Moody(always_approves(), mood))
}

struct Moody<A>(A, watch::Receiver<Mood>);

impl<A: Approver> Approver for Moody<A> {
    fn prepare(&mut self, home: &Home, relay: &str) -> Result<()> {
        self.0.prepare(home, relay)
    }

    async fn issue_leaf(&mut self, request: LeafRequest) -> Result<Chain> {
        self.0.issue_leaf(request).await
    }

    async fn answer(&mut self, root: RootId, prompt: Prompt) -> Result<Answer> {
        let mood = *self.1.wait_for(|mood| *mood != Mood::Thinks).await.unwrap();
        match mood {
            Mood::Approves => self.0.answer(root, prompt).await,
            Mood::Declines => Ok(Answer::Decline),
            _ => Ok(Answer::Later),
        }
    }
}

fn listen(folder: &TempDir, address: &str) -> (Child, String) {
    let program =
        std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("handfast-relay");
    let mut command = Command::new(program);
    command.current_dir(folder).args(["--listen", address]).stdout(Stdio::piped());
    let mut relay = command.spawn().expect("`make hosts` builds the relay");
    let line = BufReader::new(relay.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (relay, line.strip_prefix("listening on ").unwrap().into())
}
