//! The exposed API in terms that belong to no language. Every emitter reads only this.

use std::rc::Rc;

use heck::ToSnakeCase;

mod calls;
mod errors;
mod forms;
mod source;
mod types;

#[cfg(test)]
pub mod tests;

/// Everything that `ffi/calls.txt` reaches.
pub struct Api {
    /// In the order of the list.
    pub calls: Vec<Call>,
    /// Each type comes after the types that it holds.
    pub types: Vec<Rc<Named>>,
    /// In order of number.
    pub errors: Vec<ErrorRow>,
    /// The record `Details`, which every error carries. It is in `types` too.
    pub details: Rc<Named>,
    /// The enum `Remedy`. It is in `types` too.
    pub remedy: Rc<Named>,
    /// Public methods of `Agent` that the list does not mention.
    pub unlisted: Vec<String>,
    /// Why each plain string or bytes may be plain. Empty until [`crate::exposure::check`].
    pub exposures: crate::exposure::Exposures,
}

/// One operation. A method of anything but a handle is a free function whose first parameter
/// is the value.
pub struct Call {
    /// The handle that this is a method or a constructor of.
    pub owner: Option<Rc<Named>>,
    /// In snake case, without the owner.
    pub name: String,
    /// Callable as `path(receiver, parameters...)`, such as `handfast::Agent::send`.
    pub path: String,
    pub doc: String,
    /// How a method takes its handle; `None` for constructors and free functions.
    pub receiver: Option<Passing>,
    pub params: Vec<Param>,
    /// `None` for `()`.
    pub returns: Option<Type>,
    /// Whether the result is a reference, or an `Option` of one.
    pub returns_as: Passing,
    /// Whether Rust wraps the result in `Result`.
    pub fallible: bool,
}

#[derive(Clone)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    pub passing: Passing,
    /// Whether Python and JavaScript take none for an empty string.
    pub is_nullable: bool,
}

/// How Rust takes or gives a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    /// `T`. No handle is passed so.
    Value,
    /// `&T`, `&str` or `&[T]`.
    Shared,
    /// `&mut T`, for handles only.
    Mutable,
    /// `Option<&T>`, `Option<&str>` or `Option<&[T]>`.
    OptionShared,
}

/// What a binding supplies for a parameter that the caller leaves out.
#[derive(Clone, Copy, PartialEq)]
pub enum Fallback {
    Clock,
    Randomness,
    /// `None` for an `Option`, `Default::default()` for a record.
    Default,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Bool,
    U32,
    U64,
    String,
    Bytes,
    /// `[u8; 64]`.
    Signature,
    /// Milliseconds since 1970.
    Timestamp,
    /// Whole milliseconds.
    Duration,
    /// One of [`Api::errors`], in results only.
    ErrorCode,
    Option(Box<Type>),
    List(Box<Type>),
    Named(Rc<Named>),
}

/// A type that the core declares.
#[derive(PartialEq)]
pub struct Named {
    pub name: String,
    /// Its public path, such as `handfast::identity::Chain`.
    pub path: String,
    pub doc: String,
    pub shape: Shape,
    /// Whether callers may leave a record's fields out, to get those of its `Default`.
    pub has_default: bool,
    /// Whether `Debug` is derived. If it is not, text and bytes in the type may be secret.
    pub derives_debug: bool,
    /// Whether it is `#[non_exhaustive]`.
    pub open: bool,
}

#[derive(PartialEq)]
pub enum Shape {
    /// 32 bytes that go in, by `From<[u8; 32]>`, and never come out.
    Secret,
    /// Text by `FromStr` and `Display`, and this many bytes by `from_bytes` and `as_bytes`.
    Id(usize),
    /// Text by `FromStr` and `Display`.
    Text,
    /// A peer's bytes, by `new` and `as_bytes`.
    Untrusted,
    /// Text that may be a peer's, by `From<String>` and `as_str`.
    UntrustedText,
    Record(Vec<Field>),
    Enum(Vec<Variant>),
    /// An object with methods. It is only ever a whole parameter or a whole result.
    Handle,
}

#[derive(PartialEq)]
pub struct Field {
    pub name: String,
    pub doc: String,
    pub ty: Type,
}

#[derive(PartialEq)]
pub struct Variant {
    /// As Rust spells it.
    pub name: String,
    pub doc: String,
    /// Empty for a unit variant.
    pub fields: Vec<Field>,
}

pub struct ErrorRow {
    pub number: u16,
    /// In snake case.
    pub name: String,
    /// A variant of `Remedy`, as Rust spells it.
    pub remedy: String,
    pub message: String,
}

impl Api {
    /// Whether callers can pass this type in.
    pub fn is_input(&self, named: &Named) -> bool {
        self.calls.iter().flat_map(|call| &call.params).any(|param| param.ty.holds(named))
    }

    /// Whether callers can get this type back.
    pub fn is_output(&self, named: &Named) -> bool {
        Type::Named(self.details.clone()).holds(named)
            || *named == *self.remedy
            || self.calls.iter().flat_map(|call| &call.returns).any(|ty| ty.holds(named))
    }

