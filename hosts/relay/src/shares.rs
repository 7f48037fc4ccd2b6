//! Something scarce, of which no one source may hold it all.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use handfast::relay::network_of;

/// The second half of the whole is only for sources that hold no more than this, so that it takes
/// very many of them to use it up. As bytes, it is room for the largest packet.
const MODEST: u64 = 2 << 20;

pub struct Shares {
    each: u64,
    all: u64,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    by_source: HashMap<Ipv6Addr, u64>,
    in_all: u64,
}

/// What one connection or request holds, until it is dropped.
pub struct Share {
    shares: Arc<Shares>,
    source: Ipv6Addr,
    amount: u64,
}

impl Shares {
    pub fn new(each: u64, all: u64) -> Arc<Self> {
        Arc::new(Self { each, all, held: Mutex::default() })
    }

    /// A share of nothing so far.
    pub fn of(self: &Arc<Self>, source: IpAddr) -> Share {
        Share { shares: self.clone(), source: network_of(source), amount: 0 }
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Share {
    /// False, with nothing changed, if there is not that much for its source.
    #[must_use]
    pub fn grow_to(&mut self, amount: u64) -> bool {
        if amount <= self.amount {
            return true;
        }
        let (more, mut held) = (amount - self.amount, self.shares.held());
        let own = held.by_source.get(&self.source).unwrap_or(&0) + more;
        let all = if own <= MODEST { self.shares.all } else { self.shares.all / 2 };
        let fits = own <= self.shares.each && held.in_all + more <= all;
        if fits {
            held.by_source.insert(self.source, own);
            held.in_all += more;
            self.amount = amount;
        }
        fits
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.amount == 0 {
            return;
        }
        let mut held = self.shares.held();
        held.in_all -= self.amount;
        let left = held.by_source.remove(&self.source).unwrap_or(0) - self.amount;
        if left > 0 {
            held.by_source.insert(self.source, left);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_that_takes_all_it_can_leaves_some_for_the_others() {
        let shares = Shares::new(2, 3);
        let [mut first, mut same_network, mut other] =
            ["2001:db8::1", "2001:db8::2", "192.0.2.1"].map(|it| shares.of(it.parse().unwrap()));
        assert!(first.grow_to(2) && !first.grow_to(3) && !same_network.grow_to(1));
        assert!(other.grow_to(1) && !other.grow_to(2));
        drop(first);
        assert!(same_network.grow_to(2));
        drop((same_network, other));
        let held = shares.held();
        assert_eq!((held.in_all, held.by_source.len()), (0, 0));
    }

    #[test]
    fn it_takes_hundreds_of_sources_to_leave_no_room_for_a_packet() {
        let shares = Shares::new(128 << 20, 1 << 30);
        let greedy = |host| {
            let mut share = shares.of(std::net::Ipv4Addr::from_bits(host).into());
            let megabytes = (1..).take_while(|it| share.grow_to(it << 20)).count();
            (megabytes > 0).then_some(share)
        };
        assert_eq!((0..).map_while(greedy).collect::<Vec<_>>().len(), 4 + 256);
    }
}
