//! Finds a request that names its own caller, which a handler might otherwise believe.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use super::HttpRequest;
use crate::error::{ErrorCode, Result};
use crate::text::without_bom;

const IDENTITY_NAMES: [&str; 12] = [
    "actas",
    "actor",
    "agentid",
    "caller",
    "callerid",
    "forwardeduser",
    "onbehalfof",
    "principal",
    "principalid",
    "remoteuser",
    "sub",
    "userid",
];

pub(super) fn refuse_identity(request: &HttpRequest) -> Result<()> {
    let headers = request.headers.iter().map(|header| header.name.as_str());
    let parameters = request.split_url().1.unwrap_or_default().split('&');
    let mut names = headers.chain(parameters.filter_map(|pair| pair.split('=').next()));
    let mut found = names.find_map(identity_name);
    // A body need not be JSON, so a fault of syntax only ends the search.
    let _ = serde_json::Deserializer::from_slice(without_bom(&request.body))
        .deserialize_map(TopLevelKeys { found: &mut found });
    found.map_or(Ok(()), |name| Err(ErrorCode::IDENTITY_ASSERTED.because(name)))
}

/// The entry of the list that `name` spells, as `X-User-Id`, `user_id` and `userId` all do one.
fn identity_name(name: &str) -> Option<&'static str> {
    let mut letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    letters.make_ascii_lowercase();
    let bare = letters.strip_prefix('x').unwrap_or(&letters);
    IDENTITY_NAMES.into_iter().find(|&known| known == bare)
}

struct TopLevelKeys<'a> {
    found: &'a mut Option<&'static str>,
}

impl<'de> Visitor<'de> for TopLevelKeys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            *self.found = self.found.or(identity_name(&key));
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
