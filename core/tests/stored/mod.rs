//! Commits, and what earlier releases wrote, which still opens and carries on. Never change a
//! released fixture to make these tests pass: see README.md.

mod bonds;
mod business;
mod commits;
mod fixture;
mod kept;
mod later;
mod write;

use std::collections::BTreeSet;

use fixture::Fixture;

#[test]
fn a_release_has_a_fixture_with_every_kind_of_record() {
    let source = include_str!("../../src/store/key.rs");
    let (_, table) = source.split_once("\nkinds! {").unwrap();
    let (table, _) = table.split_once("\n}").unwrap();
    let known: BTreeSet<_> = table.split('"').skip(1).step_by(2).chain(["head"]).collect();

    let newest = Fixture::all().pop().unwrap();
    let people = fixture::PEOPLE.into_iter().chain(later::PEOPLE);
    let stores: Vec<_> = people.map(|name| newest.store(name)).collect();
    let keys = stores.iter().flat_map(|store| store.values.keys());
    let held: BTreeSet<_> =
        keys.map(|key| key.rsplit_once('/').map_or(&**key, |it| it.0)).collect();
    assert!(held.is_subset(&known), "a stored kind is no longer read");
    // Until a release, a new kind may still change, and the other tests reload it at every step.
    if !include_str!("../../../CHANGELOG.md").contains("\n## Unreleased\n") {
        assert_eq!(held, known, "a release needs a new fixture: see core/tests/stored/README.md");
    }
}
