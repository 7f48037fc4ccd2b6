//! The cap on the heap, and ways to walk up to an edge.

use std::alloc::System;
use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use cap::Cap;
use handfast::*;

use crate::common::*;
use crate::liar::Liar;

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
    HEAP.set_limit(HEAP.allocated() + mebibytes * MIB).unwrap();
    Capped { _turn: turn }
}

impl Drop for Capped {
    fn drop(&mut self) {
        HEAP.set_limit(usize::MAX).unwrap();
    }
}

/// A call with no state accepts the size `limit`, and refuses one more.
#[track_caller]
pub fn edge<T: Debug>(limit: usize, code: ErrorCode, call: impl Fn(usize) -> Result<T>) {
    call(limit).unwrap();
    assert_past(limit, code, &call(limit + 1).unwrap_err());
}

#[track_caller]
pub fn assert_past(limit: usize, code: ErrorCode, error: &Error) {
    assert_eq!(error.code(), code, "{error}");
    assert!(error.details().limit.is_none_or(|named| named == limit as u64), "{error}");
}

impl Person {
    /// One who is not loaded afresh after each call, which would make filling a table quadratic.
    pub fn steady(name: &str) -> Self {
        Self { reloads: false, ..Self::new(name) }
    }

    pub fn reload(&mut self) {
        self.agent = self.load().unwrap();
    }

    /// The call refuses the size `limit + 1` and changes nothing, and then accepts `limit`.
    #[track_caller]
    pub fn edge<T: Debug>(
        &mut self,
        limit: usize,
        code: ErrorCode,
        call: impl Fn(&mut Agent, usize) -> Result<T>,
    ) {
        assert_past(limit, code, &self.refuses(code, |agent, _| call(agent, limit + 1)));
        self.does(|agent, _| call(agent, limit));
    }

    /// The call works `limit` times. After a load, the next is refused and changes nothing.
    #[track_caller]
    pub fn fills<T: Debug>(
        &mut self,
        limit: usize,
        code: ErrorCode,
        mut call: impl FnMut(&mut Agent, usize) -> Result<T>,
    ) {
        self.does(|agent, _| (0..limit).try_for_each(|number| call(agent, number).map(drop)));
        self.reload();
        assert_past(limit, code, &self.refuses(code, |agent, _| call(agent, limit)));
    }

    /// Stores what happened and marks no event as handled.
    pub fn commit_unhandled(&mut self) -> Output {
        self.agent.commit(|batch| self.store.write(batch)).unwrap()
    }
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
