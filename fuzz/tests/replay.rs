//! Runs every seed through its target, with no fuzzer.

use std::fs;
use std::path::Path;

use handfast_fuzz::{TARGETS, Target, take_reached};

#[test]
fn the_seeds_pass_and_reach_the_accepting_paths() {
    let unreached: Vec<_> = TARGETS.iter().flat_map(unreached).collect();
    assert!(unreached.is_empty(), "after a change of format, `make fuzz-seeds`: {unreached:?}");
}

fn unreached(target: &Target) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target.name);
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        println!("{}", path.display());
        (target.run)(&fs::read(path).unwrap());
    }
    let reached = take_reached();
    let missed = target.paths.iter().filter(|path| !reached.contains(**path));
    missed.map(|path| format!("{}: {path}", target.name)).collect()
}
