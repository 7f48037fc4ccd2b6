//! What stands between an agent and its relay: a proxy, the end of TLS, or a slow link.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tempfile::TempDir;
use testkit::certificates::{make_authority, make_certificate};
use tokio::io::{
    self, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio_rustls::TlsAcceptor;

use crate::programs::{Relay, User};

/// Listens on loopback, and leads to one relay whatever it is asked for.
pub struct Front {
    pub url: String,
    pub settings: Arc<Settings>,
    proxy: Option<String>,
    folder: TempDir,
    _runtime: Runtime,
}

#[derive(Default)]
pub struct Settings {
    /// How many more connections get status 502.
    pub refusals: AtomicUsize,
    /// Towards the agent. 0 is no limit.
    pub bytes_per_second: AtomicUsize,
    pub tunnels: AtomicUsize,
    relay: OnceLock<String>,
    tls: Option<TlsAcceptor>,
}

impl Front {
    pub fn plain() -> (Self, Relay) {
        Self::start(TempDir::new().unwrap(), None, |port| format!("http://127.0.0.1:{port}"))
    }

    /// With a certificate from an authority of its own. Any name but `localhost` is reached only by
    /// using the front as a proxy.
    pub fn with_tls(name: &str) -> (Self, Relay) {
        let folder = TempDir::new().unwrap();
        let tls = Some(certify(&folder, name));
        let (mut front, relay) = Self::start(folder, tls, |port| format!("https://{name}:{port}"));
        front.proxy = (name != "localhost")
            .then(|| front.url.replace(name, "127.0.0.1").replace("https", "http"));
        (front, relay)
    }

    pub fn trusting_user(&self) -> User {
        let mut user = User::nobody();
        user.environment
            .push(("SSL_CERT_FILE", self.folder.path().join("ca.pem").display().to_string()));
        user.environment.extend(self.proxy.clone().map(|proxy| ("HTTPS_PROXY", proxy)));
        user
    }

    fn start(
        folder: TempDir,
        tls: Option<TlsAcceptor>,
        url: impl Fn(u16) -> String,
    ) -> (Self, Relay) {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = url(listener.local_addr().unwrap().port());
        let (relay, settings) =
            (Relay::start(&["--url", &url]), Settings { tls, ..Default::default() });
        settings.relay.set(relay.url["http://".len()..].into()).unwrap();
        let settings = Arc::new(settings);
        let shared = settings.clone();
        runtime.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(shared.clone().serve(stream));
            }
        });
        (Self { url, settings, proxy: None, folder, _runtime: runtime }, relay)
    }
}

impl Settings {
    async fn serve(self: Arc<Self>, stream: TcpStream) -> io::Result<()> {
        let mut stream = BufReader::new(stream);
        if stream.fill_buf().await?.starts_with(b"CONNECT ") {
            while stream.read_line(&mut String::new()).await? > 2 {}
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
            self.tunnels.fetch_add(1, Relaxed);
        }
        match &self.tls {
            Some(tls) => self.carry(tls.accept(stream).await?).await,
            None => self.carry(stream).await,
        }
    }

    async fn carry(&self, agent: impl AsyncRead + AsyncWrite) -> io::Result<()> {
        let (mut from_agent, mut to_agent) = io::split(agent);
        if self.refusals.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
            let head = "HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
            to_agent.write_all(head.as_bytes()).await?;
            return io::copy(&mut from_agent, &mut io::sink()).await.map(drop);
        }
        let (mut from_relay, mut to_relay) =
            TcpStream::connect(self.relay.get().unwrap()).await?.into_split();
        let downwards = async {
            let mut buffer = [0; 12_500];
            while let length @ 1.. = from_relay.read(&mut buffer).await? {
                to_agent.write_all(&buffer[..length]).await?;
                to_agent.flush().await?;
                let millis = (1000 * length).checked_div(self.bytes_per_second.load(Relaxed));
                tokio::time::sleep(Duration::from_millis(millis.unwrap_or(0) as u64)).await;
            }
            Ok(())
        };
        tokio::select! {
            ended = downwards => ended,
            ended = io::copy(&mut from_agent, &mut to_relay) => ended.map(drop),
        }
    }
}

fn certify(folder: &TempDir, name: &str) -> TlsAcceptor {
    make_authority(folder.path());
    make_certificate(folder.path(), name);
    let chain = vec![CertificateDer::from_pem_file(folder.path().join("server.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(folder.path().join("server.key")).unwrap();
    #[expect(deprecated, reason = "the client has only this provider")]
    let builder =
        ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    Arc::new(builder.with_single_cert(chain, key).unwrap()).into()
}
