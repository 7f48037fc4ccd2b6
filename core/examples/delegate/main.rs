//! Takes one task from a grant to a verified receipt.
//!
//! Bob's host runs real commands under bubblewrap, with no network. They reach a mock upstream
//! only through the host's credential proxy, and never see its secret.

#[cfg(all(unix, test))]
mod duties;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod host;
#[cfg(unix)]
mod people;

#[cfg(not(unix))]
fn main() -> handfast::Result<()> {
    Err(handfast::ErrorCode::NO_SANDBOX.because("this example needs bubblewrap, on Linux"))
}

#[cfg(unix)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::time::Duration;

    use handfast::Event;
    use handfast::crypto::Digest;
    use handfast::grant::{Amounts, GrantHolder, GrantOffer, GrantScope};
    use handfast::task::{TaskId, TaskTerms, verify_receipt};
    use people::{bonded, now, random, relay};

    let (mut alice, mut bob) = bonded("Alice", "Bob")?;
    let (capabilities, resources) = (vec!["run".into()], vec!["jobs/alice".into()]);
    let budget = Amounts { duration_ms: Some(60_000), ..Amounts::default() };

    println!("\nBob lets Alice's agent ask for commands to be run.");
    let scope = GrantScope {
        capabilities: capabilities.clone(),
        resources: resources.clone(),
        budget,
        uses: Some(1),
    };
    let holder = GrantHolder::Contact { peer: alice.root() };
    let grant = bob.issue_grant(now(), &GrantOffer { holder, scope, ..GrantOffer::default() })?;
    relay(&mut alice, &mut bob)?;
    let grant = alice.grant(grant)?.grant.ok_or("the grant is not live")?;

    println!("\nAlice's agent asks for one task, and both people approve that revision.");
    let id = TaskId::from_bytes(random());
    let (upstreams, deadline) = (vec![host::UPSTREAM.into()], now() + Duration::from_secs(600));
    let terms = TaskTerms {
        id,
        capabilities,
        resources,
        upstreams,
        budget,
        deadline,
        ..TaskTerms::default()
    };
    let input = r#"{"text": "$(id); cat ../keys", "__proto__": "only data"}"#.parse()?;
    alice.request_task(now(), bob.root(), &grant, &terms, &input)?;
    relay(&mut alice, &mut bob)?;

    println!("\nIt confirms twice, and the work starts once.");
    alice.confirm_task(now(), id, 1, &grant)?;
    alice.confirm_task(now(), id, 1, &grant)?;
    let mut events = relay(&mut alice, &mut bob)?;
    events.retain(|event| matches!(event, Event::TaskStarted { .. }));
    let [Event::TaskStarted { work }] = &events[..] else {
        return Err("it did not start once".into());
    };
    let sealed = host::perform(&mut bob, work)?;
    let mut events = relay(&mut alice, &mut bob)?;
    events.retain(|event| matches!(event, Event::Artifact { .. }));

    println!("\nAnyone can check the receipt, which is Bob's signed claim and not an attestation.");
    let task = alice.task(alice.root(), id)?;
    let receipt = task.receipt.ok_or("there is no receipt")?;
    let result =
        verify_receipt(now(), &receipt, &task.contract, alice.root(), bob.root(), &[])?.result;
    println!("  verified: {:?}, with isolation {:?}", result.outcome, result.isolation);

    println!("\nAlice's host saves what the work made, under the name in the receipt.");
    let ([Event::Artifact { artifact, .. }], [made]) = (&events[..], &result.artifacts[..]) else {
        return Err("it did not make one file".into());
    };
    let folder = host::workspace()?;
    files::save(&folder, made.path.as_str(), alice.open_artifact(artifact)?, &sealed)?;
    assert_eq!(Digest::of(&std::fs::read(folder.join(made.path.as_str()))?), made.hash);
    println!("  {} is {} bytes, SHA-256 {}", made.path.for_person(), made.size, made.hash);
    Ok(std::fs::remove_dir_all(folder)?)
}
