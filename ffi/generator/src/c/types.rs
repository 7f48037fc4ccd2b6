//! Declares each type for C, with its conversions.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::{glue_type, identifier, stem, types_in_use, variant_stem};
use crate::model::{Api, Field, Named, Shape, Type, Variant};
use crate::text::{each, prefixed};

pub fn emit(api: &Api) -> String {
    let codes = api.errors.iter().map(|row| (&*row.name, &*row.message, row.number.into()));
    let codes = c_enum("ErrorCode", "Error", "The stable number of an error.", codes);
    codes + &each(types_in_use(api), |ty| declaration(api, &ty))
}

fn declaration(api: &Api, ty: &Type) -> String {
    let (rust, c) = (ty.rust(), glue_type(ty));
    let is_id = matches!(ty.shape(), Some(Shape::Id(_)));
    let (input, output) = if is_id { (true, true) } else { api.directions(ty) };
    let conversions = |lift: String, lower: String| {
        let lift = input.then(|| format!("lifts! {{ {rust}, {c}, {lift}; }}\n"));
        let lower = output.then(|| format!("lowers! {{ {rust}, {c}, {lower}; }}\n"));
        format!("{}{}\n", lift.unwrap_or_default(), lower.unwrap_or_default())
    };
    let named = match ty {
        Type::Named(named) => named,
        Type::List(item) => {
            let members = format!("pub items: *const {}, pub len: usize", glue_type(item));
            return c_struct(&stem(ty), "", &members)
                + &conversions(
                    "|name, list| input::list(name, list.items, list.len)?".into(),
                    format!(
                        "|list, arena| {{ let (items, len) = arena.list(list); {c} {{ items, len }} }}"
                    ),
                );
        }
        _ => return String::new(),
    };
    let (name, doc) = (&named.name, prefixed("/// ", &named.doc));
    let array = |length| c_struct(name, &named.doc, &format!("pub bytes: [u8; {length}]"));
    match &named.shape {
        Shape::Handle => format!("{doc}pub struct {c};\n\n"),
        Shape::Secret => {
            array(32) + &conversions("|_, key| key.bytes.into()".into(), String::new())
        }
        Shape::Id(length) => {
            array(*length)
                + &conversions(
                    "|_, id| Self::from_bytes(id.bytes)".into(),
                    format!("|id, _| {c} {{ bytes: *id.as_bytes() }}"),
                )
        }
        Shape::Text => {
            format!("{doc}pub type {c} = HandfastString;\n")
                + &conversions(
                    "|name, text| <&str>::lift(name, text)?.parse()?".into(),
                    "|text, arena| arena.text(&text)".into(),
                )
        }
        Shape::Untrusted => {
            c_struct(name, &named.doc, "pub bytes: HandfastBytes")
                + &conversions(
                    "|name, value| Self::new(Lift::lift(name, &value.bytes)?)".into(),
                    format!("|value, arena| {c} {{ bytes: arena.adopt(value.into_bytes()) }}"),
                )
        }
        Shape::UntrustedText => {
            c_struct(name, &named.doc, "pub text: HandfastString")
                + &conversions(
                    "|name, value| <&str>::lift(name, &value.text)?.into()".into(),
                    format!("|value, arena| {c} {{ text: arena.text(&value.as_str()) }}"),
                )
        }
        Shape::Record(fields) => record(named, fields, input, output),
        Shape::Enum(variants) => {
            let (lift, lower) = enum_conversions(named, variants);
            enum_declaration(named, variants) + &implementations(ty, (input, output), &lift, &lower)
        }
    }
}

fn record(named: &std::rc::Rc<Named>, fields: &[Field], input: bool, output: bool) -> String {
    let (name, path) = (&named.name, &named.path);
    let has_default = named.has_default && input;
    let lift = format!("Ok(Self {{ {} }})", lifted(fields, "value"));
    let lower = format!("Handfast{name} {{ {} }}", lowered(fields, "self."));
    let default = format!(
        "/// The defaults, to change as needed. There is nothing to free.
        #[unsafe(no_mangle)]
        pub extern \"C\" fn handfast_{}_default() -> Handfast{name} {{
            static DEFAULT: Constant<Handfast{name}> = Constant::new();
            DEFAULT.default_of::<{path}>()
        }}\n\n",
        name.to_snake_case()
    );
    c_struct(name, &named.doc, &members(fields))
        + &implementations(&Type::Named(named.clone()), (input, output), &lift, &lower)
        + if has_default { &default } else { "" }
}

