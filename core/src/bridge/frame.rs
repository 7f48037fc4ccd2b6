//! What the profile's content holds.

use std::fmt;

use super::request::Request;
use crate::grant::HttpHeader;
use crate::text::UntrustedText;
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

pub(crate) const MAX_FRAMES: usize = 1024;

/// One step of the ask or exchange that has this id.
pub(crate) struct Frame {
    pub id: u64,
    pub part: Part,
}

codec!(Frame { id, part });

pub(crate) enum Part {
    Ask,
    Services { now: Timestamp, services: Vec<SharedService> },
    Request(Box<Request>),
    Response(ServiceResponse),
    Data { offset: u64, is_last: bool, bytes: Vec<u8> },
    Credit { limit: u64 },
    Reset { cause: Cause },
}

codec!(enum Part {
    0 => Ask,
    1 => Services { now, services },
    2 => Request(request),
    3 => Response(response),
    4 => Data { offset, is_last, bytes },
    5 => Credit { limit },
    6 => Reset { cause },
});

/// Why an exchange ended early. After the first four, the service has not seen the request.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    NotShared,
    Malformed,
    Late,
    Down,
    GaveUp,
    Unshared,
}

codec!(enum Cause { 0 => NotShared, 1 => Malformed, 2 => Late, 3 => Down, 4 => GaveUp, 5 => Unshared });

/// A service that a contact shares with this person, in the contact's words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedService {
    /// What to ask for.
    pub name: UntrustedText,
    /// The methods that it takes, or none for all.
    pub methods: Vec<UntrustedText>,
    /// The paths under which it takes requests, or none for all.
    pub paths: Vec<UntrustedText>,
}

codec!(SharedService { name, methods, paths });

/// All of a response that comes before its body.
#[derive(Clone, PartialEq, Eq)]
pub struct ServiceResponse {
    /// From 200 to 599.
    pub status: u32,
    /// Each character of a value stands for one byte.
    pub headers: Vec<HttpHeader>,
}

codec!(ServiceResponse { status, headers });
codec!(HttpHeader { name, value });

impl fmt::Debug for ServiceResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ServiceResponse({})", self.status)
    }
}

impl Frame {
    pub fn reset(id: u64, cause: Cause) -> Self {
        Self { id, part: Part::Reset { cause } }
    }

    /// Its encoded length.
    pub fn size(&self) -> usize {
        match &self.part {
            Part::Data { bytes, .. } => 22 + bytes.len(),
            _ => self.to_wire().len(),
        }
    }
}