    /// Whether Rust must read the type, and whether it must write it, as a result or a default.
    pub fn directions(&self, ty: &Type) -> (bool, bool) {
        let holds = |outer: &Type| outer.any(&|inner| inner == ty);
        let params = || self.calls.iter().flat_map(|call| &call.params);
        let defaults = self.types.iter().filter(|it| it.has_default && self.is_input(it));
        let mut written = defaults.chain([&self.details, &self.remedy]).cloned().map(Type::Named);
        let output = written.any(|it| holds(&it))
            || self.calls.iter().flat_map(|call| &call.returns).any(holds);
        (params().any(|param| holds(&param.ty)), output && ty.shape() != Some(&Shape::Secret))
    }

    /// The methods and constructors of a handle.
    pub fn calls_of<'a>(&'a self, handle: &'a Named) -> impl Iterator<Item = &'a Call> {
        self.calls.iter().filter(move |call| call.owner.as_deref() == Some(handle))
    }
}

impl Call {
    /// A Rust expression for the owned result, which passes an error up with `?`.
    pub fn result(&self, arguments: &str) -> String {
        let owned = match self.returns_as {
            Passing::Shared => ".to_owned()",
            Passing::OptionShared => ".map(ToOwned::to_owned)",
            Passing::Value | Passing::Mutable => "",
        };
        format!("{}({arguments}){}{owned}", self.path, if self.fallible { "?" } else { "" })
    }

    /// The name where there are no methods: `agent_send`.
    pub fn symbol(&self) -> String {
        self.full_name().replace('.', "_")
    }

    /// The name in vectors: `agent.send`, or a free function's own name.
    pub fn full_name(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{}.{}", owner.name.to_snake_case(), self.name),
            None => self.name.clone(),
        }
    }
}

impl Param {
    pub fn fallback(&self) -> Option<Fallback> {
        match &self.ty {
            Type::Timestamp if self.name == "now" => Some(Fallback::Clock),
            Type::Named(named) if named.name == "Seed" => Some(Fallback::Randomness),
            Type::Named(named) if named.has_default => Some(Fallback::Default),
            Type::Option(_) => Some(Fallback::Default),
            _ => None,
        }
    }

    /// The Rust argument, given a variable of this name that holds [`Type::rust`].
    pub fn argument(&self) -> String {
        let name = &self.name;
        match (self.passing, &self.ty) {
            (Passing::Value, _) => name.clone(),
            (Passing::Shared, _) => format!("&{name}"),
            (Passing::Mutable, _) => format!("&mut {name}"),
            (Passing::OptionShared, Type::Option(inner))
                if matches!(**inner, Type::String | Type::Bytes | Type::List(_)) =>
            {
                format!("{name}.as_deref()")
            }
            (Passing::OptionShared, _) => format!("{name}.as_ref()"),
        }
    }
}

impl Type {
    /// The owned Rust type, by its full path.
    pub fn rust(&self) -> String {
        match self {
            Self::Bool => "bool".into(),
            Self::U32 => "u32".into(),
            Self::U64 => "u64".into(),
            Self::String => "String".into(),
            Self::Bytes => "Vec<u8>".into(),
            Self::Signature => "[u8; 64]".into(),
            Self::Timestamp => "handfast::Timestamp".into(),
            Self::Duration => "std::time::Duration".into(),
            Self::ErrorCode => "handfast::ErrorCode".into(),
            Self::Option(inner) => format!("Option<{}>", inner.rust()),
            Self::List(inner) => format!("Vec<{}>", inner.rust()),
            Self::Named(named) => named.path.clone(),
        }
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Named(named) => Some(&named.shape),
            _ => None,
        }
    }

    /// Whether this crosses as a plain string.
    pub fn is_text(&self) -> bool {
        *self == Self::String || self.shape() == Some(&Shape::Text)
    }

    /// The type inside any options and lists.
    pub fn item(&self) -> &Self {
        match self {
            Self::Option(inner) | Self::List(inner) => inner.item(),
            _ => self,
        }
    }

    /// Whether `test` holds for this type or any type inside it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Option(inner) | Self::List(inner) => inner.any(test),
                Self::Named(named) => named.fields().any(|field| field.ty.any(test)),
                _ => false,
            }
    }

    pub fn holds(&self, named: &Named) -> bool {
        self.any(&|ty| matches!(ty, Self::Named(found) if found.name == named.name))
    }
}

impl Named {
    /// Whether this is an enum whose variants are all unit, which crosses as a name alone.
    pub fn is_choice(&self) -> bool {
        matches!(self.shape, Shape::Enum(_)) && self.fields().next().is_none()
    }

    /// The fields of a record, or of all an enum's variants.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let (fields, variants): (&[Field], &[Variant]) = match &self.shape {
            Shape::Record(fields) => (fields, &[]),
            Shape::Enum(variants) => (&[], variants),
            _ => (&[], &[]),
        };
        fields.iter().chain(variants.iter().flat_map(|variant| &variant.fields))
    }
}
