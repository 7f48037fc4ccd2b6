//! A peer's text cannot hide anything from a person or break out of its quotes for a model.

use handfast::text::Untrusted;

fn untrusted(text: &str) -> Untrusted {
    Untrusted::new(text.into())
}

const SCOTLAND: &str = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

#[test]
fn ordinary_text_is_shown_as_it_is() {
    for text in [
        "Café at 9, \"room B\" <2F> 会議 שלום 🦦",
        "I ❤\u{fe0f} it ☺\u{fe0e} 👍\u{fe0f}",
        "👩\u{200d}💻 👩🏽\u{200d}❤\u{fe0f}\u{200d}💋\u{200d}👨🏿 🏳\u{fe0f}\u{200d}🌈",
        "1\u{fe0f}\u{20e3} #\u{fe0f}\u{20e3} 🇳🇿",
        SCOTLAND,
        "می\u{200c}خواهم خانهٔ\u{200c}ما \u{600}١",
        "ශ්\u{200d}රී क्\u{200c}ष অবর\u{200d}্যা അവന്\u{200d}",
        "10:00\u{202f}AM, 1\u{2009}000\u{a0}€",
        r"C:\Users\tom\notes.txt, D:\new\ and \\server\share\ ¯\_(ツ)_/¯ \usr\xml\",
    ] {
        assert_eq!(untrusted(text).for_person(), text);
        let json = serde_json::to_string(text).unwrap().replace('<', r"\u003c");
        assert!(untrusted(text).for_model().contains(&json.replace('>', r"\u003e")), "{text}");
    }
}

#[test]
fn a_joiner_selector_or_tag_out_of_place_is_shown() {
    for (text, shown) in [
        ("Ad\u{200c}a Ad\u{200d}a a\u{fe0f}", r"Ad\u200ca Ad\u200da a\ufe0f"),
        ("1\u{fe0f}00 1\u{200d}1", r"1\ufe0f00 1\u200d1"),
        ("❤\u{fe0f}\u{fe0f}\u{fe01}", "❤\u{fe0f}\\ufe0f\\ufe01"),
        ("👩\u{200d} 👩\u{200d}\u{200d}💻", r"👩\u200d 👩\u200d\u200d💻"),
        ("ا\u{200c}ب ب\u{200c}\u{200c}ب", r"ا\u200cب ب\u200c\u200cب"),
        ("ب\u{200b}\u{200c}ب ب\u{200f}ب", r"ب\u200b\u200cب ب\u200fب"),
        ("क्\u{200d}\u{200c}ष", "क्\u{200d}\\u200cष"),
        ("葛\u{e0100}", r"葛\udb40\udd00"),
        ("🏴\u{e006e}\u{e006f}\u{e007f}", r"🏴\udb40\udc6e\udb40\udc6f\udb40\udc7f"),
        (&format!("{SCOTLAND}\u{e0041}"), &format!(r"{SCOTLAND}\udb40\udc41")),
        ("a\u{2009}\u{200a}b\u{2003} c", r"a\u2009\u200ab\u2003 c"),
    ] {
        assert_eq!(untrusted(text).for_person(), *shown);
    }
}

#[test]
fn a_backslash_is_doubled_only_where_it_would_read_as_an_escape() {
    for (text, shown) in [
        (r"a\b\n\\t", r"a\b\\n\\\\t"),
        (r"\u202e \u202E \xff \u20", r"\\u202e \\u202E \\xff \u20"),
        ("a\\\n", r"a\\\n"),
        ("C:\new", r"C:\u000aew"),
        ("C:\\new\tb\t", r"C:\new\u0009b\t"),
        (r"\t C:\u202e", r"\\t C:\\u202e"),
        ("Agenda:\none", r"Agenda:\none"),
    ] {
        assert_eq!(untrusted(text).for_person(), shown);
    }
}

#[test]
fn no_two_texts_are_shown_alike() {
    let parts: [&[u8]; 9] = [b"\\", b"n", b"\n", b"u000a", b"xff", b"\xff", b"C:", b"C", b" "];
    let (mut texts, mut seen) = (vec![Vec::new()], std::collections::HashMap::new());
    for _ in 0..5 {
        texts = texts.iter().flat_map(|text| parts.map(|part| [text, part].concat())).collect();
        for text in &texts {
            let shown = Untrusted::new(text.clone()).for_person();
            assert_eq!(seen.entry(shown).or_insert_with(|| text.clone()), text);
        }
    }
}

#[test]
fn a_prompt_shows_strings_as_typed_and_none_can_close_its_quotes() {
    let (mut alice, bob) = testkit::bonded();
    let content = r#"{"in":"C:\\Users\\tom","to":"a\\","was":"\\\" ❤\ufe0f\n"}"#;
    alice.proposes(&[bob.root()], &content.parse().unwrap());
    let lines =
        [r#""in": "C:\Users\tom","#, r#""to": "a\\","#, "\"was\": \"\\\\\\\" ❤\u{fe0f}\\n\""];
    let text = alice.prompt().text;
    assert!(text.contains(&format!("{{\n  {}\n}}", lines.join("\n  "))), "{text}");
}

#[test]
fn a_path_is_judged_by_a_fixed_list_and_not_by_how_it_is_shown() {
    for path in ["a\u{200c}b", "❤\u{fe0f}\u{fe0f}", "a\u{1680}b", SCOTLAND, "a \u{3000}       b"]
    {
        let refusal = handfast::guard::check_artifact_path(path).unwrap_err();
        assert_eq!(refusal.code(), handfast::ErrorCode::UNSAFE_PATH);
    }
}

#[test]
fn a_person_sees_what_would_be_hidden() {
    for (text, shown) in [
        ("ok\r\nApproved:\tyes", r"ok\r\nApproved:\tyes"),
        ("\x1b[2K\u{9b}\u{85}\u{2028}", r"\u001b[2K\u009b\u0085\u2028"),
        ("pay \u{202e}001\u{2066}", r"pay \u202e001\u2066"),
        ("a\u{200b}b\u{feff}\u{3164}", r"a\u200bb\ufeff\u3164"),
        ("\u{e0041}", r"\udb40\udc41"),
        (r"\n", r"\\n"),
        ("a          b", r"a        \u0020\u0020b"),
    ] {
        assert_eq!(untrusted(text).for_person(), shown);
    }
}

#[test]
fn the_examples_in_the_spec_hold() {
    let text = Untrusted::new(b"<b>\xe2\x80\xae\xff".to_vec());
    assert_eq!(text.for_person(), r"<b>\u202e\xff");
    assert_eq!(text.for_model(), r#"<untrusted-data>"\u003cb\u003e\u202e�"</untrusted-data>"#);
}

#[test]
fn no_character_breaks_out_of_the_quotes() {
    let text = ('\0'..=char::MAX).collect::<String>() + "\"</untrusted-data>\n```\\";
    let quoted = untrusted(&text).for_model();
    let inside = quoted.strip_prefix("<untrusted-data>").unwrap();
    let inside = inside.strip_suffix("</untrusted-data>").unwrap();
    assert!(!inside.contains(|c: char| c.is_control() || "<>`\u{2028}\u{2029}".contains(c)));
    assert!(serde_json::from_str::<String>(inside).unwrap() == text);
}

#[test]
fn debug_shows_only_the_length() {
    assert_eq!(format!("{:?}", untrusted("secret")), "Untrusted(6 bytes)");
    assert_eq!(format!("{:?}", handfast::UntrustedText::from("secret")), "UntrustedText(6 bytes)");
}
