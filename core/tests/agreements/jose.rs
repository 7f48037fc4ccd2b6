//! The script in `spec/consent.md` verifies our records with a stock JOSE library.

use std::path::Path;
use std::process::{Command, Output};
use std::time::SystemTime;
use std::{env, fs};

use handfast::consent::consent_record;
use testkit::signers::{Signer, forge, parts, terms_among};

const SPEC: &str = "../spec/consent.md";

#[test]
fn pyjwt_verifies_a_three_party_record() {
    let Some(python) = env::var_os("HANDFAST_PYTHON") else {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI must set HANDFAST_PYTHON");
        return eprintln!("skipped: HANDFAST_PYTHON is not set; `make test` sets it");
    };
    let spec = fs::read_to_string(SPEC).unwrap();
    let script = spec.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;

    let now = SystemTime::now().into();
    let [alice, bob, carol] = [1, 2, 3].map(|number| Signer::with_leaf(number, now));
    let terms = terms_among(&[&alice, &bob, &carol]);
    let content =
        r#"{"budget":1200,"wei":1000000000000000000,"odd":[1e21,0.1,-1e-7]}"#.parse().unwrap();
    let approvals = [
        alice.root_approval(&terms, &content),
        bob.host_approval(&terms, &content),
        carol.root_approval(&terms, &content),
    ];
    let record = consent_record(now, &terms, &content, &approvals).unwrap();
    let check = |record: &str| -> Output {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("jose-record.json");
        fs::write(&path, record).unwrap();
        let mut command = Command::new(&python);
        command.args(["-c", script]).arg(path).arg(&terms.context);
        command.args(terms.roots.iter().map(ToString::to_string)).output().unwrap()
    };

    let good = check(&record);
    assert!(good.status.success(), "{}", String::from_utf8_lossy(&good.stderr));
    let report = String::from_utf8(good.stdout).unwrap();
    for (person, how) in [(&alice, "root-signed"), (&bob, "host-asserted"), (&carol, "root-signed")]
    {
        assert!(report.contains(&format!("{} {how}", person.root)), "{report}");
    }

    let [header, claims] = parts(&approvals[1]);
    for (tampered, fault) in [
        (record.replace(r#""budget":1200"#, r#""budget":9200"#), "other subject"),
        (record.replace(&approvals[1], &forge(&carol.key, &header, &claims)), "InvalidSignature"),
        (record.replace(&approvals[1], &approvals[0]), "not one approval a person"),
    ] {
        let bad = check(&tampered);
        assert!(!bad.status.success() && String::from_utf8_lossy(&bad.stderr).contains(fault));
    }
}
