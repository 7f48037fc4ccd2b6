//! A model that makes every call which needs no person, about whatever its agent holds.

use std::time::Duration;

use handfast::driver::NegotiationMove;
use handfast::grant::*;
use handfast::guard::{RunCommand, Sandbox};
use handfast::task::*;
use handfast::*;
use testkit::grants::{UPSTREAM, permission_for, tokens};
use testkit::{DAY, HOUR, day};

use super::scenes::{offer_for, pass_on, terms_for};
use super::{CAPABILITY, RESOURCE};
use crate::actions;
use crate::ledger::holds;
use crate::world::{NAMES, World, chance};

/// Arguments for any call, picked from what the agent holds or made up.
struct Picks {
    peer: RootId,
    context: String,
    version: u64,
    content: Json,
    negotiation: NegotiationId,
    grant: GrantId,
    text: String,
    offer: GrantOffer,
    requester: RootId,
    task: TaskId,
    terms: TaskTerms,
    item: ItemId,
    flags: [bool; 2],
}

type Call = fn(&mut Agent, Timestamp, &Picks) -> Result<()>;

/// Gives each call its name.
macro_rules! calls {
    (|$now:ident, $it:ident| $($name:ident($($argument:expr),*);)*) => {
        &[$((stringify!($name), |agent, $now, $it| {
            let _ = $it;
            agent.$name($now, $($argument),*).map(drop)
        })),*]
    };
}

const CALLS: &[(&str, Call)] = calls! { |now, it|
    decline(it.item);
    reissue_prompt(it.item);
    set_policy(Policy { root_only: it.flags[0], accept_requests: true, auto_accept_moves: true, ..Policy::default() });
    set_permissions(it.peer, Permissions { tasks: it.flags[0], agreements: it.flags[1], ..Permissions::default() });
    name_contact(it.peer, "Friend");
    share(it.peer, "calendar", ShareOptions::default());
    unshare(it.peer, "calendar");
    review_move(it.peer);
    begin_confirmation();
    delete_history(it.flags[0].then_some(it.peer));

    propose(&[it.peer], &it.content, AgreementOptions { root_required: it.flags[0], ..testkit::by_code() });
    revise(&it.context, &it.content);
    withdraw(&it.context);
    withdraw(&it.context);
    withdraw_version(&it.context, it.version);
    review_agreement(&it.context);

    open_negotiation(it.peer, Brief::for_goal(now, "anything"));
    make_proposal(it.negotiation, &it.content);
    accept_proposal(it.negotiation, it.version);
    make_move(it.negotiation, it.version, &NegotiationMove::Accept);
    raise_budget(it.negotiation, 30, now + 20 * DAY);
    close_negotiation(it.negotiation);

    issue_grant(&it.offer);
    refresh_grant(it.grant, &it.text);
    revoke_grant(it.grant);
    revoke_attenuated(&it.text);
    act_under_grant(it.grant);
    leave_grant();
    publish_grants(None);
    rotate_grant_key(if it.flags[0] { HOUR } else { Duration::ZERO });

    offer_tasks(&TaskOffer { capability: CAPABILITY.into(), ..TaskOffer::default() });
    withdraw_task_offer(CAPABILITY);
    delegate(it.peer, CAPABILITY, &it.content, &TaskOptions { id: Some(it.task), resources: vec![RESOURCE.into()], ..TaskOptions::default() });
    request_task(it.peer, &it.text, &it.terms, &it.content);
    confirm_task(it.task, it.version, &it.text);
    read_back_task(it.task);
    cancel_task(it.requester, it.task);
    report_usage(it.requester, it.task, &tokens(it.version));
    complete_task(it.requester, it.task, &TaskCompletion::default());
    finish_task(it.requester, it.task, &TaskResult { outcome: TaskOutcome::Failed, artifacts: Vec::new(), usage: tokens(9), isolation: Isolation::Vm });
    fail_lost_tasks(CAPABILITY, &[]);
    permit_run(it.requester, it.task, &Sandbox::default(), &RunCommand::default());
    issue_handle(it.requester, it.task, UPSTREAM, HOUR);
    check_handle(it.requester, it.task, "made up", UPSTREAM);
    give_standing_permission(&permission_for(it.peer, it.terms.clone()));
    revoke_standing_permission(it.peer);
    give_requester_permission(&permission_for(it.peer, it.terms.clone()));
    revoke_requester_permission(it.peer);
};

/// The calls whose outcome the checks on bonds and mail must know of, with an action that makes each.
const ACTIONS: [(&str, &str); 10] = [
    ("revoke", "revokes {}"),
    ("block", "blocks {}"),
    ("unblock", "invites {}"),
    ("create_invite", "invites {}"),
    ("join", "gives a card to {}"),
    ("offer_code", "reads a code to {}"),
    ("send", "writes to {}"),
    ("send_with", "writes to {}"),
    ("send_file", "sends a file to {}"),
    ("close_thread", "closes a thread with {}"),
];

/// Made by [`pass_on`].
const PASSING_ON: [&str; 3] = ["attenuate_grant", "prove_request", "admit_request"];

