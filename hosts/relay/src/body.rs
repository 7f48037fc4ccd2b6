//! Reading a request's body, however slow the link.

use std::time::Duration;

use axum::body::Body;
use handfast::{ErrorCode, MAX_MESSAGE, Result};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tokio::time::timeout;

/// A body may take any time in all, but no byte may take longer than this.
pub const STALL: Duration = Duration::from_secs(60);
/// More than a packet or a part of a file, so that slow senders of those hold up nobody.
const LARGE: usize = 2 * MAX_MESSAGE;

/// Reads up to `limit` bytes. A body that turns out large holds one of the `places` from then on.
pub async fn read(
    mut body: Body,
    limit: usize,
    stall: Duration,
    places: &Semaphore,
) -> Result<Vec<u8>> {
    let (mut bytes, mut place) = (Vec::new(), None);
    while let Some(frame) = timeout(stall, body.frame()).await.or(Err(ErrorCode::MALFORMED))? {
        let Ok(data) = frame.or(Err(ErrorCode::MALFORMED))?.into_data() else { continue };
        if bytes.len() + data.len() > limit {
            return Err(ErrorCode::TOO_LARGE.into());
        }
        if bytes.len() + data.len() > LARGE && place.is_none() {
            place = Some(timeout(stall, places.acquire()).await.or(Err(ErrorCode::RELAY_FULL))?);
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::pin::Pin;
    use std::task::{Context, Poll};

    use axum::body::Bytes;
    use http_body::Frame;
    use tokio::sync::mpsc;

    use super::*;

    const SHORT_STALL: Duration = Duration::from_millis(500);

    struct Dripping(mpsc::Receiver<Bytes>);

    impl http_body::Body for Dripping {
        type Data = Bytes;
        type Error = Infallible;

        fn poll_frame(
            mut self: Pin<&mut Self>,
            context: &mut Context<'_>,
        ) -> Poll<Option<std::result::Result<Frame<Bytes>, Infallible>>> {
            self.0.poll_recv(context).map(|bytes| bytes.map(|it| Ok(Frame::data(it))))
        }
    }

    async fn size(body: Body, limit: usize, places: usize) -> Result<usize> {
        read(body, limit, SHORT_STALL, &Semaphore::new(places)).await.map(|bytes| bytes.len())
    }

    #[tokio::test]
    async fn a_slow_body_is_read_and_a_stalled_one_is_refused() {
        let (sender, drops) = mpsc::channel(1);
        tokio::spawn(async move {
            for _ in 0..50 {
                tokio::time::sleep(SHORT_STALL / 25).await;
                sender.send("x".into()).await.unwrap();
            }
        });
        assert_eq!(size(Body::new(Dripping(drops)), 50, 0).await, Ok(50));

        let (_silent, drops) = mpsc::channel(1);
        assert_eq!(size(Body::new(Dripping(drops)), 50, 0).await, Err(ErrorCode::MALFORMED.into()));
    }

    #[tokio::test]
    async fn only_a_large_body_needs_a_place() {
        let body = |size| Body::from(vec![0; size]);
        assert_eq!(size(body(LARGE), LARGE + 1, 0).await, Ok(LARGE));
        assert_eq!(size(body(LARGE + 1), LARGE + 1, 0).await, Err(ErrorCode::RELAY_FULL.into()));
        assert_eq!(size(body(LARGE + 1), LARGE + 1, 1).await, Ok(LARGE + 1));
        assert_eq!(size(body(LARGE + 1), LARGE, 1).await, Err(ErrorCode::TOO_LARGE.into()));
    }
}
