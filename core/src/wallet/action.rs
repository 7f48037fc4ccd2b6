//! The things that wait at the gate, and how each is put to a person.

use super::Names;
use super::member::Form::{
    Burst, Flag, Least, Limit, Limits, Lines, List, Number, Only, Rival, Span, Text, Time, Times,
    Word, Words,
};
use super::member::{Member, lines};
use crate::document::{Fields, Json};
use crate::error::{ErrorCode, Result};

/// One kind of decision. A wallet signs only the kinds that it can show in full.
struct Action {
    name: &'static str,
    /// `WHO` stands for the `peer`, `holder` or `former`.
    question: &'static str,
    members: &'static [Member],
}

const PEER: Member = ("peer", "identity", Text);
const NAME: Member = ("name", "calls themselves", Text);
const NEGOTIATION: Member = ("negotiation", "reference", Text);
const TURNS: Member = ("turns", "turns in all", Number);
const TASKS: Member = ("tasks", "finished tasks, with their receipts", Number);
const AGREEMENTS: Member =
    ("agreements", "agreements, which you could then neither prove nor withdraw from", Number);
const UNTIL: Member = ("until", "until", Time);
pub(super) const DEADLINE: Member = ("deadline", "deadline", Time);
pub(super) const CAPABILITIES: Member = ("capabilities", "may do", List);
pub(super) const RESOURCES: Member = ("resources", "may work on", List);
pub(super) const ISOLATION: Member = (
    "isolation",
    "runs",
    Word(&[
        ("unconfined", "unconfined, like any program on the machine"),
        ("sandbox", "in a sandbox at least"),
        ("vm", "in a virtual machine"),
    ]),
);

const PHRASE_SINCE: Member = ("since", "you have known this phrase since", Time);
const OTHER_PHRASE: Member = ("other_since", "another phrase for the same person", Rival);

const SUCCESSION: &[Member] = &[
    PHRASE_SINCE,
    OTHER_PHRASE,
    ("blocked", "you have blocked their old key", Flag),
    ("former", "old identity", Text),
];

/// The actions that make a bond. Each has these members after its own.
const PAIRINGS: [&str; 4] = ["pair", "succeed", "claim", "settle"];
const PAIRING: &[Member] = &[
    NAME,
    PEER,
    ("address", "address", Text),
    (
        "by",
        "met by",
        Word(&[("code", "a code"), ("invite", "an invite"), ("card", "a public card")]),
    ),
    (
        "known",
        "this identity is already known",
        Word(&[
            ("no", "no"),
            ("yes", "yes"),
            ("with a new key", "yes, and they have a new key"),
            ("at a new address", "yes, and they have a new address"),
        ]),
    ),
    ("scope", "purpose", Text),
    ("note", "note", Text),
    ("single_negotiation", "for one negotiation only", Flag),
    (
        "profiles",
        "the agents can handle",
        Words(&[
            ("core/1", "messages, agreements"),
            ("http/1", "shared services"),
            ("nego/1", "negotiations"),
            ("task/1", "tasks"),
        ]),
    ),
    ("fingerprint", "fingerprint", Text),
];

