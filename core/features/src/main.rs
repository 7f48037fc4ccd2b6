//! Checks what one build of `handfast` does with the stores of others.
//!
//! Run each build in turn on one folder, starting and ending with the build that has every feature.

mod host;
#[cfg(all(feature = "negotiation", feature = "delegation", feature = "bridge"))]
mod uses;

use std::path::{Path, PathBuf};

use handfast::{Agent, ErrorCode, Event, Wallet};
use host::{Host, NOW, Open, leaf, read_table};

/// Each feature, its profile, and whether this build has it.
const FEATURES: [(&str, &str, bool); 3] = [
    ("bridge", "http/1", cfg!(feature = "bridge")),
    ("negotiation", "nego/1", cfg!(feature = "negotiation")),
    ("delegation", "task/1", cfg!(feature = "delegation")),
];

fn main() {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("give a folder for the stores"));
    #[cfg(all(feature = "negotiation", feature = "delegation", feature = "bridge"))]
    if !folder.join("packets").exists() {
        uses::write_stores(&folder);
    }
    a_store_that_needs_a_missing_feature_is_refused_by_name(&folder);
    content_for_a_missing_feature_is_refused(&folder);
    a_store_that_used_no_feature_passes_through_every_build(&folder);
}

fn a_store_that_needs_a_missing_feature_is_refused_by_name(folder: &Path) {
    let [bridge, negotiation, delegation] = FEATURES;
    for (store, (feature, _, is_built)) in [
        ("negotiating", negotiation),
        ("granting", delegation),
        ("publishing", delegation),
        ("permitting", delegation),
        ("sharing", bridge),
        ("asking-to-share", bridge),
    ] {
        let reason = format!("build handfast with the Cargo feature `{feature}`");
        let expected = (!is_built).then_some((ErrorCode::STORE_TOO_NEW, Some(reason)));
        // A refusal gives no agent, so there is no batch that could change the store.
        for open in [Agent::load as Open, Agent::restore] {
            let error = Host::open(&folder.join(store), open).err();
            let refusal = error.map(|error| (error.code(), error.details().reason.clone()));
            assert_eq!(refusal, expected, "{store}");
        }
    }
}

fn content_for_a_missing_feature_is_refused(folder: &Path) {
    let mut alice = Host::open(&folder.join("addressed"), Agent::load).unwrap();
    for packet in read_table(&folder.join("packets")).values() {
        alice.agent.receive(NOW, packet).unwrap();
    }
    let outcomes = alice.commit().events.into_iter().filter_map(|notice| match notice.event {
        Event::NegotiationChanged { .. } => Some("negotiation".into()),
        Event::GrantChanged { .. } => Some("delegation".into()),
        Event::Refused { error, .. } => Some(error),
        _ => None,
    });
    let [_, addressed @ ..] = FEATURES;
    let expected = addressed
        .map(|(feature, _, is_built)| if is_built { feature } else { "no_common_profile" });
    assert_eq!(outcomes.collect::<Vec<String>>(), expected);
}

/// Each build makes a store, and then pairs, renews and restores every one that is there. A contact
/// is named after what its build should have offered.
fn a_store_that_used_no_feature_passes_through_every_build(folder: &Path) {
    let built =
        FEATURES.into_iter().filter_map(|(_, profile, is_built)| is_built.then_some(profile));
    let offered: Vec<_> = ["core/1"].into_iter().chain(built).collect();
    let wallet = Wallet::new(NOW, [2; 32].into(), "Alice").unwrap();
    let mut files: Vec<_> = (0..)
        .map(|number| folder.join(format!("unused-{number}")))
        .take_while(|file| file.exists())
        .collect();
    let newest = folder.join(format!("unused-{}", files.len()));
    Host::of(&wallet).save(&newest);
    files.push(newest);

    for (age, file) in files.iter().rev().enumerate() {
        let mut alice = Host::open(file, Agent::load).unwrap();
        alice.pair(&mut Host::new(&offered.join(" ")));
        let contacts = alice.agent.contacts();
        assert_eq!(contacts.len(), age + 1);
        for contact in contacts {
            let name = contact.name.for_person();
            let shared = offered.iter().copied().filter(|profile| name.contains(profile));
            assert_eq!(contact.profiles, shared.collect::<Vec<_>>());
        }

        let (chain, key) = leaf(&wallet, Some(alice.agent.chain()));
        alice.agent.renew(NOW, chain, key).unwrap();
        alice.save(file);
        Host::open(file, Agent::restore).unwrap().save(file);
    }
}
