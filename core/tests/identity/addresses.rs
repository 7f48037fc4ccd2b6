//! One spelling for each address, and no way to disguise a local one. Nothing here is dialled.

use std::net::{Ipv4Addr, Ipv6Addr};

use handfast::ErrorCode;
use handfast::identity::{Address, is_public_ip};

fn verdict(host: &str) -> Result<(), ErrorCode> {
    let address = format!("https://{host}/inbox").parse::<Address>();
    address.and_then(|address| address.require_public()).map_err(|error| error.code())
}

#[test]
fn what_people_type_is_normalised() {
    for (typed, normal) in [
        ("HTTPS://Relay.EXAMPLE/Alice", "https://relay.example/Alice"),
        ("\u{feff} https://relay.example:443/a\u{a0}\r\n", "https://relay.example/a"),
        ("https://relay.example:8443/a/b", "https://relay.example:8443/a/b"),
        ("https://[2606:4700:0:0::00AB]:443/a", "https://[2606:4700::ab]/a"),
        ("https://[2606:0:1:0:0:1:0:0]:1/a", "https://[2606:0:1::1:0:0]:1/a"),
        ("https://[::1.2.3.4]/a", "https://[::102:304]/a"),
        ("https://1.2.3.4/did:key:z6@a%2F%C3%A9~", "https://1.2.3.4/did:key:z6@a%2F%C3%A9~"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().as_str(), normal);
        assert_eq!(normal.parse::<Address>().unwrap().to_string(), normal);
    }
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let long_label = format!("https://{}.example/a", "a".repeat(64));
    let too_long = format!("https://a.example/{}", "a".repeat(238));
    let cases: [(&str, &[&str]); 13] = [
        ("start with https", &["", "a.example/a", "http://a.example/a", "https:/\u{e9}"]),
        ("needs a path", &["https://a.example", "https://a.example/"]),
        ("slash", &["https://a.example/a/", "https://a.example//a"]),
        ("query or fragment", &["https://a.example/a?b", "https://a.example/a#b"]),
        ("user name", &["https://u:p@a.example/a"]),
        ("port", &["https://a:/a", "https://a:0/a", "https://a:0443/a", "https://a:+1/a"]),
        ("65535", &["https://a.example:65536/a"]),
        ("xn--", &["https://caf\u{e9}.example/a"]),
        ("hyphens", &["https:///a", "https://a..b/a", "https://-a/a", "https://a-/a", &long_label]),
        (".. segment", &["https://a.example/./a", "https://a.example/a/.."]),
        ("needs a % escape", &["https://a/a b", "https://a/\u{e9}", "https://a/a\r\nb"]),
        ("upper-case", &["https://a/%2f", "https://a/%41", "https://a/%2E%2E", "https://a/%2"]),
        ("limit 255", &[&too_long]),
    ];
    for (cause, texts) in cases {
        for text in texts {
            let error = text.parse::<Address>().unwrap_err();
            assert_eq!(error.code(), ErrorCode::ADDRESS_FORMAT, "{text}");
            assert!(error.to_string().contains(cause), "{text}: {error}");
        }
    }
}

#[test]
fn a_disguised_host_is_not_an_address() {
    let disguises = "2130706433 0x7f000001 0X7F000001 017700000001 0 0x 127.1 127.0.1 0177.0.0.1 \
        127.0.0.01 0x7f.0.0.1 127.0.0.0x1 383.0.0.1 127.0.0.1.0 127.0.0.1. localhost. localhost.. \
        .localhost %31%32%37.0.0.1 127%2e0.0.1 local%68ost local\0host 127\u{3002}0.0.1 \
        \u{ff11}27.0.0.1 \u{24db}ocalhost local\u{ad}host local\thost local\nhost \
        [::ffff:127.0.0.1] [::ffff:7f00:1] [0:0:0:0:0:FFFF:7F00:1] [fe80::1%25eth0] [127.0.0.1] \
        ::1 [::1 [::1]a [v1.a] a.example@127.0.0.1 a.example:1@localhost localhost#.a.example \
        localhost?.a.example localhost\\.a.example localhost\\@a.example localhost:1.a.example";
    for host in disguises.split(' ') {
        assert_eq!(verdict(host), Err(ErrorCode::ADDRESS_FORMAT), "{host:?}");
    }
}

