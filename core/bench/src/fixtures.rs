//! The inputs as files, for the benchmarks of the bindings.
//!
//! Each file is a list of fields, and each field follows its length in four bytes, least
//! significant first.

use std::path::Path;

use handfast::RootId;

use crate::agents::identity;
use crate::inputs::{self, CONSENTS, Grants, content};

pub fn write(folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    let save = |name: &str, fields: Vec<Vec<u8>>| {
        let framed = |field: &Vec<u8>| [&(field.len() as u32).to_le_bytes(), &field[..]].concat();
        std::fs::write(folder.join(name), fields.iter().map(framed).collect::<Vec<_>>().concat())
            .unwrap();
    };
    let save_text =
        |name: &str, fields: Vec<String>| save(name, fields.into_iter().map(Vec::from).collect());

    for (people, size) in CONSENTS {
        let (record, roots) = inputs::consent(people, size);
        let fields = [record].into_iter().chain(roots.iter().map(RootId::to_string));
        save_text(&format!("consent-{people}-{size}"), fields.collect());
    }
    save_text("grants", grant_fields(Grants::new()));
    save_text("offers", vec![content(1024), content(1000)]);
    let root = identity().0.root();
    let log = inputs::audit_log(root, identity().0.root());
    save_text("audit", vec![root.to_string(), log.join("\n")]);
    inputs::stores(|bonds, key, records| {
        let records = records.into_iter().flat_map(|record| [record.key.into(), record.value]);
        save(&format!("load-{bonds}"), [key.into()].into_iter().chain(records).collect());
    });
}

/// The time, the principal, the key set and the revocations. Then each grant, with the two headers
/// of a request.
fn grant_fields(
    Grants { issued_at, principal, publication, unseen, requests }: Grants,
) -> Vec<String> {
    let (time, principal) = (issued_at.as_millis().to_string(), principal.to_string());
    let mut fields = vec![time, principal, publication.key_set, publication.revocations];
    for (grant, request) in unseen.into_iter().zip(requests) {
        let header =
            |name| request.headers.iter().find(|it| it.name == name).unwrap().value.clone();
        fields.extend([grant, header("Authorization"), header("DPoP")]);
    }
    fields
}
