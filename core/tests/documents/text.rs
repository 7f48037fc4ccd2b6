//! A peer's text cannot hide anything from a person or break out of its quotes for a model.

use handfast::text::Untrusted;

fn untrusted(text: &str) -> Untrusted {
    Untrusted::new(text.into())
}

#[test]
fn ordinary_text_is_shown_as_it_is() {
    let text = "Café at 9, \"room B\" <2F> 会議 שלום 🦦";
    assert_eq!(untrusted(text).for_person(), text);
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
}
