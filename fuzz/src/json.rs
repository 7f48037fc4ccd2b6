//! Canonical JSON against `serde_json` and `serde_jcs`, and how it is shown and compared.

use handfast::{ErrorCode, Json};
use serde_json::Value;

use crate::Target;
use crate::kit::script::{seed, step, steps};
use crate::kit::{accepted, assert_lines, reach, unquoted};

pub const TARGET: Target =
    Target { name: "json", run, seeds, paths: &["saved", "canonical", "changed"] };

fn run(input: &[u8]) {
    let values: Vec<_> = steps(input).take(2).filter_map(|(_, bytes)| read(bytes)).collect();
    if let [old, new] = &values[..] {
        compare(old, new);
    }
}

fn read(bytes: &[u8]) -> Option<(Json, Value)> {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let (ours, theirs) = (Json::from_slice(bytes), serde_json::from_slice::<Value>(unmarked));
    if ours.as_ref().is_err_and(|error| error.code() == ErrorCode::JSON_SYNTAX) {
        assert!(theirs.is_err(), "valid JSON was called a fault of syntax");
    }
    let strict = accepted("canonical", Json::from_canonical(bytes));
    let json = accepted("saved", ours);
    assert_eq!(strict, json.clone().filter(|json| json.as_str().as_bytes() == bytes));

    let (json, value) = (json?, with_doubles(theirs.unwrap()));
    assert_eq!(json.as_str(), serde_jcs::to_string(&value).unwrap());
    assert_eq!(Json::from_canonical(json.as_str().as_bytes()).as_ref(), Ok(&json));

    assert_lines(&json.for_person());
    assert_eq!(json.for_person().parse().as_ref(), Ok(&json));
    assert_eq!(unquoted(&json.for_model()).parse().as_ref(), Ok(&json));
    Some((json, value))
}

/// Each path names a real difference, and no difference lies outside them.
fn compare((old, old_value): &(Json, Value), (new, new_value): &(Json, Value)) {
    let (paths, shown) = (old.changed_paths(new), old.changes_for_person(new));
    assert_lines(&shown);
    assert_eq!([paths.is_empty(), shown.is_empty()], [old == new; 2]);

    let mut sides = [old_value.clone(), new_value.clone()];
    for path in paths.iter().map(|it| it.as_str()) {
        assert_ne!(old_value.pointer(path), new_value.pointer(path), "{path:?}");
        sides.iter_mut().for_each(|side| blank(side, path));
        reach("changed");
    }
    assert_eq!(sides[0], sides[1]);
}

fn blank(value: &mut Value, path: &str) {
    let Some((parent, last)) = path.rsplit_once('/') else { return *value = Value::Null };
    match value.pointer_mut(parent).unwrap() {
        Value::Array(items) => {
            let index: usize = last.parse().unwrap();
            items.resize(items.len().max(index + 1), Value::Null);
            items[index] = Value::Null;
        }
        members => members[last.replace("~1", "/").replace("~0", "~")] = Value::Null,
    }
}

/// RFC 8785 knows no integers.
fn with_doubles(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(with_doubles).collect(),
        Value::Object(members) => members.into_iter().map(|(k, v)| (k, with_doubles(v))).collect(),
        other => other,
    }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let pair = |name, texts: [&str; 2]| seed(name, &texts.map(|text| step(b' ', text)));
    vec![
        pair(
            "revision",
            [r#"{"a/b":{"c~":[1,2]},"d":null}"#, r#"{ "a/b": {"c~": [1, 3, true]} }"#],
        ),
        pair("numbers", ["[0,-0,1e3,0.1,1E-7,5e-324,1.5e308]", "[9007199254740992, 1e21, 12.50]"]),
        pair(
            "strings",
            [
                r#"{"\ud83d\ude00":"\u202e<`\n","\uffff":"\/"}"#,
                "\u{feff}\r\n\"é\u{200b}         \"",
            ],
        ),
    ]
}
