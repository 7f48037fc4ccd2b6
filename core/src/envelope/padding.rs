//! Rounding a packet's size up, so that a relay learns little from it.

use crate::error::{ErrorCode, Result, ensure};
use crate::packet::MAX_ENVELOPE;
use crate::wire::Codec;

const SMALLEST: usize = 192;
/// The number of zeros ends the padding.
pub(crate) const COUNT: usize = 4;

/// How many zeros a packet gets that has `size` bytes without any padding. The rule is Padmé.
pub(super) fn zeros(size: usize) -> usize {
    let size = size + COUNT;
    let exponent = size.ilog2();
    let step = 1 << (exponent - (exponent.ilog2() + 1));
    size.next_multiple_of(step).clamp(SMALLEST, MAX_ENVELOPE).saturating_sub(size)
}

/// Pads `buffer`, for a packet that will have `outside` more bytes around it.
pub(crate) fn pad(buffer: &mut Vec<u8>, outside: usize) {
    let zeros = zeros(buffer.len() + outside);
    buffer.resize(buffer.len() + zeros, 0);
    (zeros as u32).put(buffer);
}

/// Takes the padding off what was sealed in a packet of `size` bytes.
pub(crate) fn unpad(plain: &mut Vec<u8>, size: usize) -> Result<()> {
    let (rest, count) = plain.split_last_chunk::<COUNT>().ok_or(ErrorCode::MALFORMED)?;
    let count = u32::from_be_bytes(*count) as usize;
    let length = rest.len().checked_sub(count).ok_or(ErrorCode::MALFORMED)?;
    let is_blank = rest.iter().skip(length).fold(0, |bits, byte| bits | byte) == 0;
    ensure(is_blank && count == zeros(size.saturating_sub(count + COUNT)), ErrorCode::MALFORMED)?;
    plain.truncate(length);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_adds_under_an_eighth_and_crosses_no_limit() {
        for size in COUNT..=MAX_ENVELOPE {
            let padded = size + zeros(size - COUNT);
            assert!(padded == SMALLEST || (padded - size) * 8 < size, "{size}");
            assert!(padded <= if size <= 16_384 { 16_384 } else { MAX_ENVELOPE }, "{size}");
        }
    }

    #[test]
    fn larger_packets_are_rounded_more_finely() {
        let padded = |size: usize| size + zeros(size - COUNT);
        assert_eq!([193, 257, 16_385, 65_537].map(padded), [208, 272, 17_408, 67_584]);
    }

    #[test]
    fn only_the_one_right_padding_comes_off() {
        let mut padded = vec![7; 10];
        pad(&mut padded, 46);
        let (mut marked, mut longer, mut overrun) =
            (padded.clone(), padded.clone(), padded.clone());
        marked[10] = 1;
        longer.insert(10, 0);
        *longer.last_mut().unwrap() += 1;
        overrun[142] = 1;
        for mut wrong in [marked, longer, overrun, vec![0; 3]] {
            let (size, before) = (wrong.len() + 46, wrong.clone());
            assert_eq!(unpad(&mut wrong, size), Err(ErrorCode::MALFORMED.into()));
            assert_eq!(wrong, before);
        }
        assert_eq!(unpad(&mut padded, 192), Ok(()));
        assert_eq!(padded, [7; 10]);
    }
}
