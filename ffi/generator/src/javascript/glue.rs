//! The Rust inside the module: a function for each operation, and each type's encoding.

use crate::model::{Api, Call, Fallback, Field, Named, Param, Passing, Shape, Type};

pub fn emit(api: &Api) -> String {
    let mut out = format!(
        "#![allow(unused_imports)]

        use handfast::Result;

        use crate::Operation::{{self, Function, Method}};
        use crate::get::{{Get, Input}};
        use crate::handles::{{self, Lease}};
        use crate::put::{{self, Put}};

        pub static OPERATIONS: &[Operation] = &[{}];\n\n",
        api.calls.iter().map(table_entry).collect::<Vec<_>>().join(", ")
    );
    out.extend(api.calls.iter().map(operation));
    // `roots.rs` has the encoding of `RootId`.
    for named in api.types.iter().filter(|named| named.name != "RootId") {
        let path = &named.path;
        if let Some(body) = get(named).filter(|_| api.is_input(named)) {
            out += &format!(
                "impl Get for {path} {{ fn get(input: &mut Input) -> Result<Self> {{ {body} }} }}\n\n"
            );
        }
        if let Some(body) = put(named).filter(|_| api.is_output(named)) {
            out += &format!(
                "impl Put for {path} {{ fn put(&self, out: &mut Vec<u8>) {{ {body} }} }}\n\n"
            );
        }
    }
    out
}

fn table_entry(call: &Call) -> String {
    let kind = if call.receiver.is_some() { "Method" } else { "Function" };
    format!("{kind}({})", function_name(call))
}

fn function_name(call: &Call) -> String {
    call.full_name().replace('.', "_")
}

fn operation(call: &Call) -> String {
    let (mut reads, mut arguments) = (String::new(), Vec::new());
    let this = call.receiver.map_or("", |_| "this: &mut Lease,");
    arguments.extend(call.receiver.map(|_| "this.lend()".into()));
    for (read, argument) in call.params.iter().map(parameter) {
        reads += &read;
        arguments.push(argument);
    }
    let attempt = if call.fallible { "?" } else { "" };
    let result = format!("{}({}){attempt}", call.path, arguments.join(", "));
    let (result, out) = match call.returns.as_ref().map(Type::shape) {
        None => (result, "_"),
        Some(Some(Shape::Handle)) => (format!("handles::keep(Box::new({result})).put(out)"), "out"),
        Some(_) => (format!("{result}.put(out)"), "out"),
    };
    let input = if reads.is_empty() { "_" } else { "args" };
    format!(
        "fn {}({this} {input}: &mut Input, {out}: &mut Vec<u8>) -> Result<()> {{ {reads} {result}; Ok(()) }}\n\n",
        function_name(call)
    )
}

/// The statement that reads a parameter, and the argument to pass.
fn parameter(param: &Param) -> (String, String) {
    let name = &param.name;
    match (&param.ty, param.passing) {
        (ty, _) if ty.shape() == Some(&Shape::Handle) => {
            (format!("let mut {name}: Lease = args.get()?;"), format!("{name}.lend()"))
        }
        _ if param.fallback() == Some(Fallback::Randomness) => {
            let given = format!("args.get::<Option<{}>>()?", param.ty.rust());
            (
                format!("let {name} = {given}.unwrap_or_else(crate::entropy::live_seed);"),
                name.clone(),
            )
        }
        (Type::Bytes, Passing::Shared) => (format!("let {name} = args.bytes();"), name.clone()),
        (Type::String, Passing::Shared) => (format!("let {name} = args.text();"), name.clone()),
        (ty, _) => (format!("let {name}: {} = args.get()?;", ty.rust()), param.argument()),
    }
}

fn get(named: &Named) -> Option<String> {
    let literal = |fields: &[Field]| -> String {
        let fields = fields.iter().map(|field| format!("{}: input.get()?,", field.name));
        if fields.len() == 0 {
            String::new()
        } else {
            format!("{{{}}}", fields.collect::<String>())
        }
    };
    Some(match &named.shape {
        Shape::Handle => return None,
        Shape::Secret => "Ok(input.array::<32>().into())".into(),
        Shape::Id(_) | Shape::Text => "input.parse()".into(),
        Shape::UntrustedText => "Ok(input.text().into())".into(),
        Shape::Untrusted => "input.get().map(Self::new)".into(),
        Shape::Record(fields) if named.has_default => {
            let update = |field: &Field| format!("input.update(&mut value.{})?;", field.name);
            let updates: String = fields.iter().map(update).collect();
            format!("let mut value = Self::default(); {updates} Ok(value)")
        }
        Shape::Record(fields) => format!("Ok(Self {})", literal(fields)),
        Shape::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(index, variant)| {
                format!("{index} => Ok(Self::{} {}),", variant.name, literal(&variant.fields))
            });
            let arms: String = arms.collect();
            format!("match input.count() {{ {arms} _ => unreachable!() }}")
        }
    })
}

fn put(named: &Named) -> Option<String> {
    let each = |prefix: &str, fields: &[Field]| -> String {
        fields.iter().map(|field| format!("{prefix}{}.put(out);", field.name)).collect()
    };
    Some(match &named.shape {
        Shape::Handle | Shape::Secret => return None,
        Shape::Id(_) | Shape::Text => "put::text(self, out);".into(),
        Shape::UntrustedText => "self.as_str().put(out);".into(),
        Shape::Untrusted => "self.as_bytes().put(out);".into(),
        Shape::Record(fields) => each("self.", fields),
        Shape::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(index, variant)| {
                let names: Vec<_> = variant.fields.iter().map(|field| &*field.name).collect();
                let (name, tag) = (&variant.name, format!("{index}_u32.put(out)"));
                match names.join(", ") {
                    names if names.is_empty() => format!("Self::{name} => {tag},"),
                    names => {
                        format!(
                            "Self::{name} {{ {names} }} => {{ {tag}; {} }}",
                            each("", &variant.fields)
                        )
                    }
                }
            });
            let rest = if named.open { "_ => unreachable!()," } else { "" };
            format!("match self {{ {} {rest} }}", arms.collect::<String>())
        }
    })
}
