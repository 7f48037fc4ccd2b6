//! Objects that live between calls.

use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

use handfast::ErrorCode;

use crate::error::Fault;
use crate::owned::{self, Content};

/// Empty once closed. A panic poisons the lock, which ends the handle for good.
struct Handle<T>(Mutex<Option<Box<T>>>);

/// A handle that this call has locked.
pub struct Held<'a, T>(MutexGuard<'a, Option<Box<T>>>);

pub fn open<T: Send + 'static, C>(object: T) -> *mut C {
    owned::give(Handle(Mutex::new(Some(Box::new(object))))).cast()
}

pub unsafe fn hold<'a, T: 'static>(
    name: &'static str,
    handle: *mut c_void,
) -> Result<Held<'a, T>, Fault> {
    if handle.is_null() {
        return Err(Fault::Argument(name, "is NULL"));
    }
    let handle = unsafe { owned::borrow::<Handle<T>>(handle) };
    let handle = handle.ok_or(Fault::Argument(name, "is not this type of handle"))?;
    Ok(Held(handle.0.lock().map_err(|_| ErrorCode::INTERNAL)?))
}

impl<T> Held<'_, T> {
    pub fn get(&mut self) -> Result<&mut T, Fault> {
        Ok(self.0.as_deref_mut().ok_or(ErrorCode::CLOSED)?)
    }
}

impl<T: 'static> Content for Handle<T> {
    fn close(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::guard;
    use crate::handfast_free;
    use crate::input::number;

    #[test]
    fn a_panic_becomes_an_error_and_ends_the_handle() {
        let handle: *mut c_void = open(7_u8);
        let call = |body: fn(&mut u8)| {
            let error = guard(|| unsafe { hold("handle", handle) }?.get().map(body));
            let code = unsafe { error.as_ref().map(|error| number(&error.code)) };
            unsafe { handfast_free(error.cast()) };
            code
        };
        let internal = Some(ErrorCode::INTERNAL.number().into());

        assert_eq!(call(|value| assert_eq!(*value, 7)), None);
        assert_eq!(call(|_| panic!("a fault in the library")), internal);
        assert_eq!(call(|_| {}), internal);
        unsafe { handfast_free(handle) };
    }
}
