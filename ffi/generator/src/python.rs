//! The Python package's types and calls. The extension converts their values by the C table.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::c::variant_stem;
use crate::exposure::Exposure;
use crate::model::{Api, Call, Fallback, Field, Named, Param, Shape, Type, Variant};
use crate::text::{each, escaped, joined, prefixed};
use crate::{File, NOTICE};

pub fn emit(api: &Api) -> Vec<File> {
    let variants = api.types.iter().flat_map(|named| match &named.shape {
        Shape::Enum(variants) if !named.is_choice() => {
            variants.iter().map(|variant| variant_stem(named, variant)).collect()
        }
        _ => Vec::new(),
    });
    let functions = || api.calls.iter().filter(|call| call.owner.is_none());
    let declared = api.types.iter().filter(|named| named.shape != Shape::Untrusted);
    let mut names: Vec<_> = (declared.map(|named| named.name.clone()))
        .chain(variants)
        .chain(functions().map(|call| identifier(&call.name)))
        .chain(["ErrorCode".into()])
        .collect();
    names.sort();

    let codes = api.errors.iter().map(|row| (&*row.name, &*row.message));
    let text = format!(
        "# {NOTICE}
# fmt: off
# ruff: noqa: F401

import builtins
from collections.abc import Sequence
from dataclasses import field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NewType, Self, TypeAlias

from . import _native, _time
from ._records import WITHHELD, WRAPPED, record
from ._support import Bytes, Handle, choice
from ._untrusted import Text, Untrusted

__all__ = [
{}]
{}{}{}",
        each(names, |name| format!("    \"{name}\",\n")),
        choice("ErrorCode", "The stable name of an error.", codes),
        each(api.types.iter().filter(|it| it.shape != Shape::Handle), |it| declaration(api, it)),
        each(api.types.iter().filter(|it| it.shape == Shape::Handle), |it| declaration(api, it))
            + &each(functions(), |call| format!("\n\n{}", function(call))),
    );
    vec![File::new("ffi/python/src/handfast/_generated.py", text)]
}

fn declaration(api: &Api, named: &Named) -> String {
    let (name, doc) = (&named.name, &named.doc);
    let alias = |definition: &str| format!("\n\n{name}{definition}\n{}", docstring("", doc));
    match &named.shape {
        Shape::Untrusted => String::new(),
        Shape::UntrustedText => alias(&format!(" = NewType(\"{name}\", Untrusted)")),
        Shape::Secret => alias(": TypeAlias = Bytes"),
        Shape::Text => alias(": TypeAlias = str"),
        Shape::Id(_) => alias(&format!(" = NewType(\"{name}\", str)")),
        Shape::Record(fields) => record(api, named, None, fields),
        Shape::Enum(variants) if named.is_choice() => {
            choice(name, doc, variants.iter().map(|it| (&*it.name, &*it.doc)))
        }
        Shape::Enum(variants) => {
            let members = joined(variants, "\n    | ", |it| variant_stem(named, it));
            each(variants, |it| record(api, named, Some(it), &it.fields))
                + &alias(&format!(": TypeAlias = (\n    {members}\n)"))
        }
        Shape::Handle => {
            let methods =
                each(api.calls_of(named), |it| prefixed("    ", &format!("\n{}", function(it))));
            format!(
                "\n\nclass {name}(Handle):\n{}\n    __slots__ = ()\n{methods}",
                docstring("    ", doc)
            )
        }
    }
}

fn choice<'a>(name: &str, doc: &str, members: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let members = each(members, |(name, doc)| {
        let (constant, value) = (name.to_shouty_snake_case(), name.to_snake_case());
        format!("    {constant} = \"{value}\"\n{}", docstring("    ", doc))
    });
    format!("\n\n@choice\nclass {name}(StrEnum):\n{}\n{members}", docstring("    ", doc))
}

/// A record, or with a `tag` one variant of a union.
fn record(api: &Api, named: &Named, tag: Option<&Variant>, fields: &[Field]) -> String {
    let name = tag.map_or(named.name.clone(), |variant| variant_stem(named, variant));
    let input = api.is_input(named);
    let as_given = input && !api.is_output(named);
    let default = |field: &Field| match field.ty {
        _ if named.has_default && input => {
            Some(format!("_native.default(\"{name}\", \"{}\")", field.name))
        }
        Type::Option(_) => Some("None".into()),
        _ => None,
    };
    let spell = |field: &Field, as_given| {
        let ty = annotation(&field.ty, as_given, input);
        // A field named `bytes` hides the built-in type from the rest of its class.
        let shadowed = fields.iter().any(|field| field.name == "bytes");
        let ty = if shadowed { ty.replace("bytes", "builtins.bytes") } else { ty };
        format!("{}: {ty}", identifier(&field.name))
    };
    let is_wrapped = |field: &Field| field.ty.item().shape() == Some(&Shape::UntrustedText);

    let mut body = docstring("    ", tag.map_or(&named.doc, |variant| &variant.doc)) + "\n";
    if let Some(tag) = tag.map(|variant| variant.name.to_snake_case()) {
        body += &format!("    type: Literal[\"{tag}\"] = field(default=\"{tag}\", repr=False)\n");
    }
    for field in fields {
        let role = match api.exposures.of(&name, field) {
            Some(Exposure::Withheld) => Some("repr=False, metadata=WITHHELD"),
            Some(Exposure::Raw) => Some("repr=False"),
            _ => is_wrapped(field).then_some("metadata=WRAPPED"),
        };
        let value = match (default(field), role) {
            (Some(default), Some(role)) => format!(" = field(default={default}, {role})"),
            (Some(default), None) => format!(" = {default}"),
            (None, Some(role)) => format!(" = field({role})"),
            (None, None) => String::new(),
        };
        let doc = docstring("    ", &field.doc);
        body += &format!("    {}{value}\n{doc}", spell(field, as_given));
    }
    // What reads as `Untrusted` can be given as `str`.
    if input && fields.iter().any(is_wrapped) {
        let params = each(fields, |field| {
            let default = default(field).map_or("", |_| " = ...");
            format!("            {}{default},\n", spell(field, true))
        });
        body += &format!(
            "\n    if TYPE_CHECKING:\n        def __init__(\n            self,\n            *,\n\
             {params}        ) -> None: ..."
        );
    }
    format!("\n\n@record\nclass {name}:\n{}\n", body.trim_end())
}

