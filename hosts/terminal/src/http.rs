//! Sends the agent's requests. A peer chooses where some of them go.

use std::time::Duration;

use anyhow::{Context, Result};
use handfast::grant::HttpRequest;
use handfast::identity::is_public_ip;
use handfast::relay::{RelayAnswer, read_relay_answer};
use ureq::config::Config;
use ureq::http::{Request, Uri};
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};

const MAX_ANSWER: u64 = 17 << 20;

pub struct Http(ureq::Agent);

impl Http {
    pub fn new(allow_local_addresses: bool) -> Self {
        #[expect(deprecated, reason = "its key exchange is not post-quantum, but the packets are")]
        let ciphers = rustls::crypto::ring::default_provider().into();
        let config = Config::builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
            .http_status_as_error(false)
            .max_redirects(0)
            // A proxy would resolve names itself, out of the resolver's sight.
            .proxy(None)
            .timeout_connect(Some(Duration::from_secs(5)))
            .timeout_global(Some(Duration::from_secs(30)))
            .build();
        let resolver = Checked { allow_local_addresses };
        Self(ureq::Agent::with_parts(config, DefaultConnector::new(), resolver))
    }

    /// The outer error is the network's, and the inner one the relay's refusal.
    pub fn send(&self, request: HttpRequest) -> Result<handfast::Result<RelayAnswer>> {
        let mut builder = Request::builder().method(request.method.as_str()).uri(request.url);
        for header in request.headers {
            builder = builder.header(header.name, header.value);
        }
        let request = builder.body(request.body)?;
        let host = request.uri().authority().map(ToString::to_string).unwrap_or_default();
        let exchange = self.0.run(request).and_then(|mut response| {
            let body = response.body_mut().with_config().limit(MAX_ANSWER).read_to_vec()?;
            Ok(read_relay_answer(response.status().as_u16().into(), &body))
        });
        exchange.with_context(|| format!("cannot reach the relay at {host}"))
    }
}

/// Refuses a public name that leads to a local address.
#[derive(Debug)]
struct Checked {
    allow_local_addresses: bool,
}

impl Resolver for Checked {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        if self.allow_local_addresses || found.iter().all(|it| is_public_ip(it.ip())) {
            return Ok(found);
        }
        Err(std::io::Error::other("its name leads to an address that is not public").into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, ErrorKind, Write};
    use std::net::TcpListener;

    use super::*;

    fn server() -> (TcpListener, HttpRequest) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://localhost:{}/", listener.local_addr().unwrap().port());
        (listener, HttpRequest { method: "GET".into(), url, ..HttpRequest::default() })
    }

    fn assert_never_dialled(listener: &TcpListener) {
        listener.set_nonblocking(true).unwrap();
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }

    #[test]
    fn a_name_that_leads_to_loopback_is_not_dialled() {
        let (listener, request) = server();
        let error = Http::new(false).send(request).unwrap_err();
        assert!(format!("{error:#}").contains("not public"), "{error:#}");
        assert_never_dialled(&listener);
    }

    #[test]
    fn a_redirect_is_not_followed() {
        let ((relay, request), (other, HttpRequest { url, .. })) = (server(), server());
        std::thread::spawn(move || {
            let stream = relay.accept().unwrap().0;
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(&stream, "HTTP/1.1 302 Found\r\nLocation: {url}\r\nContent-Length: 0\r\n\r\n")
        });
        let refusal = Http::new(true).send(request).unwrap().unwrap_err();
        assert_eq!(refusal.code(), handfast::ErrorCode::RELAY_FAILED);
        assert_never_dialled(&other);
    }
}
