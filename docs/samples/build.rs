//! Turns every Rust sample in a guide or README into a doctest.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const PAGES: [&str; 4] = ["docs/*.md", "README.md", "*/README.md", "*/*/README.md"];

/// Around a sample that has no `main`. It gives the names that `docs/concepts.md` describes.
const BEFORE: &str = "use testkit::samples::*;
    let Scene { mut alice, mut bob, wallet, now } = Scene::bonded();";
const AFTER: &str = "Ok::<(), Box<dyn std::error::Error>>(())";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=..");
    let mut items = String::new();
    for path in PAGES.iter().flat_map(|pages| glob::glob(&format!("../../{pages}"))).flatten() {
        let path = path?;
        if path.ends_with("docs/client.md") {
            // Its samples need a relay, so the client's own tests run them.
            continue;
        }
        println!("cargo::rerun-if-changed={}", path.display());
        let text = fs::read_to_string(&path)?;
        let samples = text.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
        let page = path.strip_prefix("../..")?.to_string_lossy();
        let name = page.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let tests: String = samples.map(doctest).collect();
        if !tests.is_empty() {
            items += &format!("#[doc = {tests:?}]\npub mod {name} {{}}\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), items)?)
}

fn doctest(sample: &str) -> String {
    if sample.contains("fn main(") {
        format!("```\n{sample}```\n")
    } else {
        format!("```\n{BEFORE}\n{sample}{AFTER}\n```\n")
    }
}
