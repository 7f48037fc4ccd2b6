//! Turns Rust types into the model's, and refuses those that no binding could carry.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use syn::{Attribute, Fields, GenericArgument, Item, ItemStruct, PathArguments};

use super::forms::{Form, Forms};
use super::source::{Declaration, Source, doc, is_public, spelling};
use super::{Field, Named, Passing, Shape, Type, Variant};

/// The named types met so far.
pub struct Types<'a> {
    source: &'a Source,
    forms: &'a Forms<'a>,
    pub found: Vec<Rc<Named>>,
    /// The types being read, innermost last.
    reading: Vec<String>,
}

impl<'a> Types<'a> {
    pub fn new(source: &'a Source, forms: &'a Forms<'a>) -> Self {
        Self { source, forms, found: Vec::new(), reading: Vec::new() }
    }

    /// A parameter's or a result's type. `this` is what `Self` means.
    pub fn passed(&mut self, ty: &syn::Type, this: &str) -> Result<(Type, Passing)> {
        Ok(match (ty, wrapped(ty, "Option")) {
            (syn::Type::Reference(to), _) if to.mutability.is_some() => {
                let ty = self.owned(&to.elem, this)?;
                ensure!(ty.shape() == Some(&Shape::Handle), "only a handle can be `&mut`");
                (ty, Passing::Mutable)
            }
            (syn::Type::Reference(to), _) => (self.owned(&to.elem, this)?, Passing::Shared),
            (_, Some(syn::Type::Reference(to))) => {
                (Type::Option(self.part(&to.elem, this)?.into()), Passing::OptionShared)
            }
            _ => (self.owned(ty, this)?, Passing::Value),
        })
    }

    pub fn named(&mut self, name: &str) -> Result<Rc<Named>> {
        if let Some(known) = self.found.iter().find(|known| known.name == name) {
            return Ok(known.clone());
        }
        ensure!(!self.reading.iter().any(|outer| outer == name), "`{name}` holds itself");
        let (item, path) = self.source.public_type(name)?;
        self.reading.push(name.into());
        let (shape, attrs) = self.shape(name, item).with_context(|| format!("in `{name}`"))?;
        self.reading.pop();
        let named = Rc::new(Named {
            name: name.into(),
            path,
            doc: doc(&attrs),
            has_default: self.forms.get(name) == Some(&Form::Defaults),
            derives_debug: derives(&attrs, "Debug"),
            open: attrs.iter().any(|attr| attr.path().is_ident("non_exhaustive")),
            shape,
        });
        self.found.push(named.clone());
        Ok(named)
    }

    fn owned(&mut self, ty: &syn::Type, this: &str) -> Result<Type> {
        let spelt = spelling(ty);
        let name = match ty {
            syn::Type::Path(path) => path.path.segments.last().map(spelling).unwrap_or_default(),
            _ => spelt,
        };
        Ok(match name.as_str() {
            "bool" => Type::Bool,
            "u32" => Type::U32,
            "u64" => Type::U64,
            "String" | "str" => Type::String,
            "Vec<u8>" | "[u8]" => Type::Bytes,
            "Signature" | "[u8;64]" => Type::Signature,
            "Timestamp" => Type::Timestamp,
            "Duration" => Type::Duration,
            "ErrorCode" => Type::ErrorCode,
            "Self" => Type::Named(self.named(this)?),
            _ => match (ty, wrapped(ty, "Option"), wrapped(ty, "Vec")) {
                (syn::Type::Slice(slice), ..) => Type::List(self.part(&slice.elem, this)?.into()),
                (_, Some(inner), _) => {
                    ensure!(wrapped(inner, "Option").is_none(), "`{name}` has two kinds of none");
                    Type::Option(self.part(inner, this)?.into())
                }
                (_, _, Some(inner)) => Type::List(self.part(inner, this)?.into()),
                _ => Type::Named(self.named(&name)?),
            },
        })
    }

    /// A type inside another.
    fn part(&mut self, ty: &syn::Type, this: &str) -> Result<Type> {
        let part = self.owned(ty, this)?;
        ensure!(
            part.shape() != Some(&Shape::Handle),
            "`{}` is a handle, which no other type can hold",
            spelling(ty)
        );
        Ok(part)
    }

