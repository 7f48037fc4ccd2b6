//! The functions and classes that users call.

use super::codecs::Codec;
use super::layout::{Place, class_of, defaulted_fields, method_name, places};
use super::types::Speller;
use super::{camel, doc, identifier, indent, strings};
use crate::model::{Api, Call, Fallback, Named, Param, Shape, Type};

const PUT: Codec = Codec::put("codec.");
const GET: Codec = Codec::get("codec.");

const IMPORTS: &str = r#"import { call } from "../call.js";
import * as get from "../get.js";
import { Handle, type Slot, adopt } from "../handle.js";
import { PeerBytes } from "../peer-bytes.js";
import * as put from "../put.js";
import * as codec from "./codecs.js";
import type { ErrorCode } from "./errors.js";
import type * as types from "./types.js";
"#;

pub fn emit(api: &Api) -> String {
    let mut out = String::from(IMPORTS);
    out.extend(api.types.iter().filter_map(|named| class(api, named)));
    out + &definitions(api, None).collect::<String>()
}

fn class(api: &Api, named: &Named) -> Option<String> {
    let (base, constructor) = match named.shape {
        Shape::Untrusted => ("PeerBytes", ""),
        Shape::Handle if api.calls_of(named).any(is_constructor) => ("Handle", ""),
        Shape::Handle => ("Handle", "private constructor(slot: Slot) {\n  super(slot);\n}\n"),
        _ => return None,
    };
    let members = format!("{constructor}{}", definitions(api, Some(named)).collect::<String>());
    let (comment, name, members) = (doc(&named.doc), &named.name, indent(members.trim_start()));
    Some(format!("\n{comment}export class {name} extends {base} {{\n{members}}}\n"))
}

fn is_constructor(call: &Call) -> bool {
    let makes_owner =
        matches!(&call.returns, Some(Type::Named(it)) if Some(it) == call.owner.as_ref());
    call.name == "new" && call.receiver.is_none() && makes_owner
}

/// The members of a class, or the free functions.
fn definitions<'a>(api: &'a Api, class: Option<&'a Named>) -> impl Iterator<Item = String> {
    let calls = api.calls.iter().enumerate().filter(move |(_, call)| class_of(call) == class);
    calls.map(|(number, call)| definition(api, number, call))
}

fn definition(api: &Api, number: usize, call: &Call) -> String {
    let Arguments { parameters, writes } = Arguments::of(api, call);
    let read = call.returns.as_ref().map_or("get.nothing".into(), |ty| GET.function(ty));
    let run = format!("call({number}, {read}, () => {{\n{}}})", indent(&writes));
    let speller = Speller { api, input: false, namespace: "types." };
    let returns = call.returns.as_ref().map_or("void".into(), |ty| speller.spell(ty));

    let body = match call.returns.as_ref().map(Type::shape) {
        _ if is_constructor(call) => format!("super({run});"),
        Some(Some(Shape::Handle)) => format!("return adopt({returns}, {run});"),
        Some(_) => format!("return {run};"),
        None => format!("{run};"),
    };
    let name = camel(method_name(call));
    let head = match class_of(call) {
        _ if is_constructor(call) => format!("constructor({parameters})"),
        None => format!("export function {}({parameters}): {returns}", identifier(&name)),
        Some(_) if call.owner.is_some() && call.receiver.is_none() => {
            format!("static {name}({parameters}): {returns}")
        }
        Some(_) => format!("{name}({parameters}): {returns}"),
    };
    format!("\n{}{head} {{\n{}}}\n", doc(&call.doc), indent(&body))
}

/// A call's parameter list, and the statements that write what was passed.
struct Arguments {
    parameters: String,
    writes: String,
}

impl Arguments {
    fn of(api: &Api, call: &Call) -> Self {
        let speller = Speller { api, input: true, namespace: "types." };
        let (mut parameters, mut writes) = (Vec::new(), String::new());
        // The members of the last object, and the types that make it up.
        let (mut names, mut spread, mut members) = (Vec::new(), None, String::new());
        if let (Some(owner), Some(_)) = (&call.owner, call.receiver) {
            writes += &format!("put.handle(this, \"this\", {});\n", owner.name);
        }
        let first_is_this = call.owner.is_none() && class_of(call).is_some();
        for (index, (param, place)) in places(call).enumerate() {
            match place {
                Place::Required if index == 0 && first_is_this => writes += &write(param, "this"),
                Place::Required => {
                    let name = identifier(&param.name);
                    let or_untrusted = if param.ty.is_text() { " | Untrusted" } else { "" };
                    let (or_null, or_empty) =
                        if param.is_nullable { (" | null", " ?? \"\"") } else { ("", "") };
                    parameters.push(format!(
                        "{name}: {}{or_untrusted}{or_null}",
                        speller.spell(&param.ty)
                    ));
                    writes += &write(param, &(name + or_empty));
                }
                Place::Optional => {
                    members += &speller.member(&param.name, &param.ty, describe(param), true);
                    let or_empty = if defaulted_fields(param).is_some() { " ?? {}" } else { "" };
                    writes += &write(param, &format!("given[{}]{or_empty}", names.len()));
                    names.push(camel(&param.name));
                }
                Place::Spread(fields) => {
                    spread = Some(speller.spell(&param.ty));
                    writes += &PUT.fields(fields, names.len(), true);
                    names.extend(fields.iter().map(|field| camel(&field.name)));
                }
            }
        }
        if !names.is_empty() {
            let members = (!members.is_empty()).then(|| format!("{{\n{}}}", indent(&members)));
            let parts: Vec<_> = spread.into_iter().chain(members).collect();
            parameters.push(format!("options?: {}", parts.join(" & ")));
            writes.insert_str(
                0,
                &format!("const given = put.options(options, {});\n", strings(names)),
            );
        }
        Self { parameters: parameters.join(", "), writes }
    }
}

fn write(param: &Param, value: &str) -> String {
    let name = camel(&param.name);
    let statement = match (param.fallback(), &param.ty) {
        (Some(Fallback::Clock), _) => format!("put.now({value}, {name:?})"),
        (Some(Fallback::Randomness), _) => format!("put.seed({value}, {name:?})"),
        (_, Type::Named(named)) if named.shape == Shape::Handle => {
            format!("put.handle({value}, {name:?}, {})", named.name)
        }
        (_, ty) => PUT.apply(ty, &format!("{value}, {name:?}")),
    };
    statement + ";\n"
}

fn describe(param: &Param) -> &'static str {
    match param.fallback() {
        Some(Fallback::Clock) => "The time, by default the system's.",
        Some(Fallback::Randomness) => "By default fresh from the system. Give one only in tests.",
        _ => "",
    }
}
