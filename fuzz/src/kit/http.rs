//! Requests as text: the method and URL, a line for each header, an empty line and the body.

use handfast::grant::{HttpHeader, HttpRequest};
use memchr::memmem;

use super::lossy;

pub fn read_request(bytes: &[u8]) -> HttpRequest {
    let end = memmem::find(bytes, b"\n\n").unwrap_or(bytes.len());
    let head = lossy(&bytes[..end]);
    let mut lines = head.split('\n').map(|line| {
        let (name, value) = line.split_once(' ').unwrap_or((line, ""));
        HttpHeader { name: name.into(), value: value.into() }
    });
    let HttpHeader { name: method, value: url } = lines.next().unwrap_or_default();
    let body = bytes.get(end + 2..).unwrap_or_default().into();
    HttpRequest { method, url, headers: lines.collect(), body }
}

pub fn write_request(HttpRequest { method, url, headers, body }: &HttpRequest) -> Vec<u8> {
    let lines = headers.iter().map(|HttpHeader { name, value }| format!("{name} {value}\n"));
    [format!("{method} {url}\n{}\n", String::from_iter(lines)).as_bytes(), body].concat()
}
