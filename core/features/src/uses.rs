//! Stores that use each feature, which only a build with all can write.

use std::path::Path;
use std::time::Duration;

use handfast::grant::{GrantHolder, GrantOffer, GrantScope};
use handfast::task::{Isolation, StandingPermission};
use handfast::{Agent, Brief, RootId};

use crate::host::{Host, NOW, write_table};

const HOUR: Duration = Duration::from_secs(3600);

pub fn write_stores(folder: &Path) {
    let write = |name: &str, act: fn(&mut Agent, RootId)| {
        let (mut alice, mut bob) = (Host::new("Alice"), Host::new("Bob"));
        alice.pair(&mut bob);
        act(&mut alice.agent, bob.agent.root());
        alice.save(&folder.join(name));
        (alice, bob)
    };
    write("negotiating", negotiate);
    write("granting", grant);
    write("publishing", |agent, _| drop(agent.publish_grants(NOW, None).unwrap()));
    write("permitting", permit);
    let (mut alice, _) = write("asking-to-share", share);
    let item = alice.agent.pending_items()[0].item;
    alice.agent.reissue_prompt(NOW, item).unwrap();
    alice.approve_all();
    alice.save(&folder.join("sharing"));

    // Alice has used neither yet, and Bob's packets for both are on their way to her.
    let (alice, mut bob) = write("addressed", |_, _| {});
    negotiate(&mut bob.agent, alice.agent.root());
    grant(&mut bob.agent, alice.agent.root());
    let packets = bob.approve_all().into_iter().enumerate();
    write_table(&folder.join("packets"), &packets.map(|(n, it)| (n.to_string(), it)).collect());
}

fn negotiate(agent: &mut Agent, peer: RootId) {
    let [goal, criteria, discretion] = ["Meet", "This week", "The hour"].map(String::from);
    let brief = Brief {
        goal,
        criteria,
        discretion,
        turns: 4,
        deadline: NOW + HOUR,
        root_required: false,
        least: None,
    };
    agent.open_negotiation(NOW, peer, brief).unwrap();
}

fn grant(agent: &mut Agent, peer: RootId) {
    let (capabilities, resources) = (vec!["run".into()], vec!["docs".into()]);
    let scope = GrantScope { capabilities, resources, ..GrantScope::default() };
    let offer =
        GrantOffer { holder: GrantHolder::Contact { peer }, scope, ..GrantOffer::default() };
    agent.issue_grant(NOW, &offer).unwrap();
}

fn share(agent: &mut Agent, peer: RootId) {
    agent.share(NOW, peer, "calendar", Default::default()).unwrap();
}

/// Nobody answers, so the store holds only the question.
fn permit(agent: &mut Agent, peer: RootId) {
    let permission = StandingPermission {
        peer,
        capabilities: vec!["run".into()],
        resources: vec!["docs".into()],
        upstreams: Vec::new(),
        budget: Default::default(),
        isolation: Isolation::Sandbox,
        until: NOW + HOUR,
    };
    agent.give_standing_permission(NOW, &permission).unwrap();
}
