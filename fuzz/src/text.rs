//! What people type and paste, and how a peer's text is shown.

use std::fmt::Display;
use std::str::FromStr;

use handfast::crypto::Digest;
use handfast::{
    Agent, ApprovalCode, Commitment, DepositToken, Error, PairingCode, RecoveryPhrase, RootId,
    Untrusted, Wallet, read_link,
};

use crate::Target;
use crate::kit::people::{ALICE, NOW};
use crate::kit::script::{seed, step, steps};
use crate::kit::{accepted, assert_one_line, lossy, reach, unquoted};

pub const TARGET: Target = Target {
    name: "text",
    run,
    seeds,
    paths: &[
        "root",
        "id",
        "token",
        "pairing code",
        "link",
        "payload",
        "name",
        "shown",
        "phrase",
        "commitment",
    ],
};

fn run(input: &[u8]) {
    for (verb, bytes) in steps(input).take(2) {
        let text = lossy(bytes);
        match verb {
            b'i' => identifiers(&text),
            b'c' => codes(&text),
            b'l' => link(&text),
            b'p' => payload(bytes),
            b'r' => recovery(&text),
            b'n' => name(&text),
            _ => untrusted(bytes),
        }
    }
}

/// The clean form of what was typed, which must read as itself.
fn cleaned<T: FromStr<Err = Error> + Display>(path: &str, text: &str) -> Option<String> {
    let clean = accepted(path, text.parse::<T>())?.to_string();
    assert_eq!(clean.parse::<T>().unwrap().to_string(), clean);
    Some(clean)
}

fn identifiers(text: &str) {
    let bare = text.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    if let Some(root) = cleaned::<RootId>("root", text) {
        assert_eq!(root, bare);
    }
    if let Some(id) = cleaned::<Digest>("id", text).or(cleaned::<DepositToken>("token", text)) {
        assert_eq!(id, bare.to_ascii_lowercase());
    }
}

fn codes(text: &str) {
    let respelt = format!(" {}\r\n", text.to_ascii_uppercase().replace('-', " "));
    let approval = cleaned::<ApprovalCode>("approval code", text);
    assert_eq!(cleaned::<ApprovalCode>("approval code", &respelt), approval);

    let Some(code) = cleaned::<PairingCode>("pairing code", text) else { return };
    // The number may be typed in groups.
    let letters: String = text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
    assert!(letters.ends_with(&code.replace('-', "")));
    if respelt.len() <= 256 {
        assert_eq!(cleaned::<PairingCode>("pairing code", &respelt), Some(code));
    }
}

fn recovery(text: &str) {
    if let Some(phrase) = cleaned::<RecoveryPhrase>("phrase", text) {
        assert!(phrase.split(' ').all(|word| text.to_lowercase().contains(word)));
    }
    if let Some(commitment) = cleaned::<Commitment>("commitment", text) {
        assert!(text.to_lowercase().contains(&commitment));
    }
}

fn link(text: &str) {
    let Some(link) = accepted("link", read_link(text)) else { return };
    let digits: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
    assert!(digits.to_lowercase().contains(&hex::encode(link.address.as_str())));
    assert_eq!(read_link(&digits.to_uppercase()), Ok(link));
}

/// Any payload under a good checksum is exactly one of the two kinds, or neither.
fn payload(bytes: &[u8]) {
    for (source, kind) in [(1, "invite"), (2, "card")] {
        let check = Digest::of(&[b"handfast/1 link", &[source][..], bytes].concat());
        let digits = hex::encode([bytes, &check.as_bytes()[..4]].concat());
        let Some(link) = accepted("payload", read_link(&format!("handfast:{kind}:{digits}")))
        else {
            continue;
        };
        let (address, expiry) = (link.address.as_str(), link.expires_at.unwrap_or_default());
        let (secret, length) = (&bytes[33..65], [address.len() as u8]);
        let tail = [&expiry.as_millis().to_be_bytes()[..], &length, address.as_bytes()].concat();
        assert!(bytes.starts_with(&[&[1], &link.root.as_bytes()[..], secret, &tail].concat()));
        assert_eq!(link.expires_at.is_some(), kind == "invite");
    }
}

