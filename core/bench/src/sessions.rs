//! Handshakes, and loading many bonds.

use std::time::{Duration, Instant};

use handfast::Agent;
use vodozemac::olm::{Account, Session, SessionPickle};
use x_wing::{Decapsulate, DecapsulationKey, Decapsulator};

use crate::agents::{Host, bonded, now, random};
use crate::timing::{compare, row};
use crate::{inputs, olm};

fn olm_set_up() -> impl FnMut() {
    let (alice, mut bob) = (Account::new(), Account::new());
    move || drop(olm::set_up(&alice, &mut bob))
}

/// A message on an epoch that is ten minutes old, and the whole rollover that it starts.
pub fn rekey() {
    let ((mut alice, mut bob), mut time) = (bonded(false), now());
    let mut ours = || {
        time = time + Duration::from_secs(600);
        let sent = bob.bytes_sent;
        alice.deliver(time, &mut bob, b"hello");
        assert!(bob.bytes_sent > sent + 1120, "there was no rollover");
    };
    compare("rekey", 0, &mut ours, olm::NAME, olm_set_up());

    // Each result seeds the next, since a processor learns the branches of a repeated input.
    let mut seed: [u8; 32] = random();
    let primitives = || {
        let private = DecapsulationKey::from(seed);
        let entropy = std::array::from_fn::<u8, 64, _>(|index| !seed[index % 32]);
        let (ciphertext, shared) =
            private.encapsulation_key().encapsulate_deterministic(&entropy.into());
        assert_eq!(private.decapsulate(&ciphertext), shared);
        seed = shared.into();
    };
    compare("rekey-floor", 0, ours, "x-wing", primitives);
}

/// From making a code to a confirmed bond, with both prompts.
pub fn pairing() {
    let mut pairs: Vec<_> = (0..64).map(|_| (Host::new(false), Host::new(false))).collect();
    let mut next = (0..pairs.len()).cycle();
    let ours = || {
        let (alice, bob) = &mut pairs[next.next().unwrap()];
        alice.pair(bob);
    };
    compare("pairing", 0, ours, olm::NAME, olm_set_up());
}

/// Opening a store, beside unpickling as many sessions.
pub fn load() {
    let pickle = olm::save(&olm::sessions().0);
    inputs::stores(|size, key, records| {
        let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
        for _ in 0..3 {
            let (records, start) = (records.clone(), Instant::now());
            let agent = Agent::load(now(), random(), key.into(), records).unwrap();
            ours = ours.min(start.elapsed().as_nanos() as f64);
            assert_eq!(agent.contacts().len(), size);

            let start = Instant::now();
            let unpickle =
                |_| Session::from_pickle(SessionPickle::from_encrypted(&pickle, &[7; 32]).unwrap());
            let sessions: Vec<_> = (0..size).map(unpickle).collect();
            theirs = theirs.min(start.elapsed().as_nanos() as f64);
            assert_eq!(sessions.len(), size);
        }
        row("load", size, ours, olm::NAME, theirs);
    });
}