fn function(call: &Call) -> String {
    let makes_owner = call.owner.is_some() && call.returns == call.owner.clone().map(Type::Named);
    let receiver = call.receiver.map(|_| "self._handle".into());
    let arguments = receiver.into_iter().chain(call.params.iter().map(argument));
    let native = format!("_native.{}({})", call.symbol(), joined(arguments, ", ", |it| it));

    let (mut decorator, mut name, mut first) = ("", identifier(&call.name), None);
    let mut result = call.returns.as_ref().map_or("None".into(), |ty| annotation(ty, false, false));
    let mut body = match &call.returns {
        None => native.clone(),
        Some(Type::Named(made)) if made.shape == Shape::Handle => {
            format!("return {}._holding({native})", made.name)
        }
        Some(_) => format!("_result: {result} = {native}\nreturn _result"),
    };
    if call.receiver.is_some() {
        first = Some("self");
    } else if makes_owner && call.name == "new" {
        (name, first, result) = ("__init__".into(), Some("self"), "None".into());
        body = format!("self._handle = {native}");
    } else if makes_owner {
        (decorator, first, result) = ("@classmethod\n", Some("cls"), "Self".into());
        body = format!("return cls._holding({native})");
    } else if call.owner.is_some() {
        decorator = "@staticmethod\n";
    }

    let (optional, required): (Vec<_>, Vec<_>) =
        call.params.iter().partition(|param| param.fallback().is_some());
    let params: Vec<_> = (first.map(String::from).into_iter())
        .chain(required.into_iter().map(parameter))
        .chain((!optional.is_empty()).then(|| "*".into()))
        .chain(optional.into_iter().map(parameter))
        .collect();
    let mut signature = format!("def {name}({}) -> {result}:", params.join(", "));
    if signature.len() > 96 {
        let params = each(params, |param| format!("    {param},\n"));
        signature = format!("def {name}(\n{params}) -> {result}:");
    }
    format!("{decorator}{signature}\n{}{}", docstring("    ", &call.doc), prefixed("    ", &body))
}

fn parameter(param: &Param) -> String {
    let default = match (param.fallback(), &param.ty) {
        (None, _) if param.is_nullable => " | None",
        (None, _) => "",
        (Some(Fallback::Default), Type::Option(_)) => " = None",
        (Some(_), _) => " | None = None",
    };
    let or_untrusted = if param.ty.is_text() { " | Untrusted" } else { "" };
    let ty = annotation(&param.ty, true, true);
    format!("{}: {ty}{or_untrusted}{default}", identifier(&param.name))
}

fn argument(param: &Param) -> String {
    match identifier(&param.name) {
        name if param.is_nullable => format!("\"\" if {name} is None else {name}"),
        name if param.ty.shape() == Some(&Shape::Handle) => name + "._handle",
        name => name,
    }
}

/// Results hold `bytes` and tuples. Callers can pass any buffer, any sequence, and `str` for
/// untrusted text.
fn annotation(ty: &Type, as_given: bool, any_sequence: bool) -> String {
    let inner = |ty| annotation(ty, as_given, any_sequence);
    match ty {
        Type::Bool => "bool".into(),
        Type::U32 | Type::U64 => "int".into(),
        Type::String => "str".into(),
        Type::Bytes | Type::Signature => if as_given { "Bytes" } else { "bytes" }.into(),
        Type::Timestamp => "datetime".into(),
        Type::Duration => "timedelta".into(),
        Type::ErrorCode => "ErrorCode".into(),
        Type::Option(item) => format!("{} | None", inner(item)),
        Type::List(item) if any_sequence => format!("Sequence[{}]", inner(item)),
        Type::List(item) => format!("tuple[{}, ...]", inner(item)),
        // Handles can name each other before they are declared.
        Type::Named(named) if named.shape == Shape::Handle => format!("\"{}\"", named.name),
        Type::Named(named) if as_given && named.shape == Shape::UntrustedText => "Text".into(),
        Type::Named(named) => named.name.clone(),
    }
}

fn docstring(indent: &str, doc: &str) -> String {
    let doc = doc.replace('\\', "\\\\").replace('"', "\\\"");
    let end = if doc.contains('\n') { "\n" } else { "" };
    if doc.is_empty() { doc } else { prefixed(indent, &format!("\"\"\"{doc}{end}\"\"\"")) }
}

fn identifier(name: &str) -> String {
    let keywords = "
        and assert class def del elif except finally from global import is lambda nonlocal not or
        pass raise with";
    escaped(name, keywords)
}
