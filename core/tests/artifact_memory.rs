//! Artifacts pass through both ends in constant memory. The counting allocator needs a binary of
//! its own. For the long run: `cargo test --test artifact_memory -- --ignored --nocapture`.

use std::alloc::System;

use cap::Cap;
use handfast::artifact::{ArtifactProgress, ArtifactWriter};

const MIB: usize = 1 << 20;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

#[test]
fn sixty_four_mib_pass_in_under_sixteen() {
    stream(64);
}

#[test]
#[ignore = "takes many seconds"]
fn one_gib_passes_in_under_sixteen_mib() {
    stream(1024);
}

/// A reader needs the hash first, so the content is sealed twice rather than kept.
fn stream(mebibytes: usize) {
    let mut block = vec![0; MIB];
    fastrand::Rng::with_seed(1).fill(&mut block);

    let mut first = ArtifactWriter::new([1; 32].into());
    for _ in 0..mebibytes {
        first.push(&block).unwrap();
    }
    first.finish().unwrap();

    let mut writer = ArtifactWriter::new([1; 32].into());
    let mut reader = first.reader().unwrap();
    for _ in 0..mebibytes {
        assert!(reader.push(&writer.push(&block).unwrap()).unwrap() == block);
    }
    reader.push(&writer.finish().unwrap()).unwrap();
    reader.finish().unwrap();

    let total = (mebibytes * MIB) as u64;
    assert_eq!(reader.progress(), ArtifactProgress { done: total, total });
    let peak = HEAP.max_allocated();
    println!("{mebibytes} MiB passed with at most {peak} bytes on the heap");
    assert!((MIB..16 * MIB).contains(&peak), "the heap reached {peak} bytes");
}