const ACTIONS: &[Action] = &[
    Action { name: "pair", question: "Bond with this person's agent?", members: &[] },
    Action {
        name: "succeed",
        question: "This is the same person as WHO, back under a new key by their recovery phrase. \
                   Accept the new key, and shut out whoever holds the old one?",
        members: SUCCESSION,
    },
    Action {
        name: "claim",
        question: "Someone claims to be WHO, by a recovery phrase that is NOT the one you trust for \
                   them. Accept them all the same, and shut out whoever holds the old key?",
        members: SUCCESSION,
    },
    Action {
        name: "settle",
        question: "Bond again with WHO, and from now on trust only the recovery phrase that they \
                   show here?",
        members: &[PHRASE_SINCE, OTHER_PHRASE],
    },
    Action {
        name: "move",
        question: "Send to a new address for WHO?",
        members: &[("to", "new address", Text), ("from", "old address", Text), NAME, PEER],
    },
    Action { name: "unblock", question: "Unblock WHO?", members: &[PEER] },
    Action {
        name: "name",
        question: "Give a name of your own to WHO?",
        members: &[("name", "prompts will call them", Text), PEER],
    },
    Action {
        name: "delete_history",
        question: "Delete for good your proof of what you have finished with WHO?",
        members: &[TASKS, AGREEMENTS, PEER],
    },
    Action {
        name: "delete_all_history",
        question: "Delete for good your proof of what you have finished, with everyone?",
        members: &[TASKS, AGREEMENTS],
    },
    Action {
        name: "import",
        question: "Take over from your old host, as it describes you here?",
        members: &[
            ("from", "old address", Text),
            ("contacts", "contacts", Lines),
            ("blocked", "blocked", Lines),
            ("queued", "waiting to be sent", Lines),
            ("policy", "policy", Text),
            ("holds", "also holds", Text),
            ("fingerprint", "fingerprint", Text),
        ],
    },
    Action {
        name: "policy",
        question: "Loosen your agent's policy to this?",
        members: &[
            ("root_only", "approve only with the root", Flag),
            ("auto_accept_moves", "accept moves without asking", Flag),
            ("accept_requests", "let strangers ask for contact", Flag),
            ("guest_burst", "guests at once", Number),
            ("guest_refill_ms", "then one more, after a wait of", Span),
        ],
    },
    Action {
        name: "permissions",
        question: "Allow all this from WHO?",
        members: &[
            ("messages", "messages", Flag),
            ("artifacts", "artifacts", Flag),
            ("agreements", "agreements", Flag),
            ("tasks", "tasks", Flag),
            ("burst", "messages at once", Burst),
            ("refill_ms", "then one more, after a wait of", Span),
            PEER,
        ],
    },
    Action {
        name: "negotiate",
        question: "Let your agent negotiate with WHO?",
        members: &[
            ("goal", "goal", Text),
            ("criteria", "acceptable if", Text),
            ("discretion", "the agents may decide", Text),
            TURNS,
            DEADLINE,
            ("root_required", "only the root itself may sign the result", Flag),
            ("least", "both sign it with", Least),
            NAME,
            PEER,
            NEGOTIATION,
        ],
    },
    Action {
        name: "raise",
        question: "Give more turns or time to the negotiation with WHO?",
        members: &[TURNS, DEADLINE, NAME, PEER, NEGOTIATION],
    },
    Action {
        name: "grant",
        question: "Grant this authority in your name to WHO?",
        members: &[
            CAPABILITIES,
            RESOURCES,
            ("budget", "may spend in all", Limits),
            ("uses", "how many times", Limit),
            ("passes", "may be passed on to others", Times),
            UNTIL,
            ("holder", "holder", Text),
        ],
    },
    Action {
        name: "standing_permission",
        question: "Start tasks from WHO without asking you?",
        members: &[
            CAPABILITIES,
            RESOURCES,
            ("upstreams", "uses your credentials for", List),
            ("budget", "each may spend", Limits),
            ISOLATION,
            UNTIL,
            PEER,
        ],
    },
    Action {
        name: "requester_permission",
        question: "Let your agent order tasks from WHO without asking you?",
        members: &[
            CAPABILITIES,
            RESOURCES,
            ("upstreams", "uses their credentials for", List),
            ("budget", "each may spend", Limits),
            ISOLATION,
            UNTIL,
            PEER,
        ],
    },
    Action {
        name: "share",
        question: "Let WHO use this service of yours, until you stop it?",
        members: &[
            ("service", "service", Text),
            ("address", "runs at", Word(&[("", "your agent's own program")])),
            ("methods", "methods", Only),
            ("paths", "paths, with all under them", Only),
            PEER,
        ],
    },
    Action {
        name: "leave_grant",
        question: "Free your agent from the grant that confines it?",
        members: &[("grant", "grant", Text)],
    },
];

/// Shows every member, and refuses an action or a member that it does not know.
pub(super) fn render(name: &str, details: &Json, names: &Names) -> Result<String> {
    let action = ACTIONS.iter().find(|action| action.name == name);
    let action = action.ok_or(ErrorCode::MALFORMED.because("action"))?;
    let mut fields = Fields::from_canonical(details.as_str().as_bytes())?;
    let subject = fields.clone().get::<String>(match name {
        "grant" => "holder",
        "succeed" | "claim" => "former",
        _ => "peer",
    });
    let who = match subject.unwrap_or_default().as_str() {
        "this agent" => "your own agent".into(),
        subject => subject.parse().map_or("the holder below".into(), |root| names.of(root)),
    };
    let mut text = action.question.replace("WHO", &who) + &lines(action.members, &mut fields)?;
    if PAIRINGS.contains(&name) {
        text += &lines(PAIRING, &mut fields)?;
    }
    fields.finish().map(|()| text)
}
