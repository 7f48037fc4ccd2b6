//! The wasm glue and the TypeScript of the npm package.
//!
//! An operation is known by its position in the list of calls. Values cross as bytes: the fields
//! of a record in order, and an enum as its variant's position and then that variant's fields.

use heck::ToLowerCamelCase;

use crate::model::Api;
use crate::text::{escaped, prefixed};
use crate::{File, NOTICE};

mod calls;
mod codecs;
mod glue;
mod layout;
mod shapes;
mod types;

pub fn emit(api: &Api) -> Vec<File> {
    [
        ("src/generated.rs", glue::emit(api)),
        ("js/generated/calls.ts", calls::emit(api)),
        ("js/generated/codecs.ts", codecs::emit(api)),
        ("js/generated/errors.ts", types::errors(api)),
        ("js/generated/types.ts", types::emit(api)),
        ("tests/support/generated.mjs", shapes::emit(api)),
    ]
    .map(|(path, text)| File::new(&format!("wasm/{path}"), format!("// {NOTICE}\n\n{text}")))
    .into()
}

/// The name of a member.
fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// The name of a variable or a function.
fn identifier(name: &str) -> String {
    const TAKEN: &str = "arguments call case catch class codec debugger default delete eval \
        export extends finally function get given implements import instanceof interface new \
        null options package private protected public put switch this throw var void with";
    escaped(&camel(name), TAKEN)
}

/// A comment that editors show, with its line end.
fn doc(text: &str) -> String {
    let prose = text.split("```").next().unwrap_or_default().trim();
    let prose = prose.replace("[`", "`").replace("`]", "`").replace("*/", "*\\/");
    let spans = prose.split('`').enumerate().map(|(index, span)| match index % 2 {
        1 => respell(span),
        _ => span.into(),
    });
    match spans.collect::<Vec<_>>().join("`").lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        ref lines => format!("/**\n{} */\n", prefixed(" * ", &lines.join("\n"))),
    }
}

/// Rust's way of naming something in a comment, in JavaScript's.
fn respell(code: &str) -> String {
    match code.rsplit_once("::") {
        Some((owner, name)) if name.starts_with(char::is_lowercase) => {
            format!("{}.{}", owner.replace("Self", "this"), camel(name))
        }
        _ if code == "None" => "null".into(),
        _ => code.into(),
    }
}

fn indent(text: &str) -> String {
    prefixed("  ", text)
}

/// An array of string literals.
fn strings(names: impl IntoIterator<Item = String>) -> String {
    format!("{:?}", names.into_iter().collect::<Vec<_>>())
}
