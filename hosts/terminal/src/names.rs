//! What people and agreements are called, on the screen and on the command line.

use anyhow::{Result, bail};
use handfast::{Agent, BondState, Contact, RootId, Untrusted};

const SHORT: usize = 8;

pub struct Names {
    own: RootId,
    contacts: Vec<Contact>,
    /// Each root that a contact has left, and the one that they have now.
    successors: Vec<(RootId, RootId)>,
}

impl Names {
    pub fn of(agent: &Agent) -> Self {
        let mut contacts = agent.contacts();
        let mut successors = Vec::new();
        for contact in &mut contacts {
            let former = agent.recovery(contact.peer).into_iter().flat_map(|it| it.former);
            successors.extend(former.map(|former| (former, contact.peer)));
            if let Some(given) = agent.given_name(contact.peer) {
                contact.name = Untrusted::new(given.into());
            }
        }
        Self { own: agent.root(), contacts, successors }
    }

    pub fn label(&self, root: RootId) -> String {
        if root == self.own {
            return "you".into();
        }
        let latest = self.successors.iter().find(|it| it.0 == root).map_or(root, |it| it.1);
        let contact = self.contacts.iter().find(|contact| contact.peer == latest);
        label(contact.map_or(&Untrusted::new(Vec::new()), |contact| &contact.name), root)
    }

    pub fn is_retired(&self, root: RootId) -> bool {
        self.successors.iter().any(|(former, _)| *former == root)
    }

    pub fn agent_of(&self, root: RootId) -> String {
        if root == self.own {
            return "your agent".into();
        }
        format!("the agent of {}", self.label(root))
    }

    pub fn labels(&self, roots: &[RootId]) -> String {
        roots.iter().map(|root| self.label(*root)).collect::<Vec<_>>().join(", ")
    }

    /// The only contact whose bond has ended, and whose identity or label `typed` is, or half of that.
    pub fn ended(&self, typed: &str) -> Option<RootId> {
        use BondState::{Blocked, Closed, Revoked};
        let ended =
            self.contacts.iter().filter(|it| matches!(it.state, Closed | Revoked | Blocked));
        let lowered = typed.trim().to_lowercase();
        let mut fitting = ended.map(|contact| contact.peer).filter(|peer| {
            let label = self.label(*peer).to_lowercase();
            label == lowered
                || label.split('#').any(|half| half == lowered)
                || peer.to_string() == typed.trim()
        });
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// Anyone can choose any name, so the end of the identity goes with it.
pub fn label(name: &Untrusted, root: RootId) -> String {
    let identity = root.to_string();
    format!("{}#{}", plain(name), &identity[identity.len() - SHORT..])
}

/// The start of the id in a context such as `agreement/ID`.
pub fn short(context: &str) -> String {
    Untrusted::new(id_in(context).chars().take(SHORT).collect::<String>().into()).for_person()
}

/// Whether `typed` is the start of the context or of its id. Nothing typed fits everything.
pub fn fits(context: &str, typed: Option<&str>) -> bool {
    let typed = typed.unwrap_or_default().trim().to_lowercase();
    context.starts_with(&typed) || id_in(context).starts_with(&typed)
}

pub fn only<T>(kind: &str, mut found: Vec<T>, label: impl Fn(&T) -> String) -> Result<T> {
    if found.len() > 1 {
        let labels: Vec<_> = found.iter().map(label).collect();
        bail!("say which {kind}: {}", labels.join(", "));
    }
    let Some(one) = found.pop() else { bail!("no such {kind}; `handfast status` lists them") };
    Ok(one)
}

fn id_in(context: &str) -> &str {
    context.rsplit('/').next().unwrap_or(context)
}

/// Without the punctuation with which a name could pass for the start of another's line.
fn plain(name: &Untrusted) -> String {
    name.for_person().replace(['#', ':', '*'], "_")
}
