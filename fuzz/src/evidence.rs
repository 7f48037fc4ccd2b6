//! Documents that have outlived their keys: proofs, confirmations, approvers' signatures, and what
//! retires an approver or a root.

use handfast::consent::{ExpectedConsent, Statement, verify_consent};
use handfast::evidence::{attach_confirmation, check_retirements, confirmation_request, heir};
use handfast::task::{sign_contract, sign_receipt};
use handfast::{ErrorCode, RootId, wallet};
use serde_json::Value;

use crate::Target;
use crate::kit::actions::play;
use crate::kit::party::{Party, bonded, talk};
use crate::kit::people::{
    ALICE, BOB, CAROL, HOUR, NOW, Person, approver, everyone, plan, task_result, task_terms,
};
use crate::kit::script::{seed, step, steps};
use crate::kit::template::{Filled, template_of};
use crate::kit::{accepted, assert_lines, reach};

pub const TARGET: Target = Target {
    name: "evidence",
    run,
    seeds,
    paths: &["request", "lasting", "by an approver", "not retired", "retired", "heir"],
};

/// A step `r` gives a retirement, and any other a document.
fn run(input: &[u8]) {
    let (mut documents, mut retirements) = (Vec::new(), Vec::new());
    for (verb, bytes) in steps(input).take(6) {
        let filled = Filled::new(bytes);
        if verb == b'r' {
            retirements.push(filled.text());
        } else {
            lasting(&filled, &retirements);
            documents.push(filled.text());
        }
    }
    let verdict = check_retirements(&documents, &retirements);
    verdict.iter().for_each(|()| check_retirements(&documents, &[]).unwrap());
    if verdict.as_ref().is_err_and(|error| error.code() == ErrorCode::UNCONFIRMED) {
        reach("retired");
    }
    accepted("not retired", verdict);
    for person in everyone() {
        if let Ok(Some(heir)) = heir(person.root, &retirements) {
            assert!(heir != person.root && everyone().iter().any(|it| it.root == heir));
            reach("heir");
        }
        confirmed(person, &documents);
    }
}

/// Long after every leaf has ended, a record verifies only by what people have signed.
fn lasting(filled: &Filled, retirements: &[String]) -> Option<()> {
    let text = filled.text();
    let record: Value = serde_json::from_str(&text).ok()?;
    let (context, roots) =
        (record["terms"]["context"].as_str()?.into(), vec![ALICE.root, BOB.root]);
    let retirements = retirements.into();
    let expected = ExpectedConsent { roots, context, retirements, ..Default::default() };
    accepted("lasting", verify_consent(NOW + HOUR * 24 * 3650, &text, &expected))?;
    for approval in record["approvals"].as_array().unwrap() {
        let mut parts = approval.as_str().unwrap().split('~');
        let document = parts.next().unwrap();
        let Ok(Statement::Approval { approval }) = Statement::open(document) else { panic!() };
        let signer = filled.signer(document);
        if let Some(confirmation) = parts.next() {
            let confirmer = RootId::from(filled.signer(confirmation));
            assert!(everyone().iter().any(|person| person.root == confirmer));
        } else if let Some(certificate) = approval.certificate {
            assert_eq!(certificate.key.public_key, signer.as_bytes());
            assert_eq!(certificate.root, approval.root);
            reach("by an approver");
        } else {
            assert_eq!(signer, approval.root.public_key());
        }
    }
    Some(())
}

/// Any request can be shown and signed, and leaves that person nothing more to confirm.
fn confirmed(person: &Person, documents: &[String]) -> Option<Vec<String>> {
    let request = accepted("request", confirmation_request(NOW, person.root, documents))?;
    let review = wallet::review(NOW, person.root, &request).unwrap();
    assert_lines(&review.text);
    let signature = person.root_key.sign(&review.to_sign);
    let proved = attach_confirmation(&request, &signature, documents).unwrap();
    let again = confirmation_request(NOW, person.root, &proved);
    assert_eq!(again.unwrap_err().code(), ErrorCode::NOTHING_TO_CONFIRM);
    Some(proved)
}

/// A record that hosts signed, and one that Alice's approver signed, with the list that retires it.
fn records() -> (String, String, Vec<String>) {
    let last_record = |party: &Party, earlier: &str| {
        let contexts = party.agent.agreements().into_iter().map(|it| it.context);
        let mut records = contexts.map(|it| party.agent.export_record(&it, None).unwrap());
        records.find(|record| record != earlier).unwrap()
    };
    let mut both = bonded([&ALICE, &BOB]);
    play(&mut both, "propose; approve; >approve", talk);
    let by_hosts = last_record(&both[0], "");
    play(&mut both, ">propose:0:[1]; >approve:128", talk);

    let mut linked = [both.into_iter().next().unwrap(), Party::new(&CAROL)];
    let [alice, device] = &mut linked;
    let invite = alice.call(|agent, now| agent.create_invite(now, Default::default())).unwrap();
    alice.call(|agent, now| agent.expect_approver(now, &[invite.id.into()])).unwrap();
    device.call(|it, now| it.link_as_approver(now, &invite.link, None, &approver())).unwrap();
    talk(&mut linked);
    linked[1].approve_all();
    let mut items = linked[0].agent.pending_items().into_iter();
    let item = items.find(|it| it.peer == Some(CAROL.root)).unwrap().item;
    linked[0].approve(item, true).unwrap();
    talk(&mut linked);
    play(&mut linked, ">answer", talk);
    let by_approver = last_record(&linked[0], &by_hosts);
    play(&mut linked, "unlink; approve:128", talk);
    (by_hosts, by_approver, linked[0].agent.retirements())
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let (by_hosts, by_approver, lists) = records();
    let (alice, bob) = (&ALICE.leaf, &BOB.leaf);
    let contract = sign_contract(NOW, &alice.chain, &alice.key, BOB.root, &task_terms(), &plan());
    let contract = contract.unwrap();
    let receipt = sign_receipt(NOW, &bob.chain, &bob.key, &contract, &task_result()).unwrap();
    let checkpoint = Party::new(&ALICE).agent.audit_checkpoint(NOW).unwrap();
    let by_both = |documents: &[String]| confirmed(&BOB, &confirmed(&ALICE, documents)?);
    // Carol's root stands for the one under which Alice has recovered.
    let lineage = [ALICE.commitment(0, None), CAROL.commitment(0, Some(NOW))];
    let lineage = lineage.map(|it| it.to_string()).to_vec();
    let record = vec![by_hosts];
    let proved = by_both(&record).unwrap();
    let inherited = confirmed(&CAROL, &[&proved[..], &lineage].concat()).unwrap();
    let all = [
        ("record", vec![], record),
        ("proved", vec![], proved.clone()),
        ("task", vec![], by_both(&[contract, receipt]).unwrap()),
        ("checkpoint", vec![], confirmed(&ALICE, &[checkpoint]).unwrap()),
        ("approver", vec![], vec![by_approver.clone()]),
        ("removed", lists, vec![by_approver]),
        ("recovered", lineage.clone(), proved),
        ("inherited", lineage, inherited),
    ];
    let written =
        |verb, texts: Vec<String>| texts.into_iter().map(move |it| step(verb, template_of(it)));
    let seeds = all.into_iter().map(|(name, retirements, documents)| {
        seed(name, &Vec::from_iter(written(b'r', retirements).chain(written(b'd', documents))))
    });
    seeds.collect()
}
