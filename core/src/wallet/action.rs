//! The things that wait at the gate, and how each is put to a person.

use std::fmt::Write;

use crate::document::{Fields, Json};
use crate::error::{ErrorCode, Result, ensure};
use crate::text::visible_string;

/// One kind of decision. A wallet signs only the kinds that it can show in full.
struct Action {
    name: &'static str,
    question: &'static str,
    /// Each member of the details: its name, its label and its type.
    members: &'static [(&'static str, &'static str, Member)],
}

#[derive(Clone, Copy)]
enum Member {
    Text,
    Flag,
    Number,
    /// Milliseconds since 1970.
    Time,
    List,
    /// A list of strings, each on a line of its own.
    Lines,
}

use Member::{Flag, Lines, List, Number, Text, Time};

const PEER: (&str, &str, Member) = ("peer", "identity", Text);
const NAME: (&str, &str, Member) = ("name", "calls themselves", Text);
const NEGOTIATION: (&str, &str, Member) = ("negotiation", "negotiation", Text);
const TURNS: (&str, &str, Member) = ("turns", "turns in all", Number);
const DEADLINE: (&str, &str, Member) = ("deadline", "deadline", Time);
const CAPABILITIES: (&str, &str, Member) = ("capabilities", "may", List);
const RESOURCES: (&str, &str, Member) = ("resources", "on", List);
const UNTIL: (&str, &str, Member) = ("until", "until", Time);

const ACTIONS: &[Action] = &[
    Action {
        name: "pair",
        question: "Bond with this person's agent?",
        members: &[
            NAME,
            PEER,
            ("address", "address", Text),
            ("by", "met by", Text),
            ("known", "already known", Text),
            ("scope", "purpose", Text),
            ("note", "note", Text),
            ("single_negotiation", "for one negotiation only", Flag),
            ("profiles", "profiles", List),
            ("fingerprint", "fingerprint", Text),
        ],
    },
    Action {
        name: "move",
        question: "Send to this contact's new address?",
        members: &[NAME, PEER, ("from", "old address", Text), ("to", "new address", Text)],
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
    Action { name: "unblock", question: "Unblock this person?", members: &[PEER] },
    Action {
        name: "policy",
        question: "Loosen your agent's policy to this?",
        members: &[
            ("root_only", "approve only with the root", Flag),
            ("auto_accept_moves", "accept moves without asking", Flag),
            ("accept_requests", "let strangers ask for contact", Flag),
            ("guest_burst", "guests at once", Number),
            ("guest_refill_ms", "milliseconds to each further guest", Number),
        ],
    },
    Action {
        name: "permissions",
        question: "Widen this contact's permissions to these?",
        members: &[
            PEER,
            ("messages", "messages", Flag),
            ("artifacts", "artifacts", Flag),
            ("agreements", "agreements", Flag),
            ("tasks", "tasks", Flag),
            ("burst", "messages at once (0 is any number)", Number),
            ("refill_ms", "milliseconds to each further message", Number),
        ],
    },
    Action {
        name: "negotiate",
        question: "Let your agent negotiate with this person's?",
        members: &[
            NAME,
            PEER,
            NEGOTIATION,
            ("goal", "goal", Text),
            ("criteria", "acceptable if", Text),
            ("discretion", "the agents may decide", Text),
            TURNS,
            DEADLINE,
            ("root_required", "ratify only with the root", Flag),
        ],
    },
    Action {
        name: "raise",
        question: "Give this negotiation more turns or time?",
        members: &[NAME, PEER, NEGOTIATION, TURNS, DEADLINE],
    },
    Action {
        name: "grant",
        question: "Grant this authority in your name?",
        members: &[
            ("holder", "to", Text),
            CAPABILITIES,
            RESOURCES,
            ("budget", "budget in all", Text),
            ("uses", "uses", Text),
            UNTIL,
        ],
    },
    Action {
        name: "standing_permission",
        question: "Start this contact's tasks without asking you?",
        members: &[
            ("peer", "identity", Text),
            CAPABILITIES,
            RESOURCES,
            ("upstreams", "with your credentials for", List),
            ("budget", "budget for each task", Text),
            ("isolation", "least isolation", Text),
            UNTIL,
        ],
    },
    Action {
        name: "leave_grant",
        question: "Free your agent from the grant that confines it?",
        members: &[("grant", "grant", Text)],
    },
];

/// Shows every member, and refuses an action or a member that it does not know.
pub(super) fn render(name: &str, details: &Json) -> Result<String> {
    let action = ACTIONS.iter().find(|action| action.name == name);
    let action = action.ok_or(ErrorCode::MALFORMED.because("action"))?;
    let mut fields = Fields::from_canonical(details.as_str().as_bytes())?;
    let mut text = String::from(action.question);
    for &(name, label, member) in action.members {
        let value = match member {
            Flag => String::from(if fields.get(name)? { "yes" } else { "no" }),
            Number => fields.get::<u64>(name)?.to_string(),
            Time => super::request::date(fields.get(name)?),
            Lines => {
                let lines: Vec<String> = fields.get(name)?;
                let shown = lines.iter().map(|line| format!("\n    {}", visible_string(line)));
                if lines.is_empty() { "none".into() } else { shown.collect() }
            }
            Text | List => {
                let value: Json = fields.get(name)?;
                let opening = if matches!(member, Text) { '"' } else { '[' };
                ensure(value.as_str().starts_with(opening), ErrorCode::MALFORMED)?;
                crate::document::with_visible_strings(value.as_str())
            }
        };
        let _ = write!(text, "\n  {label}: {value}");
    }
    fields.finish().map(|()| text)
}
