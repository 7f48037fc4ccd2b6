//! Runs one step of a vector. The values are written as `spec/calls.md` describes.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::time::Duration;

use handfast::{ErrorCode, Result, Timestamp};
use serde_json::{Map, Value, json};

use super::generated::dispatch;

/// The objects that earlier steps made, by name.
#[derive(Default)]
pub struct Host(BTreeMap<String, Box<RefCell<dyn Any>>>);

pub struct Step<'a> {
    pub call: &'a str,
    pub args: &'a Value,
    whole: &'a Value,
}

impl Host {
    /// Gives `{"returns": ...}` or `{"error": ...}`, and panics if the step itself is wrong.
    pub fn run(&mut self, whole: &Value) -> Value {
        match dispatch(self, &Step { call: text(&whole["call"]), args: &whole["args"], whole }) {
            Ok(value) => json!({ "returns": value }),
            Err(error) => {
                let mut fields = error.details().to_json();
                fields["code"] = error.code().to_json();
                json!({ "error": fields })
            }
        }
    }

    pub fn keep(&mut self, step: &Step, object: impl Any) -> Value {
        self.0.insert(
            step.whole["as"].as_str().unwrap_or_default().into(),
            Box::new(RefCell::new(object)),
        );
        Value::Null
    }

    pub fn get<T: Any>(&self, name: &str) -> RefMut<'_, T> {
        let object = self.0.get(name).unwrap_or_else(|| panic!("no object is named {name}"));
        RefMut::map(object.borrow_mut(), |object| object.downcast_mut().expect("another type"))
    }
}

impl Step<'_> {
    pub fn on(&self) -> &str {
        text(&self.whole["on"])
    }
}

/// The members of an object that are not yet read.
pub struct Fields(Map<String, Value>);

impl Fields {
    pub fn of(object: &Value) -> Self {
        Self(object.as_object().cloned().unwrap_or_default())
    }

    pub fn read<T>(object: &Value, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut fields = Self::of(object);
        read(&mut fields).inspect(|_| fields.finish())
    }

    pub fn get<T: FromJson>(&mut self, name: &str) -> Result<T> {
        T::from_json(&self.0.remove(name).unwrap_or_default())
    }

    pub fn get_or<T: FromJson>(&mut self, name: &str, default: T) -> Result<T> {
        self.0.remove(name).map_or(Ok(default), |value| T::from_json(&value))
    }

    pub fn finish(&self) {
        assert!(self.0.is_empty(), "unknown members: {:?}", self.0);
    }
}

pub trait FromJson: Sized {
    fn from_json(value: &Value) -> Result<Self>;
}

pub trait ToJson {
    fn to_json(&self) -> Value;
}

macro_rules! conversions {
    ($($rust:ty, |$value:ident| $read:expr, |$this:ident| $write:expr;)*) => {$(
        impl FromJson for $rust {
            fn from_json($value: &Value) -> Result<Self> {
                Ok($read)
            }
        }

        impl ToJson for $rust {
            fn to_json(&self) -> Value {
                let $this = self;
                json!($write)
            }
        }
    )*};
}

conversions! {
    bool, |value| value.as_bool().expect("a boolean"), |this| this;
    u32, |value| u64::from_json(value)?.try_into().expect("32 bits"), |this| this;
    u64, |value| value.as_u64().expect("a whole number"), |this| this;
    String, |value| text(value).into(), |this| this;
    Vec<u8>, |value| hex::decode(text(value)).expect("hex"), |this| hex::encode(this);
    [u8; 64], |value| bytes(value)?, |this| hex::encode(this);
    Timestamp, |value| Self::from_millis(u64::from_json(value)?), |this| this.as_millis();
    Duration, |value| Self::from_millis(u64::from_json(value)?), |this| this.as_millis();
}

impl ToJson for () {
    fn to_json(&self) -> Value {
        Value::Null
    }
}

impl ToJson for ErrorCode {
    fn to_json(&self) -> Value {
        self.name().into()
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn from_json(value: &Value) -> Result<Self> {
        (!value.is_null()).then(|| T::from_json(value)).transpose()
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn to_json(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_json)
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(value: &Value) -> Result<Self> {
        value.as_array().expect("an array").iter().map(T::from_json).collect()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn to_json(&self) -> Value {
        self.iter().map(T::to_json).collect()
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// Rust's types make a wrong length impossible. The bindings refuse it with this code.
pub fn bytes<const N: usize>(value: &Value) -> Result<[u8; N]> {
    Vec::<u8>::from_json(value)?.try_into().map_err(|_| ErrorCode::INVALID_ARGUMENT.into())
}

pub fn random() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("randomness");
    bytes
}
