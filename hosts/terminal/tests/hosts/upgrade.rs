//! Homes and a relay's database that the first release made: see `hosts/released/README.md`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

use tempfile::TempDir;

use crate::programs::{Running, binaries};

/// Every leaf in the archive names one port.
static PORT: Mutex<()> = Mutex::new(());

struct Town {
    relay: Option<Running>,
    folder: TempDir,
    /// How far the programs' clocks are from the real one, in seconds.
    offset: i64,
    _port: MutexGuard<'static, ()>,
}

#[test]
fn everything_carries_on_when_all_upgrade_at_once() {
    let mut town = Town::unpack();
    town.days_later(2, binaries());
    town.admit_dave();
    town.check_that_all_carries_on();
}

#[test]
fn a_renewal_under_a_wrong_clock_is_refused() {
    let mut town = Town::unpack();
    town.days_later(2, binaries());
    town.admit_dave();
    town.offset += 3600;
    let (has_renewed, said) = town.start(binaries(), "Alice", &["renew"], "").finish();
    assert!(!has_renewed && said.contains("clock"), "{said}");
    town.offset -= 3600;
    town.check_that_all_carries_on();
}

#[test]
fn one_side_upgrades_weeks_before_the_other_comes_back() {
    let mut town = Town::unpack();
    for days in [1, 7, 21] {
        town.days_later(days, binaries());
        town.run(binaries(), "Alice", &["inbox"]);
    }
    town.days_later(14, binaries());
    town.check_that_all_carries_on();
}

#[test]
#[ignore = "builds the release: make test-released"]
fn a_peer_that_goes_on_with_the_release_is_named_and_loses_nothing() {
    let mut town = Town::unpack();
    town.days_later(0, binaries());
    town.start(&released(), "Bob", &["review"], "yes").succeed();
    for (days, text) in [(1, "old one"), (7, "old two"), (21, "old three")] {
        town.days_later(days, binaries());
        town.run(binaries(), "Alice", &["inbox"]);
        town.run(&released(), "Bob", &["send", "Alice", text, "--wait", "0"]);
    }
    let history = town.run(binaries(), "Alice", &["inbox", "--all"]);
    assert!(history.lines().any(|it| it.contains("Bob") && it.contains("upgrade")), "{history}");
    town.days_later(1, binaries());
    town.check_that_all_carries_on();
    town.check_arrived_once("Alice", &["old one", "old two", "old three"]);
}

#[test]
#[ignore = "builds the release: make test-released"]
fn a_relay_that_upgrades_last_is_named_and_nothing_is_lost() {
    let mut town = Town::unpack();
    for days in [1, 7, 14] {
        town.days_later(days, &released());
        town.start(binaries(), "Bob", &["inbox"], "").finish();
        let (_, said) = town.start(binaries(), "Alice", &["inbox"], "").finish();
        assert!(days > 1 || said.contains("version") && said.contains("127.0.0.1"), "{said}");
    }
    town.days_later(1, binaries());
    town.check_that_all_carries_on();
}

fn released() -> PathBuf {
    std::env::var_os("HANDFAST_RELEASED").expect("the folder of the released programs").into()
}

impl Town {
    fn unpack() -> Self {
        let _port = PORT.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let archive = Path::new(env!("CARGO_MANIFEST_DIR")).join("../released/terminal.tar.gz");
        let tar = Command::new("tar").arg("xzf").arg(archive).current_dir(&folder).status();
        assert!(tar.unwrap().success());
        let mut town = Self { relay: None, folder, offset: 0, _port };
        let real = UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        town.offset = town.note("time").parse::<i64>().unwrap() + 120 - real;
        town
    }

    fn note(&self, name: &str) -> String {
        let notes = std::fs::read_to_string(self.folder.path().join("notes.txt")).unwrap();
        notes.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().into()
    }

    /// Moves the clocks on, and starts the relay that is among these programs.
    fn days_later(&mut self, days: i64, programs: &Path) {
        (self.relay, self.offset) = (None, self.offset + days * 86_400);
        let mut command = self.command(&programs.join("handfast-relay"));
        command.args(["--listen", &self.note("relay")["http://".len()..]]);
        self.relay.insert(Running::start(command)).expect("listening on ");
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env_clear().envs(clock_ahead(self.offset));
        command
    }

    fn start(&self, programs: &Path, home: &str, arguments: &[&str], typed: &str) -> Running {
        let mut command = self.command(&programs.join("handfast"));
        command.args(["--home", home]).args(arguments);
        let mut running = Running::start(command);
        typed.lines().for_each(|line| running.type_line(line));
        running
    }