#[test]
fn a_local_host_is_an_address_but_not_a_public_one() {
    let local = "localhost LOCALHOST:8443 a.b.localhost ip6-loopback printer localhost.localdomain \
        localhost4.localdomain4 localhost6.localdomain6 a.local a.internal a.intranet a.lan a.home \
        a.corp a.private a.home.arpa 127.0.0.1 127.0.0.1:8443 0.0.0.0 10.0.0.1 169.254.0.1 [::] \
        [::1] [0:0:0:0:0:0:0:1] [::127.0.0.1] [::ffff:0:7f00:1] [64:ff9b::7f00:1] [2002:7f00:1::] \
        [2001::1] [2001:1ff::] [2001:db8::1] [3fff:fff::] [1fff::] [4000::] [fc00::1] [fd00::1] \
        [FE80::1] [fec0::1] [ff02::1] [64:ff9b::] [64:ff9b::1:808:808] [64:ff9a::808:808] \
        [64:ff9b:1::808:808] [64:ff9b:1:808:8:800::] [64:ff9b:1:a00:0:100:808:808]";
    for host in local.split(' ') {
        assert_eq!(verdict(host), Err(ErrorCode::ADDRESS_NOT_PUBLIC), "{host}");
    }
    let public = "a.example localhost.example a.notlocal 0x7f.example xn--caf-dma.xn--p1ai 1.2.3.4 \
        [2000::1] [2001:200::] [2001:db9::] [2003::] [3fff:1000::] [64:ff9b::808:808]";
    for host in public.split(' ') {
        assert_eq!(verdict(host), Ok(()), "{host}");
    }
}

#[test]
fn each_special_ipv4_range_ends_where_the_spec_says() {
    let row = include_str!("../../../spec/identity.md").lines().find(|l| l.starts_with("| IPv4"));
    let ranges: Vec<_> = (row.unwrap().split([' ', ',']).filter_map(|word| word.split_once('/')))
        .map(|(base, prefix)| {
            let first = base.parse::<Ipv4Addr>().unwrap().to_bits();
            first..=first | u32::MAX >> prefix.parse::<u32>().unwrap()
        })
        .collect();
    assert_eq!(ranges.len(), 14);
    for range in &ranges {
        let (first, last) = (*range.start(), *range.end());
        for bits in [first.saturating_sub(1), first, last, last.saturating_add(1)] {
            let public = !ranges.iter().any(|range| range.contains(&bits));
            let ip = Ipv4Addr::from_bits(bits);
            let mapped: Ipv6Addr = ip.to_ipv6_mapped();
            assert_eq!(is_public_ip(ip.into()), public, "{ip}");
            assert_eq!(is_public_ip(mapped.into()), public, "{mapped}");
            let translated = Ipv6Addr::from_bits(0x64_ff9b << 96 | u128::from(bits));
            assert_eq!(is_public_ip(translated.into()), public, "{translated}");
        }
    }
}

#[test]
fn normalising_twice_changes_nothing() {
    let pieces =
        ["a", "B", "0", "1", ".", ":", "::", "[", "]", "/", "/a", "%", "2F", "443", "\u{e9}"];
    let mut rng = fastrand::Rng::with_seed(1);
    let texts = (0..50_000).map(|_| {
        let tail: String = (0..rng.usize(..9)).map(|_| rng.choice(pieces).unwrap()).collect();
        format!("https://{tail}/a")
    });
    let accepted: Vec<Address> = texts.filter_map(|text| text.parse().ok()).collect();
    assert!(accepted.len() > 1000);
    for address in accepted {
        assert_eq!(address.as_str().parse(), Ok(address.clone()));
    }
}
