//! The objects that JavaScript holds, each under the number of its slot.

use std::any::Any;
use std::cell::RefCell;

use handfast::{ErrorCode, Result};

use crate::get::{Get, Input};

thread_local! {
    static SLOTS: RefCell<Vec<Option<Box<dyn Any>>>> = const { RefCell::new(Vec::new()) };
    static VACANT: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// Keeps an object, and gives its slot.
pub fn keep(object: Box<dyn Any>) -> u32 {
    let slot = VACANT.with_borrow_mut(Vec::pop).unwrap_or_else(|| {
        SLOTS.with_borrow_mut(|slots| {
            slots.push(None);
            slots.len() as u32 - 1
        })
    });
    exchange(slot, Some(object));
    slot
}

pub fn release(slot: u32) {
    exchange(slot, None);
    VACANT.with_borrow_mut(|vacant| vacant.push(slot));
}

/// An object that is out of its slot for one call, and then goes back.
pub struct Lease {
    slot: u32,
    object: Option<Box<dyn Any>>,
}

impl Lease {
    pub fn lend<T: Any>(&mut self) -> &mut T {
        self.object.as_mut().and_then(|object| object.downcast_mut()).unwrap()
    }
}

impl Get for Lease {
    fn get(input: &mut Input) -> Result<Self> {
        let slot = input.count();
        let object = exchange(slot, None).ok_or(ErrorCode::CLOSED)?;
        Ok(Self { slot, object: Some(object) })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        exchange(self.slot, self.object.take());
    }
}

fn exchange(slot: u32, object: Option<Box<dyn Any>>) -> Option<Box<dyn Any>> {
    SLOTS.with_borrow_mut(|slots| std::mem::replace(&mut slots[slot as usize], object))
}
