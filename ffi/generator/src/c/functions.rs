//! Writes one exported function for each call.

use heck::ToSnakeCase;

use super::{Delivery, by_pointer, delivery, glue_type, identifier};
use crate::model::{Call, Fallback, Param, Passing, Shape, Type};
use crate::text::{each, joined, prefixed};

pub fn emit(call: &Call) -> String {
    let receiver = call.owner.clone().zip(call.receiver).map(|(owner, passing)| Param {
        is_nullable: false,
        name: owner.name.to_snake_case(),
        ty: Type::Named(owner),
        passing,
    });
    let params: Vec<_> = (receiver.iter().chain(&call.params))
        .map(|param| Param { name: identifier(&param.name), ..param.clone() })
        .collect();
    let mut signature = each(&params, |param| format!("{}: {},", param.name, param_type(param)));
    let mut body = each(&params, read);

    let arguments = joined(&params, ", ", argument);
    let result = call.result(&arguments);
    if let Some(ty) = &call.returns {
        let (out, written) = match (delivery(ty), ty) {
            (Delivery::Plain, _) => (glue_type(ty), "output::plain(result)"),
            (Delivery::Handle, _) => (format!("*mut {}", glue_type(ty)), "handle::open(result)"),
            (_, Type::Option(inner)) => (
                format!("*mut {}", glue_type(inner)),
                "result.map_or(std::ptr::null_mut(), output::result)",
            ),
            _ => (format!("*mut {}", glue_type(ty)), "output::result(result)"),
        };
        signature += &format!("out: *mut {out}");
        body +=
            &format!("input::check(\"out\", out)?; let result = {result}; out.write({written});");
    } else {
        body += &format!("{result};");
    }
    format!(
        "{}#[unsafe(no_mangle)]
        pub unsafe extern \"C\" fn handfast_{}({signature}) -> *mut HandfastError {{
            guard(|| unsafe {{ {body} Ok(()) }})
        }}\n\n",
        prefixed("/// ", &documentation(call, &params)),
        call.symbol(),
    )
}

fn documentation(call: &Call, params: &[Param]) -> String {
    let mut notes = each(params, |param| match (param.fallback(), &param.ty) {
        (Some(Fallback::Default), Type::Option(_)) => format!("`{}` can be NULL.\n", param.name),
        (Some(Fallback::Default), _) => format!("`{}` can be NULL for the defaults.\n", param.name),
        _ => String::new(),
    });
    if matches!(call.returns, Some(Type::Option(_))) {
        notes += "`*out` is set to NULL if there is none.";
    }
    format!("{}\n\n{notes}", call.doc).trim().into()
}

fn param_type(param: &Param) -> String {
    match glue_type(&param.ty) {
        ty if is_handle(param) => format!("*mut {ty}"),
        ty if by_pointer(&param.ty) => format!("*const {ty}"),
        ty => ty,
    }
}

/// A statement that replaces the C value by the Rust one.
fn read(param: &Param) -> String {
    let (name, rust) = (&param.name, param.ty.rust());
    let optional = format!("Option::<{rust}>::lift({name:?}, &{name})?");
    let value = match (param.fallback(), &param.ty, param.passing) {
        _ if is_handle(param) => {
            return format!("let mut {name} = handle::hold::<{rust}>({name:?}, {name}.cast())?;");
        }
        (Some(Fallback::Clock), ..) => format!("input::now_or_clock({name})"),
        (Some(Fallback::Randomness), ..) => format!("{optional}.unwrap_or_else(input::live_seed)"),
        (Some(Fallback::Default), Type::Named(_), _) => format!("{optional}.unwrap_or_default()"),
        (_, Type::Bytes, Passing::Shared) => format!("<&[u8]>::lift({name:?}, &{name})?"),
        (_, Type::String, Passing::Shared) => format!("<&str>::lift({name:?}, &{name})?"),
        _ if by_pointer(&param.ty) => format!("input::required::<_, {rust}>({name:?}, {name})?"),
        _ => format!("<{rust}>::lift({name:?}, &{name})?"),
    };
    format!("let {name} = {value};")
}

fn argument(param: &Param) -> String {
    if is_handle(param) { format!("{}.get()?", param.name) } else { param.argument() }
}

fn is_handle(param: &Param) -> bool {
    param.ty.shape() == Some(&Shape::Handle)
}
