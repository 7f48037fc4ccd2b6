//! Canonical JSON: one hash for one value, and no hash for text that parsers disagree on.

use handfast::ErrorCode;
use handfast::document::Json;
use serde_json::{Value, json};

const MIB: usize = 1 << 20;

fn parse(text: &str) -> Json {
    text.parse().unwrap()
}

fn refusal(text: &str) -> ErrorCode {
    text.parse::<Json>().expect_err(text).code()
}

fn random_text(random: &mut fastrand::Rng) -> String {
    let alphabet =
        ['a', 'b', '"', '\\', '/', '\n', '\x01', '\x7f', ',', ']', 'é', '\u{fb33}', '😂'];
    (0..random.usize(..4)).map(|_| random.choice(alphabet).unwrap()).collect()
}

fn random_value(random: &mut fastrand::Rng, depth: u8) -> Value {
    let items = 0..random.usize(..5);
    match random.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => json!(random.bool()),
        1 => json!(random.i64(..) >> random.u8(11..64)),
        2 => json!(f64::from_bits(random.u64(..))),
        3 => json!(random_text(random)),
        4 => items.map(|_| random_value(random, depth - 1)).collect(),
        _ => items.map(|_| (random_text(random), random_value(random, depth - 1))).collect(),
    }
}

#[test]
fn agrees_with_another_canonicaliser() {
    let mut random = fastrand::Rng::with_seed(8785);
    for _ in 0..3000 {
        let value = random_value(&mut random, 4);
        let ours = parse(&format!("{value:#}"));
        assert_eq!(ours.as_str(), serde_jcs::to_string(&value).unwrap());
        assert_eq!(Json::from_canonical(ours.as_str().as_bytes()).unwrap(), ours);
        assert_eq!(parse(&ours.for_person()), ours);
    }
}

#[test]
fn accepts_no_damaged_text_that_another_parser_refuses() {
    let mut random = fastrand::Rng::with_seed(8259);
    for _ in 0..20_000 {
        let mut bytes = random_value(&mut random, 2).to_string().into_bytes();
        let index = random.usize(..bytes.len());
        bytes[index] = *random.choice(b"{}[],:\"\\ 0-+.eEu\x0c\x00x").unwrap();
        let theirs = serde_json::from_slice::<Value>(&bytes);
        match Json::from_slice(&bytes) {
            Ok(ours) => assert_eq!(ours.as_str(), serde_jcs::to_string(&theirs.unwrap()).unwrap()),
            Err(error) => assert!(theirs.is_err() || error.code() != ErrorCode::JSON_SYNTAX),
        }
    }
}