    #[track_caller]
    fn run(&self, programs: &Path, home: &str, arguments: &[&str]) -> String {
        self.start(programs, home, arguments, "").succeed()
    }

    /// Each looks in, one after another, and approves what waits.
    fn take_turns(&self, homes: &[&str], rounds: usize) {
        for home in homes.repeat(rounds) {
            self.start(binaries(), home, &["review"], "yes\nyes\nyes").succeed();
        }
    }

    /// The upgrade ends his half of a handshake, and the invite still admits him.
    fn admit_dave(&self) {
        let typed = format!("{}\nyes", self.note("invite"));
        let mut dave = self.start(binaries(), "Dave", &["join"], &typed);
        let is_bonded = || self.run(binaries(), "Alice", &["status"]).contains("Dave");
        assert!((0..100).any(|_| {
            self.take_turns(&["Alice"], 1);
            is_bonded()
        }));
        assert!(dave.succeed().contains("Bonded with "));
    }

    fn check_that_all_carries_on(&self) {
        self.take_turns(&["Bob", "Carol", "Alice"], 5);
        for (from, to) in
            [("Alice", "Bob"), ("Bob", "Alice"), ("Alice", "Carol"), ("Carol", "Alice")]
        {
            self.run(binaries(), from, &["send", to, &format!("new from {from}"), "--wait", "0"]);
        }
        self.take_turns(&["Bob", "Carol", "Alice"], 2);
        self.check_arrived_once("Alice", &["left at the relay", "new from Bob", "new from Carol"]);
        self.check_arrived_once("Bob", &["left in the outbox", "new from Alice"]);
        self.check_arrived_once("Carol", &["new from Alice"]);

        for home in ["Alice", "Bob"] {
            let status = self.run(binaries(), home, &["status"]);
            assert_eq!(status.matches("agreed by").count(), 2, "{status}");
        }
    }

    #[track_caller]
    fn check_arrived_once(&self, home: &str, texts: &[&str]) {
        let history = self.run(binaries(), home, &["inbox", "--all"]);
        texts
            .iter()
            .for_each(|text| assert_eq!(history.matches(text).count(), 1, "{text}:\n{history}"));
    }
}

#[test]
fn a_proposal_that_is_hours_old_can_be_approved() {
    let (mut relay, mut alice, mut bob) = crate::programs::bonded();
    std::fs::write(alice.path("plan.json"), r#"{"meet":"Friday"}"#).unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    bob.run(&["inbox"]);
    let later = Vec::from(clock_ahead(5 * 3600));
    (alice.environment, bob.environment) = (later.clone(), later.clone());
    relay.stop();
    relay.start_with(&later);
    bob.approving(&["review"]);
    for user in [bob, alice] {
        crate::programs::has(user.run(&["status"]), &["agreed by"]);
    }
}

#[test]
fn a_command_under_a_wrong_clock_is_told_so_and_leaves_nothing_behind() {
    let (_relay, mut alice, bob) = crate::programs::bonded();
    std::fs::write(alice.path("menu"), "Soup").unwrap();
    alice.run(&["send-file", "Bob", "menu"]);
    let right = std::mem::take(&mut alice.environment);
    for (years, news) in [(-1, "365 days behind"), (2, "730 days ahead of")] {
        alice.environment = clock_ahead(years * 365 * 86_400).into();
        alice.fails(&["inbox"], news);
        alice.fails(&["send", "Bob", "refused"], news);
    }
    alice.environment = right;
    assert_eq!(alice.run(&["inbox"]).trim(), "Nothing new.");
    assert_eq!(alice.path("home/parts").read_dir().unwrap().count(), 1);
    assert!(!bob.run(&["inbox"]).contains("refused"));
}

#[test]
fn a_relay_whose_clock_is_set_back_tells_the_right_time_at_once() {
    let (mut relay, alice, _) = crate::programs::bonded();
    let offset = alice.path("relay-clock");
    std::fs::write(&offset, "+3d").unwrap();
    let [preload, _, monotonic] = clock_ahead(0);
    let file = ("FAKETIME_TIMESTAMP_FILE", offset.display().to_string());
    relay.stop();
    relay.start_with(&[preload, monotonic, file, ("FAKETIME_NO_CACHE", "1".into())]);
    alice.fails(&["inbox"], "behind the relay's");
    assert!(!alice.start(&["inbox"]).finish().1.contains("next command"));
    std::fs::write(&offset, "+0").unwrap();
    alice.run(&["inbox"]);
}

fn clock_ahead(seconds: i64) -> [(&'static str, String); 3] {
    [
        ("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1".into()),
        ("FAKETIME", format!("{seconds:+}")),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1".into()),
    ]
}
