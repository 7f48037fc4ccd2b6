//! Most inputs are scripts: steps between separators, each of one byte that says what to do and
//! the bytes to do it with. Unlike a length, a separator survives insertions.

use memchr::memmem;

const SEPARATOR: &[u8] = b"\n--\n";
const MAX_STEPS: usize = 64;

pub fn steps(input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut start = 0;
    let ends = memmem::find_iter(input, SEPARATOR).chain([input.len()]).take(MAX_STEPS);
    ends.filter_map(move |end| {
        let step = &input[std::mem::replace(&mut start, end + SEPARATOR.len())..end];
        step.split_first().map(|(verb, bytes)| (*verb, bytes))
    })
}

pub fn step(verb: u8, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    [&[verb], bytes.as_ref()].concat()
}

pub fn seed(name: &str, steps: &[Vec<u8>]) -> (String, Vec<u8>) {
    (name.into(), steps.join(SEPARATOR))
}

/// Takes the first bytes, with zeros for any that are missing.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    std::array::from_fn(|_| bytes.split_off_first().copied().unwrap_or(0))
}

/// Takes a byte, as an index among `count` things.
pub fn pick(bytes: &mut &[u8], count: usize) -> usize {
    usize::from(take::<1>(bytes)[0]) % count.max(1)
}

/// An edit is a place in three bytes, how many bytes to remove there, and what to put instead.
pub fn edited(original: &[u8], mut edit: &[u8]) -> Vec<u8> {
    let [high, middle, low, removed] = take(&mut edit);
    let place = u32::from_be_bytes([0, high, middle, low]) as usize % (original.len() + 1);
    let (before, after) = original.split_at(place);
    [before, edit, after.get(removed.into()..).unwrap_or_default()].concat()
}
