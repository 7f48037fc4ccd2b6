//! The API as data, from which tests turn a vector's JSON into calls.

use heck::ToSnakeCase;

use super::layout::{Place, class_of, method_name, places};
use super::{camel, identifier, indent};
use crate::model::{Api, Call, Field, Named, Shape, Type};

pub fn emit(api: &Api) -> String {
    format!(
        "export const calls = {{\n{}}};\n\nexport const types = {{\n{}}};\n",
        indent(&api.calls.iter().map(call).collect::<String>()),
        indent(&api.types.iter().map(|named| declaration(named)).collect::<String>())
    )
}

fn call(call: &Call) -> String {
    let target = match class_of(call) {
        None => format!("function: {:?}", identifier(&call.name)),
        Some(class) => format!("class: {:?}, member: {:?}", class.name, camel(method_name(call))),
    };
    let params = places(call).map(|(param, place)| {
        let place = match place {
            Place::Required => "required",
            Place::Optional => "optional",
            Place::Spread(_) => "spread",
        };
        format!("[{:?}, {}, {place:?}]", param.name, shape(&param.ty))
    });
    let params = params.collect::<Vec<_>>().join(", ");
    let returns = call.returns.as_ref().map_or("\"plain\"".into(), shape);
    format!("{:?}: {{ {target}, params: [{params}], returns: {returns} }},\n", call.full_name())
}

fn declaration(named: &Named) -> String {
    let members = |fields: &[Field]| {
        let members = fields.iter().map(|field| format!("{}: {}", field.name, shape(&field.ty)));
        format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
    };
    let declaration = match &named.shape {
        Shape::Secret => "\"bytes\"".into(),
        Shape::Untrusted => "\"untrusted\"".into(),
        Shape::UntrustedText => "\"untrusted text\"".into(),
        Shape::Handle => "\"handle\"".into(),
        Shape::Record(fields) => format!("{{ fields: {} }}", members(fields)),
        Shape::Enum(variants) if !named.is_choice() => {
            let variants = variants.iter().map(|variant| {
                format!("{}: {},\n", variant.name.to_snake_case(), members(&variant.fields))
            });
            format!("{{ variants: {{\n{}}} }}", indent(&variants.collect::<String>()))
        }
        _ => "\"plain\"".into(),
    };
    format!("{}: {declaration},\n", named.name)
}

fn shape(ty: &Type) -> String {
    match ty {
        Type::Bytes | Type::Signature => "\"bytes\"".into(),
        Type::Option(inner) => shape(inner),
        Type::List(inner) => format!("[{}]", shape(inner)),
        Type::Named(named) => format!("{:?}", named.name),
        _ => "\"plain\"".into(),
    }
}
