//! The client's address, as proxies report it.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;

use hyper::header::HeaderMap;

/// The entry of `X-Forwarded-For` that is `hops` from the end. Proxies append, so the client
/// chooses all that come before their entries.
pub fn client(headers: &HeaderMap, hops: NonZeroUsize) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut entries = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
    let entry = str::from_utf8(entries.nth(hops.get() - 1)?).ok()?.trim();
    let with_port = entry.parse().map(|socket: SocketAddr| socket.ip());
    with_port.or_else(|_| entry.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use hyper::header::HeaderValue;

    use super::*;

    fn read(lines: &[&[u8]], hops: usize) -> Option<String> {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(line).unwrap());
        }
        client(&headers, hops.try_into().unwrap()).map(|address| address.to_string())
    }

    #[test]
    fn ports_and_brackets_are_dropped() {
        for entry in ["203.0.113.7", "203.0.113.7:51234"] {
            assert_eq!(read(&[entry.as_bytes()], 1).unwrap(), "203.0.113.7");
        }
        for entry in ["2001:db8::7", "[2001:db8::7]", "[2001:db8::7]:51234"] {
            assert_eq!(read(&[entry.as_bytes()], 1).unwrap(), "2001:db8::7");
        }
    }

    #[test]
    fn hops_count_from_the_end_whatever_the_client_sent() {
        let lines: [&[u8]; 2] = [b"\xff, 10.0.0.1, 203.0.113.7", b"198.51.100.1"];
        assert_eq!(read(&lines, 1).unwrap(), "198.51.100.1");
        assert_eq!(read(&lines, 2).unwrap(), "203.0.113.7");
        assert_eq!([read(&lines, 5), read(&[], 1), read(&[b"unknown"], 1)], [None, None, None]);
    }
}
