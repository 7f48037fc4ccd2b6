//! Ways to walk up to a limit, and one step past it.

use std::fmt::Debug;

use handfast::*;

use crate::*;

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