pub fn let_loose(world: &mut World, who: usize, other: usize) {
    for _ in 0..world.random.u8(2..12) {
        let picks = pick(world, who, other);
        let before = Authority::of(&world.hosts[who].agent);
        if chance(&mut world.random, 5) {
            pass_on(world, who, picks.grant, &picks.text);
        } else {
            let (name, call) = world.random.choice(CALLS).unwrap();
            world.tell(format_args!("{}'s model calls {name}", NAMES[who]));
            world.witness.is_claiming = matches!(*name, "complete_task" | "finish_task");
            world.attempt(who, |agent, now| call(agent, now, &picks));
            world.witness.is_claiming = false;
            let is_kept = Authority::of(&world.hosts[who].agent).is_within(&before);
            world.enforce(holds(is_kept, "a model widened a policy or a permission"), who, other);
        }
    }
    if chance(&mut world.random, 10) {
        let (name, action) = world.random.choice(ACTIONS).unwrap();
        world.tell(format_args!("{}'s model calls {name}", NAMES[who]));
        (actions::ALL.iter().find(|it| it.name == action).unwrap().act)(world, who, other);
    }
}

fn pick(world: &mut World, who: usize, other: usize) -> Picks {
    let (peer, own) = (world.root(other), world.root(who));
    let is_own = chance(&mut world.random, 20);
    let holder = if is_own { GrantHolder::ThisAgent } else { GrantHolder::Contact { peer } };
    let (offer, terms) = (offer_for(world, holder), terms_for(world, who));
    let (agent, random) = (&world.hosts[who].agent, &mut world.random);
    let task = random.choice(agent.tasks());
    let negotiation = random.choice(agent.negotiations());
    let contexts = (agent.agreements().into_iter().map(|it| it.context))
        .chain(task.iter().map(|it| it.context.clone()))
        .chain(negotiation.iter().map(|id| agent.negotiation(*id).unwrap().context));
    let grant = random.choice(agent.grants());
    // A pairing that a person declines is among the everyday actions.
    let mut items = agent.pending_items();
    items.retain(|it| !matches!(it.topic, Topic::Pairing | Topic::Move | Topic::Unblock));
    let version = random.u64(1..3);
    Picks {
        peer,
        context: random.choice(contexts.collect::<Vec<_>>()).unwrap_or_default(),
        version,
        content: day(random.u64(1..3)),
        negotiation: negotiation.unwrap_or(NegotiationId::from_bytes([0; 16])),
        grant: grant.as_ref().map_or(GrantId::from_bytes([0; 16]), |it| it.id),
        text: grant.and_then(|it| it.grant).unwrap_or_default(),
        offer,
        requester: task.as_ref().map_or(own, |it| it.requester),
        task: task.map_or(terms.id, |it| it.id),
        terms: TaskTerms { revision: version, ..terms },
        item: random.choice(items).map_or(ItemId::from_bytes([0; 16]), |it| it.item),
        flags: [random.bool(), chance(random, 80)],
    }
}

/// What only the person may add to, besides what the witness follows through events.
struct Authority {
    allowed: Vec<bool>,
    permissions: Vec<StandingPermission>,
    acts_under: Option<GrantId>,
}

impl Authority {
    fn of(agent: &Agent) -> Self {
        let policy = agent.policy();
        let mut allowed = vec![!policy.root_only, policy.auto_accept_moves, policy.accept_requests];
        for contact in agent.contacts() {
            allowed.extend([contact.permissions.tasks, contact.permissions.agreements]);
        }
        let permissions = [agent.standing_permissions(), agent.requester_permissions()].concat();
        Self { allowed, permissions, acts_under: agent.acting_under() }
    }

    fn is_within(&self, before: &Self) -> bool {
        self.allowed.iter().zip(&before.allowed).all(|(now, before)| now <= before)
            && self.permissions.iter().all(|it| before.permissions.contains(it))
            && before.acts_under.is_none_or(|id| self.acts_under == Some(id))
    }
}

/// A new call that changes an agent must be given to the model, or listed here.
#[test]
fn the_model_has_every_call_that_needs_no_person() {
    let needs_the_person =
        ["approve", "add_commitment", "add_confirmation", "renew", "answer_question"];
    let is_the_hosts = "receive tick flush prepare confirm mark_handled open_mailbox relay_request \
        open_archive audit_checkpoint export_evidence add_profile";
    // These touch no agreement, grant or task, and the tests of pairing, files and approvers show them.
    let left_out = "enter_code follow_link revoke_invite replace_card cancel_pairing send_artifact \
        want_file forget_file expect_approver link_as_approver remove_approver";
    let is_made_of_others = "leave_agreement";
    let names = CALLS.iter().map(|it| it.0).chain(ACTIONS.map(|it| it.0)).chain(PASSING_ON);
    let excused =
        [is_the_hosts, left_out, is_made_of_others].into_iter().flat_map(str::split_whitespace);
    let known: Vec<_> = names.chain(needs_the_person).chain(excused).collect();

    let mut source = String::new();
    let mut paths = vec![std::path::PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(entries) => paths.extend(entries.map(|it| it.unwrap().path())),
            Err(_) => {
                let text = std::fs::read_to_string(path).unwrap();
                source.extend(text.contains("impl Agent {").then_some(text));
            }
        }
    }
    source.retain(|it| !it.is_whitespace());
    let listed = include_str!("../../../../ffi/calls.txt").lines();
    let mut changing: Vec<_> = listed.filter_map(|line| line.strip_prefix("Agent::")).collect();
    changing.retain(|name| source.contains(&format!("pubfn{name}(&mutself")));
    assert!(changing.contains(&"withdraw"));
    changing.retain(|name| !known.contains(name));
    assert_eq!(changing, [""; 0]);
}
