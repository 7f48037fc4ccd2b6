//! Reads one JSON string or number, and prints a double.
//!
//! RFC 8785 defines these by what JavaScript does. With the feature `js` the runtime does them, and
//! a browser does not download the code and tables again.

pub(super) use conversions::{number, shortest, string, with_exponent};

/// Why a token is not a string.
pub(super) enum BadString {
    Miswritten,
    LoneSurrogate,
}

#[cfg(not(all(target_family = "wasm", feature = "js")))]
mod conversions {
    use super::BadString;

    pub fn string(token: &str) -> Result<String, BadString> {
        serde_json::from_str(token).map_err(|_| {
            if is_well_written(token) { BadString::LoneSurrogate } else { BadString::Miswritten }
        })
    }

    /// The nearest double, which is not finite if the number is too large. `None` if it is miswritten.
    pub fn number(token: &str) -> Option<f64> {
        serde_json::from_str(token).ok().or_else(|| is_well_written(token).then_some(f64::INFINITY))
    }

    /// The text that RFC 8785 gives a finite double.
    pub fn shortest(double: f64) -> String {
        ryu_js::Buffer::new().format(double).to_owned()
    }

    /// One digit, this many more after the point, and an exponent.
    pub fn with_exponent(double: f64, decimals: usize) -> String {
        format!("{double:.decimals$e}")
    }

    /// Skipping a value checks all but the pairing of surrogates and the size of a number.
    fn is_well_written(token: &str) -> bool {
        serde_json::from_str::<serde::de::IgnoredAny>(token).is_ok()
    }
}

#[cfg(all(target_family = "wasm", feature = "js"))]
mod conversions {
    use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

    use super::BadString;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(catch, js_namespace = JSON)]
        fn parse(text: &str) -> Result<JsValue, JsValue>;

        #[wasm_bindgen(js_namespace = ["String", "prototype", "isWellFormed"], js_name = call)]
        fn is_well_formed(text: &JsValue) -> bool;

        #[wasm_bindgen(js_namespace = JSON, js_name = stringify)]
        pub fn shortest(double: f64) -> String;

        #[wasm_bindgen(js_namespace = ["Number", "prototype", "toExponential"], js_name = call)]
        pub fn with_exponent(double: f64, decimals: usize) -> String;
    }

    pub fn string(token: &str) -> Result<String, BadString> {
        let value = parse(token).map_err(|_| BadString::Miswritten)?;
        let text = value.as_string().ok_or(BadString::Miswritten)?;
        if is_well_formed(&value) { Ok(text) } else { Err(BadString::LoneSurrogate) }
    }

    pub fn number(token: &str) -> Option<f64> {
        parse(token).ok()?.as_f64()
    }
}
