//! The published vectors of RFC 8785.

use handfast::ErrorCode;
use handfast::document::Json;
use testkit::reference::{reference, reference_json};

#[test]
fn each_input_has_its_published_form() {
    for name in ["arrays", "french", "unicode", "values"] {
        let Some(input) = reference(&format!("jcs/input/{name}.json")) else { return };
        let output = reference(&format!("jcs/output/{name}.json")).unwrap();
        assert_eq!(Json::from_slice(&input).unwrap().as_str().as_bytes(), output, "{name}");
        assert_eq!(Json::from_canonical(&output), Json::from_slice(&input));
    }
}

#[test]
fn each_number_has_its_published_form() {
    let Some(table) = reference_json("jcs/rfc8785-appendix-b-numbers.json") else { return };
    let rows = table["numbers"].as_array().unwrap();
    assert_eq!(rows.len(), 26);
    for row in rows {
        let bits = u64::from_str_radix(row["ieee754_hex"].as_str().unwrap(), 16).unwrap();
        let parsed = format!("{:.20e}", f64::from_bits(bits)).parse::<Json>();
        match row["json"].as_str() {
            Some(text) => {
                assert_eq!(parsed.unwrap().as_str(), text);
                assert_eq!(Json::from_canonical(text.as_bytes()).unwrap().as_str(), text);
            }
            None => assert_eq!(parsed.unwrap_err().code(), ErrorCode::JSON_SYNTAX),
        }
    }
}
