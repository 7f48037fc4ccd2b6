//! Finding the bond that a packet is for.
//!
//! A route is a selector or a handle. A bond cannot reach the table that holds it, so it signals
//! each change, and the table follows before the call returns.

use super::{Bond, Bonds};
use crate::engine::{Engine, Signal};
use crate::envelope::Mask;
use crate::handshake::KeyedHello;

pub(super) type Route = [u8; 16];

pub(super) fn open(engine: &mut Engine, route: Route, bond: u32) {
    engine.signal(Signal::RouteOpened { route, bond });
}

pub(super) fn close(engine: &mut Engine, route: Route) {
    engine.signal(Signal::RouteClosed { route });
}

impl Bonds {
    pub fn routed(&mut self, route: &Route) -> Option<&mut Bond> {
        self.numbered(*self.routes.get(route)?)
    }

    /// The bond that a hello names, under this host's mask or else the door mask, and by which selector.
    pub fn called_by(
        &mut self,
        engine: &Engine,
        hello: &KeyedHello<'_>,
    ) -> Option<(&mut Bond, Route)> {
        let under =
            |mask: &Mask| Some(hello.selector(mask)).filter(|it| self.routes.contains_key(it));
        let selector =
            under(&engine.own.host.mask).or_else(|| under(&Mask::for_guests(engine.root())))?;
        Some((self.routed(&selector)?, selector))
    }

    pub fn on_signal(&mut self, signal: &Signal) {
        match signal {
            Signal::RouteOpened { route, bond } => _ = self.routes.insert(*route, *bond),
            Signal::RouteClosed { route } => _ = self.routes.remove(route),
            _ => {}
        }
    }
}
