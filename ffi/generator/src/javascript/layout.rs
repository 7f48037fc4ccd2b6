//! Where each parameter goes in JavaScript: in order if it is required, and by name in a last
//! object if it is not.

use crate::model::{Call, Field, Named, Param, Shape, Type};

pub enum Place<'a> {
    Required,
    /// A member of the last object.
    Optional,
    /// A record with defaults, whose own fields are members of the last object.
    Spread(&'a [Field]),
}

pub fn places(call: &Call) -> impl Iterator<Item = (&Param, Place<'_>)> {
    let last_required = call.params.iter().rposition(|param| param.fallback().is_none());
    let spread = call.params.iter().rposition(|param| spreadable(call, param).is_some());
    call.params.iter().enumerate().map(move |(index, param)| {
        // A record that comes before a required parameter is part of what the call is about.
        let is_early_record = Some(index) < last_required && defaulted_fields(param).is_some();
        let place = match spreadable(call, param) {
            _ if is_early_record || param.fallback().is_none() => Place::Required,
            Some(fields) if spread == Some(index) => Place::Spread(fields),
            _ => Place::Optional,
        };
        (param, place)
    })
}

/// The class whose method this is. `Untrusted` is a value in Rust, and a class here.
pub fn class_of(call: &Call) -> Option<&Named> {
    call.owner.as_deref().or_else(|| match &call.params.first()?.ty {
        Type::Named(named) if named.shape == Shape::Untrusted => {
            call.path.starts_with(&format!("{}::", named.path)).then_some(&**named)
        }
        _ => None,
    })
}

/// The name in Rust of a method of `Untrusted`, whatever the list of calls names it.
pub fn method_name(call: &Call) -> &str {
    match (&call.owner, class_of(call)) {
        (None, Some(_)) => call.path.rsplit("::").next().unwrap_or_default(),
        _ => &call.name,
    }
}

fn spreadable<'a>(call: &Call, param: &'a Param) -> Option<&'a [Field]> {
    let clashes = |field: &Field| {
        call.params.iter().any(|other| other.name == field.name && other.name != param.name)
    };
    defaulted_fields(param).filter(|fields| !fields.iter().any(clashes))
}

/// The fields of a record that has defaults.
pub fn defaulted_fields(param: &Param) -> Option<&[Field]> {
    let Type::Named(named) = &param.ty else { return None };
    let Shape::Record(fields) = &named.shape else { return None };
    named.has_default.then_some(fields)
}
