//! rustls, with a leaf key for signing and pins in place of certificate authorities.

use std::io;
use std::sync::Arc;

use handfast::identity::verify_chain;
use handfast::{Address, Chain, RootId, SigningKey, Timestamp};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::{CertifiedKey, Signer, SingleCertAndKey};
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, DistinguishedName, Error, OtherError,
    PeerIncompatible, ServerConfig, SignatureAlgorithm, SignatureScheme,
};

use crate::Pins;

const PROTOCOL: &[u8] = b"handfast-direct/1";
const TLS_13: &[&rustls::SupportedProtocolVersion] = &[&rustls::version::TLS13];

/// Why this side refused a connection, if it was by a rule of Handfast's.
pub fn refusal(error: &io::Error) -> Option<&handfast::Error> {
    let cause = error.get_ref()?;
    match cause.downcast_ref() {
        Some(Error::InvalidCertificate(CertificateError::Other(other))) => other.0.downcast_ref(),
        _ => cause.downcast_ref(),
    }
}

/// A host's chain and leaf key. Sessions are never resumed, since that would skip the pin.
#[derive(Clone, Debug)]
pub struct Identity(Arc<SingleCertAndKey>);

impl Identity {
    pub fn new(chain: &Chain, key: SigningKey) -> Self {
        let certificates = [chain.leaf_der(), chain.root_der()].map(|der| der.to_vec().into());
        Self(Arc::new(CertifiedKey::new(certificates.into(), Arc::new(LeafKey(key))).into()))
    }

    pub fn client(
        &self,
        pins: Arc<Pins>,
        peer: RootId,
        address: Address,
    ) -> Result<Arc<ClientConfig>, Error> {
        let verifier = Verifier { pins, root: Some(peer), address: Some(address) };
        let mut config = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(TLS_13)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_client_cert_resolver(self.0.clone());
        (config.alpn_protocols, config.resumption) =
            (vec![PROTOCOL.into()], Resumption::disabled());
        Ok(Arc::new(config))
    }

    pub fn server(&self, pins: Arc<Pins>) -> Result<Arc<ServerConfig>, Error> {
        let mut config = ServerConfig::builder_with_provider(provider())
            .with_protocol_versions(TLS_13)?
            .with_client_cert_verifier(Arc::new(Verifier { pins, root: None, address: None }))
            .with_cert_resolver(self.0.clone());
        (config.alpn_protocols, config.send_tls13_tickets) = (vec![PROTOCOL.into()], 0);
        Ok(Arc::new(config))
    }
}

#[allow(deprecated, reason = "it has no post-quantum exchange, which the packets inside do have")]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

#[derive(Debug)]
struct Verifier {
    pins: Arc<Pins>,
    /// Who was dialled, and where. A server takes anyone that it has a pin for.
    root: Option<RootId>,
    address: Option<Address>,
}

impl Verifier {
    fn check(
        &self,
        leaf: &CertificateDer<'_>,
        rest: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<(), Error> {
        let certificates = Vec::from_iter([leaf].into_iter().chain(rest).map(|der| der.to_vec()));
        let now = Timestamp::from_secs(now.as_secs());
        verify_chain(now, &certificates, self.root, self.address.as_ref().map(Address::as_str))
            .and_then(|chain| self.pins.check(&chain))
            .map_err(|error| CertificateError::Other(OtherError(Arc::new(error))).into())
    }
}

/// The methods that rustls asks of both verifiers.
macro_rules! verify_signatures {
    () => {
        fn verify_tls13_signature(
            &self,
            message: &[u8],
            leaf: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = provider().signature_verification_algorithms;
            verify_tls13_signature(message, leaf, signed, &algorithms)
        }

        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(PeerIncompatible::Tls12NotOfferedOrEnabled.into())
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }
    };
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        rest: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.check(leaf, rest, now).map(|()| ServerCertVerified::assertion())
    }

    verify_signatures!();
}

impl ClientCertVerifier for Verifier {
    fn verify_client_cert(
        &self,
        leaf: &CertificateDer<'_>,
        rest: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        self.check(leaf, rest, now).map(|()| ClientCertVerified::assertion())
    }

    /// Hints would name the host's contacts to anyone who dials.
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    verify_signatures!();
}

#[derive(Clone, Debug)]
struct LeafKey(SigningKey);

impl rustls::sign::SigningKey for LeafKey {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&self.scheme()).then(|| Box::new(self.clone()) as _)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ED25519
    }
}

impl Signer for LeafKey {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.0.sign(message).into())
    }

    fn scheme(&self) -> SignatureScheme {
        SignatureScheme::ED25519
    }
}