#[test]
fn a_saved_file_hashes_like_the_clean_one() {
    let saved = "\u{feff}{\r\n\t\"b\": 1.0,\r\n\t\"a\": \"\\u0041\"\r\n}\r\n";
    assert_eq!(parse(saved).digest(), parse(r#"{"a":"A","b":1}"#).digest());
}

#[test]
fn the_wire_takes_only_canonical_bytes() {
    for text in ["\u{feff}1", "1\n", "1.0", "-0", r#"{"b":1,"a":2}"#, r#""\/""#, "[1, 2]"] {
        let error = Json::from_canonical(text.as_bytes()).unwrap_err();
        assert_eq!(error.code(), ErrorCode::NOT_CANONICAL, "{text}");
    }
}

#[test]
fn ambiguous_text_is_refused() {
    for text in [r#"{"a":1,"a":1}"#, r#"[{"a":1,"b":2,"\u0061":3}]"#] {
        assert_eq!(refusal(text), ErrorCode::DUPLICATE_KEY);
    }
    for text in [r#""\ud800""#, r#""\udc00""#, r#"{"\ud800x":1}"#, r#""\ud800\u0041""#] {
        assert_eq!(refusal(text), ErrorCode::LONE_SURROGATE);
    }
    for text in ["9007199254740993", "-9007199254740993", "18446744073709551616", "1e400"] {
        assert_eq!(refusal(text), ErrorCode::INEXACT_NUMBER);
    }
    for text in ["", "[1,]", "{,}", "01", "-", "1.", "NaN", "'a'", "\"a", "\"\n\"", "1 2", "[1"] {
        assert_eq!(refusal(text), ErrorCode::JSON_SYNTAX);
    }
}

#[test]
fn large_integers_that_survive_are_kept() {
    assert_eq!(
        parse("[9007199254740994, -0, 1200000000000000000000]").as_str(),
        "[9007199254740994,0,1.2e+21]"
    );
}

#[test]
fn a_number_whose_value_would_change_is_refused() {
    let far_digit = format!("1.{}1", "0".repeat(100_000));
    for text in [
        "99999999999999.99",
        "-999999999999999.99",
        "923456789012345.61",
        "9007199254740993.0",
        "9.007199254740993e15",
        "72057594037927936",
        "72057594037927936.00",
        "1.0000000000000001",
        "1.234567890123456789",
        "0.100000000000000006",
        "1000000000000000.25",
        "1.000000000000000057e-01",
        "1.000000000000000055511151231258e-1",
        // Half a unit and a trillionth of one from its double.
        "1.43053395761719875571669081254e-6",
        "333333333.33333328",
        "1e-400",
        "3e-324",
        "1e-99999999999999999999",
        "1e99999999999999999999",
        &far_digit,
    ] {
        assert_eq!(refusal(text), ErrorCode::INEXACT_NUMBER, "{text}");
    }
}

#[test]
fn another_spelling_of_a_number_is_kept() {
    let zeros = "0".repeat(100_000);
    for (text, canonical) in [
        ("19.90", "19.9"),
        ("1e3", "1000"),
        ("1E+0003", "1000"),
        ("-0.0e99999999999999999999", "0"),
        ("0.10000000000000001", "0.1"),
        ("1.00000000000000005551115123126e-1", "0.1"),
        ("9.9999999999999992e22", "1e+23"),
        ("4.9406564584124654e-324", "5e-324"),
        ("999999999999999.62", "999999999999999.6"),
        ("999999999999999.63", "999999999999999.6"),
        ("333333333.33333329", "333333333.3333333"),
        ("1.43053395761719875571669081255e-6", "0.0000014305339576171988"),
        (&format!("19.9{zeros}"), "19.9"),
        (&format!("0.{zeros}199e100002"), "19.9"),
        (&format!("199{zeros}e-100001"), "19.9"),
    ] {
        assert_eq!(parse(text).as_str(), canonical);
    }
}

#[test]
fn a_printed_double_is_kept_and_an_amount_never_changes() {
    let mut random = fastrand::Rng::with_seed(754);
    for _ in 0..5000 {
        let double = f64::from_bits(random.u64(..f64::INFINITY.to_bits()));
        let printed = format!("{double:.*e}", random.usize(16..30));
        assert_eq!(parse(&printed).as_str(), serde_jcs::to_string(&double).unwrap());

        let amount =
            format!("{}.{}{}", random.u64(..10_u64.pow(14)), random.u8(..10), random.u8(1..10));
        match amount.parse::<Json>() {
            Ok(kept) => assert_eq!(kept.as_str(), amount),
            Err(error) => assert_eq!(error.code(), ErrorCode::INEXACT_NUMBER),
        }
    }
}

#[test]
fn a_refused_number_is_named_by_a_path_of_plain_keys() {
    let message = |text: &str| text.parse::<Json>().unwrap_err().to_string();
    assert_eq!(
        message(r#"{"items":[{},{"price":99999999999999.99}]}"#),
        "inexact_number: canonical JSON would change this number: \
         in /items/1/price, at line 1, column 23 (position 23); write it as a string"
    );
    assert!(message(r#"{"a":{"obey me":{"b":1e-400}}}"#).contains(": in /a, at line 1"));
}

#[test]
fn keys_that_serde_json_reserves_are_ordinary() {
    let text = r#"{"$serde_json::private::RawValue":"1"}"#;
    assert_eq!(parse(text).as_str(), text);
}

#[test]
fn an_error_says_where_and_never_what() {
    let error = "{\"é\": 1,\r\n \"x\": 0, \"é\": 2}".parse::<Json>().unwrap_err();
    assert_eq!(error.details().reason.as_deref(), Some("at line 2, column 10"));
    assert_eq!(error.details().position, Some(21));
    let utf16 = Json::from_slice(b"\xff\xfe1\0").unwrap_err();
    assert!(utf16.to_string().contains("not UTF-8"));
    assert_eq!(format!("{:?}", parse("\"secret\"")), "Json(8 bytes)");
}

#[test]
fn limits_hold_at_their_edges() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(parse(&nested(64)).as_str().len(), 128);
    assert_eq!(refusal(&nested(65)), ErrorCode::TOO_DEEP);
    assert_eq!(refusal(&nested(MIB)), ErrorCode::TOO_DEEP);

    let string = |length: usize| format!("\u{feff}\"{}\"\r\n", "a".repeat(length - 2));
    assert_eq!(parse(&string(MIB)).as_str().len(), MIB);
    assert_eq!(refusal(&string(MIB + 1)), ErrorCode::TOO_LARGE);
    assert_eq!(refusal(&format!("[{}0]", "1e20,".repeat(MIB / 20))), ErrorCode::TOO_LARGE);
    assert_eq!(refusal(&(" ".repeat(16 * MIB) + "1")), ErrorCode::TOO_LARGE);
}

#[test]
fn renderings_hide_nothing() {
    let value = parse(r#"{"a":[1,{},[]],"b\u202e":{"c":"</x>\n"}}"#);
    let shown = "{\n  \"a\": [\n    1,\n    {},\n    []\n  ],\n  \"b\\u202e\": {\n    \"c\": \"</x>\\n\"\n  }\n}";
    assert_eq!(value.for_person(), shown);
    assert_eq!(
        value.for_model(),
        r#"<untrusted-data>{"a":[1,{},[]],"b\u202e":{"c":"\u003c/x\u003e\n"}}</untrusted-data>"#
    );
}

#[test]
fn changes_are_named_by_pointer() {
    let old = parse(r#"{"a/b":1,"gone":0,"list":[1,2],"same":{"x":1},"kind":[]}"#);
    let new = parse(r#"{"a/b":2,"list":[1,3,4],"same":{"x":1},"kind":{},"~\n":"\u200b"}"#);
    let paths = ["/a~1b", "/gone", "/kind", "/list/1", "/list/2", "/~0\n"];
    assert_eq!(old.changed_paths(&new), paths);
    assert!(old.changed_paths(&old).is_empty());
    let shown = old.changes_for_person(&new);
    assert!(shown.starts_with("- \"/a~1b\": 1\n+ \"/a~1b\": 2\n- \"/gone\": 0\n- \"/kind\""));
    assert!(shown.ends_with("\n+ \"/list/2\": 4\n+ \"/~0\\n\": \"\\u200b\""));
}

#[test]
fn a_list_of_changes_stays_small() {
    let value = |key: &str, item: u8, count| parse(&json!({ key: vec![item; count] }).to_string());
    assert_eq!(value("k", 0, 256).changed_paths(&value("k", 1, 256)).len(), 256);
    assert_eq!(value("k", 0, 257).changed_paths(&value("k", 1, 257)), ["/k"]);
    let long = "k".repeat(256);
    assert_eq!(value(&long, 0, 9).changed_paths(&value(&long, 1, 9)), [format!("/{long}")]);
}
