//! The words, as they are shown and as people type them.

use bip39::{Language, Mnemonic};

use super::*;

fn words_of(entropy: [u8; 32]) -> Vec<String> {
    RecoveryPhrase::new(entropy.into()).to_string().split(' ').map(String::from).collect()
}

fn refusal(words: &[String]) -> (ErrorCode, Option<u64>, Option<String>) {
    let error = words.join(" ").parse::<RecoveryPhrase>().unwrap_err();
    (error.code(), error.details().position, error.details().suggestion.clone())
}

#[test]
fn phrases_are_those_of_an_independent_library() {
    let mut random = fastrand::Rng::with_seed(39);
    let drawn = std::iter::repeat_with(|| std::array::from_fn(|_| random.u8(..))).take(12);
    for entropy in drawn.chain([[0; 32], [0x7f; 32], [0x80; 32], [0xff; 32]]) {
        let theirs = Mnemonic::from_entropy_in(Language::English, &entropy).unwrap().to_string();
        let ours = RecoveryPhrase::new(entropy.into());
        assert_eq!((ours.to_string(), theirs.parse()), (theirs.clone(), Ok(ours)));
    }
}

#[test]
fn case_spacing_numbering_and_line_ends_do_not_matter() {
    let (phrase, words) = (RecoveryPhrase::new([7; 32].into()), words_of([7; 32]));
    let each = |form: &dyn Fn(usize) -> String| (0..24).map(form).collect::<String>();
    for typed in [
        format!("\u{feff}  {}\r\n", words.join("\u{a0} \t").to_uppercase()),
        words.join(",\r"),
        each(&|at| format!("{}. {}\r\n", at + 1, words[at])),
        each(&|at| format!("({:02}){}", at + 1, words[at])),
        each(&|at| format!("{}{}", at % 6 + 1, words[at])),
        each(&|at| format!("{0}) {1}\n", at / 2 + at % 2 * 12 + 1, words[at / 2 + at % 2 * 12])),
    ] {
        assert_eq!(typed.parse(), Ok(phrase.clone()), "{typed}");
    }
}

#[test]
fn a_mistyped_word_is_named_with_a_suggestion() {
    for (typed, meant) in [
        ("abandno", Some("abandon")),
        ("mosqito", Some("mosquito")),
        ("mosq", Some("mosquito")),
        ("caf\u{e9}", Some("cage")),
        ("qqqqqqqq", None),
    ] {
        let mut words = words_of([7; 32]);
        words[16] = typed.into();
        assert_eq!(refusal(&words), (ErrorCode::PHRASE_WORD, Some(17), meant.map(String::from)));
    }
}

#[test]
fn a_missing_word_and_a_bad_checksum_are_named() {
    let mut words = words_of([7; 32]);
    for count in [0, 12, 23] {
        assert_eq!(refusal(&words[..count]), (ErrorCode::PHRASE_LENGTH, None, None));
    }
    assert_eq!(refusal(&[&words[..], &words[..1]].concat()).0, ErrorCode::PHRASE_LENGTH);
    words.swap(0, 1);
    assert_eq!(refusal(&words), (ErrorCode::PHRASE_CHECKSUM, None, None));
}

#[test]
fn a_typed_phrase_has_at_most_4096_bytes() {
    let phrase = words_of([7; 32]).join(" ");
    edge(4096, ErrorCode::TOO_LARGE, |size| format!("{phrase:size$}").parse::<RecoveryPhrase>());
}

#[test]
fn a_commitment_is_read_only_with_both_signatures() {
    let (alice, phrase) = (Person::new("Alice"), RecoveryPhrase::new(fresh()));
    let commitment = alice.wallet.commitment(&phrase, Some(now())).unwrap();
    let text = commitment.to_string();
    let (prefix, digits) = text.rsplit_once(':').unwrap();
    assert_eq!(format!(" {prefix}:{}\r\n", digits.to_uppercase()).parse(), Ok(commitment));
    for field in [0, 32, 71, 72, 136] {
        let digits = hex::encode(flipped(&hex::decode(digits).unwrap(), field));
        let changed = format!("{prefix}:{digits}").parse::<Commitment>();
        assert_eq!(code_of(changed), ErrorCode::BAD_SIGNATURE);
    }
    for other in [digits, &text[..text.len() - 2], &format!("{text}00")] {
        assert_eq!(code_of(other.parse::<Commitment>()), ErrorCode::MALFORMED);
    }
    assert_eq!(format!("{phrase:?}"), "RecoveryPhrase(<secret>)");
}
