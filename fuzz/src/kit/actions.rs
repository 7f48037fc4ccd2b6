//! What a host and its person can do with a peer. The bytes choose among what there is, and give
//! any text.

use std::time::Duration;

use handfast::artifact::ArtifactWriter;
use handfast::grant::{GrantHolder, GrantOffer, GrantStatus};
use handfast::task::{
    Isolation, StandingPermission, TaskCompletion, TaskId, TaskOffer, TaskOptions, TaskStatus,
    TaskTerms,
};
use handfast::{
    AgreementOptions, Brief, Budget, ErrorCode, FileWriter, Json, MessageId, NegotiationStatus,
    Permissions, Policy, Result, RootId, SendOptions, ThreadId, wallet,
};

use super::lossy;
use super::party::{Party, Saved};
use super::people::{APPROVER, CAROL, HOUR, NOW, plan, scope, task_result, task_terms, tokens};
use super::script::{pick, step};

pub const ARTIFACT: &[u8] = b"a report";

/// Each takes a byte to choose with, and the bytes after it.
type Action = fn(&mut Party, RootId, u8, &[u8]) -> Result<()>;

/// One call of the agent, at its time.
macro_rules! call {
    ($party:ident.$method:ident($($argument:expr),*)) => {
        $party.call(|agent, now| agent.$method(now, $($argument),*)).map(drop)
    };
}

