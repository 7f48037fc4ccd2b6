//! How to reach PostgreSQL.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::tls;

pub type Connection =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

pub struct Server {
    config: Config,
    tls: MakeRustlsConnect,
    pub timeout: Duration,
    /// Tells this node's notices from the others'.
    pub node: String,
}

impl Server {
    /// Takes a URL without its scheme. No error quotes it, since it may hold the password.
    pub fn new(url: &str, password_file: Option<&Path>, timeout: Duration) -> Result<Self> {
        let (mut config, authorities) = parse(url)?;
        if let Some(path) = password_file {
            let text = std::fs::read_to_string(path);
            let text = text.with_context(|| format!("cannot read {}", path.display()))?;
            config.password(text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']));
        }
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(match authorities {
            Some(path) => tls::certificates(path.as_ref())?,
            None => rustls_native_certs::load_native_certs().certs,
        });
        let builder = ClientConfig::builder_with_provider(tls::provider());
        let builder = builder.with_safe_default_protocol_versions()?.with_root_certificates(roots);
        let node = format!("{:x}", RandomState::new().hash_one(()));
        Ok(Self {
            config,
            tls: MakeRustlsConnect::new(builder.with_no_client_auth()),
            timeout,
            node,
        })
    }

    pub async fn connect(&self) -> Result<(Client, Connection)> {
        Ok(self.config.connect(self.tls.clone()).await?)
    }
}

/// The settings in a URL, and its `sslrootcert`. TLS is always verified and never falls back, and
/// unless the URL says otherwise it is used for any host but this machine.
fn parse(url: &str) -> Result<(Config, Option<String>)> {
    // A password may hold a question mark.
    let query = url.find('@').unwrap_or(0);
    let query = url[query..].find('?').map_or(url.len(), |mark| query + mark);
    let (place, query) = url.split_at(query);
    let (mut wants_tls, mut authorities, mut others) = (None, None, Vec::new());
    for setting in query.trim_start_matches('?').split('&').filter(|it| !it.is_empty()) {
        match setting.split_once('=') {
            Some(("sslmode", "disable")) => wants_tls = Some(false),
            Some(("sslmode", "require" | "verify-ca" | "verify-full")) => wants_tls = Some(true),
            Some(("sslmode", _)) => bail!("in --database, give sslmode=verify-full or disable"),
            Some(("sslrootcert", path)) => {
                let path = percent_decode_str(path).decode_utf8()?;
                authorities = (path != "system").then(|| path.into_owned());
                wants_tls.get_or_insert(true);
            }
            _ => others.push(setting),
        }
    }
    let config = format!("postgres://{place}?{}", others.join("&")).parse();
    let mut config: Config = config.context("cannot read the URL in --database")?;
    let is_local = config.get_hosts().iter().all(is_this_machine)
        && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
    let wants_tls = wants_tls.unwrap_or(!is_local);
    config.ssl_mode(if wants_tls { SslMode::Require } else { SslMode::Disable });
    if config.get_application_name().is_none() {
        config.application_name("handfast-relay");
    }
    Ok((config, authorities))
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|it: IpAddr| it.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

pub async fn in_time<T>(timeout: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(timeout, work).await.context("no answer within database-timeout")?
}

/// For the log. It leaves out the server's details, which may quote a key and so a mailbox.
pub fn cause(error: &anyhow::Error) -> String {
    let from_server = error.downcast_ref().and_then(tokio_postgres::Error::as_db_error);
    from_server.map_or_else(|| format!("{error:#}"), |it| it.message().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_is_required_off_this_machine_unless_the_url_says_otherwise() {
        for (url, mode) in [
            ("relay@db.example/relay", SslMode::Require),
            ("relay@localhost,db.example/relay", SslMode::Require),
            ("relay@localhost/relay?hostaddr=192.0.2.1", SslMode::Require),
            ("relay@db.example/relay?sslmode=disable", SslMode::Disable),
            ("relay@127.0.0.1/relay", SslMode::Disable),
            ("relay@%2Frun%2Fpostgresql/relay", SslMode::Disable),
            ("relay@localhost/relay?sslmode=verify-full&connect_timeout=3", SslMode::Require),
        ] {
            assert_eq!(parse(url).unwrap().0.get_ssl_mode(), mode, "{url}");
        }
        let (config, authorities) = parse("relay:a?b@localhost/relay?sslrootcert=a%20b").unwrap();
        assert_eq!((config.get_password().unwrap(), &*authorities.unwrap()), (&b"a?b"[..], "a b"));
        let refusal = parse("db.example/relay?sslmode=prefer").unwrap_err().to_string();
        assert_eq!(refusal, "in --database, give sslmode=verify-full or disable");
    }
}
