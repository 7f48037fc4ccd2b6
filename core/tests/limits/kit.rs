//! The cap on the heap, and inputs of a given size.

use std::alloc::System;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use cap::Cap;
use handfast::*;
use testkit::liar::Liar;
use testkit::*;

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

#[global_allocator]
pub static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// While this lives, a test has the allocator to itself, and passing the cap aborts the run.
pub struct Capped {
    _turn: MutexGuard<'static, ()>,
}

/// The cap covers both ends and their stores, and the test's own copies.
pub fn capped(mebibytes: usize) -> Capped {
    capped_to(mebibytes * MIB)
}

pub fn capped_to(bytes: usize) -> Capped {
    static TURN: Mutex<()> = Mutex::new(());
    static HOOK: Once = Once::new();
    // Printing a backtrace takes memory, and would deadlock if it met the cap.
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            HEAP.set_limit(usize::MAX).unwrap();
            report(panic);
        }));
    });
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    HEAP.set_limit(HEAP.allocated() + bytes).unwrap();
    Capped { _turn: turn }
}

impl Drop for Capped {
    fn drop(&mut self) {
        HEAP.set_limit(usize::MAX).unwrap();
    }
}

pub fn size_of_heap(agent: Agent) -> usize {
    let before = HEAP.allocated();
    drop(agent);
    before - HEAP.allocated()
}

pub fn steady_pair() -> (Person, Person) {
    let (mut alice, mut bob) = (Person::steady("Alice"), Person::steady("Bob"));
    bond(&mut alice, &mut bob);
    (alice, bob)
}

pub fn with_liar() -> (Person, Liar) {
    let mut alice = Person::steady("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    liar.listen(&mut alice);
    (alice, liar)
}

pub fn text(length: usize) -> String {
    "a".repeat(length)
}

/// `start`, padded to `length` bytes.
pub fn padded(start: &str, length: usize) -> String {
    format!("{start}{}", text(length - start.len()))
}

/// A JSON string whose canonical form has `length` bytes.
pub fn json_of(length: usize) -> Json {
    json(&format!("\"{}\"", text(length - 2)))
}

pub fn numbered<const N: usize>(number: usize) -> [u8; N] {
    let mut bytes = [0; N];
    bytes[..8].copy_from_slice(&(number as u64).to_be_bytes());
    bytes
}

pub fn millis(count: usize) -> std::time::Duration {
    std::time::Duration::from_millis(count as u64)
}

pub const DAYS: usize = DAY.as_millis() as usize;
