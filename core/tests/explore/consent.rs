//! Everyone has Alice's proposal. Each may approve it.

use handfast::consent::{ExpectedConsent, consent_standing, verify_consent};
use handfast::*;
use testkit::*;

use super::search::*;

/// With `may_change`, Alice may also revise it, and the last person withdraw.
pub fn model(count: usize, may_change: bool) -> Model {
    let mut people: Vec<_> =
        ["Alice", "Bob", "Carol"][..count].iter().map(|name| Person::new(name)).collect();
    let (alice, others) = people.split_first_mut().unwrap();
    others.iter_mut().for_each(|other| bond(alice, other));
    // Strangers would send their names too, which puts an agreement two steps past the bound.
    if let [bob, carol] = others {
        bond(bob, carol);
    }
    let peers: Vec<_> = others.iter().map(Person::root).collect();
    let context = alice.does(|agent, now| agent.propose(now, &peers, &content(1), by_code()));
    live(&mut people.iter_mut().collect::<Vec<_>>(), SECOND);

    let withdrawn = context.clone();
    let revise: Act =
        Box::new(move |agent, now| agent.revise(now, &context, &content(2)).map(drop));
    let withdraw: Act = Box::new(move |agent, now| agent.withdraw(now, &withdrawn));
    let acts = vec![(0, "revises", revise), (count - 1, "withdraws", withdraw)];
    Model {
        people,
        acts: if may_change { acts } else { Vec::new() },
        forged: Vec::new(),
        is_safe: Box::new(is_safe),
        is_goal: Box::new(|world| {
            world.iter().any(|it| status(&it.person).state == AgreementState::Agreed)
        }),
        recovers: Box::new(recovers),
    }
}

fn content(version: u64) -> Json {
    json(&format!(r#"{{"day":{version}}}"#))
}

fn status(person: &Person) -> AgreementStatus {
    person.agent.agreements().remove(0)
}

/// Whether the person's record of this version stands, if there is one. It must verify.
fn standing(person: &Person, version: u64) -> Check<Option<bool>> {
    let AgreementStatus { context, roots, .. } = status(person);
    let Ok(record) = person.agent.export_record(&context, Some(version)) else { return Ok(None) };
    let withdrawals = person.agent.export_withdrawals(&context).unwrap();
    let expected =
        ExpectedConsent { roots, context, content: Some(content(version)), ..Default::default() };
    let consent = verify_consent(now(), &record, &expected).map_err(|error| error.to_string())?;
    Ok(Some(consent_standing(&consent, &withdrawals).unwrap().stands))
}

fn is_safe(world: &[&Local]) -> Check {
    for (holder, version) in world.iter().flat_map(|local| [(local, 1), (local, 2)]) {
        let Some(stands) = standing(&holder.person, version)? else { continue };
        let has_approved = |local: &&Local| {
            let is_of_version = |index: &usize| {
                local.person.prompts[*index].text.contains(&content(version).for_person())
            };
            local
                .inputs
                .iter()
                .any(|input| matches!(input, Input::Approve(index) if is_of_version(index)))
        };
        require(world.iter().all(has_approved), "consent without every approval")?;
        let agreed = holder.person.agent.agreed_version(&status(&holder.person).context).unwrap();
        require(stands == (agreed == Some(version)), "the agent and a verifier differ")?;
    }
    Ok(())
}

/// Everyone comes to the last version, which is agreed unless someone withdrew from it.
fn recovers(world: &[&Local], people: &mut [Person]) -> Check {
    let version = status(&world[0].person).version;
    let has_withdrawn = |local: &&Local| {
        let status = status(&local.person);
        let is_asked = local.person.agent.questions().iter().any(|it| {
            it.topic == Topic::Withdrawal && it.text.contains(&content(version).for_person())
        });
        is_asked || status.version == version && status.withdrawn.contains(&local.person.root())
    };
    let end = if world.iter().any(has_withdrawn) {
        AgreementState::Withdrawn
    } else {
        AgreementState::Agreed
    };
    let is_there =
        |person: &Person| (status(person).version, status(person).state) == (version, end);
    require(carry_on(people, |people| people.iter().all(is_there)), "they never end alike")
}
