//! Artifacts pass through both ends in constant memory.

use handfast::artifact::{ArtifactProgress, ArtifactWriter};

use crate::kit::{MIB, capped};

#[test]
fn sixty_four_mib_pass_in_under_sixteen() {
    stream(64);
}

#[test]
#[ignore = "slow: make limits"]
fn one_gib_passes_in_under_sixteen_mib() {
    stream(1024);
}

/// A reader needs the hash first, so the content is sealed twice rather than kept.
fn stream(mebibytes: usize) {
    let _cap = capped(16);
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
}