const ACTIONS: &[(&str, Action)] = &[
    ("send", |me, peer, choice, body| call!(me.send_with(peer, body, send_options(choice)))),
    ("send artifact", |me, peer, choice, _| {
        call!(me.send_artifact(peer, &artifact().0, send_options(choice)))
    }),
    ("close thread", |me, peer, _, _| call!(me.close_thread(peer, THREAD))),
    ("open mailbox", |me, _, _, _| call!(me.open_mailbox())),
    ("approve", |me, _, choice, _| {
        me.approve(chosen(me.agent.pending_items(), choice)?.item, choice >= 128)
    }),
    ("decline", |me, _, choice, _| {
        let item = chosen(me.agent.pending_items(), choice)?.item;
        call!(me.decline(item))
    }),
    ("propose", |me, peer, choice, json| {
        let peers = &[peer, CAROL.root][..=usize::from(choice & 1)];
        let options = AgreementOptions {
            root_required: choice & 2 != 0,
            least: handfast::consent::Strength::Host,
            ..Default::default()
        };
        call!(me.propose(peers, &content(json), options))
    }),
    ("revise", |me, _, choice, json| {
        let context = chosen(me.agent.agreements(), choice)?.context;
        call!(me.revise(&context, &content(json)))
    }),
    ("withdraw", |me, _, choice, _| {
        let negotiated = negotiation(me, choice).map(|status| status.context);
        let context = chosen(me.agent.agreements(), choice).map(|it| it.context).or(negotiated)?;
        call!(me.withdraw(&context))
    }),
    ("negotiate", |me, peer, choice, goal| {
        let (goal, criteria, discretion) = (lossy(goal), "cheap".into(), "days".into());
        let (turns, deadline) = (2 + u32::from(choice & 3), me.saved.now + HOUR * 5);
        let brief = Brief {
            goal,
            criteria,
            discretion,
            turns,
            deadline,
            root_required: choice > 127,
            least: Some(handfast::consent::Strength::Host),
        };
        call!(me.open_negotiation(peer, brief))
    }),
    ("offer", |me, _, choice, json| {
        let id = negotiation(me, choice)?.id;
        call!(me.make_proposal(id, &content(json)))
    }),
    ("accept", |me, _, choice, _| {
        let NegotiationStatus { id, version, .. } = negotiation(me, choice)?;
        call!(me.accept_proposal(id, version))
    }),
    ("raise", |me, _, choice, _| {
        let NegotiationStatus { id, deadline, .. } = negotiation(me, choice)?;
        call!(me.raise_budget(id, 6 + u32::from(choice), deadline + HOUR))
    }),
    ("abandon", |me, _, choice, _| {
        let id = negotiation(me, choice)?.id;
        call!(me.close_negotiation(id))
    }),
    ("grant", |me, peer, choice, _| {
        let mut offer = GrantOffer { holder: GrantHolder::Contact { peer }, ..Default::default() };
        (offer.scope, offer.passes) = (scope(), 1);
        offer.scope.uses = (choice > 0).then_some(choice.into());
        call!(me.issue_grant(&offer))
    }),
    ("refresh", |me, _, choice, _| {
        let GrantStatus { id, grant, .. } = chosen(me.agent.grants(), choice)?;
        call!(me.refresh_grant(id, &grant.unwrap_or_default()))
    }),
    ("revoke grant", |me, _, choice, _| {
        let id = chosen(me.agent.grants(), choice)?.id;
        call!(me.revoke_grant(id))
    }),
    ("revoke link", |me, _, choice, _| {
        let (grant, holder) = (grant(me, choice)?, CAROL.leaf.chain.leaf_key());
        let longer =
            me.call(|it, now| it.attenuate_grant(now, &grant, holder, &Default::default()))?;
        call!(me.revoke_attenuated(&longer))
    }),
    ("stand", |me, peer, _, _| {
        let TaskTerms { capabilities, resources, upstreams, budget, deadline, .. } = task_terms();
        let [capabilities, resources, upstreams] = [capabilities, resources, upstreams]
            .map(|names| names.into_iter().map(|name| name.into_string()).collect());
        let (isolation, until) = (Isolation::Sandbox, deadline);
        let permission = StandingPermission {
            peer,
            capabilities,
            resources,
            upstreams,
            budget,
            isolation,
            until,
        };
        call!(me.give_standing_permission(&permission))
    }),
    ("request", |me, peer, choice, json| {
        let (id, revision) = (TaskId::from_bytes([choice & 1; 16]), 1 + u64::from(choice >> 6));
        let (terms, grant) = (TaskTerms { id, revision, ..task_terms() }, grant(me, choice)?);
        call!(me.request_task(peer, &grant, &terms, &content(json)))
    }),
    ("confirm", |me, _, choice, _| {
        let (TaskStatus { id, revision, .. }, grant) = (task(me, choice)?, grant(me, choice)?);
        call!(me.confirm_task(id, revision, &grant))
    }),
    ("read back", |me, _, choice, _| {
        let id = task(me, choice)?.id;
        call!(me.read_back_task(id))
    }),
    ("report", |me, peer, choice, _| {
        let id = task(me, choice)?.id;
        call!(me.report_usage(peer, id, &tokens(u64::from(choice) * 2)))
    }),
    ("finish", |me, peer, choice, _| {
        let id = task(me, choice)?.id;
        call!(me.finish_task(peer, id, &task_result()))
    }),
    ("cancel", |me, _, choice, _| {
        let TaskStatus { requester, id, .. } = task(me, choice)?;
        call!(me.cancel_task(requester, id))
    }),
    ("permit", |me, peer, choice, _| {
        let [messages, artifacts, agreements, tasks, freely] =
            [1, 2, 4, 8, 16].map(|bit| choice & bit == 0);
        let budget = (!freely).then_some(Budget { burst: 2, refill: Duration::from_millis(100) });
        call!(
            me.set_permissions(
                peer,
                Permissions { messages, artifacts, agreements, tasks, budget }
            )
        )
    }),
    ("renew", |me, _, _, _| {
        let leaf = &me.saved.person.next_leaf;
        call!(me.renew(leaf.chain.clone(), leaf.key.clone()))
    }),
    ("revoke", |me, peer, _, _| call!(me.revoke(peer))),
    ("block", |me, peer, _, _| call!(me.block(peer))),
    ("unblock", |me, peer, _, _| call!(me.unblock(peer))),
    ("share", |me, peer, _, name| call!(me.share(peer, &lossy(name), Default::default()))),
    ("send file", |me, peer, choice, name| {
        let mut writer = FileWriter::new([choice; 32].into());
        writer.push(ARTIFACT).and_then(|_| writer.finish())?;
        call!(me.send_file(peer, &writer, &lossy(name), Default::default()))
    }),
    ("want file", |me, peer, choice, _| {
        let id = chosen(me.agent.files(), choice)?.id;
        call!(me.want_file(peer, id, if choice < 128 { 0 } else { u32::MAX }))
    }),
    ("leave", |me, _, choice, _| {
        let context = chosen(me.agent.agreements(), choice)?.context;
        call!(me.leave_agreement(&context))
    }),
    ("attest", |me, _, _, _| {
        let Saved { now, person, .. } = me.saved;
        let request = me.agent.confirmation_request(now)?.ok_or(ErrorCode::NOTHING_TO_CONFIRM)?;
        let signature = wallet::sign(now, &person.root_key, &request)?;
        call!(me.add_confirmation(&request, &signature))
    }),
    ("forget", |me, peer, choice, _| call!(me.delete_history((choice & 1 == 0).then_some(peer)))),
    ("name", |me, peer, _, name| call!(me.name_contact(peer, &lossy(name)))),
    ("phrase", |me, _, choice, _| {
        let commitment = me.saved.person.commitment(choice & 1, (choice > 1).then_some(NOW));
        call!(me.add_commitment(commitment))
    }),
    ("offer work", |me, _, _, _| {
        call!(me.offer_tasks(&TaskOffer { capability: "add".into(), ..Default::default() }))
    }),
    ("delegate", |me, peer, choice, json| {
        let options =
            TaskOptions { id: Some(TaskId::from_bytes([choice & 1; 16])), ..Default::default() };
        call!(me.delegate(peer, "add", &content(json), &options))
    }),
    ("complete", |me, peer, choice, json| {
        let completion = TaskCompletion { value: Some(content(json)), ..Default::default() };
        let id = task(me, choice)?.id;
        call!(me.complete_task(peer, id, &completion))
    }),
    ("loosen", |me, _, _, _| {
        let policy = Policy { auto_accept_moves: true, ..me.agent.policy() };
        call!(me.set_policy(policy))
    }),
    ("answer", |me, peer, choice, _| {
        let question = chosen(me.agent.approver_questions(), choice)?;
        let signature = (choice < 128).then(|| APPROVER.sign(&question.to_sign));
        call!(me.answer_question(peer, question.item, signature.as_ref().map(|it| &it[..])))
    }),
    ("unlink", |me, _, choice, _| {
        let id = chosen(me.agent.approvers(), choice)?.certificate.id;
        call!(me.remove_approver(id))
    }),
];

