//! Refuses an API in which a peer's words, or a secret, could reach the host unnoticed.
//!
//! Numbers, times, ids and choices cannot hold a sentence, and the untrusted types quote one.
//! Every other field and result needs a line in `ffi/exposure.txt` that says why it is plain.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use crate::c::variant_stem;
use crate::model::{Api, Field, Named, Shape, Type};

/// `ffi/exposure.txt` says what each means.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    Harmless,
    Raw,
    Withheld,
}

/// By the name of a call, of a text type, or of a field as `Holder.field`.
#[derive(Default)]
pub struct Exposures(BTreeMap<String, Exposure>);

/// `list` is the text of `ffi/exposure.txt`.
pub fn check(api: &Api, list: &str) -> Result<Exposures> {
    let exposures = Exposures::parse(list)?;
    let (mut used, mut missing) = (BTreeSet::new(), Vec::new());
    let mut look_up = |place: &str, ty: &Type| {
        let entry = exposures.entry(place, ty);
        used.extend(entry.map(|(name, _)| name));
        missing.extend((entry.is_none() && is_plain(ty)).then(|| place.to_owned()));
        entry.map(|(_, exposure)| exposure)
    };
    for call in &api.calls {
        call.returns.as_ref().map(|ty| look_up(&call.full_name(), ty));
    }
    for named in &api.types {
        for (place, field) in places(named) {
            match look_up(&place, &field.ty) {
                Some(Exposure::Raw) if is_for_models(api, named) => {
                    bail!("`{place}` is in an event or an error, so it cannot be raw")
                }
                Some(Exposure::Withheld) if named.derives_debug && debug_shows(&field.ty) => {
                    bail!("`{place}` is withheld, so write a `Debug` that leaves it out")
                }
                _ => {}
            }
        }
    }
    ensure!(
        missing.is_empty(),
        "a peer's words or a secret could be in these. Make each `UntrustedText` or `Untrusted`, \
         or say in ffi/exposure.txt why it is plain: {}",
        missing.join(", ")
    );
    if let Some(stale) = exposures.0.keys().find(|name| !used.contains(name)) {
        bail!("ffi/exposure.txt lists `{stale}`, which is no plain field, type or result");
    }
    Ok(exposures)
}

impl Exposures {
    /// `holder` is a record, or a variant by its own type's name, such as `CodeProof`.
    pub fn of(&self, holder: &str, field: &Field) -> Option<Exposure> {
        if field.ty.item().shape() == Some(&Shape::Secret) {
            return Some(Exposure::Withheld);
        }
        self.entry(&format!("{holder}.{}", field.name), &field.ty).map(|(_, exposure)| exposure)
    }

    pub fn withholds(&self, holder: &str, field: &Field) -> bool {
        self.of(holder, field) == Some(Exposure::Withheld)
    }

    fn parse(list: &str) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for (line, number) in list.lines().zip(1..) {
            let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
            let exposure = match words.next() {
                None => continue,
                Some("own" | "narrow" | "encoded" | "rendered") => Exposure::Harmless,
                Some("raw") => Exposure::Raw,
                Some("withheld") => Exposure::Withheld,
                Some(other) => bail!("ffi/exposure.txt:{number}: `{other}` is not a reason"),
            };
            for name in words {
                let earlier = entries.insert(name.to_owned(), exposure);
                ensure!(earlier.is_none(), "ffi/exposure.txt:{number}: `{name}` is listed twice");
            }
        }
        Ok(Self(entries))
    }

    /// The line for a place, or else for its text type.
    fn entry(&self, place: &str, ty: &Type) -> Option<(&String, Exposure)> {
        let by_type = match ty.item() {
            Type::Named(named) => self.0.get_key_value(&named.name),
            _ => None,
        };
        let entry = self.0.get_key_value(place).or(by_type).filter(|_| is_plain(ty));
        entry.map(|(name, exposure)| (name, *exposure))
    }
}

fn is_plain(ty: &Type) -> bool {
    ty.item().is_text() || matches!(ty.item(), Type::Bytes | Type::Signature)
}

fn debug_shows(ty: &Type) -> bool {
    !matches!(ty.item(), Type::Named(named) if !named.derives_debug)
}

/// Whether an event or an error can hold this type.
fn is_for_models(api: &Api, named: &Named) -> bool {
    let roots = api.types.iter().filter(|it| it.name == "Event").chain([&api.details]);
    roots.cloned().any(|root| Type::Named(root).holds(named))
}

fn places(named: &Named) -> Vec<(String, &Field)> {
    let holders = match &named.shape {
        Shape::Record(fields) => vec![(named.name.clone(), fields)],
        Shape::Enum(variants) => {
            variants.iter().map(|it| (variant_stem(named, it), &it.fields)).collect()
        }
        _ => Vec::new(),
    };
    let places = holders.into_iter().flat_map(|(holder, fields)| {
        fields.iter().map(move |field| (format!("{holder}.{}", field.name), field))
    });
    places.collect()
}

#[cfg(test)]
mod tests {
    use crate::model::tests::read;

    /// What the check says of an event that holds a `Note` with one field of this type.
    fn verdict(ty: &str, list: &str) -> Result<(), String> {
        let source = format!(
            "pub struct UntrustedText(String);
            pub struct Json(String); impl FromStr for Json {{}} impl Display for Json {{}}
            #[derive(Debug)] pub struct Note {{ pub said: {ty} }}
            pub enum Event {{ Noted {{ notes: Vec<Note> }} }}
            pub fn next(json: Json, text: UntrustedText) -> Option<Event> {{}}"
        );
        let list = format!("own Details.reason\n{list}");
        let api = read(&source, "next\ntext Json\nuntrusted-text UntrustedText").unwrap();
        super::check(&api, &list).map(drop).map_err(|it| it.to_string())
    }

    #[test]
    fn a_plain_field_needs_a_reason_however_deep_it_lies() {
        for ty in ["String", "Vec<u8>", "Json", "Option<Vec<String>>", "Vec<Vec<u8>>"] {
            assert!(verdict(ty, "").unwrap_err().ends_with("why it is plain: Note.said"), "{ty}");
            assert_eq!(verdict(ty, "narrow Note.said # hex"), Ok(()));
        }
        assert_eq!(verdict("Vec<UntrustedText>", ""), Ok(()));
        assert_eq!(verdict("u64", ""), Ok(()));
    }

    #[test]
    fn a_plain_result_needs_a_reason() {
        let api = read("pub fn name() -> Vec<String> {}", "name").unwrap();
        let refusal = super::check(&api, "own Details.reason").err().unwrap().to_string();
        assert!(refusal.ends_with("why it is plain: name"), "{refusal}");
    }

    #[test]
    fn a_reason_that_does_not_fit_is_refused() {
        for (ty, list, refusal) in [
            ("String", "raw Note.said", "is in an event or an error, so it cannot be raw"),
            ("Json", "raw Json", "is in an event or an error, so it cannot be raw"),
            ("String", "withheld Note.said", "so write a `Debug` that leaves it out"),
            ("u64", "own Note.said", "which is no plain field, type or result"),
            ("String", "fine Note.said", "`fine` is not a reason"),
            ("String", "own Note.said Note.said", "is listed twice"),
        ] {
            assert!(verdict(ty, list).unwrap_err().ends_with(refusal), "{list}");
        }
    }
}
