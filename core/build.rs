//! Packs BIP-39's English word list. As 2,048 strings it would cost more in pointers than in letters.

use std::path::Path;
use std::{env, fs, io};

/// Writes each word as a digit, which counts the letters that it shares with the word before, and
/// then the rest of its letters.
fn main() -> io::Result<()> {
    let (mut packed, mut previous) = (String::new(), "");
    for word in bip39::Language::English.word_list() {
        let shared = word.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
        packed += &format!("{shared}{}", &word[shared..]);
        previous = word;
    }
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("bip39.txt"), packed)
}