const THREAD: ThreadId = ThreadId::from_bytes([1; 16]);

/// The first byte picks the action. Gives its name, if it succeeded.
pub fn act(party: &mut Party, peer: RootId, mut bytes: &[u8]) -> Option<&'static str> {
    let (name, action) = ACTIONS[pick(&mut bytes, ACTIONS.len())];
    let (choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    action(party, peer, *choice, rest).ok().map(|()| name)
}

/// The step for an action written as `name`, `name:choice` or `name:choice:text`.
pub fn action_step(verb: u8, written: &str) -> Vec<u8> {
    let mut parts = written.splitn(3, ':');
    let name = parts.next().unwrap();
    let index = ACTIONS.iter().position(|action| action.0 == name).expect(name) as u8;
    let choice = parts.next().map_or(0, |choice| choice.parse().unwrap());
    step(verb, [&[index, choice], parts.next().unwrap_or_default().as_bytes()].concat())
}

/// Journeys of two bonded agents, where a leading `>` gives an action to the second.
pub const JOURNEYS: &[(&str, &str)] = &[
    ("messages", "open mailbox; send:0:hi; >send:3:ho; >send artifact; >close thread; >revoke"),
    ("agreement", "propose; approve; >approve:128; revise:0:[1]; >approve; approve; >withdraw"),
    ("three", ">propose:1; >approve; approve; >revoke"),
    (
        "negotiation",
        "negotiate:0:a date; approve; >approve; offer; >offer:0:{\"a\":1}; >raise; >approve; \
         approve; accept; approve; >approve",
    ),
    ("abandoned", ">permit:1; send; >negotiate; >approve; approve; >abandon"),
    (
        "task",
        ">grant; >approve; refresh; request; >approve; approve; confirm; >report:50; read back; \
         >finish",
    ),
    (
        "standing",
        ">grant:2; >approve; >stand; >approve; request; revoke link; confirm; cancel; >revoke grant",
    ),
    ("file", "send file:0:a.txt; >want file; >want file:128; name:0:Bo; approve"),
    ("attested", "propose; approve; >approve; attest; >attest; forget; approve; >leave"),
    ("flow", ">offer work; delegate; >approve; >approve; approve; >complete; >attest"),
];

/// A journey's actions, each with its side.
pub fn journey(written: &str) -> impl Iterator<Item = (usize, &str)> {
    written.split("; ").map(|action| action.strip_prefix('>').map_or((0, action), |it| (1, it)))
}

/// Takes a journey's actions, each of which must succeed, and calls `carry` after each.
pub fn play(both: &mut [Party; 2], written: &str, carry: fn(&mut [Party; 2])) {
    for (side, action) in journey(written) {
        let peer = both[1 - side].agent.root();
        act(&mut both[side], peer, &action_step(0, action)[1..]).expect(action);
        carry(both);
    }
}

/// A finished artifact, and its sealed bytes.
pub fn artifact() -> (ArtifactWriter, Vec<u8>) {
    let mut writer = ArtifactWriter::new([0; 32].into());
    let sealed = [writer.push(ARTIFACT).unwrap(), writer.finish().unwrap()].concat();
    (writer, sealed)
}

fn send_options(choice: u8) -> SendOptions {
    let id = (choice & 1 != 0).then_some(MessageId::from_bytes([choice; 16]));
    SendOptions { id, thread: (choice & 2 != 0).then_some(THREAD) }
}

fn content(json: &[u8]) -> Json {
    Json::from_slice(json).unwrap_or_else(|_| plan())
}

fn chosen<T>(all: Vec<T>, choice: u8) -> Result<T> {
    let index = pick(&mut &[choice][..], all.len());
    Ok(all.into_iter().nth(index).ok_or(ErrorCode::INVALID_ARGUMENT)?)
}

fn negotiation(party: &Party, choice: u8) -> Result<NegotiationStatus> {
    party.agent.negotiation(chosen(party.agent.negotiations(), choice)?)
}

fn grant(party: &Party, choice: u8) -> Result<String> {
    Ok(chosen(party.agent.grants(), choice)?.grant.unwrap_or_default())
}

fn task(party: &Party, choice: u8) -> Result<TaskStatus> {
    chosen(party.agent.tasks(), choice)
}
