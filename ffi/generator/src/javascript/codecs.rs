//! The TypeScript that writes and reads each record and enum.

use heck::ToSnakeCase;

use super::types::Speller;
use super::{camel, indent, strings};
use crate::c::variant_stem;
use crate::model::{Api, Field, Named, Shape, Type, Variant};

pub fn emit(api: &Api) -> String {
    let mut out = String::from(
        "import * as get from \"../get.js\";\n\
         import * as put from \"../put.js\";\n\
         import { Untrusted } from \"./calls.js\";\n\
         import type * as types from \"./types.js\";\n",
    );
    let speller = Speller { api, input: false, namespace: "types." };
    for named in &api.types {
        let name = &named.name;
        if let Some(body) = put_body(named).filter(|_| api.is_input(named)) {
            out += &format!(
                "\nexport function put{name}(value: unknown, name: string): void {{\n{}}}\n",
                indent(&body)
            );
        }
        if let Some(body) = get_body(api, named).filter(|_| api.is_output(named)) {
            let ty = speller.spell(&Type::Named(named.clone()));
            out += &format!("\nexport function get{name}(): {ty} {{\n{}}}\n", indent(&body));
        }
    }
    out
}

/// One direction of the encoding, as seen from one file.
#[derive(Clone, Copy)]
pub struct Codec {
    /// `put` or `get`.
    verb: &'static str,
    /// What goes before the name of a function from `codecs.ts`.
    namespace: &'static str,
}

const PUT: Codec = Codec::put("");
const GET: Codec = Codec::get("");

impl Codec {
    pub const fn put(namespace: &'static str) -> Self {
        Self { verb: "put", namespace }
    }

    pub const fn get(namespace: &'static str) -> Self {
        Self { verb: "get", namespace }
    }

    /// A function that writes or reads this type.
    pub fn function(self, ty: &Type) -> String {
        let Self { verb, namespace } = self;
        let primitive = match ty {
            Type::Bool => "boolean",
            Type::U32 => "u32",
            Type::U64 | Type::Timestamp | Type::Duration => "u64",
            Type::String => "string",
            Type::Bytes => "bytes",
            Type::Signature => "signature",
            Type::ErrorCode => "errorCode",
            Type::Option(_) | Type::List(_) => {
                let parameters = if verb == "put" { "value, name" } else { "" };
                return format!("({parameters}) => {}", self.apply(ty, parameters));
            }
            Type::Named(named) => match named.shape {
                Shape::Secret => "secret",
                Shape::Id(_) if verb == "get" => "id",
                Shape::Id(_) | Shape::Text => "string",
                Shape::UntrustedText if verb == "put" => "string",
                Shape::Handle => "slot",
                _ => return format!("{namespace}{verb}{}", named.name),
            },
        };
        format!("{verb}.{primitive}")
    }

    /// A call of that function.
    pub fn apply(self, ty: &Type, arguments: &str) -> String {
        let (wrapper, inner) = match ty {
            Type::Option(inner) => ("option", inner),
            Type::List(inner) => ("list", inner),
            _ => return format!("{}({arguments})", self.function(ty)),
        };
        let comma = if arguments.is_empty() { "" } else { ", " };
        format!("{}.{wrapper}({arguments}{comma}{})", self.verb, self.function(inner))
    }

    /// Statements that write fields, whose values are in `given` from this position on.
    pub fn fields(self, fields: &[Field], first: usize, has_default: bool) -> String {
        let statements = fields.iter().zip(first..).map(|(field, index)| {
            let arguments = format!("given[{index}], {:?}", camel(&field.name));
            if has_default {
                format!("put.update({arguments}, {});\n", self.function(&field.ty))
            } else {
                format!("{};\n", self.apply(&field.ty, &arguments))
            }
        });
        statements.collect()
    }
}

fn put_body(named: &Named) -> Option<String> {
    let members = |tag: Option<&str>, fields: &[Field]| {
        let names = tag.map(Into::into).into_iter().chain(fields.iter().map(|it| camel(&it.name)));
        let binding = if fields.is_empty() { "" } else { "const given = " };
        let writes = PUT.fields(fields, tag.iter().len(), named.has_default);
        format!("{binding}put.fields(value, name, {});\n{writes}", strings(names))
    };
    let tags = |variants: &[Variant]| strings(variants.iter().map(|it| it.name.to_snake_case()));
    Some(match &named.shape {
        Shape::Untrusted => "put.untrusted(value, name, Untrusted);".into(),
        Shape::Record(fields) => members(None, fields),
        Shape::Enum(variants) if named.is_choice() => {
            format!("put.choice(value, name, {});", tags(variants))
        }
        Shape::Enum(variants) => {
            let cases = variants.iter().enumerate().map(|(index, variant)| {
                let body = members(Some("type"), &variant.fields) + "break;";
                format!("case {index}: {{\n{}}}\n", indent(&body))
            });
            let cases = indent(&cases.collect::<String>());
            format!("switch (put.variant(value, name, {})) {{\n{cases}}}", tags(variants))
        }
        _ => return None,
    })
}

fn get_body(api: &Api, named: &Named) -> Option<String> {
    Some(match &named.shape {
        Shape::UntrustedText => "return new Untrusted(get.string());".into(),
        Shape::Untrusted => "return new Untrusted(get.bytes());".into(),
        Shape::Record(fields) => format!("return {};", literal(api, &named.name, "", fields)),
        Shape::Enum(variants) => {
            let cases = variants.iter().enumerate().map(|(index, variant)| {
                let last = index + 1 == variants.len();
                let label = if last { "default".into() } else { format!("case {index}") };
                let mut value = format!("{:?}", variant.name.to_snake_case());
                if !named.is_choice() {
                    let (holder, tag) = (variant_stem(named, variant), format!("type: {value},\n"));
                    value = literal(api, &holder, &tag, &variant.fields);
                }
                format!("{label}:\n{}", indent(&format!("return {value};")))
            });
            format!("switch (get.u32()) {{\n{}}}", indent(&cases.collect::<String>()))
        }
        _ => return None,
    })
}

/// An object whose members are read in order. `holder` names it in `ffi/exposure.txt`.
fn literal(api: &Api, holder: &str, tag: &str, fields: &[Field]) -> String {
    let member = |it: &Field| format!("{}: {},\n", camel(&it.name), GET.apply(&it.ty, ""));
    let members: String = fields.iter().map(member).collect();
    let object = format!("{{\n{}}}", indent(&format!("{tag}{members}")));
    let withheld = fields.iter().filter(|field| api.exposures.withholds(holder, field));
    match withheld.map(|field| camel(&field.name)).collect::<Vec<_>>() {
        names if names.is_empty() => object,
        names => format!("get.withholding({object}, {})", strings(names)),
    }
}
