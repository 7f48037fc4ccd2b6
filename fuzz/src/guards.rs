//! Addresses, outbound URLs and paths, against the `url` crate's reading of them.

use std::net::IpAddr;
use std::path::{Component, Path};

use handfast::Address;
use handfast::guard::{CredentialTable, check_artifact_path, check_outbound_url, check_resolved};
use handfast::relay::mailbox_address;
use url::{Host, Url};

use crate::Target;
use crate::kit::people::{ALICE, HOUR, NOW, UPSTREAM, task_terms};
use crate::kit::script::{seed, step, steps};
use crate::kit::{accepted, assert_one_line, lossy};

pub const TARGET: Target = Target {
    name: "guards",
    run,
    seeds,
    paths: &["address", "public", "relay", "outbound", "credential", "resolved", "path"],
};

fn run(input: &[u8]) {
    for (verb, bytes) in steps(input).take(1) {
        let text = lossy(bytes);
        match verb {
            b'a' => address(&text),
            b'u' => outbound(&text),
            b'r' => resolved(&text),
            _ => path(&text),
        }
    }
}

fn address(text: &str) {
    if let Some(mailbox) = accepted("relay", mailbox_address(text, ALICE.root)) {
        let (relay, _) = mailbox.as_str().rsplit_once("/m/").unwrap();
        assert_eq!(mailbox_address(relay, ALICE.root).as_ref(), Ok(&mailbox));
    }
    let Some(address) = accepted("address", text.parse::<Address>()) else { return };
    assert_eq!(address.as_str().parse().as_ref(), Ok(&address));
    let Some(url) = as_a_client_reads(address.as_str()) else { return };
    assert_eq!(url.as_str(), address.as_str());
    if accepted("public", address.require_public()).is_some() {
        assert_public(&url);
    }
}

fn outbound(text: &str) {
    let Some(target) = accepted("outbound", check_outbound_url(text)) else { return };
    assert_eq!(check_outbound_url(&target.url).as_ref(), Ok(&target));
    let Some(url) = as_a_client_reads(&target.url) else { return };
    let mut given = Url::parse(text).unwrap();
    given.set_fragment(None);
    assert_eq!(given, url);
    assert_eq!(url.host_str().unwrap().trim_matches(['[', ']']), target.host);
    assert_eq!(url.port_or_known_default().map(u32::from), Some(target.port));
    assert_public(&url);

    let mut table = CredentialTable::new(&task_terms());
    let handle = table.issue(NOW, [0; 32].into(), UPSTREAM, HOUR / 4).unwrap();
    let origin = url.origin().ascii_serialization();
    let is_under = format!("{origin}{}/", url.path()).starts_with(&format!("{UPSTREAM}/"));
    assert_eq!(accepted("credential", table.check(NOW, &handle, text)).is_some(), is_under);
}

fn resolved(text: &str) {
    let addresses: Vec<_> = text.split(' ').map(String::from).collect();
    if accepted("resolved", check_resolved(&addresses)).is_some() {
        addresses.iter().for_each(|address| assert_public_ip(address.parse().unwrap()));
    }
}

fn path(text: &str) {
    if accepted("path", check_artifact_path(text)).is_some() {
        let parts: Vec<_> = Path::new(text).components().collect();
        assert!(parts.iter().all(|part| matches!(part, Component::Normal(_))));
        assert_eq!(parts.len(), text.split('/').count());
        assert!(!text.contains(['\\', ':', '*', '?', '"', '<', '>', '|', '`', ';']));
        assert!(!text.starts_with('~') && !text.contains("$(") && !text.contains("${"));
        assert_one_line(text);
    }
}

/// None for a host in `xn--` form, which this build of `url` does not decode.
fn as_a_client_reads(text: &str) -> Option<Url> {
    (!text.contains("xn--")).then(|| Url::parse(text).unwrap())
}

fn assert_public(url: &Url) {
    assert_eq!((url.scheme(), url.username(), url.password()), ("https", "", None));
    match url.host().unwrap() {
        Host::Domain(name) => assert!(name.contains('.') && !name.ends_with(".localhost")),
        Host::Ipv4(ip) => assert_public_ip(ip.into()),
        Host::Ipv6(ip) => assert_public_ip(ip.into()),
    }
}

fn assert_public_ip(ip: IpAddr) {
    let ip = ip.to_canonical();
    let is_local = match ip {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || ip.is_broadcast(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    assert!(!(is_local || ip.is_loopback() || ip.is_unspecified() || ip.is_multicast()), "{ip}");
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let texts = [
        ("address", b'a', " HTTPS://Relay.Example:443/in/a%20b\r\n"),
        ("address-v4", b'a', "https://93.184.216.34:8443/inbox"),
        ("address-v6", b'a', "https://[2606:2800:0:0::1]/inbox"),
        ("relay", b'a', "http://127.0.0.1:8080/"),
        ("outbound", b'u', "https://API.example.com:443/v1/a;b/c%20d?e=../f"),
        ("outbound-v6", b'u', "https://[2606:2800::1]:8443?a"),
        ("resolved", b'r', "93.184.216.34 2606:2800::1 ::ffff:93.184.216.34"),
        ("path", b'p', "out/com10/Café (final).tar.gz"),
    ];
    texts.map(|(name, verb, text)| seed(name, &[step(verb, text)])).into()
}
