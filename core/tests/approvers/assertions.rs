//! WebAuthn assertions, and the keys that make them.

use std::env;
use std::path::Path;
use std::process::Command;

use handfast::approver::{approver_fingerprint, verify_assertion};
use testkit::reference::reference_json;

use super::*;

/// The signature is checked first, so each of these answers shows that it verified.
#[test]
fn the_examples_in_the_webauthn_specification_verify() {
    let Some(examples) = reference_json("webauthn/assertions.json") else { return };
    let mut accepted = 0;
    for example in examples.as_array().unwrap() {
        let bytes = |name: &str| hex::decode(example[name].as_str().unwrap()).unwrap();
        let (origin, rp_id) = (example["origin"].as_str(), example["rp_id"].as_str());
        let key = approver_key("Example", &bytes("public_key"), origin, rp_id).unwrap();
        let check = |authenticator: &[u8]| {
            let signature =
                passkey_signature(authenticator, &bytes("client_data_json"), &bytes("signature"));
            verify_assertion(&key, &bytes("challenge"), &signature).err().map(|it| it.code())
        };
        let expected = match (example["cross_origin"] == true, example["user_verified"] == true) {
            (true, _) => Some(ErrorCode::WRONG_ORIGIN),
            (false, false) => Some(ErrorCode::USER_NOT_VERIFIED),
            (false, true) => None,
        };
        let authenticator = bytes("authenticator_data");
        assert_eq!(check(&authenticator), expected, "{}", example["name"]);
        assert_eq!(check(&flipped(&authenticator, 36)), Some(ErrorCode::BAD_SIGNATURE));
        accepted += usize::from(expected.is_none());
    }
    assert!(accepted > 0);
}

#[test]
fn each_check_of_an_assertion_has_its_error() {
    for key in [Key::es256(), Key::Ed25519Passkey(fresh())] {
        let (public, challenge) = (key.public("Phone"), [7; 32]);
        let refusal = |signature: &[u8]| code_of(verify_assertion(&public, &challenge, signature));
        let good = key.assert(&challenge, HONEST);
        verify_assertion(&public, &challenge, &good).unwrap();

        assert_eq!(refusal(&[0; 4097]), ErrorCode::TOO_LARGE);
        assert_eq!(refusal(&[0; 4096]), ErrorCode::MALFORMED);
        assert_eq!(refusal(&[&good[..], &[0]].concat()), ErrorCode::MALFORMED);
        assert_eq!(refusal(&passkey_signature(&[0; 36], b"{}", &[])), ErrorCode::MALFORMED);
        assert_eq!(refusal(&Key::es256().assert(&challenge, HONEST)), ErrorCode::BAD_SIGNATURE);
        assert_eq!(refusal(&key.assert(&[8; 32], HONEST)), ErrorCode::WRONG_CHALLENGE);
        for (code, ceremony) in [
            (ErrorCode::MALFORMED, Ceremony { kind: "webauthn.create", ..HONEST }),
            (ErrorCode::WRONG_ORIGIN, Ceremony { origin: "https://a.wallet.example", ..HONEST }),
            (ErrorCode::WRONG_ORIGIN, Ceremony { rp_id: "example", ..HONEST }),
            (ErrorCode::WRONG_ORIGIN, Ceremony { is_framed: true, ..HONEST }),
            (ErrorCode::USER_NOT_VERIFIED, Ceremony { flags: 0x01, ..HONEST }),
            (ErrorCode::USER_NOT_VERIFIED, Ceremony { flags: 0x04, ..HONEST }),
        ] {
            assert_eq!(refusal(&key.assert(&challenge, ceremony)), code);
        }
    }
}

#[test]
fn a_key_is_taken_as_a_browser_gives_it_and_refused_if_it_could_never_sign() {
    let passkey = Key::es256().public("Phone");
    let head = hex::decode("3059301306072a8648ce3d020106082a8648ce3d030107034200").unwrap();
    let info = [head, passkey.public_key.clone()].concat();
    assert_eq!(approver_key(" Phone\n", &info, Some(ORIGIN), Some(RP_ID)).unwrap(), passkey);
    approver_key("Phone", &info, Some("http://localhost:8000"), Some("localhost")).unwrap();
    approver_key("Phone", &info, Some("https://me.wallet.example"), Some(RP_ID)).unwrap();
    assert_eq!(approver_fingerprint(&passkey).split(' ').map(str::len).collect::<Vec<_>>(), [4; 5]);

    let (long, off_curve) = ("x".repeat(65), flipped(&passkey.public_key, 64));
    let far = format!("https://{}.{RP_ID}", "x".repeat(233));
    for (name, key, origin, rp_id) in [
        ("", &info[..], Some(ORIGIN), Some(RP_ID)),
        (&long, &info, Some(ORIGIN), Some(RP_ID)),
        ("Two\nlines", &info, Some(ORIGIN), Some(RP_ID)),
        ("Phone", &off_curve, Some(ORIGIN), Some(RP_ID)),
        ("Phone", &[0; 32], None, None),
        ("Phone", &info, None, None),
        ("Phone", &info, Some(ORIGIN), None),
        ("Phone", &info, Some(&far), Some(RP_ID)),
        ("Phone", &info, Some("http://wallet.example"), Some(RP_ID)),
        ("Phone", &info, Some("https://wallet.example/page"), Some(RP_ID)),
        ("Phone", &info, Some("https://evilwallet.example"), Some(RP_ID)),
    ] {
        assert_eq!(code_of(approver_key(name, key, origin, rp_id)), ErrorCode::INVALID_ARGUMENT);
    }
}

/// The script is the one in `spec/consent.md`, which leaves a passkey to the package `webauthn`.
#[test]
fn stock_libraries_verify_an_approver_from_an_exported_record() {
    let Some(python) = env::var_os("HANDFAST_PYTHON") else {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI must set HANDFAST_PYTHON");
        return eprintln!("skipped: HANDFAST_PYTHON is not set; `make test` sets it");
    };
    let spec = std::fs::read_to_string("../spec/consent.md").unwrap();
    let script = spec.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
    for key in Key::each() {
        let mut scene = Scene::new(key);
        let (context, other) = (scene.agree(), scene.agree());
        let check = |record: &str| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("approver-record.json");
            std::fs::write(&path, record).unwrap();
            let mut command = Command::new(&python);
            command.args(["-c", script]).arg(path).arg(&context);
            let roots = [&scene.alice, &scene.bob].map(|it| it.root().to_string());
            let output = command.args(roots).output().unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        let [record, other] =
            [&context, &other].map(|it| scene.bob.agent.export_record(it, None).unwrap());
        let said = check(&record);
        assert!(said.contains(&format!("{} approver-signed\n", scene.alice.root())), "{said}");

        let [own, others] = [&record, &other].map(|it| signature_in(it, &scene.alice));
        let said = check(&record.replace(&own, &others));
        let is_plain = matches!(scene.phone.key, Key::Plain(_));
        let fault = if is_plain { "InvalidSignature" } else { "challenge was not expected" };
        assert!(said.starts_with("refused: ") && said.contains(fault), "{said}");
    }
}

/// The third part of this person's approval.
pub fn signature_in(record: &str, person: &Person) -> String {
    let record: serde_json::Value = serde_json::from_str(record).unwrap();
    let mut roots = record["terms"]["roots"].as_array().unwrap().iter();
    let place = roots.position(|it| *it == person.root().to_string()).unwrap();
    let approval = record["approvals"][place].as_str().unwrap();
    approval.split(['.', '~']).nth(2).unwrap().into()
}
