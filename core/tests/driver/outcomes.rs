use handfast::driver::NegotiationMove;
use handfast::task::*;
use handfast::*;
use testkit::*;

use super::*;

fn propose(net: &mut Network, peer: RootId) -> String {
    let context = net[ALICE].call(|it, now| it.propose(now, &[peer], &json("1"), by_code()));
    net.run(SECOND);
    context.unwrap()
}

#[test]
fn an_agreement_ends_in_a_record_or_in_a_reason() {
    let (mut net, alice, bob) = connected(0);
    let agreed = propose(&mut net, bob);
    let record = net[ALICE].agent.export_record(&agreed, None).unwrap();
    assert_eq!(net[ALICE].agent.agreement_outcome(&agreed), Ok(Some(record)));

    net[BOB].approves = false;
    let declined = propose(&mut net, bob);
    assert_eq!(net[ALICE].agent.agreement_outcome(&declined), Ok(None));
    let item = net[BOB].driver.next_prompt().unwrap().item;
    net[BOB].call(|agent, now| agent.decline(now, item)).unwrap();
    let none = Permissions { agreements: false, ..Permissions::default() };
    net[BOB].call(|agent, now| agent.set_permissions(now, alice, none)).unwrap();
    let refused = propose(&mut net, bob);
    assert_eq!(code_of(net[ALICE].agent.agreement_outcome(&declined)), ErrorCode::WITHDRAWN);
    assert_eq!(
        code_of(net[ALICE].agent.agreement_outcome(&refused)),
        ErrorCode::PROPOSAL_UNDELIVERED
    );
}

fn answer(net: &mut Network, client: usize, answer: NegotiationMove) -> u64 {
    assert_eq!(net[1 - client].driver.next_move(None, &[]), None);
    let NegotiationStatus { id, version, .. } = net[client].driver.next_move(None, &[]).unwrap();
    net[client].turn();
    assert_eq!(net[client].driver.next_move(Some(id), &[]), None);
    for _ in 0..2 {
        net[client].call(|agent, now| agent.make_move(now, id, version, &answer)).unwrap();
    }
    net.settle();
    version
}

#[test]
fn each_move_is_asked_for_once_and_again_after_a_restart() {
    let (mut net, _, bob) = connected(0);
    let open = |net: &mut Network| {
        let brief = Brief { turns: 2, ..Brief::for_goal(now(), "A day") };
        let id = net[ALICE].call(|agent, now| agent.open_negotiation(now, bob, brief)).unwrap();
        net.settle();
        id
    };
    let proposal = |text| NegotiationMove::Propose { content: json(text) };
    let id = open(&mut net);
    assert_eq!(net[ALICE].driver.next_move(None, &[id]), None);
    assert_eq!(answer(&mut net, ALICE, proposal("1")), 0);
    net[BOB].driver.next_move(None, &[]).unwrap();
    net[BOB].restart();
    assert_eq!(answer(&mut net, BOB, proposal("2")), 1);
    assert_eq!(net[ALICE].agent.negotiation_outcome(id), Ok(None));
    assert_eq!(answer(&mut net, ALICE, NegotiationMove::Accept), 2);
    let context = net[BOB].agent.negotiation_outcome(id).unwrap().unwrap();
    assert!(
        net[BOB].agent.agreement_outcome(&context).unwrap().unwrap().contains(r#""content":2"#)
    );

    let endless = open(&mut net);
    [ALICE, BOB, ALICE].into_iter().for_each(|client| _ = answer(&mut net, client, proposal("3")));
    assert_eq!(code_of(net[BOB].agent.negotiation_outcome(endless)), ErrorCode::NEGOTIATION_CLOSED);
}

#[test]
fn a_tasks_file_is_found_by_the_hash_in_its_receipt() {
    let (mut net, alice, bob) = connected(0);
    let offer = TaskOffer { capability: "draw".into(), ..TaskOffer::default() };
    net[BOB].call(|agent, now| agent.offer_tasks(now, &offer)).unwrap();
    let options = TaskOptions::default();
    let id =
        net[ALICE].call(|it, now| it.delegate(now, bob, "draw", &json("{}"), &options)).unwrap();
    net.settle();
    assert_eq!(net[BOB].driver.next_work("paint"), None);
    assert_eq!(net[BOB].driver.next_work("draw").unwrap().terms.id, id);

    let mut writer = FileWriter::new(fresh());
    writer.push(b"a picture").unwrap();
    writer.finish().unwrap();
    let attachment = FileOptions { attachment: true, ..FileOptions::default() };
    net[BOB].driver.send_file(alice, &writer, "out/a.png", attachment).unwrap();
    net[BOB].parts.insert((writer.id(), 0), Vec::new());
    net[BOB].turn();
    let FileStatus { hash, size, name: path, .. } =
        net[BOB].agent.sent_file(alice, writer.id()).unwrap();
    let artifacts = vec![TaskArtifact { path, hash, size }];
    let completion = TaskCompletion { artifacts, ..TaskCompletion::default() };
    net[BOB].call(|agent, now| agent.complete_task(now, alice, id, &completion)).unwrap();
    net.settle();
    let files = net[ALICE].agent.task_files(id).unwrap();
    assert_eq!(
        files.iter().map(|it| (it.id, it.hash)).collect::<Vec<_>>(),
        [(writer.id(), crypto::Digest::of(b"a picture"))]
    );
    assert_eq!(net[ALICE].take_next(), None);
}
