//! Takes one task from a grant to a verified receipt.
//!
//! Bob's host runs real commands under bubblewrap, with no network. They reach a mock upstream
//! only through the host's credential proxy, and never see its secret.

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

    use handfast::grant::{Amounts, GrantHolder, GrantOffer, GrantScope};
    use handfast::task::{TaskId, TaskTerms, verify_receipt};
    use people::{bonded, now, random, relay};

    let (mut alice, mut bob) = bonded("Alice", "Bob")?;
    let (capabilities, resources) = (vec!["run".to_owned()], vec!["jobs/alice".to_owned()]);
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
    let [work] = &relay(&mut alice, &mut bob)?[..] else {
        return Err("it did not start once".into());
    };
    host::perform(&mut bob, work)?;
    relay(&mut alice, &mut bob)?;

    println!("\nAnyone can check the receipt, which is Bob's signed claim and not an attestation.");
    let task = alice.task(alice.root(), id)?;
    let receipt = task.receipt.ok_or("there is no receipt")?;
    let result =
        verify_receipt(now(), &receipt, &task.contract, alice.root(), bob.root(), &[])?.result;
    println!("  verified: {:?}, with isolation {:?}", result.outcome, result.isolation);
    for artifact in result.artifacts {
        println!("  {} is {} bytes, SHA-256 {}", artifact.path, artifact.size, artifact.hash);
    }
    Ok(())
}