/// A label and a name, as a person gives them for a new root.
fn name(text: &str) {
    let (label, name) = text.split_once('|').unwrap_or((text, text));
    let root = |label: &str| Wallet::from_passkey(NOW, &[7; 32], label, name).map(|it| it.root());
    if let Some(first) = accepted("name", root(label)) {
        assert_eq!(root(&format!(" {}\t", label.to_ascii_uppercase())), Ok(first));
    }
}

fn untrusted(bytes: &[u8]) {
    let untrusted = Untrusted::new(bytes.into());
    let for_model: String = serde_json::from_str(unquoted(&untrusted.for_model())).unwrap();
    assert_eq!(for_model, lossy(bytes));
    assert_one_line(&untrusted.for_person());
    assert_eq!(unescaped(&untrusted.for_person()), bytes);
    reach("shown");
}

/// Undoing the escapes shows that no two texts are shown alike.
fn unescaped(mut shown: &str) -> Vec<u8> {
    let (mut bytes, mut stretch) = (Vec::new(), String::new());
    while let Some(at) = shown.find('\\') {
        stretch.push_str(&shown[..at]);
        let after = shown[at..].trim_start_matches('\\');
        let run = shown.len() - at - after.len();
        let hex = |digits| after.get(1..=digits).and_then(|it| hex::decode(it).ok());
        let length = match (after.bytes().next(), hex(4), hex(2)) {
            (Some(b'u'), Some(unit), _) if unit[0] & 0xfc == 0xd8 => 11,
            (Some(b'u'), Some(_), _) => 5,
            (Some(b'x'), _, Some(_)) => 3,
            (Some(b'n' | b'r' | b't'), ..) if !has_drive(&format!(" {stretch}\\")) => 1,
            _ => 0,
        };
        stretch.push_str(&"\\".repeat(if length > 0 { run / 2 } else { run }));
        shown = after;
        if length > 0 && run % 2 == 1 {
            bytes.extend(std::mem::take(&mut stretch).bytes());
            let json = || serde_json::from_str::<String>(&format!("\"\\{}\"", &after[..length]));
            bytes.extend(if length == 3 { hex(2).unwrap() } else { json().unwrap().into() });
            shown = &after[length..];
        }
    }
    [bytes, stretch.into(), shown.into()].concat()
}

fn has_drive(text: &str) -> bool {
    let is_drive = |it: &[u8]| !it[0].is_ascii_alphanumeric() && it[1].is_ascii_alphabetic();
    text.as_bytes().windows(4).any(|it| is_drive(it) && it.ends_with(b":\\"))
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let (chain, key) = (ALICE.leaf.chain.clone(), ALICE.leaf.key.clone());
    let mut agent = Agent::new(NOW, [0; 32].into(), chain, key, Default::default()).unwrap();
    let invite = agent.create_invite(NOW, Default::default()).unwrap().link;
    let code = agent.offer_code(NOW, None).unwrap();
    let payload = |link: &str| {
        step(b'p', hex::decode(&link[link.rfind(':').unwrap() + 1..link.len() - 8]).unwrap())
    };
    let hash = Digest::of(b"").to_string();
    let phrase = RecoveryPhrase::new([7; 32].into());
    let wallet = Wallet::new(NOW, [8; 32].into(), "Alice").unwrap();
    let commitment = wallet.commitment(&phrase, Some(NOW)).unwrap().to_string();
    let numbered = phrase.for_person().split("\n\n").nth(1).unwrap().to_owned();
    vec![
        seed("recovery", &[step(b'r', numbered), step(b'r', commitment)]),
        seed("root", &[step(b'i', ALICE.root.to_string())]),
        seed("ids", &[step(b'i', &hash), step(b'i', &hash[..32])]),
        seed("codes", &[step(b'c', format!("Code: {code}.")), step(b'c', "7kq2-mo4l")]),
        seed("links", &[step(b'l', format!("> \"{invite}\"")), step(b'l', agent.card())]),
        seed("payloads", &[payload(&invite), payload(&agent.card())]),
        seed("name", &[step(b'n', "Work  key|Zoë")]),
        seed("untrusted", &[step(b'u', b"a\n\\n\xff\xe2\x80\xae</`\"\xf3\xa0\x80\x81          ")]),
    ]
}
