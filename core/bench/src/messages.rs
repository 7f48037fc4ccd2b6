//! One message, from the sender's call to the receiver's event.

use std::hint::black_box;
use std::mem::swap;

use handfast::artifact::ArtifactWriter;
use handfast::crypto::Digest;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use crate::agents::{bonded, now, random, random_bytes};
use crate::olm;
use crate::timing::{best, compare};

const SIZES: [usize; 4] = [64, 1024, 16_384, 61_440];
const SMALL: [usize; 2] = [64, 1024];

/// Until it has freed a larger block, glibc gives back all over 128 KiB. vodozemac's four buffers of
/// 60 KiB would then be faulted in for each message, which they are not in a long-lived program.
fn age_the_allocator() {
    drop(black_box(Vec::<u8>::with_capacity(256 << 10)));
}

pub fn stream() {
    age_the_allocator();
    for size in SIZES {
        let (body, (mut alice, mut bob), (mut from, mut to)) =
            (random_bytes(size), bonded(false), olm::sessions());
        compare(
            "stream",
            size,
            || alice.deliver(now(), &mut bob, &body),
            olm::NAME,
            || olm::deliver(&mut from, &mut to, &body),
        );
    }
}

pub fn stream_floor() {
    for size in [61_440, handfast::MAX_MESSAGE] {
        let (body, (mut alice, mut bob)) = (random_bytes(size), bonded(false));
        compare(
            "stream-floor",
            size,
            || alice.deliver(now(), &mut bob, &body),
            "ring",
            bare_cipher(&body),
        );
    }
}

pub fn peer_alone() {
    age_the_allocator();
    for size in SIZES {
        let (body, (mut from, mut to)) = (random_bytes(size), olm::sessions());
        println!("{size}\t{:.0}", best(|| olm::deliver(&mut from, &mut to, &body)));
    }
}

/// The sender changes with every message.
pub fn pingpong() {
    for size in SMALL {
        let (body, (mut alice, mut bob), (mut one, mut other)) =
            (random_bytes(size), bonded(false), olm::sessions());
        let ((mut sender, mut receiver), (mut from, mut to)) =
            ((&mut alice, &mut bob), (&mut one, &mut other));
        let ours = || {
            sender.deliver(now(), receiver, &body);
            swap(&mut sender, &mut receiver);
        };
        let theirs = || {
            olm::deliver(from, to, &body);
            swap(&mut from, &mut to);
        };
        compare("pingpong", size, ours, olm::NAME, theirs);
    }
}

/// Both ends seal what a store would need, for each message.
pub fn durable() {
    for size in SMALL {
        let (body, (mut alice, mut bob), (mut from, mut to)) =
            (random_bytes(size), bonded(true), olm::sessions());
        let theirs = || {
            olm::deliver(&mut from, &mut to, &body);
            olm::save(&from);
            olm::save(&to);
        };
        compare("durable", size, || alice.deliver(now(), &mut bob, &body), olm::NAME, theirs);

        const COUNT: usize = 65_536;
        (alice.bytes_sent, alice.bytes_written, bob.bytes_sent, bob.bytes_written) = (0, 0, 0, 0);
        (0..COUNT).for_each(|_| alice.deliver(now(), &mut bob, &body));
        let (sent, written) =
            (alice.bytes_sent + bob.bytes_sent, alice.bytes_written + bob.bytes_written);
        eprintln!(
            "a message of {size} bytes: {} on the wire, {} written by both ends",
            sent / COUNT,
            written / COUNT
        );
    }
}

pub fn artifact() {
    for size in [1 << 20, 32 << 20] {
        let content = random_bytes(size);
        let ours = || {
            let mut writer = ArtifactWriter::new(random());
            let mut sealed: Vec<_> =
                content.chunks(1 << 18).map(|piece| writer.push(piece).unwrap()).collect();
            sealed.push(writer.finish().unwrap());
            let (mut reader, mut rest) = (writer.reader().unwrap(), content.as_slice());
            for piece in &sealed {
                rest = rest.strip_prefix(reader.push(piece).unwrap().as_slice()).unwrap();
            }
            assert!(reader.finish().unwrap() == rest);
        };
        // An artifact is named by its hash, which each end computes.
        let mut cipher = bare_cipher(&content);
        let baseline = || {
            cipher();
            (0..2).for_each(|_| _ = black_box(Digest::of(black_box(&content))));
        };
        compare("artifact", size, ours, "ring+sha2", baseline);
    }
}

/// Sealing and opening in place, which nothing on this cipher can beat.
fn bare_cipher(body: &[u8]) -> impl FnMut() {
    let key = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &[7; 32]).unwrap());
    let (mut buffer, nonce) = (body.to_vec(), || Nonce::assume_unique_for_key([0; 12]));
    move || {
        let tag = key.seal_in_place_separate_tag(nonce(), Aad::empty(), &mut buffer).unwrap();
        key.open_in_place_separate_tag(nonce(), Aad::empty(), tag, &mut buffer, 0..).unwrap();
    }
}
