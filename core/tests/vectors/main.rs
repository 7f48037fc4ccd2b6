//! Runs every file in `vectors/cases` through the public API.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use serde_json::{Value, json};

mod generated;
mod step;

#[test]
fn every_vector_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../vectors/cases");
    let (mut passed, mut failures) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let file: Value = serde_json::from_slice(&fs::read(entry.path()).unwrap()).unwrap();
        for case in file["cases"].as_array().unwrap() {
            let outcome = catch_unwind(|| run(&file["setup"], &case["steps"]));
            match outcome.unwrap_or_else(|_| Err("a step could not be run".into())) {
                Ok(()) => passed += 1,
                Err(fault) => {
                    failures.push(format!("{:?}, {}: {fault}", entry.file_name(), case["name"]));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{passed} passed, but not:\n{}", failures.join("\n"));
    assert!(passed > 0, "there are no vectors");
}

#[test]
fn a_result_matches_only_if_every_expected_member_does() {
    let actual = json!({ "a": [1, { "b": null }], "c": "d" });
    let differs = |expected| difference(&expected, &actual);

    assert_eq!(differs(json!({ "a": [1, {}] })), None);
    assert_eq!(differs(json!({ "c": "e" })).unwrap(), r#"/c is "d", not "e""#);
    assert!(differs(json!({ "a": [1] })).is_some());
    assert!(differs(json!({ "a": [1, { "b": {} }] })).is_some());
    assert!(differs(json!({ "e": null })).is_some());
}

fn run(setup: &Value, steps: &Value) -> Result<(), String> {
    let mut host = step::Host::default();
    let steps = setup.as_array().into_iter().flatten().chain(steps.as_array().unwrap());
    for (step, number) in steps.zip(1..) {
        let outcome = host.run(step);
        let kind = if step.get("error").is_some() { "error" } else { "returns" };
        let fault = match (step.get(kind), outcome.get(kind)) {
            (_, None) => Some(format!(" gave {outcome}")),
            (expected, Some(actual)) => expected.and_then(|expected| difference(expected, actual)),
        };
        if let Some(fault) = fault {
            return Err(format!("step {number}, {}: {kind}{fault}", step["call"]));
        }
    }
    Ok(())
}

/// Where `actual` first departs from `expected`, which may leave out members of objects.
fn difference(expected: &Value, actual: &Value) -> Option<String> {
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => {
            expected.iter().find_map(|(name, expected)| match actual.get(name) {
                Some(actual) => Some(format!("/{name}{}", difference(expected, actual)?)),
                None => Some(format!("/{name} is missing")),
            })
        }
        (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
            let mut pairs = expected.iter().zip(actual).enumerate();
            pairs.find_map(|(index, (a, b))| Some(format!("/{index}{}", difference(a, b)?)))
        }
        _ => (expected != actual).then(|| format!(" is {actual}, not {expected}")),
    }
}
