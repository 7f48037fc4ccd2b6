//! Builds a C value of any type from the fuzzer's bytes.
//!
//! Each value starts with a byte. Below [`FRESH`] it picks a value from earlier results, latest
//! first. From [`INVALID`] on it asks for one of the mistakes that the ABI promises to catch.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ptr;

use super::results::Results;
use super::table::{Kind, Span, Type};
use crate::kit::people::NOW;
use crate::kit::script::{pick, take};

pub const FRESH: u8 = 128;
pub const INVALID: u8 = 248;

pub struct Arguments<'a> {
    bytes: &'a [u8],
    results: &'a Results,
    /// Each is exactly sized, so that the sanitizer sees any read past its end.
    memory: Vec<(*mut u8, Layout)>,
    pub are_invalid: bool,
}

impl<'a> Arguments<'a> {
    pub fn new(bytes: &'a [u8], results: &'a Results) -> Self {
        Self { bytes, results, memory: Vec::new(), are_invalid: false }
    }

    pub fn next(&mut self, of: &Type) -> *mut u8 {
        let place = self.allocate(of.size);
        unsafe { self.write(of, place) };
        place
    }

    unsafe fn write(&mut self, of: &Type, place: *mut u8) {
        let [choice] = take(&mut self.bytes);
        let earlier = (choice < FRESH).then(|| self.results.latest(of, choice.into())).flatten();
        unsafe {
            match (earlier, of.kind) {
                (Some(value), _) => ptr::copy_nonoverlapping(value, place, of.size),
                (_, Kind::Handle) => {
                    self.are_invalid = true;
                    put(
                        place,
                        self.results.other_than(of).filter(|_| choice % 2 == 1).unwrap_or_default(),
                    );
                }
                _ if choice >= INVALID && self.write_invalid(of, choice, place) => {
                    self.are_invalid = true
                }
                _ => self.write_fresh(of, choice, place),
            }
        }
    }

    unsafe fn write_fresh(&mut self, of: &Type, choice: u8, place: *mut u8) {
        let (members, small) = (of.members(), u64::from(choice % FRESH));
        unsafe {
            match of.kind {
                Kind::Bool => put(place, choice % 2),
                Kind::U32 if choice >= INVALID => put(place, take::<4>(&mut self.bytes)),
                Kind::U32 => put(place, small as u32 + 1),
                // The highest time means the system's clock, which would not repeat.
                Kind::Now | Kind::U64 | Kind::Timestamp | Kind::Duration if choice >= INVALID => {
                    let number = u64::from_be_bytes(take(&mut self.bytes));
                    put(place, number.min(u64::MAX - u64::from(of.kind == Kind::Now)));
                }
                Kind::U64 => put(place, small + 1),
                Kind::Now => put(place, NOW.as_millis() + small.pow(5)),
                Kind::Timestamp => put(place, NOW.as_millis() + (small + 1) * 3_600_000),
                Kind::Duration => put(place, (small + 1) * 60_000),
                Kind::String | Kind::Bytes | Kind::Untrusted => {
                    let length = pick(&mut self.bytes, 256).min(self.bytes.len());
                    let (given, copy) =
                        (self.bytes.split_off(..length).unwrap(), self.allocate(length));
                    ptr::copy_nonoverlapping(given.as_ptr(), copy, length);
                    self.are_invalid |= of.kind == Kind::String && str::from_utf8(given).is_err();
                    put(place, Span(copy, length));
                }
                Kind::Array | Kind::Id => place.write_bytes(choice, of.size),
                // With no seed the system's generator is used, which would not repeat.
                Kind::Option if choice % 2 == 1 || of.name() == "OptionalSeed" => {
                    put(place, self.next(of.item.unwrap()));
                }
                Kind::Option | Kind::Handle => put(place, ptr::null::<u8>()),
                Kind::List => {
                    let (item, count) = (of.item.unwrap(), usize::from(choice % 8));
                    let items = self.allocate(count * item.size);
                    (0..count).for_each(|index| self.write(item, items.add(index * item.size)));
                    put(place, Span(items, count));
                }
                Kind::Record => match of.fill.filter(|_| choice < FRESH) {
                    Some(fill) => fill(place),
                    None => members
                        .iter()
                        .for_each(|it| self.write(it.of.unwrap(), place.add(it.offset))),
                },
                Kind::Choice | Kind::Union => {
                    let member = &members[usize::from(choice % FRESH) % members.len()];
                    put(place, member.number);
                    for field in member.of.map_or(&[][..], Type::members) {
                        self.write(field.of.unwrap(), place.add(member.offset + field.offset));
                    }
                }
            }
        }
    }

    /// Says whether this kind of value has an invalid form.
    unsafe fn write_invalid(&mut self, of: &Type, choice: u8, place: *mut u8) -> bool {
        let (real, is_odd) = (self.allocate(64), choice % 2 == 1);
        unsafe {
            match of.kind {
                Kind::Bool => put(place, choice),
                Kind::Choice | Kind::Union => put(place, if is_odd { -1 } else { i32::MAX }),
                Kind::Option if of.item.unwrap().kind == Kind::U64 => put(place, real.add(1)),
                Kind::String | Kind::Bytes | Kind::Untrusted | Kind::List => {
                    put(place, if is_odd { Span(ptr::null(), 1) } else { Span(real, usize::MAX) });
                }
                _ => return false,
            }
        }
        true
    }

    fn allocate(&mut self, size: usize) -> *mut u8 {
        let layout = Layout::from_size_align(size.max(1), 8).unwrap();
        let memory = unsafe { alloc_zeroed(layout) };
        self.memory.push((memory, layout));
        memory
    }
}

impl Drop for Arguments<'_> {
    fn drop(&mut self) {
        self.memory.iter().for_each(|&(memory, layout)| unsafe { dealloc(memory, layout) });
    }
}

unsafe fn put<T>(place: *mut u8, value: T) {
    unsafe { place.cast::<T>().write(value) }
}
