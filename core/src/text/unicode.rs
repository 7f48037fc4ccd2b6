//! What takes the largest of Unicode's tables.
//!
//! Every JavaScript runtime has those tables already. With the feature `js` a browser does not
//! download them again.

pub(crate) use tables::{decomposed, is_other_letter, lowercase};

/// The same for any two texts that differ only in case, such as `Straße` and `STRASSE`.
pub(crate) fn caseless(text: &str) -> String {
    lowercase(&tables::uppercase(text))
}

#[cfg(not(all(target_family = "wasm", feature = "js")))]
mod tables {
    use icu_properties::props::{EnumeratedProperty, GeneralCategory};

    /// Whether this is a letter of the general category `Lo`.
    pub fn is_other_letter(character: char) -> bool {
        GeneralCategory::for_char(character) == GeneralCategory::OtherLetter
    }

    pub fn lowercase(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn uppercase(text: &str) -> String {
        text.to_uppercase()
    }

    /// Normal form D, in which an accent is always stored apart from its letter.
    pub fn decomposed(text: &str) -> String {
        icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(text).into_owned()
    }
}

#[cfg(all(target_family = "wasm", feature = "js"))]
mod tables {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = ["String", "prototype", "toLowerCase"], js_name = call)]
        pub fn lowercase(text: &str) -> String;

        #[wasm_bindgen(js_namespace = ["String", "prototype", "toUpperCase"], js_name = call)]
        pub fn uppercase(text: &str) -> String;

        #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
        fn normalize(text: &str, form: &str) -> String;

        type RegExp;

        #[wasm_bindgen(constructor)]
        fn new(pattern: &str, flags: &str) -> RegExp;

        #[wasm_bindgen(method)]
        fn test(this: &RegExp, text: char) -> bool;
    }

    pub fn is_other_letter(character: char) -> bool {
        RegExp::new(r"\p{Lo}", "u").test(character)
    }

    pub fn decomposed(text: &str) -> String {
        normalize(text, "NFD")
    }
}
