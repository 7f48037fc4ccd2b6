//! Which hosts are on the public internet.

use std::net::{IpAddr, Ipv6Addr};

/// Last labels that name this machine or its network, by standard or by custom.
const LOCAL_DOMAINS: [&str; 12] = [
    "arpa",
    "corp",
    "home",
    "internal",
    "intranet",
    "lan",
    "local",
    "localdomain",
    "localdomain4",
    "localdomain6",
    "localhost",
    "private",
];

/// The first 32 bits of a network, and its prefix length.
type Network = ([u8; 4], u32);

const SPECIAL_V4: [Network; 14] = [
    ([0, 0, 0, 0], 8),       // this network
    ([10, 0, 0, 0], 8),      // private
    ([100, 64, 0, 0], 10),   // carrier-grade NAT
    ([127, 0, 0, 0], 8),     // loopback
    ([169, 254, 0, 0], 16),  // link-local
    ([172, 16, 0, 0], 12),   // private
    ([192, 0, 0, 0], 24),    // protocol assignments
    ([192, 0, 2, 0], 24),    // documentation
    ([192, 88, 99, 0], 24),  // 6to4 relays
    ([192, 168, 0, 0], 16),  // private
    ([198, 18, 0, 0], 15),   // benchmarking
    ([198, 51, 100, 0], 24), // documentation
    ([203, 0, 113, 0], 24),  // documentation
    ([224, 0, 0, 0], 3),     // multicast, reserved and broadcast
];

const GLOBAL_V6: Network = ([0x20, 0, 0, 0], 3);

const SPECIAL_V6: [Network; 4] = [
    ([0x20, 0x01, 0, 0], 23),       // protocol assignments, with Teredo
    ([0x20, 0x01, 0x0d, 0xb8], 32), // documentation
    ([0x20, 0x02, 0, 0], 16),       // 6to4, which can wrap any IPv4 address
    ([0x3f, 0xff, 0, 0], 20),       // documentation
];

/// The /96 under which a NAT64 gateway offers the IPv4 internet (RFC 6052, section 2.1).
const NAT64: Ipv6Addr = Ipv6Addr::new(0x64, 0xff9b, 0, 0, 0, 0, 0, 0);

/// Whether an IP address is on the public internet: not loopback, private, link-local or reserved.
///
/// A public name can resolve to a private address, so ask this of each address that you dial.
/// An address in `::ffff:0:0/96` or `64:ff9b::/96` is judged by the IPv4 address in its last 32 bits.
pub fn is_public_ip(ip: IpAddr) -> bool {
    let outside_all = |head, networks: &[Network]| !networks.iter().any(|&net| holds(net, head));
    match ip.to_canonical() {
        IpAddr::V4(ip) => outside_all(ip.to_bits(), &SPECIAL_V4),
        IpAddr::V6(ip) if ip.to_bits() >> 32 == NAT64.to_bits() >> 32 => {
            outside_all(ip.to_bits() as u32, &SPECIAL_V4)
        }
        IpAddr::V6(ip) => {
            let head = (ip.to_bits() >> 96) as u32;
            holds(GLOBAL_V6, head) && outside_all(head, &SPECIAL_V6)
        }
    }
}

/// A name with no dot is not public, because resolvers complete it with the local domain.
pub(super) fn is_public_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, last)| !LOCAL_DOMAINS.contains(&last))
}

fn holds((base, prefix): Network, head: u32) -> bool {
    (u32::from_be_bytes(base) ^ head).leading_zeros() >= prefix
}
