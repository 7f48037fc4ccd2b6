//! `handfast verify`, run as a process with no home.

mod audit;
mod delegation;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use handfast::audit::{AuditAct, AuditHead, ConsentRef};
use handfast::consent::consent_record;
use testkit::signers::{DAY, NOW, NOW_TEXT, Signer, plan, terms_among};

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

fn save(name: &str, contents: impl AsRef<[u8]>) {
    fs::write(Path::new(FOLDER).join(name), contents).unwrap();
}

fn start(call: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_handfast"));
    command.env_remove("HOME").env_remove("HANDFAST_HOME").arg("verify");
    command.args(call.split_whitespace()).current_dir(FOLDER);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Checks the exit status, and returns what was printed on the one stream that fits it.
#[track_caller]
fn run(status: i32, call: &str) -> String {
    let output = start(call).wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{call}: {out}{err}");
    let (said, silent) = if status == 0 { (out, err) } else { (err, out) };
    assert_eq!(silent, "");
    said
}

#[track_caller]
fn refuses(code: &str, call: &str) -> String {
    let complaint = run(1, call);
    assert!(complaint.starts_with(&format!("refused: {code}: ")), "{complaint}");
    complaint
}

#[test]
fn wrong_calls_exit_with_2() {
    for call in ["jcs absent.json", "jcs ."] {
        assert!(run(2, call).starts_with("verify: cannot read "));
    }
    for call in ["nonsense", "jcs", "jcs a b", "jcs --now 1 -", "chain", "consent -", "audit -"] {
        assert!(run(2, call).starts_with("error: "));
    }
    let half = format!("audit - --root {} --other -", Signer::new(1).root);
    for call in ["chain --now today -", "chain --root me -", &half] {
        assert!(run(2, call).starts_with("error: "));
    }
    assert!(run(2, "").contains("Usage: handfast verify"));
    assert!(run(0, "--help").contains(run(0, "audit --help").lines().next().unwrap()));
}

#[test]
fn jcs_prints_the_canonical_bytes() {
    save("saved.json", "\u{feff}{\r\n \"b\": 1.50,\r\n \"a\": \"é\"\r\n}\r\n");
    assert_eq!(run(0, "jcs saved.json"), r#"{"a":"é","b":1.5}"#);
    save("twice.json", "{\"a\": 1,\n\"a\": 2}");
    assert!(refuses("duplicate_key", "jcs twice.json").contains("line 2, column 1"));
}

#[test]
fn standard_input_is_read_and_a_closed_pipe_is_no_fault() {
    for (closed, printed) in [(false, "[1]"), (true, "")] {
        let mut child = start("jcs -");
        drop(child.stdout.take_if(|_| closed));
        child.stdin.take().unwrap().write_all(b"[ 1 ]").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
        assert_eq!(output.stdout, printed.as_bytes());
    }
}

#[test]
fn chain_takes_der_or_pem() {
    let (Signer { root, chain, .. }, other) = (Signer::new(1), Signer::new(2).root);
    save("leaf.der", chain.leaf_der());
    save("root.der", chain.root_der());
    save("chain.pem", chain.to_string());
    let call = format!("chain --now {NOW_TEXT}");
    let report = run(0, &format!("{call} --root {root} --address {} chain.pem", chain.address()));
    assert!(report.starts_with(&format!("root: {root}\n")));
    assert_eq!(run(0, &format!("{call} leaf.der root.der")), report);

    refuses("chain_length", &format!("{call} leaf.der"));
    refuses("wrong_root", &format!("{call} --root {other} chain.pem"));
    refuses("wrong_address", &format!("{call} --address https://other.example/a chain.pem"));
    refuses("leaf_expired", "chain --now 2030-01-01T00:00:00+01:00 chain.pem");
}

#[test]
fn consent_is_checked_against_the_roots_given() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let terms = terms_among(&[&alice, &bob]);
    let approvals = [alice.root_approval(&terms, &plan()), bob.host_approval(&terms, &plan())];
    save("record.json", consent_record(NOW, &terms, &plan(), &approvals).unwrap());
    save("plan.json", plan().for_person());
    save("amount.json", plan().as_str().replace("1200", "1200.0000000000001"));
    save("newer.pem", Signer::with_leaf(2, NOW + DAY).chain.to_string());
    save("withdrawal.jws", format!("\u{feff}{}\r\n", bob.withdrawal("offsite", 2)));

    let call =
        format!("consent record.json --now {NOW_TEXT} --context offsite --root {}", bob.root);
    refuses("unexpected_roots", &format!("{call} --root {}", Signer::new(3).root));
    let call = format!("{call} --root {}", alice.root);
    let report = run(0, &format!("{call} --kind plan --version 2 --content plan.json"));
    assert!(report.contains(&format!("{} root-signed", alice.root)));
    assert!(report.contains(&format!("{} host-asserted", bob.root)));
    for (code, more) in [
        ("wrong_kind", "--kind contract"),
        ("wrong_version", "--version 1"),
        ("wrong_content", "--content record.json"),
        ("inexact_number", "--content amount.json"),
        ("host_asserted", "--root-required"),
        ("unconfirmed", "--chain newer.pem"),
        ("unconfirmed", "--confirmation-required"),
        ("withdrawn", "--withdrawal withdrawal.jws"),
    ] {
        refuses(code, &format!("{call} {more}"));
    }

    let carrying = |signer: &Signer| {
        let record = consent_record(NOW, &terms, &plan(), &approvals).unwrap();
        let member = format!(r#"{{"withdrawals":["{}"],"#, signer.withdrawal("offsite", 2));
        save("record.json", record.replacen('{', &member, 1));
    };
    carrying(&alice);
    let contested = format!("It stands, but is contested: the agent of {} withdrew", alice.root);
    assert!(run(0, &call).contains(&contested));
    carrying(&bob);
    refuses("withdrawn", &call);
}

#[test]
fn an_exported_record_says_who_agreed_to_what_from_the_roots_alone_ten_years_on() {
    let mut table = testkit::table::Table::open(2).agreed();
    table.alice.confirms_all();
    table.talk();
    let (alice, bob) = (table.alice.root(), table.bob.root());
    let call =
        format!("consent explained.json --now 2037-02-01T00:00:00Z --root {alice} --root {bob}");
    save("explained.json", table.bob.agent.export_record(&table.context, None).unwrap());
    let report = run(0, &call);
    for words in [
        "It stands",
        "Orangery",
        "Alice",
        "Bob",
        "strength: confirmed",
        "strength: person",
        "  asked: ",
        "clock. They signed then or later.",
        "Fix the meeting",
    ] {
        assert!(report.contains(words), "{words} in {report}");
    }
    println!("{report}");

    table.alice.withdraws(&table.context);
    table.talk();
    save("explained.json", table.bob.agent.export_record(&table.context, None).unwrap());
    let report = refuses("withdrawn", &call);
    assert!(
        report.contains("Alice") && report.contains("withdrew, through their agent"),
        "{report}"
    );
    println!("{report}");
}

#[test]
fn audit_names_the_first_bad_entry() {
    let alice = Signer::new(1);
    let mut head = AuditHead::new(alice.root);
    let lines = [(); 3].map(|()| head.append(NOW, &AuditAct::Restore).unwrap() + "\n");
    save("checkpoint.jws", head.checkpoint(NOW, &alice.chain, &alice.key).unwrap() + "\n");
    save("log.jsonl", lines.concat());
    save("cut.jsonl", lines[..2].concat());
    save("gap.jsonl", lines[0].clone() + &lines[2]);

    let call = format!("audit --now {NOW_TEXT} --root {}", alice.root);
    refuses("audit_unsigned", &format!("{call} cut.jsonl"));
    assert!(run(0, &format!("{call} cut.jsonl --allow-unsigned")).contains("unsigned: the last 2"));
    let call = format!("{call} --checkpoint checkpoint.jws");
    assert!(run(0, &format!("{call} log.jsonl")).starts_with("entries: 3\nsigned: 3\n"));
    assert!(refuses("audit_truncated", &format!("{call} cut.jsonl")).contains("position 3"));
    assert!(refuses("audit_out_of_order", &format!("{call} gap.jsonl")).contains("position 2"));

    save("longer.jsonl", lines.concat() + &head.append(NOW, &AuditAct::Restore).unwrap());
    assert!(refuses("audit_unsigned", &format!("{call} longer.jsonl")).contains("position 4"));
    let allowed = run(0, &format!("{call} longer.jsonl --allow-unsigned"));
    assert!(allowed.starts_with("entries: 4\nsigned: 3\n") && allowed.contains("the last 1"));
}

#[test]
fn audit_refuses_two_logs_that_agreed_on_different_content() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let terms = terms_among(&[&alice, &bob]);
    let save_log = |name, owner: &Signer, content| {
        let consent = ConsentRef::of(&terms.subject(&content).unwrap()).unwrap();
        let act = AuditAct::Agreement { consent, roots: terms.roots.clone() };
        let mut head = AuditHead::new(owner.root);
        save(&format!("{name}.jsonl"), head.append(NOW, &act).unwrap());
        save(&format!("{name}.jws"), head.checkpoint(NOW, &owner.chain, &owner.key).unwrap());
    };
    save_log("hers", &alice, plan());
    save_log("his", &bob, plan());
    save_log("other", &bob, "1".parse().unwrap());
    let call = format!("audit hers.jsonl --root {} --other-root {}", alice.root, bob.root);
    let call = format!("{call} --now {NOW_TEXT} --checkpoint hers.jws");
    refuses("audit_unsigned", &format!("{call} --other his.jsonl"));
    refuses("audit_unsigned", &format!("{call} --other his.jsonl --allow-unsigned"));
    let with = |name| format!("{call} --other {name}.jsonl --other-checkpoint {name}.jws");
    assert!(run(0, &with("his")).ends_with(" version 2: agreed\n"));
    let complaint = run(1, &with("other"));
    assert!(
        complaint.contains(" version 2: conflict\nrefused: audit_contradicts: "),
        "{complaint}"
    );
}

#[test]
fn code_prints_the_normal_form() {
    let typed = "code “42–ABSURD adviser Accrue aftermath”.";
    assert_eq!(run(0, typed), "42-absurd-adviser-accrue-aftermath\n");
    let complaint = refuses("code_word", "code 42-absurd-advisr-accrue-aftermath");
    assert!(complaint.contains("position 2") && complaint.contains(r#"mean "adviser""#));
    refuses("code_format", "code 42-absurd");
    assert!(run(2, "code").starts_with("error: "));
}