fn enum_declaration(named: &Named, variants: &[Variant]) -> String {
    let name = &named.name;
    let numbered = variants.iter().zip(1..).map(|(it, number)| (&*it.name, &*it.doc, number));
    if named.is_choice() {
        return c_enum(name, name, &named.doc, numbered);
    }
    let with_fields = || variants.iter().filter(|variant| !variant.fields.is_empty());
    let member = |it: &Variant| {
        format!("pub {}: Handfast{},", identifier(&it.name), variant_stem(named, it))
    };
    let tagged = format!(
        "pub tag: MaybeUninit<Handfast{name}Tag>,
        /// Use the member that `tag` names, if it has one.
        pub body: Handfast{name}Body"
    );
    c_enum(&format!("{name}Tag"), name, "", numbered)
        + &each(with_fields(), |it| {
            c_struct(&variant_stem(named, it), &it.doc, &members(&it.fields))
        })
        + &format!(
            "{DERIVE} pub union Handfast{name}Body {{ {} }}\n\n",
            each(with_fields(), member)
        )
        + &c_struct(name, &named.doc, &tagged)
}

fn enum_conversions(named: &Named, variants: &[Variant]) -> (String, String) {
    let name = &named.name;
    let (mut lifts, mut lowers) = (String::new(), String::new());
    for (variant, number) in variants.iter().zip(1..) {
        let (pattern, fields) = (format!("{}::{}", named.path, variant.name), &variant.fields);
        let member = identifier(&variant.name);
        let body = if fields.is_empty() {
            "unsafe { std::mem::zeroed() }".into()
        } else {
            let (stem, fields) = (variant_stem(named, variant), lowered(fields, "field_"));
            format!("Handfast{name}Body {{ {member}: Handfast{stem} {{ {fields} }} }}")
        };
        let mut value = format!("output::choice({number})");
        if !named.is_choice() {
            value = format!("Handfast{name} {{ tag: {value}, body: {body} }}");
        }
        let bindings = each(fields, |field| format!("{0}: field_{0},", field.name));
        let fields = lifted(fields, &format!("value.body.{member}"));
        lifts += &format!("{number} => Ok({pattern} {{ {fields} }}),");
        lowers += &format!("{pattern} {{ {bindings} }} => {value},");
    }
    let tag = if named.is_choice() { "value" } else { "&value.tag" };
    (
        format!(
            "match input::number({tag}) {{
                {lifts} _ => Err(Fault::Argument(_name, \"is not a value of its enum\")),
            }}"
        ),
        format!("match self {{ {lowers} _ => unreachable!(\"the glue is stale\"), }}"),
    )
}

fn implementations(ty: &Type, (input, output): (bool, bool), lift: &str, lower: &str) -> String {
    let (rust, c) = (ty.rust(), glue_type(ty));
    let lift = format!(
        "impl Lift<{c}> for {rust} {{
            unsafe fn lift(_name: &'static str, value: &{c}) -> Result<Self, Fault> {{
                unsafe {{ {lift} }}
            }}
        }}\n\n"
    );
    let lower = format!(
        "impl Lower<{c}> for {rust} {{
            fn lower(self, _arena: &output::Arena) -> {c} {{ {lower} }}
        }}\n\n"
    );
    [(input, lift), (output, lower)].into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

fn members(fields: &[Field]) -> String {
    each(fields, |Field { name, doc, ty }| {
        format!("{}pub {}: {},\n", prefixed("/// ", doc), identifier(name), glue_type(ty))
    })
}

fn lifted(fields: &[Field], from: &str) -> String {
    each(fields, |Field { name, .. }| {
        format!("{name}: Lift::lift({name:?}, &{from}.{})?,", identifier(name))
    })
}

fn lowered(fields: &[Field], prefix: &str) -> String {
    each(fields, |Field { name, ty, .. }| match ty {
        // Only a record of defaults gets here, and no secret has a default.
        Type::Option(inner) if inner.shape() == Some(&Shape::Secret) => {
            format!("{}: std::ptr::null(),", identifier(name))
        }
        _ => format!("{}: {prefix}{name}.lower(_arena),", identifier(name)),
    })
}

const DERIVE: &str = "#[repr(C)] #[derive(Clone, Copy)]";

fn c_struct(stem: &str, doc: &str, members: &str) -> String {
    format!("{}{DERIVE} pub struct Handfast{stem} {{\n{members}\n}}\n\n", prefixed("/// ", doc))
}

/// `constants` are names, docs and numbers. None is 0, so that a value left unset is refused.
fn c_enum<'a>(
    stem: &str,
    prefix: &str,
    doc: &str,
    constants: impl Iterator<Item = (&'a str, &'a str, u32)>,
) -> String {
    let constants = each(constants, |(name, doc, number)| {
        let (prefix, name) = (prefix.to_shouty_snake_case(), name.to_shouty_snake_case());
        format!("{}HANDFAST_{prefix}_{name} = {number},\n", prefixed("/// ", doc))
    });
    format!("{}{DERIVE} pub enum Handfast{stem} {{\n{constants}}}\n\n", prefixed("/// ", doc))
}
