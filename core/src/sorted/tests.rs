use std::collections::BTreeMap;

use super::SortedMap;

#[test]
fn a_map_does_what_the_standard_one_does_as_it_fills_and_empties() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut ours, mut standard) = (SortedMap::new(), BTreeMap::new());
        for step in 0..8_000_u32 {
            let key = random.u32(..4 << (seed + 1));
            let is_filling = step % 4_000 < 1_500;
            match random.u32(..100) {
                0..40 if is_filling => {
                    assert_eq!(ours.insert(key, step), standard.insert(key, step));
                }
                40..80 if is_filling => {
                    *ours.entry(key).or_insert(step) += 1;
                    *standard.entry(key).or_insert(step) += 1;
                }
                0..30 => {
                    let (first, value) = standard.pop_first().unzip();
                    assert_eq!(ours.remove(&first.unwrap_or(key)), value);
                }
                30..90 => assert_eq!(ours.remove(&key), standard.remove(&key)),
                90 => {
                    ours.retain(|it, _| !(key..key + 100).contains(it));
                    standard.retain(|it, _| !(key..key + 100).contains(it));
                }
                91 => assert!(ours.iter().eq(&standard)),
                92 => assert!(ours.backwards().map(|it| &it.0).eq(standard.keys().rev())),
                _ => assert!(ours.range(key..=key + 200).eq(standard.range(key..=key + 200))),
            }
            assert_eq!((ours.len(), ours.get(&key)), (standard.len(), standard.get(&key)));
        }
        assert!(ours.into_iter().eq(standard));
    }
}
