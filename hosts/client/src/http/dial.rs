//! Connecting to a relay, directly or through a proxy, and only at addresses that were checked.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};
use std::time::Duration;

use handfast::guard::check_resolved;
use http_body_util::Empty;
use hyper::body::Bytes;
use hyper::header::{HOST, PROXY_AUTHORIZATION};
use hyper::{Request, Uri};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use rustls::{ClientConfig, RootCertStore};
use tokio_rustls::TlsConnector;
use tower_service::Service;

use super::link::{Link, Stream};
use super::{Failure, deepest_cause};

const CONNECT_WITHIN: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Dialler {
    proxies: Arc<Matcher>,
    must_be_public: bool,
}

impl Dialler {
    pub fn new(proxies: Matcher, must_be_public: bool) -> Self {
        Self { proxies: proxies.into(), must_be_public }
    }

    async fn dial(self, url: Uri) -> Result<TokioIo<Link>, Failure> {
        // Only a relay on loopback speaks plain HTTP, and a proxy's loopback is another.
        let stream = match self.proxies.intercept(&url).filter(|_| is_https(&url)) {
            None => connect(&url, self.resolve(&url).await?).await?,
            Some(proxy) if self.must_be_public => {
                let mut outcome = Err("its name has no address".into());
                for address in self.resolve(&url).await? {
                    outcome = tunnel(&proxy, &address.to_string()).await;
                    if outcome.is_ok() {
                        break;
                    }
                }
                outcome?
            }
            Some(proxy) => {
                tunnel(&proxy, &format!("{}:{}", url.host().unwrap_or_default(), port(&url)))
                    .await?
            }
        };
        Ok(TokioIo::new(Link::new(secure(&url, stream).await?)))
    }

    async fn resolve(&self, url: &Uri) -> Result<Vec<SocketAddr>, Failure> {
        let addresses = look_up(url).await?;
        if self.must_be_public {
            check_resolved(&Vec::from_iter(addresses.iter().map(|it| it.ip().to_string())))?;
        }
        Ok(addresses)
    }
}

impl Service<Uri> for Dialler {
    type Response = TokioIo<Link>;
    type Error = Failure;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Failure>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Failure>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, url: Uri) -> Self::Future {
        Box::pin(self.clone().dial(url))
    }
}

async fn look_up(url: &Uri) -> Result<Vec<SocketAddr>, Failure> {
    Ok(tokio::net::lookup_host((host(url), port(url))).await?.collect())
}

/// Races the address families, as RFC 8305 says.
async fn connect(url: &Uri, addresses: Vec<SocketAddr>) -> Result<Box<dyn Stream>, Failure> {
    let mut connector = HttpConnector::new_with_resolver(Resolved(addresses));
    connector.enforce_http(false);
    connector.set_nodelay(true);
    connector.set_connect_timeout(Some(CONNECT_WITHIN));
    let stream = connector.call(url.clone()).await?.into_inner();
    // Otherwise the kernel takes a whole upload at once, and a slow link looks like a stall.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(32 << 10);
    Ok(Box::new(stream))
}

/// hyper-util has a tunnel too, but it does not say which status a proxy refused with.
async fn tunnel(proxy: &Intercept, target: &str) -> Result<Box<dyn Stream>, Failure> {
    let url = proxy.uri();
    let attempt = async {
        if !is_https(url) && url.scheme_str() != Some("http") {
            return Err("only http and https proxies work; change HTTPS_PROXY".into());
        }
        let stream = secure(url, connect(url, look_up(url).await?).await?).await?;
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection.with_upgrades());
        let mut request = Request::connect(target).header(HOST, target);
        if let Some(credentials) = proxy.basic_auth() {
            request = request.header(PROXY_AUTHORIZATION, credentials);
        }
        let response = sender.send_request(request.body(Empty::<Bytes>::new())?).await?;
        if !response.status().is_success() {
            return Err(format!("it answered with status {}", response.status()).into());
        }
        Ok::<_, Failure>(TokioIo::new(hyper::upgrade::on(response).await?))
    };
    match attempt.await {
        Ok(stream) => Ok(Box::new(stream)),
        Err(error) => {
            Err(format!("the proxy {}:{}: {}", host(url), port(url), deepest_cause(&*error)).into())
        }
    }
}

async fn secure(url: &Uri, stream: Box<dyn Stream>) -> Result<Box<dyn Stream>, Failure> {
    if !is_https(url) {
        return Ok(stream);
    }
    let tls = tokio::task::spawn_blocking(tls).await??;
    match tls.connect(host(url).to_owned().try_into()?, stream).await {
        Ok(stream) => Ok(Box::new(stream)),
        Err(error) => Err(match error.get_ref().and_then(|it| it.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(rustls::CertificateError::UnknownIssuer)) => {
                "its certificate is from an unknown authority; name that in SSL_CERT_FILE".into()
            }
            _ => error.into(),
        }),
    }
}

/// Trusts the system's authorities, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
fn tls() -> Result<TlsConnector, Failure> {
    static CONFIG: OnceLock<Arc<ClientConfig>> = OnceLock::new();
    if let Some(config) = CONFIG.get() {
        return Ok(config.clone().into());
    }
    let (found, mut roots) = (rustls_native_certs::load_native_certs(), RootCertStore::empty());
    roots.add_parsable_certificates(found.certs);
    if roots.is_empty() {
        let cause = found.errors.first().map(|it| format!(" ({it})")).unwrap_or_default();
        let advice = "install the system's, or name a PEM file in SSL_CERT_FILE";
        return Err(format!("no certificate authority was found{cause}; {advice}").into());
    }
    #[expect(deprecated, reason = "its key exchange is not post-quantum, but the packets are")]
    let ciphers = rustls::crypto::ring::default_provider().into();
    let builder =
        ClientConfig::builder_with_provider(ciphers).with_safe_default_protocol_versions()?;
    let config = builder.with_root_certificates(roots).with_no_client_auth();
    Ok(CONFIG.get_or_init(|| config.into()).clone().into())
}

fn is_https(url: &Uri) -> bool {
    url.scheme_str() == Some("https")
}

fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn port(url: &Uri) -> u16 {
    url.port_u16().unwrap_or(if is_https(url) { 443 } else { 80 })
}

/// Answers with what was already resolved, so that a name cannot change after its check.
#[derive(Clone)]
struct Resolved(Vec<SocketAddr>);

impl Service<Name> for Resolved {
    type Response = std::vec::IntoIter<SocketAddr>;
    type Error = Infallible;
    type Future = Ready<Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Name) -> Self::Future {
        ready(Ok(self.0.clone().into_iter()))
    }
}
