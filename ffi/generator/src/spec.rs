//! The spec's pages of calls and of errors.

use heck::ToSnakeCase;

use crate::model::{Api, Call, Field, Named, Shape, Type};
use crate::text::{each, joined};
use crate::{File, NOTICE};

pub fn emit(api: &Api) -> Vec<File> {
    vec![File::new("spec/calls.md", calls(api)), File::new("spec/errors.md", errors(api))]
}

fn calls(api: &Api) -> String {
    let functions = each(api.calls.iter().filter(|call| call.owner.is_none()), call);
    let (handles, values): (Vec<_>, Vec<_>) =
        api.types.iter().partition(|named| named.shape == Shape::Handle);
    let handles = each(handles, |handle| {
        let (name, doc) = (&handle.name, one_line(&handle.doc));
        format!("\n## {name}\n\n{doc}\n\n{}", each(api.calls_of(handle), call))
    });
    let mut values: Vec<_> = values.into_iter().map(|named| declaration(named)).collect();
    values.sort();
    format!(
        "<!-- {NOTICE} -->

# Calls

Every binding has these calls, and the vectors are scripts of them. Any call can fail with one of
the [errors](errors.md). In a vector, values are written as follows.

| Type | JSON |
|---|---|
| `bool`, `u32`, `u64`, `string` | itself |
| `bytes`, `signature` (64 bytes), `Untrusted`, a secret (32 bytes) | hex |
| `timestamp`, `duration` | milliseconds; a timestamp counts from 1970 UTC |
| `error_code` | the error's name |
| an id, a text type | its text |
| `T?` | `null` for none; in arguments it can be left out |
| `[T]` | an array |
| a record | an object; if the record has defaults, arguments can leave out fields, or all of it |
| a choice | the variant's name |
| a union | an object of the variant's fields, with its name as `type` |

A method, whose first parameter is `self`, acts on the object that the step's `on` names.

## Functions

{functions}{handles}
## Types

{}",
        values.concat()
    )
}

fn call(call: &Call) -> String {
    let params = call.params.iter().map(|param| format!("{}: {}", param.name, name(&param.ty)));
    let params =
        joined(call.receiver.map(|_| "self".into()).into_iter().chain(params), ", ", |it| it);
    let result = call.returns.as_ref().map_or(String::new(), |ty| format!(" -> {}", name(ty)));
    item("", &format!("`{}({params}){result}`", call.full_name()), &call.doc)
}

fn declaration(named: &Named) -> String {
    let (kind, members) = match &named.shape {
        Shape::Secret => ("secret".into(), String::new()),
        Shape::Id(length) => (format!("id of {length} bytes"), String::new()),
        Shape::Text | Shape::UntrustedText => ("text".into(), String::new()),
        Shape::Untrusted | Shape::Handle => ("bytes".into(), String::new()),
        Shape::Record(list) if named.has_default => {
            ("record with defaults".into(), fields("  ", list))
        }
        Shape::Record(list) => ("record".into(), fields("  ", list)),
        Shape::Enum(variants) => (
            String::from(if named.is_choice() { "choice" } else { "union" }),
            each(variants, |it| {
                item("  ", &format!("`{}`", it.name.to_snake_case()), &it.doc)
                    + &fields("    ", &it.fields)
            }),
        ),
    };
    item("", &format!("**{}** ({kind})", named.name), &named.doc) + &members
}

fn errors(api: &Api) -> String {
    let Shape::Enum(remedies) = &api.remedy.shape else { unreachable!("`Remedy` is an enum") };
    format!(
        "<!-- {NOTICE} -->

# Errors

An error has the same number, name, remedy and details in every binding. It holds no secret,
and its message no peer's text.

| Number | Name | Remedy | Meaning |
|---|---|---|---|
{}
## Remedies

{}
## Details

{}",
        each(&api.errors, |row| {
            let remedy = row.remedy.to_snake_case();
            format!("| {} | `{}` | {remedy} | {} |\n", row.number, row.name, row.message)
        }),
        each(remedies, |it| item("", &format!("`{}`", it.name.to_snake_case()), &it.doc)),
        fields("", api.details.fields()),
    )
}

fn fields<'a>(indent: &str, fields: impl IntoIterator<Item = &'a Field>) -> String {
    each(fields, |it| item(indent, &format!("`{}: {}`", it.name, name(&it.ty)), &it.doc))
}

fn item(indent: &str, head: &str, doc: &str) -> String {
    format!("{indent}- {}\n", format!("{head} {}", one_line(doc)).trim_end())
}

fn one_line(doc: &str) -> String {
    joined(doc.split_whitespace(), " ", Into::into)
}

fn name(ty: &Type) -> String {
    match ty {
        Type::Option(inner) => format!("{}?", name(inner)),
        Type::List(inner) => format!("[{}]", name(inner)),
        Type::Named(named) => named.name.clone(),
        _ => crate::c::stem(ty).to_snake_case(),
    }
}