    fn shape(&mut self, name: &str, item: &Item) -> Result<(Shape, Vec<Attribute>)> {
        let is_struct = matches!(item, Item::Struct(_));
        ensure!(is_struct || !self.forms.contains_key(name), "only a struct has its form declared");
        match item {
            Item::Struct(found) if found.generics.params.is_empty() => {
                Ok((self.struct_shape(name, found)?, found.attrs.clone()))
            }
            Item::Enum(found) if found.generics.params.is_empty() => {
                let variants = found.variants.iter().map(|variant| {
                    let fields = self.fields(&variant.fields, name);
                    let name = variant.ident.to_string();
                    let fields = fields.with_context(|| format!("in variant `{name}`"))?;
                    Ok(Variant { name, doc: doc(&variant.attrs), fields })
                });
                Ok((Shape::Enum(variants.collect::<Result<_>>()?), found.attrs.clone()))
            }
            _ => {
                let found = Declaration::of(item).context("generics and aliases cannot cross")?;
                Ok((found.length.map_or(Shape::Secret, Shape::Id), found.attrs))
            }
        }
    }

    fn struct_shape(&mut self, name: &str, found: &ItemStruct) -> Result<Shape> {
        let form = self.forms.get(name).copied();
        for needed in form.map_or(&[][..], Form::traits) {
            ensure!(self.source.implements(name, needed), "its declared form needs `{needed}`");
        }
        Ok(match form {
            Some(Form::Handle) => Shape::Handle,
            Some(Form::Id) => Shape::Id(self.id_length(name).context("an id needs `from_bytes`")?),
            Some(Form::Secret) => Shape::Secret,
            Some(Form::Text) => Shape::Text,
            Some(Form::Untrusted) => Shape::Untrusted,
            Some(Form::UntrustedText) => Shape::UntrustedText,
            Some(Form::Defaults) | None => self.record(name, found, form.is_some())?,
        })
    }

    fn record(&mut self, name: &str, found: &ItemStruct, has_defaults: bool) -> Result<Shape> {
        let ItemStruct { fields, attrs, .. } = found;
        ensure!(
            !fields.is_empty() && fields.iter().all(|field| is_public(&field.vis)),
            "a record's fields are all public, so say in ffi/calls.txt how this crosses, \
             such as `handle {name}` or `text {name}`"
        );
        ensure!(
            has_defaults == (derives(attrs, "Default") || self.source.implements(name, "Default")),
            "a record has `Default` exactly if ffi/calls.txt says `defaults {name}`, \
             which makes its fields optional in every binding"
        );
        Ok(Shape::Record(self.fields(fields, name)?))
    }

    /// The `N` of a method `from_bytes(bytes: [u8; N])`.
    fn id_length(&self, name: &str) -> Option<usize> {
        let method = self.source.public_methods(name).find(|it| it.sig.ident == "from_bytes")?;
        let parameter = spelling(method.sig.inputs.first()?);
        parameter.split_once(":[u8;")?.1.strip_suffix(']')?.parse().ok()
    }

    fn fields(&mut self, fields: &Fields, this: &str) -> Result<Vec<Field>> {
        let read = |field: &syn::Field| {
            let name = field.ident.as_ref().context("fields need names")?.to_string();
            let ty = self.part(&field.ty, this).with_context(|| format!("in field `{name}`"))?;
            Ok(Field { name, doc: doc(&field.attrs), ty })
        };
        fields.iter().map(read).collect()
    }
}

/// The `T` of `wrapper<T>`.
pub fn wrapped<'a>(ty: &'a syn::Type, wrapper: &str) -> Option<&'a syn::Type> {
    let syn::Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

fn derives(attrs: &[Attribute], wanted: &str) -> bool {
    let mut lists = attrs.iter().filter(|attr| attr.path().is_ident("derive"));
    lists.any(|attr| spelling(attr).split(['(', ',', ')']).any(|name| name == wanted))
}
