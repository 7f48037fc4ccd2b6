//! The C ABI: its Rust glue, its header, and a table that describes it to generic C code.

use std::rc::Rc;

use anyhow::Result;
use heck::ToSnakeCase;

use crate::model::{Api, Call, Named, Param, Passing, Shape, Type, Variant};
use crate::text::{each, escaped};
use crate::{File, NOTICE};

mod functions;
mod table;
mod types;

pub fn emit(api: &Api) -> Vec<File> {
    let ids = api.types.iter().filter(|named| matches!(named.shape, Shape::Id(_)));
    let conversions: Vec<_> = ids.flat_map(id_conversions).collect();
    let glue = format!(
        "// {NOTICE}

        #![allow(non_camel_case_types, unreachable_patterns, unused_imports, clippy::all)]

        use std::mem::MaybeUninit;

        use crate::error::{{Fault, HandfastError, guard}};
        use crate::input::{{self, Lift, lifts}};
        use crate::output::{{self, Constant, Lower, lowers}};
        use crate::values::*;
        use crate::handle;

        {}{}",
        types::emit(api),
        each(api.calls.iter().chain(&conversions), functions::emit),
    );
    vec![File::new("ffi/src/generated.rs", glue), File::new("ffi/table/table.c", table::emit(api))]
}

/// Reads the glue from the disk, so it comes after [`emit`]'s files are written.
pub fn header() -> Result<File> {
    let mut config =
        cbindgen::Config::from_file("ffi/cbindgen.toml").map_err(anyhow::Error::msg)?;
    config.autogen_warning = Some(format!("// {NOTICE}"));
    let mut text = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src("ffi/src/lib.rs");
    builder.generate()?.write(&mut text);
    Ok(File::new("ffi/include/handfast.h", String::from_utf8(text)?))
}

/// Ids are bytes in C and text elsewhere, so C alone needs calls that convert them.
fn id_conversions(id: &Rc<Named>) -> [Call; 2] {
    let call = |verb: &str, path: String, doc: &str, (name, ty): (&str, Type), returns| Call {
        owner: None,
        name: format!("{}_{verb}", id.name.to_snake_case()),
        path,
        doc: doc.into(),
        receiver: None,
        params: vec![Param { name: name.into(), ty, passing: Passing::Shared, is_nullable: false }],
        returns: Some(returns),
        returns_as: Passing::Value,
        fallible: verb == "parse",
    };
    let (ty, parse) = (Type::Named(id.clone()), format!("str::parse::<{}>", id.path));
    [
        call("parse", parse, "Reads the id from its text.", ("text", Type::String), ty.clone()),
        call("text", "ToString::to_string".into(), "The id as text.", ("id", ty), Type::String),
    ]
}

/// How a result reaches the caller.
#[derive(PartialEq)]
enum Delivery {
    /// Copied into a `T *out`.
    Plain,
    /// Through a `T **out`, to be freed.
    Owned,
    /// The same, or NULL.
    Optional,
    Handle,
}

fn delivery(ty: &Type) -> Delivery {
    match ty {
        Type::Option(_) => Delivery::Optional,
        Type::String | Type::Bytes | Type::List(_) => Delivery::Owned,
        Type::Named(named) => match named.shape {
            Shape::Handle => Delivery::Handle,
            Shape::Id(_) => Delivery::Plain,
            _ if named.is_choice() => Delivery::Plain,
            _ => Delivery::Owned,
        },
        _ => Delivery::Plain,
    }
}

/// Whether a parameter is a `const T *` that is not an `Option`.
fn by_pointer(ty: &Type) -> bool {
    match ty {
        Type::Named(named) => match named.shape {
            Shape::Secret | Shape::Id(_) | Shape::Record(_) => true,
            Shape::Enum(_) => !named.is_choice(),
            Shape::Text | Shape::Untrusted | Shape::UntrustedText | Shape::Handle => false,
        },
        _ => *ty == Type::Signature,
    }
}

/// A type's name without the prefix `Handfast`.
pub fn stem(ty: &Type) -> String {
    match ty {
        Type::Bool => "Bool".into(),
        Type::U32 => "U32".into(),
        Type::U64 => "U64".into(),
        Type::String => "String".into(),
        Type::Bytes => "Bytes".into(),
        Type::Signature => "Signature".into(),
        Type::Timestamp => "Timestamp".into(),
        Type::Duration => "Duration".into(),
        Type::ErrorCode => "ErrorCode".into(),
        Type::Option(inner) => format!("Optional{}", stem(inner)),
        Type::List(inner) => format!("{}List", stem(inner)),
        Type::Named(named) => named.name.clone(),
    }
}

/// The name of a variant's own type, such as `MessageEvent`.
pub fn variant_stem(named: &Named, variant: &Variant) -> String {
    format!("{}{}", variant.name, named.name)
}

/// The C type as the glue spells it. `MaybeUninit` marks values that C could fill with anything.
fn glue_type(ty: &Type) -> String {
    match ty {
        Type::Bool => "MaybeUninit<bool>".into(),
        Type::U32 | Type::U64 => ty.rust(),
        Type::Option(inner) => format!("*const {}", glue_type(inner)),
        Type::ErrorCode => "MaybeUninit<HandfastErrorCode>".into(),
        Type::Named(named) if named.is_choice() => format!("MaybeUninit<Handfast{}>", named.name),
        _ => format!("Handfast{}", stem(ty)),
    }
}

/// Every type in use, each once and after those that it holds.
fn types_in_use(api: &Api) -> Vec<Type> {
    fn add(ty: &Type, found: &mut Vec<Type>) {
        if let Type::Option(inner) | Type::List(inner) = ty {
            add(inner, found);
        }
        if !found.iter().any(|other| stem(other) == stem(ty)) {
            found.push(ty.clone());
        }
    }
    let mut found = vec![Type::String, Type::Timestamp, Type::Duration, Type::ErrorCode];
    for named in &api.types {
        named.fields().for_each(|field| add(&field.ty, &mut found));
        add(&Type::Named(named.clone()), &mut found);
    }
    for call in &api.calls {
        let params = call.params.iter().map(|param| &param.ty);
        params.chain(&call.returns).for_each(|ty| add(ty, &mut found));
    }
    found
}

/// A name that Rust, C and C++ all accept.
fn identifier(name: &str) -> String {
    let keywords = "
        abstract and as asm async auto await become bool box break case catch char class concept
        const continue crate default delete do double dyn else enum explicit export extern false
        final float fn for friend gen goto if impl in inline int let long loop macro match mod move
        mut mutable namespace new not operator or override priv private protected pub public ref
        register requires restrict return self short signed sizeof static struct super switch
        template this throw trait true try type typedef typeid typename typeof union unsafe
        unsigned use using virtual void volatile where while xor yield";
    escaped(&name.to_snake_case(), keywords)
}
