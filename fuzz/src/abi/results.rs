//! Reads every byte of each result, and keeps its parts for later calls to use.

use std::ffi::{c_int, c_void};
use std::hint::black_box;
use std::ptr;

use handfast_ffi::handfast_free;

use super::table::{Call, Kind, Span, Type};

#[derive(Default)]
pub struct Results {
    values: Vec<(&'static Type, *const u8)>,
    /// What the calls wrote to, some of which `values` point into.
    outs: Vec<Box<[u64]>>,
    owned: Vec<*mut c_void>,
}

impl Results {
    /// Takes what a successful call wrote.
    pub unsafe fn keep(&mut self, call: &Call, out: Box<[u64]>) {
        let Some(of) = call.result else { return };
        self.outs.push(out);
        let out: *const u8 = self.outs[self.outs.len() - 1].as_ptr().cast();
        let pointer = unsafe { out.cast::<*mut c_void>().read() };
        if call.owned || of.kind == Kind::Handle {
            self.owned.push(pointer);
        }
        unsafe {
            self.read(of, if call.owned && of.kind != Kind::Option { pointer.cast() } else { out })
        };
    }

    /// An earlier value of this type. Text of any type will do as a plain string.
    pub fn latest(&self, of: &Type, back: usize) -> Option<*const u8> {
        let is_plain = of.name() == "String";
        let fits = |other: &Type| ptr::eq(other, of) || is_plain && other.kind == Kind::String;
        let all = self.values.iter().rev().filter(|(other, _)| fits(other));
        all.cycle().nth(back).map(|(_, value)| *value)
    }

    /// A handle of another type.
    pub fn other_than(&self, of: &Type) -> Option<*mut c_void> {
        self.handles().find(|(other, _)| !ptr::eq(*other, of)).map(|(_, handle)| handle)
    }

    pub fn handles(&self) -> impl Iterator<Item = (&'static Type, *mut c_void)> {
        let handles = self.values.iter().filter(|(of, _)| of.kind == Kind::Handle);
        handles.map(|&(of, value)| (of, unsafe { value.cast::<*mut c_void>().read() }))
    }

    unsafe fn read(&mut self, of: &'static Type, value: *const u8) {
        if of.kind != Kind::Option {
            self.values.push((of, value));
        }
        unsafe {
            let span = || value.cast::<Span<u8>>().read();
            match of.kind {
                Kind::Bool => assert!(*value <= 1),
                Kind::String => drop(text(&span())),
                Kind::Bytes | Kind::Untrusted => drop(black_box(span().items().to_vec())),
                Kind::Option => {
                    let item = value.cast::<*const u8>().read();
                    if !item.is_null() {
                        self.read(of.item.unwrap(), item);
                    }
                }
                Kind::List => {
                    let (Span(items, count), item) = (span(), of.item.unwrap());
                    (0..count).for_each(|index| self.read(item, items.add(index * item.size)));
                }
                Kind::Record => {
                    of.members()
                        .iter()
                        .for_each(|it| self.read(it.of.unwrap(), value.add(it.offset)));
                }
                Kind::Choice | Kind::Union => {
                    let number = value.cast::<c_int>().read();
                    let member = of.members().iter().find(|it| it.number == number).unwrap();
                    member
                        .of
                        .into_iter()
                        .for_each(|body| self.read(body, value.add(member.offset)));
                }
                _ => drop(black_box(Span(value, of.size).items().to_vec())),
            }
        }
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        self.owned.iter().for_each(|owned| unsafe { handfast_free(*owned) });
    }
}

/// A string in a result is UTF-8, and a NUL follows it.
pub unsafe fn text(&Span(start, length): &Span<u8>) -> String {
    let with_nul = unsafe { Span(start, length + 1).items() };
    str::from_utf8(with_nul.strip_suffix(b"\0").unwrap()).unwrap().into()
}
