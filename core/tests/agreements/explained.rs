//! A record names its people and holds its brief, and nobody can change either.

use handfast::consent::{Consent, ExpectedConsent, Strength, verify_consent};
use handfast::*;
use serde_json::{Value, json};
use testkit::liar::{Liar, Moves};
use testkit::table::{Table, brief};
use testkit::*;

fn verify(table: &Table, record: &Value, least: Option<Strength>) -> Result<Consent> {
    let (roots, context) = (vec![table.alice.root(), table.bob.root()], table.context.clone());
    let expected = ExpectedConsent { roots, context, least, ..Default::default() };
    verify_consent(now(), &record.to_string(), &expected)
}

fn exported(table: &Table) -> Value {
    serde_json::from_str(&table.bob.agent.export_record(&table.context, None).unwrap()).unwrap()
}

#[test]
fn names_and_the_brief_are_signed_and_outlast_the_bond() {
    let mut table = Table::open(2).agreed();
    let alice = table.alice.root();
    table.bob.does(|agent, now| agent.block(now, alice));
    let record = exported(&table);
    let consent = verify(&table, &record, None).unwrap();
    for approver in consent.approvers {
        assert_eq!(
            approver.name.unwrap().as_str(),
            if approver.root == alice { "Alice" } else { "Bob" }
        );
    }
    assert!(consent.brief.unwrap().as_str().contains(r#""goal":"Fix the meeting""#));

    let strangers = exported(&Table::open(2).agreed());
    let names = &record["names"];
    for (place, forged, code) in [
        ("/names/0/name", json!("Mallory"), ErrorCode::WRONG_NAME),
        ("/names/0", strangers["names"][0].clone(), ErrorCode::WRONG_NAME),
        ("/names", json!([names[0], names[0]]), ErrorCode::WRONG_NAME),
        ("/names/1/certificate", json!("not base64"), ErrorCode::MALFORMED),
        ("/brief/goal", json!("Sell the house"), ErrorCode::WRONG_BRIEF),
        ("/brief/turns", json!(3), ErrorCode::WRONG_BRIEF),
    ] {
        let mut edited = record.clone();
        *edited.pointer_mut(place).unwrap() = forged;
        assert_eq!(code_of(verify(&table, &edited, None)), code, "{place}");
    }

    let mut bare = record;
    bare.as_object_mut().unwrap().retain(|member, _| member != "names" && member != "brief");
    let consent = verify(&table, &bare, None).unwrap();
    assert!(consent.brief.is_none() && consent.approvers.iter().all(|it| it.name.is_none()));
}

#[test]
fn an_opening_from_version_1_keeps_the_context_that_its_sender_stored() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let lengths = [(0, [1; 16]), (7, [2; 16])].map(|(tag, id)| {
        let id = NegotiationId::from_bytes(id);
        let mut open = Moves(id).open(&brief(2));
        open[17] = tag;
        liar.says(&mut alice, &open);
        alice.status(id).context.split('/').count()
    });
    assert_eq!(lengths, [2, 3]);
}

#[test]
fn strength_rises_with_a_confirmation_and_a_verifier_can_demand_each() {
    let mut table = Table::open(2).agreed();
    let weakest = |table: &Table, least| {
        let consent = verify(table, &exported(table), least).map_err(|error| error.code())?;
        let strengths = || consent.approvers.iter().map(|it| it.strength);
        assert_eq!(strengths().max(), Some(Strength::Person));
        Ok(strengths().min().unwrap())
    };
    let demands = [Strength::Host, Strength::Confirmed, Strength::Person].map(Some);
    let (host, confirmed) = (Ok(Strength::Host), Ok(Strength::Confirmed));
    let (unconfirmed, asserted) = (Err(ErrorCode::UNCONFIRMED), Err(ErrorCode::HOST_ASSERTED));
    assert_eq!(demands.map(|least| weakest(&table, least)), [host, unconfirmed, asserted]);
    table.alice.confirms_all();
    table.talk();
    assert_eq!(demands.map(|least| weakest(&table, least)), [confirmed, confirmed, asserted]);
}
