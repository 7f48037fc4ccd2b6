//! Running the relay and the terminal agent.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

pub fn binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_handfast")).parent().unwrap()
}

/// A child process, which is killed when this is dropped.
pub struct Running {
    pub child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Running {
    /// Standard output and standard error arrive as one stream, as on a terminal.
    pub fn start(mut command: Command) -> Self {
        let ((mut reader, writer), (sender, output)) = (std::io::pipe().unwrap(), channel());
        command.stdin(Stdio::piped()).stderr(writer.try_clone().unwrap()).stdout(writer);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                drop(sender.send(buffer[..length].to_vec()));
            }
        });
        Self { child: command.spawn().unwrap(), output, unread: Vec::new() }
    }

    pub fn type_line(&mut self, line: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn answer(&mut self, question: &str, line: &str) {
        self.expect(question);
        self.type_line(line);
    }

    /// Waits for `text`, and gives what came before it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|it| it == text.as_bytes()) {
                let read: Vec<_> = self.unread.drain(..at + text.len()).take(at).collect();
                return String::from_utf8(read).unwrap();
            }
            let Ok(bytes) = self.output.recv_timeout(PATIENCE.saturating_sub(start.elapsed()))
            else {
                panic!("expected {text:?} in:\n{}", String::from_utf8_lossy(&self.unread));
            };
            self.unread.extend(bytes);
        }
    }

    #[track_caller]
    pub fn value_after(&mut self, label: &str) -> String {
        self.expect(label);
        self.expect("\n")
    }

    /// Ends its input, waits for it, and gives whether it succeeded and the rest of its output.
    pub fn finish(&mut self) -> (bool, String) {
        drop(self.child.stdin.take());
        let end = Instant::now() + PATIENCE;
        while let Ok(bytes) = self.output.recv_timeout(end - Instant::now()) {
            self.unread.extend(bytes);
        }
        let output = String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned();
        assert!(Instant::now() < end, "it did not end:\n{output}");
        (self.child.wait().unwrap().success(), output)
    }

    #[track_caller]
    pub fn succeed(&mut self) -> String {
        let (succeeded, output) = self.finish();
        assert!(succeeded, "{output}");
        output
    }

    /// `kill -9`. Gives the rest of its output, and fails if it had already ended.
    #[track_caller]
    pub fn kill(&mut self) -> String {
        let ended = self.child.try_wait().unwrap();
        self.child.kill().unwrap();
        let output = self.finish().1;
        assert_eq!(ended, None, "{output}");
        output
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

pub struct Relay {
    pub url: String,
    pub process: Running,
    folder: TempDir,
}

impl Relay {
    pub fn start(options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let (process, url) = Self::listen(folder.path(), "127.0.0.1:0", options, &[]);
        Self { url, process, folder }
    }

    pub fn crash(&mut self) {
        self.stop();
        self.start_again();
    }

    pub fn stop(&mut self) {
        self.process.kill();
    }

    pub fn start_again(&mut self) {
        self.start_with(&[]);
    }

    pub fn start_with(&mut self, environment: &[(&str, String)]) {
        let address = &self.url["http://".len()..];
        self.process = Self::listen(self.folder.path(), address, &[], environment).0;
    }

    /// The database and its write-ahead log.
    pub fn stored_bytes(&self) -> Vec<u8> {
        let files = self.folder.path().read_dir().unwrap();
        files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_never_stored(&self, texts: &[&str]) {
        let stored = String::from_utf8_lossy(&self.stored_bytes()).into_owned();
        assert!(stored.contains("/m/"), "the search can find what is there");
        texts.iter().for_each(|text| assert!(!stored.contains(text), "it holds {text:?}"));
    }

    fn listen(
        folder: &Path,
        address: &str,
        options: &[&str],
        environment: &[(&str, String)],
    ) -> (Running, String) {
        let mut command = Command::new(binaries().join("handfast-relay"));
        command.current_dir(folder).args(["--listen", address]).args(options);
        command.envs(environment.iter().cloned());
        let mut process = Running::start(command);
        let url = process.value_after("listening on ");
        (process, url)
    }
}

pub struct User {
    pub address: String,
    pub environment: Vec<(&'static str, String)>,
    folder: TempDir,
}

impl User {
    pub fn nobody() -> Self {
        Self { address: String::new(), environment: Vec::new(), folder: TempDir::new().unwrap() }
    }

    pub fn new(name: &str, relay: &Relay) -> Self {
        Self::nobody().named(name, &relay.url)
    }

    pub fn named(self, name: &str, relay: &str) -> Self {
        let mut init = self.start(&["init", name, "--dev", "--relay", relay]);
        let address = init.value_after("address:  ");
        init.succeed();
        Self { address, ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        let mut command = Command::new(binaries().join("handfast"));
        command.current_dir(&self.folder).env_clear().env("HANDFAST_HOME", "home").args(arguments);
        command.envs(self.environment.clone());
        Running::start(command)
    }

    /// As the person runs it, with a terminal for its input and output.
    pub fn at_terminal(&self, arguments: &[&str]) -> Running {
        self.program_at_terminal(binaries().join("handfast"), arguments)
    }

    pub fn program_at_terminal(&self, program: PathBuf, arguments: &[&str]) -> Running {
        // A test run in the background would otherwise pass on its deafness to Ctrl-C.
        let spawn = "import os,pty,signal,sys; signal.signal(signal.SIGINT, signal.SIG_DFL); \
                     sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
        let mut command = Command::new("python3");
        command.current_dir(&self.folder).args(["-c", spawn]).arg(program);
        command
            .env_clear()
            .env("PATH", std::env::var("PATH").unwrap())
            .env("HANDFAST_HOME", "home")
            .args(arguments);
        command.envs(self.environment.clone());
        Running::start(command)
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        self.start(arguments).succeed()
    }

    #[track_caller]
    pub fn approving(&self, arguments: &[&str]) -> String {
        let mut running = self.start(arguments);
        running.type_line("yes");
        running.succeed()
    }

    #[track_caller]
    pub fn fails(&self, arguments: &[&str], cause: &str) {
        let (succeeded, output) = self.start(arguments).finish();
        assert!(!succeeded && output.contains(cause), "{output}");
    }
}

#[track_caller]
pub fn has(output: String, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(output.contains(part), "no {part:?} in:\n{output}"));
}

pub fn bond(maker: &User, typist: &User) {
    let mut pairing = maker.start(&["pair"]);
    let code = pairing.value_after("code: ");
    complete(pairing, typist.start(&["join"]), &code);
}

pub fn complete(mut maker: Running, mut typist: Running, secret: &str) {
    typist.type_line(secret);
    for side in [&mut maker, &mut typist] {
        side.type_line("yes");
    }
    for side in [&mut maker, &mut typist] {
        assert!(side.succeed().contains("* Bonded with "));
    }
}

pub fn bonded() -> (Relay, User, User) {
    let relay = Relay::start(&[]);
    let (alice, bob) = (User::new("Alice", &relay), User::new("Bob", &relay));
    bond(&alice, &bob);
    (relay, alice, bob)
}
