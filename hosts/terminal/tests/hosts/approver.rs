//! The Rust client's terminal approver, in its example `echo`. Build that first: `make rust-examples`.

use std::process::Command;

use crate::programs::{Relay, Running, User, binaries, has};

const PASSPHRASE: &str = "correct horse battery";

#[test]
fn it_asks_at_the_terminal_whatever_a_pipe_says_and_the_command_opens_its_home() {
    let (relay, alice, echo) =
        (Relay::start(&[]), User::nobody(), binaries().join("examples/echo"));
    let bob = User::new("Bob", &relay);
    let script = ["-c", r#"yes | "$0" home Alice "$1""#, echo.to_str().unwrap(), &relay.url];
    let mut echoing = alice.program_at_terminal("sh".into(), &script);
    echoing.answer("for your root: ", PASSPHRASE);
    echoing.answer("Again: ", PASSPHRASE);
    echoing.answer("Press Enter once you have", "");
    let mut joining = bob.start(&["join"]);
    joining.type_line(&format!("{}\nyes", echoing.value_after("code: ")));
    has(echoing.expect("Approve? "), &["\"Bob\""]);
    echoing.type_line("yes");
    echoing.answer("Passphrase: ", PASSPHRASE);
    joining.succeed();

    let mut watching = bob.start(&["watch"]);
    bob.run(&["send", "Alice", "hello"]);
    watching.expect(": hello");
    echoing.type_line("\x03");
    echoing.finish();
    let mut renewing = alice.at_terminal(&["renew", "--root-key", "home.root.key"]);
    renewing.answer("Passphrase: ", PASSPHRASE);
    renewing.succeed();
    watching.expect("has a new certificate.");
}

#[test]
fn with_no_terminal_it_says_so_and_makes_no_root() {
    let (relay, alice) = (Relay::start(&[]), User::nobody());
    let mut command = Command::new("python3");
    command.args(["-c", "import os,sys; os.setsid(); os.execv(sys.argv[1], sys.argv[1:])"]);
    command
        .arg(binaries().join("examples/echo"))
        .arg(alice.path("home"))
        .args(["Alice", &relay.url]);
    let (succeeded, output) = Running::start(command).finish();
    assert!(!succeeded && output.contains("there is no terminal"), "{output}");
    assert!(!alice.path("home.root.key").exists());
}
