//! The relay's own TLS, with a certificate that may be renewed while it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;

use crate::log::Warning;

static NOT_RENEWED: Warning = Warning::new("cannot load the certificate, so the last one stays");

#[derive(Debug)]
struct Latest(watch::Receiver<Arc<CertifiedKey>>);

impl ResolvesServerCert for Latest {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.borrow().clone())
    }
}

/// Reads the two files now, and again after each `interval`.
pub fn acceptor(certificate: PathBuf, key: PathBuf, interval: Duration) -> Result<TlsAcceptor> {
    let (sender, latest) = watch::channel(load(&certificate, &key)?);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(interval).await;
            match load(&certificate, &key) {
                Ok(found) if found.cert == sender.borrow().cert => {}
                Ok(renewed) => {
                    sender.send_replace(renewed);
                    tracing::info!("loaded a new certificate");
                }
                Err(error) => NOT_RENEWED.say(format_args!("{error:#}")),
            }
        }
    });
    let builder = ServerConfig::builder_with_provider(provider());
    let builder = builder.with_safe_default_protocol_versions()?.with_no_client_auth();
    Ok(Arc::new(builder.with_cert_resolver(Arc::new(Latest(latest)))).into())
}

#[expect(deprecated, reason = "the client has only this provider")]
pub fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

pub fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found =
        CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let found = found.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!found.is_empty(), "{} holds no certificate in PEM", path.display());
    Ok(found)
}

fn load(certificate: &Path, key: &Path) -> Result<Arc<CertifiedKey>> {
    let chain = certificates(certificate)?;
    let secret = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read an unencrypted key in PEM from {}", key.display()))?;
    let pair = CertifiedKey::from_der(chain, secret, &provider()).with_context(|| {
        format!(
            "{} is not the key of the first certificate in {}",
            key.display(),
            certificate.display()
        )
    });
    pair.map(Arc::new)
}
