//! Checks that each module uses only those that `lib.rs` declares before it.
//!
//! The source is read line by line, as rustfmt lays it out. Tests and comments may name anything.

use std::fs;
use std::path::Path;

/// The lines of a file that are neither comments nor part of a module of tests.
fn code(source: &str) -> Vec<&str> {
    let (mut kept, mut lines, mut is_test) = (Vec::new(), source.lines(), false);
    while let Some(line) = lines.next() {
        if line.starts_with("#[") {
            is_test |= line == "#[cfg(test)]" || line.starts_with("#[cfg(all(test,");
        } else if !line.trim_start().starts_with("//") {
            if !(std::mem::take(&mut is_test) && line.split(' ').any(|word| word == "mod")) {
                kept.push(line);
            } else if line.ends_with('{') {
                lines.find(|line| *line == "}");
            }
        }
    }
    kept
}

/// The modules that a file declares, in order.
fn children(source: &str) -> Vec<&str> {
    let declared = code(source).into_iter().filter_map(|line| line.strip_suffix(';'));
    declared
        .filter_map(|line| match *line.split(' ').collect::<Vec<_>>() {
            ["mod", name] | [_, "mod", name] => Some(name),
            _ => None,
        })
        .collect()
}

/// The lines that reach through the crate's root to anything but one of `allowed`. The file is
/// `depth` modules below the root.
fn strays<'a>(source: &'a str, depth: usize, allowed: &[&str]) -> Vec<&'a str> {
    let ends_name = |next: char| next != '_' && !next.is_alphanumeric();
    let strays_from = |line: &str, root: &str| {
        let paths = line.split(root).skip(1);
        let mut names = paths.filter_map(|path| path.split(ends_name).next());
        names.any(|name| !allowed.contains(&name))
    };
    let climb = "super::".repeat(depth);
    let mut lines = code(source);
    lines.retain(|line| strays_from(line, "crate::") || strays_from(line, &climb));
    lines
}

/// The faults in the module at `stem` and in all that it declares.
fn faults(stem: &Path, depth: usize, allowed: &[&str]) -> Vec<String> {
    let single = stem.with_extension("rs");
    let file = if single.exists() { single } else { stem.join("mod.rs") };
    let source = fs::read_to_string(&file).unwrap();
    let own = strays(&source, depth, allowed).into_iter();
    let own = own.map(|line| format!("{}: {}", file.display(), line.trim()));
    let nested = children(&source).into_iter();
    own.chain(nested.flat_map(|child| faults(&stem.join(child), depth + 1, allowed))).collect()
}

#[test]
fn every_module_uses_only_those_below_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules = children(include_str!("lib.rs"));
    assert!(["error", "bond", "agent"].iter().all(|module| modules.contains(module)));

    let (mut allowed, mut found) = (Vec::new(), Vec::new());
    for module in modules {
        allowed.push(module);
        found.extend(faults(&folder.join(module), 1, &allowed));
    }
    assert!(
        found.is_empty(),
        "name each thing as `crate::MODULE::..`, with a module that lib.rs declares earlier:\n{}",
        found.join("\n")
    );
}

#[test]
fn each_way_to_reach_up_is_found() {
    for line in [
        "use crate::high::Thing;",
        "use crate::lower::Thing;",
        "use crate::Reexported;",
        "use crate::{low::A, high::B};",
        "use super::super::high::Thing;",
        "    let pair = (crate::low::f(), $crate::high::g());",
    ] {
        let source = format!("#[cfg(test)]\nmod tests {{\n    use crate::high;\n}}\n{line}");
        assert_eq!(strays(&source, 2, &["low"]), [line]);
    }
    let sound = "use crate::low::A;\nuse super::Sibling;\n/// See [`crate::high`].";
    assert_eq!(strays(sound, 2, &["low"]), [""; 0]);
    assert_eq!(children("pub mod b;\n#[cfg(test)]\nmod t;\n#[cfg(x)]\nmod a;"), ["b", "a"]);
}
