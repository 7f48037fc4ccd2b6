//! The credential proxy, and a mock upstream on loopback for it to call.
//!
//! Both speak only as much HTTP as this example needs. A real host would use an HTTP library, and
//! would resolve the target, pass the result to `check_resolved` and dial it over TLS.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::time::Duration;

use handfast::guard::Attachment;

const MAX_REQUEST: u64 = 1 << 20;

/// Serves one task, so whatever arrives on its socket is that task's.
pub struct Proxy {
    socket: UnixListener,
    upstream: SocketAddr,
    secret: String,
}

impl Proxy {
    /// Listens at `path`, for an `upstream` that wants `secret`.
    pub fn start(path: &Path, upstream: SocketAddr, secret: &str) -> io::Result<Self> {
        let socket = UnixListener::bind(path)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, upstream, secret: secret.into() })
    }

    /// Answers a request if one waits. `decide` is given its handle and its URL.
    pub fn poll(
        &self,
        decide: impl FnOnce(&str, &str) -> handfast::Result<Attachment>,
    ) -> io::Result<()> {
        let mut work = match self.socket.accept() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            accepted => accepted?.0,
        };
        work.set_read_timeout(Some(Duration::from_secs(5)))?;
        let request = Request::read(&work)?;
        let url =
            match decide(&request.bearer, &format!("https://{}{}", request.host, request.target)) {
                Ok(attachment) => attachment.target.url,
                Err(refusal) => return respond(work, "403 Forbidden", &refusal.code().name()),
            };
        let (mut upstream, Request { body, .. }) = (TcpStream::connect(self.upstream)?, request);
        let head =
            format!("Authorization: Bearer {}\r\nContent-Length: {}", self.secret, body.len());
        write!(upstream, "POST {url} HTTP/1.1\r\n{head}\r\n\r\n{body}")?;
        io::copy(&mut upstream, &mut work).map(drop)
    }
}

/// An API that puts text in capitals for those who know its secret.
pub fn start_upstream(secret: String) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr();
    std::thread::spawn(move || {
        listener.incoming().try_for_each(|client| {
            let client = client?;
            match Request::read(&client)? {
                Request { bearer, body, .. } if bearer == secret => {
                    respond(client, "200 OK", &body.to_uppercase())
                }
                _ => respond(client, "401 Unauthorized", ""),
            }
        })
    });
    address
}

#[derive(Default)]
struct Request {
    target: String,
    host: String,
    bearer: String,
    body: String,
}

impl Request {
    fn read(stream: impl Read) -> io::Result<Self> {
        let mut stream = BufReader::new(stream.take(MAX_REQUEST));
        let (mut request, mut length) = (Self::default(), 0);
        for line in stream.by_ref().lines() {
            match line?.split(' ').collect::<Vec<_>>()[..] {
                [""] => break,
                ["POST", target, _] => request.target = target.into(),
                ["Host:", host] => request.host = host.into(),
                ["Authorization:", "Bearer", bearer] => request.bearer = bearer.into(),
                ["Content-Length:", number] => length = number.parse().map_err(io::Error::other)?,
                _ => {}
            }
        }
        stream.take(length).read_to_string(&mut request.body).map(|_| request)
    }
}

fn respond(mut stream: impl Write, status: &str, body: &str) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}
