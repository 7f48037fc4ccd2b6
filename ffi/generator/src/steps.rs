//! The dispatch of the Rust vector runner, which uses the core's public API directly.

use heck::ToSnakeCase;

use crate::model::{Api, Call, Fallback, Field, Named, Shape, Type, Variant};
use crate::text::{each, joined};
use crate::{File, NOTICE};

pub fn emit(api: &Api) -> Vec<File> {
    let text = format!(
        "// {NOTICE}

        #![allow(unreachable_patterns, unused, clippy::all)]

        use handfast::Result;
        use serde_json::{{Value, json}};

        use super::step::{{Fields, FromJson, Host, Step, ToJson, bytes, text}};

        pub fn dispatch(host: &mut Host, step: &Step) -> Result<Value> {{
            match step.call {{
                {}
                unknown => panic!(\"there is no call named {{unknown}}\"),
            }}
        }}

        {}{}",
        each(&api.calls, |it| format!("{:?} => call_{}(host, step),", it.full_name(), it.symbol())),
        each(&api.calls, call),
        each(&api.types, |named| conversions(api, &Type::Named(named.clone()), named)),
    );
    vec![File::new("core/tests/vectors/generated.rs", text)]
}

fn call(call: &Call) -> String {
    let handle = |name: &str| format!("&mut *host.get({name})");
    let params = call.params.iter().map(|param| {
        let (name, rust) = (&param.name, param.ty.rust());
        if param.ty.shape() == Some(&Shape::Handle) {
            let read = format!("let {name}: String = fields.get({name:?})?;");
            return (read, handle(&format!("&{name}")));
        }
        let value = match param.fallback() {
            Some(Fallback::Default) => format!("get_or({name:?}, Default::default())"),
            Some(Fallback::Clock) => {
                format!("get_or({name:?}, std::time::SystemTime::now().into())")
            }
            Some(Fallback::Randomness) => format!("get_or({name:?}, super::step::random().into())"),
            None => format!("get({name:?})"),
        };
        (format!("let {name}: {rust} = fields.{value}?;"), param.argument())
    });
    let receiver = call.receiver.map(|_| (String::new(), handle("step.on()")));
    let (reads, arguments): (String, Vec<_>) = receiver.into_iter().chain(params).unzip();
    let result = call.result(&arguments.join(", "));
    let finish = match call.returns.as_ref().and_then(Type::shape) {
        Some(Shape::Handle) => "host.keep(step, result)",
        _ => "result.to_json()",
    };
    format!(
        "fn call_{}(host: &mut Host, step: &Step) -> Result<Value> {{
            let mut fields = Fields::of(step.args); {reads} fields.finish();
            let result = {result};
            Ok({finish})
        }}\n\n",
        call.symbol()
    )
}

fn conversions(api: &Api, ty: &Type, named: &Named) -> String {
    let (read, write) = match &named.shape {
        Shape::Handle => return String::new(),
        Shape::Secret => ("bytes::<32>(value).map(Self::from)".into(), String::new()),
        Shape::Id(_) | Shape::Text => {
            ("text(value).parse()".into(), "json!(self.to_string())".into())
        }
        Shape::UntrustedText => ("Ok(text(value).into())".into(), "json!(self.as_str())".into()),
        Shape::Untrusted => (
            "Vec::from_json(value).map(Self::new)".into(),
            "self.as_bytes().to_vec().to_json()".into(),
        ),
        Shape::Record(fields) => {
            let defaults = if named.has_default { "let default = Self::default();" } else { "" };
            let record = format!("Self {{ {} }}", read_fields(fields, named.has_default));
            (
                format!("{defaults} Fields::read(value, |fields| Ok({record}))"),
                format!("json!({{ {} }})", write_fields(fields, "self.")),
            )
        }
        Shape::Enum(variants) => enum_conversions(named, variants),
    };
    let path = &named.path;
    let read = format!(
        "impl FromJson for {path} {{ fn from_json(value: &Value) -> Result<Self> {{ {read} }} }}\n\n"
    );
    let write =
        format!("impl ToJson for {path} {{ fn to_json(&self) -> Value {{ {write} }} }}\n\n");
    let read = api.directions(ty).0.then_some(read);
    read.into_iter().chain(api.is_output(named).then_some(write)).collect()
}

fn enum_conversions(named: &Named, variants: &[Variant]) -> (String, String) {
    let reads = each(variants, |Variant { name, fields, .. }| {
        format!(
            "{:?} => Ok(Self::{name} {{ {} }}),",
            name.to_snake_case(),
            read_fields(fields, false)
        )
    });
    let reads = format!("{{ {reads} other => panic!(\"there is no variant named {{other}}\"), }}");
    let writes = each(variants, |Variant { name, fields, .. }| {
        let mut json = format!("{:?}", name.to_snake_case());
        if !named.is_choice() {
            json = format!("{{ \"type\": {json}, {} }}", write_fields(fields, ""));
        }
        format!(
            "Self::{name} {{ {} }} => json!({json}),\n",
            joined(fields, ", ", |it| it.name.clone())
        )
    });
    let read = if named.is_choice() {
        format!("match text(value) {reads}")
    } else {
        format!(
            "Fields::read(value, |fields| match fields.get::<String>(\"type\")?.as_str() {reads})"
        )
    };
    (read, format!("match self {{\n{writes} _ => unreachable!(\"the dispatch is stale\"),\n}}"))
}

fn read_fields(fields: &[Field], defaults: bool) -> String {
    each(fields, |Field { name, .. }| match defaults {
        true => format!("{name}: fields.get_or({name:?}, default.{name})?,"),
        false => format!("{name}: fields.get({name:?})?,"),
    })
}

fn write_fields(fields: &[Field], prefix: &str) -> String {
    joined(fields, ", ", |Field { name, .. }| format!("{name:?}: {prefix}{name}.to_json()"))
}
