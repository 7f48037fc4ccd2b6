//! Describes every type and call in the terms of `ffi/table/table.h`.

use heck::ToSnakeCase;

use super::{Delivery, by_pointer, delivery, identifier, stem, types_in_use, variant_stem};
use crate::NOTICE;
use crate::model::{Api, Call, Fallback, Field, Named, Shape, Type};
use crate::text::each;

pub fn emit(api: &Api) -> String {
    let mut table = Table::default();
    let mut types = types_in_use(api);
    for param in api.calls.iter().flat_map(|call| &call.params) {
        let optional = Type::Option(param.ty.clone().into());
        if param.fallback().is_some() && by_pointer(&param.ty) && !types.contains(&optional) {
            types.push(optional);
        }
    }
    table.add("Now", "NOW", "uint64_t", ", .item = &types[T_Timestamp]");
    types.iter().for_each(|ty| table.describe(api, ty));
    format!(
        "// {NOTICE}

#include \"table.h\"

enum {{
{}}};

{}{}
const Type types[] = {{
{}}};
const size_t type_count = sizeof types / sizeof *types;

const Call calls[] = {{
{}}};
const size_t call_count = sizeof calls / sizeof *calls;
",
        table.indices,
        table.functions,
        each(&api.calls, thunk),
        table.rows,
        each(&api.calls, call_row),
    )
}

#[derive(Default)]
struct Table {
    indices: String,
    functions: String,
    rows: String,
}

impl Table {
    fn describe(&mut self, api: &Api, ty: &Type) {
        let (kind, more) = match ty {
            Type::Bool => ("BOOL", String::new()),
            Type::U32 => ("U32", String::new()),
            Type::U64 => ("U64", String::new()),
            Type::String => ("STRING", String::new()),
            Type::Bytes => ("BYTES", String::new()),
            Type::Signature => ("ARRAY", String::new()),
            Type::Timestamp => ("TIMESTAMP", String::new()),
            Type::Duration => ("DURATION", String::new()),
            Type::ErrorCode => {
                let code =
                    |row: &crate::model::ErrorRow| member(&row.name, "NULL", "0", row.number);
                ("CHOICE", members(api.errors.iter().map(code)))
            }
            Type::Option(inner) => ("OPTION", format!(", .item = {}", reference(inner))),
            Type::List(inner) => ("LIST", format!(", .item = {}", reference(inner))),
            Type::Named(named) => self.describe_named(named, api.is_input(named)),
        };
        self.add(&stem(ty), kind, &c_type(ty), &more);
    }

    fn describe_named(&mut self, named: &Named, input: bool) -> (&'static str, String) {
        let (c, snake) = (format!("Handfast{}", named.name), named.name.to_snake_case());
        match &named.shape {
            Shape::Secret => ("ARRAY", String::new()),
            Shape::Text | Shape::UntrustedText => ("STRING", String::new()),
            Shape::Untrusted => ("UNTRUSTED", String::new()),
            Shape::Handle => ("HANDLE", String::new()),
            Shape::Id(_) => {
                self.functions += &format!("ID_FUNCTIONS({snake})\n");
                ("ID", format!(", .parse = parse_{snake}, .text = text_{snake}"))
            }
            Shape::Record(fields) if named.has_default && input => {
                self.functions += &format!("DEFAULT_FUNCTION({snake}, {c})\n");
                ("RECORD", format!(", .fill = fill_{snake}{}", field_members(&c, fields)))
            }
            Shape::Record(fields) => ("RECORD", field_members(&c, fields)),
            Shape::Enum(variants) if named.is_choice() => {
                let numbered = variants.iter().zip(1..);
                ("CHOICE", members(numbered.map(|(it, n)| member(&it.name, "NULL", "0", n))))
            }
            Shape::Enum(variants) => {
                let variants = variants.iter().zip(1..).map(|(variant, number)| {
                    let stem = variant_stem(named, variant);
                    let body = format!("Handfast{stem}");
                    let size = if variant.fields.is_empty() { "char" } else { &body };
                    self.add(&stem, "RECORD", size, &field_members(&body, &variant.fields));
                    let offset = format!("offsetof({c}, body)");
                    member(&variant.name, &format!("&types[T_{stem}]"), &offset, number)
                });
                ("UNION", members(variants))
            }
        }
    }

    fn add(&mut self, stem: &str, kind: &str, c: &str, more: &str) {
        self.indices += &format!("    T_{stem},\n");
        self.rows += &format!(
            "    [T_{stem}] = {{.name = \"{stem}\", .kind = KIND_{kind}, .size = sizeof({c}){more}}},\n"
        );
    }
}

fn thunk(call: &Call) -> String {
    let receiver = call.owner.clone().filter(|_| call.receiver.is_some()).map(Type::Named);
    let params = call.params.iter().map(|param| (&param.ty, param.fallback().is_some()));
    let params = receiver.iter().map(|ty| (ty, false)).chain(params).enumerate();
    let mut arguments: Vec<_> = params
        .map(|(index, (ty, optional))| match (by_pointer(ty), optional) {
            (true, false) => format!("args[{index}]"),
            (true, true) => format!("*(void **)args[{index}]"),
            (false, _) => format!("*({} *)args[{index}]", c_type(ty)),
        })
        .collect();
    arguments.extend(call.returns.as_ref().map(|_| "out".into()));
    format!("THUNK({}, ({}))\n", call.symbol(), arguments.join(", "))
}

fn call_row(call: &Call) -> String {
    let receiver = call.owner.clone().filter(|_| call.receiver.is_some());
    let receiver = receiver.map(|owner| member("self", &reference(&Type::Named(owner)), "0", 0));
    let params = call.params.iter().map(|param| {
        let ty = match param.fallback() {
            Some(Fallback::Clock) => "&types[T_Now]".into(),
            Some(_) if by_pointer(&param.ty) => reference(&Type::Option(param.ty.clone().into())),
            _ => reference(&param.ty),
        };
        member(&param.name, &ty, "0", 0)
    });
    let result = call.returns.as_ref().map_or(String::new(), |ty| {
        let owned = matches!(delivery(ty), Delivery::Owned | Delivery::Optional);
        format!(", .result = {}, .owned = {owned}", reference(ty))
    });
    let symbol = call.symbol();
    format!(
        "    {{.name = \"{}\", .symbol = \"{symbol}\", .run = run_{symbol}{result}{}}},\n",
        call.full_name(),
        members(receiver.into_iter().chain(params))
    )
}

fn field_members(c: &str, fields: &[Field]) -> String {
    members(fields.iter().map(|Field { name, ty, .. }| {
        member(name, &reference(ty), &format!("offsetof({c}, {})", identifier(name)), 0)
    }))
}

fn members(members: impl Iterator<Item = String>) -> String {
    let members = members.collect::<Vec<_>>().join(",");
    if members.is_empty() { members } else { format!(", MEMBERS({members})") }
}

fn member(name: &str, ty: &str, offset: &str, number: u16) -> String {
    format!("\n        {{\"{}\", {ty}, {offset}, {number}}}", name.to_snake_case())
}

fn reference(ty: &Type) -> String {
    format!("&types[T_{}]", stem(ty))
}

fn c_type(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::U32 => "uint32_t".into(),
        Type::U64 | Type::Timestamp | Type::Duration => "uint64_t".into(),
        Type::Option(_) => "void *".into(),
        _ if ty.shape() == Some(&Shape::Handle) => "void *".into(),
        _ => format!("Handfast{}", stem(ty)),
    }
}
