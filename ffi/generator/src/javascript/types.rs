//! The TypeScript types of values.

use heck::ToSnakeCase;

use super::{camel, doc, indent};
use crate::model::{Api, Field, Named, Shape, Type, Variant};

/// Spells types as callers give them or as they get them back.
#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub api: &'a Api,
    pub input: bool,
    /// What goes before the name of a type from `types.ts`.
    pub namespace: &'a str,
}

pub fn emit(api: &Api) -> String {
    let mut out = String::from(
        "import type { Untrusted } from \"./calls.js\";\n\
         import type { ErrorCode } from \"./errors.js\";\n",
    );
    for named in &api.types {
        let speller = Speller { api, input: !api.is_output(named), namespace: "" };
        out += &speller.declaration(named);
        if api.is_input(named) && has_two_forms(api, named) {
            out += &Speller { input: true, ..speller }.declaration(named);
        }
    }
    out
}

pub fn errors(api: &Api) -> String {
    let rows = api.errors.iter().map(|row| {
        format!("{}{}: {:?},\n", doc(&row.message), row.name, row.remedy.to_snake_case())
    });
    format!(
        "export const remedies = {{\n{}}} as const;\n\n\
         /** The stable name of an error, shared by the spec and every language. */\n\
         export type ErrorCode = keyof typeof remedies;\n",
        indent(&rows.collect::<String>())
    )
}

/// Whether results have every field of a type, and `Untrusted` text, while callers may leave
/// some out or give a string.
fn has_two_forms(api: &Api, named: &Named) -> bool {
    let differs = |ty: &Type| matches!(ty, Type::Named(it) if it.has_default || it.shape == Shape::UntrustedText);
    let is_lenient = |field: &Field| matches!(field.ty, Type::Option(_)) || field.ty.any(&differs);
    api.is_output(named) && (named.has_default || named.fields().any(is_lenient))
}

impl Speller<'_> {
    pub fn spell(self, ty: &Type) -> String {
        match ty {
            Type::Bool => "boolean".into(),
            Type::U32 | Type::U64 | Type::Timestamp | Type::Duration => "number".into(),
            Type::String => "string".into(),
            Type::Bytes | Type::Signature if self.input => "Uint8Array".into(),
            // The web's own functions take no other kind.
            Type::Bytes | Type::Signature => "Uint8Array<ArrayBuffer>".into(),
            Type::ErrorCode => "ErrorCode".into(),
            Type::Option(inner) => format!("{} | null", self.spell(inner)),
            Type::List(inner) => {
                let item = self.spell(inner);
                let item = if item.contains(' ') { format!("({item})") } else { item };
                format!("{}{item}[]", if self.input { "readonly " } else { "" })
            }
            Type::Named(named) => self.name(named),
        }
    }

    /// A member of an object type, with its line end.
    pub fn member(self, name: &str, ty: &Type, comment: &str, optional: bool) -> String {
        let unit = match ty {
            Type::Option(inner) => inner,
            _ => ty,
        };
        let unit = match unit {
            Type::Timestamp => " In milliseconds since 1970.",
            Type::Duration => " In milliseconds.",
            _ => "",
        };
        let (comment, name, ty) = (doc(&format!("{comment}{unit}")), camel(name), self.spell(ty));
        if optional {
            format!("{comment}{name}?: {ty} | undefined;\n")
        } else {
            format!("{comment}{name}: {ty};\n")
        }
    }

    fn name(self, named: &Named) -> String {
        let name = &named.name;
        match named.shape {
            Shape::Handle | Shape::Untrusted => name.clone(),
            Shape::UntrustedText if self.input => "string | Untrusted".into(),
            Shape::UntrustedText => "Untrusted".into(),
            _ if self.input && has_two_forms(self.api, named) => {
                format!("{}{name}Input", self.namespace)
            }
            _ => format!("{}{name}", self.namespace),
        }
    }

    fn declaration(self, named: &Named) -> String {
        let name = self.name(named);
        let declaration = match &named.shape {
            Shape::Handle | Shape::Untrusted | Shape::UntrustedText => return String::new(),
            Shape::Secret => format!("type {name} = Uint8Array;"),
            Shape::Id(_) | Shape::Text => format!("type {name} = string;"),
            Shape::Record(fields) => {
                format!("interface {name} {{\n{}}}", indent(&self.members(named, fields)))
            }
            Shape::Enum(variants) => {
                let cases: String = variants.iter().map(|it| self.case(named, it)).collect();
                format!("type {name} =\n{};", indent(&cases).trim_end())
            }
        };
        format!("\n{}export {declaration}\n", doc(&named.doc))
    }

    fn case(self, named: &Named, variant: &Variant) -> String {
        let (comment, tag) = (doc(&variant.doc), variant.name.to_snake_case());
        if named.is_choice() {
            return format!("{comment}| {tag:?}\n");
        }
        let members = format!("{comment}type: {tag:?};\n{}", self.members(named, &variant.fields));
        format!("| {{\n{}  }}\n", indent(&indent(&members)))
    }

    fn members(self, named: &Named, fields: &[Field]) -> String {
        let member = |field: &Field| {
            let optional = named.has_default || matches!(field.ty, Type::Option(_));
            self.member(&field.name, &field.ty, &field.doc, self.input && optional)
        };
        fields.iter().map(member).collect()
    }
}
