//! Bodies on their way in and out, however slow the link.

use std::time::Duration;

use handfast::{ErrorCode, Result};
use http_body_util::BodyExt;
use hyper::body::{Body, Bytes};
use tokio::time::{Instant, timeout_at};

use crate::limits::NodeLimits;
use crate::log::Warning;
use crate::shares::Share;

static NO_MEMORY: Warning = Warning::new("a large request was refused");
static CUT_SHORT: Warning = Warning::new("a poll was given only part of its mail, or none");
const CAUSE: &str = "transfers under way have reached transfer-bytes or source-transfer-bytes";

/// A body up to this size needs no share of memory, so ordinary mail never waits for large files.
const SMALL: usize = 64 << 10;

/// Reads up to `limit` bytes, which may take any time in all if they keep coming.
pub async fn read(
    mut body: impl Body<Data = Bytes> + Unpin,
    limit: usize,
    limits: &NodeLimits,
    memory: &mut Share,
) -> Result<Vec<u8>> {
    let mut bytes =
        Vec::with_capacity(body.size_hint().lower().min(limit.min(SMALL) as u64) as usize);
    let mut deadline = Instant::now() + limits.stall;
    while let Some(frame) =
        timeout_at(deadline, body.frame()).await.or(Err(ErrorCode::MALFORMED))?
    {
        let Ok(data) = frame.or(Err(ErrorCode::MALFORMED))?.into_data() else { continue };
        if bytes.len() + data.len() > limit {
            return Err(ErrorCode::TOO_LARGE.into());
        }
        hold(memory, bytes.len() + data.len())?;
        bytes.extend_from_slice(&data);
        let earned = Duration::from_secs(data.len() as u64) / limits.slowest_body;
        deadline = (deadline + earned).min(Instant::now() + limits.stall);
    }
    Ok(bytes)
}

/// A response's body, which keeps its share of memory until the last byte has left.
pub fn outgoing(bytes: Vec<u8>, mut memory: Share) -> Result<Bytes> {
    struct Outgoing {
        bytes: Vec<u8>,
        _memory: Share,
    }

    impl AsRef<[u8]> for Outgoing {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }

    hold(&mut memory, bytes.len())?;
    Ok(Bytes::from_owner(Outgoing { bytes, _memory: memory }))
}

/// Takes the memory for a poll's answer while that is built.
pub fn room_in(memory: &mut Share) -> impl FnMut(usize) -> bool {
    move |size| {
        let has_room = fits(memory, size);
        if !has_room {
            CUT_SHORT.say(CAUSE);
        }
        has_room
    }
}

fn fits(memory: &mut Share, size: usize) -> bool {
    size <= SMALL || memory.grow_to(size as u64)
}

fn hold(memory: &mut Share, size: usize) -> Result<()> {
    if fits(memory, size) {
        return Ok(());
    }
    NO_MEMORY.say(CAUSE);
    Err(ErrorCode::RELAY_FULL.into())
}

#[cfg(test)]
mod tests {
    use http_body_util::{Channel, Full};

    use super::*;
    use crate::shares::Shares;

    fn share(shares: &std::sync::Arc<Shares>) -> Share {
        shares.of([192, 0, 2, 1].into())
    }

    async fn size(body: impl Body<Data = Bytes> + Unpin, limit: usize, room: u64) -> Result<usize> {
        let mut memory = share(&Shares::new(room, room));
        read(body, limit, &NodeLimits::default(), &mut memory).await.map(|bytes| bytes.len())
    }

    /// A hundred pieces, with a pause before each.
    async fn dripped(piece: usize, pause: u64) -> Result<usize> {
        let (mut sender, body) = Channel::<Bytes>::new(1);
        tokio::spawn(async move {
            for _ in 0..100 {
                tokio::time::sleep(Duration::from_secs(pause)).await;
                _ = sender.send_data(vec![0; piece].into()).await;
            }
        });
        size(body, usize::MAX, u64::MAX).await
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_body_is_read_and_a_stalled_or_dripping_one_is_refused() {
        assert_eq!(dripped(4000, 59).await, Ok(400_000));
        assert_eq!(dripped(4000, 61).await, Err(ErrorCode::MALFORMED.into()));
        assert_eq!(dripped(1, 1).await, Err(ErrorCode::MALFORMED.into()));
    }

    #[tokio::test]
    async fn only_a_large_body_needs_a_share_of_memory() {
        let (body, large) = (|size| Full::from(vec![0; size]), SMALL + 1);
        assert_eq!(size(body(SMALL), large, 0).await, Ok(SMALL));
        assert_eq!(size(body(large), large, 0).await, Err(ErrorCode::RELAY_FULL.into()));
        assert_eq!(size(body(large), large, large as u64).await, Ok(large));
        assert_eq!(size(body(large), SMALL, u64::MAX).await, Err(ErrorCode::TOO_LARGE.into()));
    }

    #[test]
    fn a_large_answer_keeps_its_share_until_it_has_left() {
        let shares = Shares::new(2 * SMALL as u64, u64::MAX);
        let answer = || outgoing(vec![0; SMALL + 1], share(&shares));
        let leaving = answer().unwrap();
        assert_eq!(answer(), Err(ErrorCode::RELAY_FULL.into()));
        drop(leaving);
        assert_eq!(answer().unwrap().len(), SMALL + 1);
    }
}
