//! Carrying one exchange's heads and bodies between hyper and the driver.

use std::num::NonZero;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use handfast::driver::{BodyChunk, Driver};
use handfast::grant::HttpHeader;
use http_body_util::BodyExt;
use hyper::HeaderMap;
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{HeaderName, HeaderValue};
use tokio::task::JoinSet;

use crate::error::{Error, Result};
use crate::host::{Host, Pending};

/// An empty body has room for this, so a small one need not ask.
const FIRST_ROOM: usize = 64 << 10;

/// One of the driver's tickets, which is cancelled when this is dropped.
pub struct Ticket {
    host: Host,
    number: u64,
}

impl Ticket {
    /// Made in the engine, so that it is dropped if nobody waits for it any more.
    pub fn new(
        host: &Host,
        start: impl FnOnce(&mut Driver) -> handfast::Result<u64> + Send + 'static,
    ) -> Pending<Self> {
        let mut start = Some((host.detached(), start));
        host.wait_for(move |state| {
            let Some((host, start)) = start.take() else { return Ok(None) };
            Ok(Some(Self::of(host, start(&mut state.driver)?)))
        })
    }

    pub fn of(host: Host, number: u64) -> Self {
        Self { host, number }
    }

    pub fn act(&self, act: impl FnOnce(&mut Driver, u64) + Send + 'static) {
        let number = self.number;
        self.host.act(move |state| act(&mut state.driver, number));
    }

    pub fn until<T: Send + 'static>(
        &self,
        mut outcome: impl FnMut(&mut Driver, u64) -> handfast::Result<Option<T>> + Send + 'static,
    ) -> Pending<T> {
        let number = self.number;
        self.host.wait_for(move |state| outcome(&mut state.driver, number))
    }

    /// Sends a body as there is room for it, and hangs up if it breaks off.
    pub async fn send(&self, mut body: Incoming) -> Result<()> {
        let mut room = FIRST_ROOM;
        while let Some(frame) = body.frame().await {
            let frame = frame.inspect_err(|_| self.act(Driver::cancel)).map_err(Error::other)?;
            let mut bytes = frame.into_data().unwrap_or_default();
            while !bytes.is_empty() {
                if room == 0 {
                    let asked = self.until(|it, ticket| it.body_room(ticket).map(NonZero::new));
                    room = asked.await?.get() as usize;
                }
                let piece = bytes.split_to(room.min(bytes.len()));
                room -= piece.len();
                self.write(piece, false);
            }
        }
        self.write(Bytes::new(), true);
        Ok(())
    }

    fn write(&self, bytes: Bytes, is_last: bool) {
        // Whoever reads the exchange hears why it is over.
        self.act(move |driver, ticket| _ = driver.write_body(ticket, &bytes, is_last));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.act(Driver::cancel);
    }
}

/// The body that the other side sends.
pub struct Arriving {
    ticket: Arc<Ticket>,
    asked: Option<Pending<BodyChunk>>,
    is_whole: bool,
    /// Stops when this is dropped.
    sending: JoinSet<Result<()>>,
}

impl Arriving {
    pub fn new(ticket: Arc<Ticket>, is_empty: bool) -> Self {
        Self { ticket, asked: None, is_whole: is_empty, sending: JoinSet::new() }
    }

    /// A service may answer while it still reads the request.
    pub fn send_meanwhile(&mut self, body: Incoming) {
        let ticket = self.ticket.clone();
        self.sending.spawn(async move { ticket.send(body).await });
    }
}

impl Body for Arriving {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>>>> {
        let Self { ticket, asked, is_whole, .. } = self.get_mut();
        if *is_whole {
            return Poll::Ready(None);
        }
        let chunk = ready!(
            Pin::new(asked.get_or_insert_with(|| ticket.until(Driver::read_body))).poll(context)
        );
        *asked = None;
        Poll::Ready(Some(chunk.map(|chunk| {
            *is_whole = chunk.is_last;
            Frame::data(chunk.bytes.into())
        })))
    }

    fn is_end_stream(&self) -> bool {
        self.is_whole
    }
}

pub fn from_hyper(headers: &HeaderMap) -> Vec<HttpHeader> {
    let header = |(name, value): (&HeaderName, &HeaderValue)| HttpHeader {
        name: name.to_string(),
        value: value.as_bytes().iter().map(|byte| char::from(*byte)).collect(),
    };
    headers.iter().map(header).collect()
}

/// The core has checked that each character is one byte.
pub fn to_hyper(headers: Vec<HttpHeader>) -> impl Iterator<Item = (String, Vec<u8>)> {
    headers.into_iter().map(|it| (it.name, it.value.chars().map(|char| char as u8).collect()))
}
