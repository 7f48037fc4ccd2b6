//! One connection to one node.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use handfast::grant::HttpRequest;
use handfast::relay::{RelayAnswer, read_relay_answer};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::URL;

pub struct Link(SendRequest<Full<Bytes>>);

impl Link {
    pub async fn to(address: SocketAddr) -> Self {
        Self::over(dial(address).await).await
    }

    pub async fn with_tls(address: SocketAddr, tls: &TlsConnector) -> std::io::Result<Self> {
        let stream = tls.connect("localhost".try_into().unwrap(), dial(address).await).await?;
        Ok(Self::over(stream).await)
    }

    pub async fn over(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> Self {
        let (sender, connection) = handshake(TokioIo::new(stream)).await.unwrap();
        tokio::spawn(connection);
        Self(sender)
    }

    pub async fn ask(&mut self, request: HttpRequest) -> handfast::Result<RelayAnswer> {
        let (status, body) = self.exchange(request).await.unwrap();
        read_relay_answer(status.into(), &body)
    }

    /// For a list of packets, all of which must be taken.
    pub async fn deposit(&mut self, request: HttpRequest) {
        let all_taken = [&[1], &request.body[..4]].concat();
        assert_eq!(self.exchange(request).await.unwrap(), (200, all_taken.into()));
    }

    pub async fn get(&mut self, path: &str) -> hyper::Result<(u16, Bytes)> {
        self.exchange(HttpRequest { method: "GET".into(), url: path.into(), ..Default::default() })
            .await
    }

    pub async fn exchange(&mut self, request: HttpRequest) -> hyper::Result<(u16, Bytes)> {
        let head = hyper::Request::builder().method(&*request.method).header("host", "localhost");
        let head = head.uri(request.url.trim_start_matches(URL));
        let head = request.headers.into_iter().fold(head, |it, h| it.header(h.name, h.value));
        self.0.ready().await?;
        let response = self.0.send_request(head.body(request.body.into()).unwrap()).await?;
        Ok((response.status().as_u16(), response.collect().await?.to_bytes()))
    }
}

/// A client that trusts only the authority in this folder.
pub fn trusting(folder: &Path) -> TlsConnector {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(folder.join("ca.pem")).unwrap()).unwrap();
    #[expect(deprecated, reason = "the client has only this provider")]
    let builder =
        ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth()).into()
}

async fn dial(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}
