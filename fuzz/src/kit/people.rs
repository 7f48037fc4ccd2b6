//! Three people whose keys the harness holds.

use std::sync::LazyLock;
use std::time::Duration;

use handfast::approver::{ApproverKey, approver_key};
use handfast::crypto::PublicKey;
use handfast::grant::{Amounts, GrantScope};
use handfast::relay::mailbox_address;
use handfast::task::{Isolation, TaskArtifact, TaskId, TaskOutcome, TaskResult, TaskTerms};
use handfast::{Chain, Commitment, Json, RecoveryPhrase, RootId, SigningKey, Timestamp, Wallet};

pub const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
pub const HOUR: Duration = Duration::from_secs(3600);
pub const RELAY: &str = "https://relay.example";
pub const UPSTREAM: &str = "https://api.example.com/v1";

pub static ALICE: LazyLock<Person> = LazyLock::new(|| Person::new(1, "Alice", RELAY));
pub static BOB: LazyLock<Person> = LazyLock::new(|| Person::new(2, "Bob", "https://new.example"));
pub static CAROL: LazyLock<Person> = LazyLock::new(|| Person::new(3, "Carol", RELAY));

/// What an approver's device signs with. It is [`key`] 8, so that a template can sign as one.
pub static APPROVER: LazyLock<&SigningKey> = LazyLock::new(|| &CAROL.next_leaf.key);

pub struct Person {
    pub root: RootId,
    pub root_key: SigningKey,
    pub leaf: Leaf,
    /// Supersedes `leaf`. Bob's is at another relay.
    pub next_leaf: Leaf,
}

pub struct Leaf {
    pub chain: Chain,
    pub key: SigningKey,
    pub seed: [u8; 32],
}

impl Person {
    fn new(number: u8, name: &str, next_relay: &str) -> Self {
        Self::with_root([number; 32].into(), number, name, next_relay)
    }

    pub fn with_root(root_key: SigningKey, number: u8, name: &str, next_relay: &str) -> Self {
        let wallet = Wallet::new(NOW, root_key.clone(), name).unwrap();
        let issue = |seed: [u8; 32], relay, previous| {
            let (key, address) = (SigningKey::from(seed), mailbox_address(relay, wallet.root()));
            let chain = wallet.issue(NOW, key.public_key(), &address.unwrap(), previous).unwrap();
            Leaf { chain, key, seed }
        };
        let leaf = issue([number + 10; 32], RELAY, None);
        let next_leaf = issue([number + 20; 32], next_relay, Some(leaf.chain.clone()));
        Self { root: wallet.root(), root_key, leaf, next_leaf }
    }

    pub fn commitment(&self, phrase: u8, recovered_at: Option<Timestamp>) -> Commitment {
        let phrase = RecoveryPhrase::new([phrase; 32].into());
        let signature = self.root_key.sign(&Commitment::to_sign(&phrase, self.root, recovered_at));
        Commitment::new(&phrase, self.root, recovered_at, &signature).unwrap()
    }

    pub fn has_leaf(&self, key: PublicKey) -> bool {
        [&self.leaf, &self.next_leaf].iter().any(|leaf| leaf.chain.leaf_key() == key)
    }
}

pub fn everyone() -> [&'static Person; 3] {
    [&ALICE, &BOB, &CAROL]
}

pub fn leaves() -> impl Iterator<Item = &'static Leaf> {
    everyone().into_iter().flat_map(|person| [&person.leaf, &person.next_leaf])
}

/// Key 0 to 2 is a root's, 3 to 5 a first leaf's and 6 to 8 a next leaf's.
pub fn key(number: usize) -> &'static SigningKey {
    let person = everyone()[number % 3];
    [&person.root_key, &person.leaf.key, &person.next_leaf.key][number / 3 % 3]
}

pub fn approver() -> ApproverKey {
    approver_key("Phone", APPROVER.public_key().as_bytes(), None, None).unwrap()
}

pub fn plan() -> Json {
    r#"{"where": "Café", "budget": 1200, "days": ["Mon", "Tue"]}"#.parse().unwrap()
}

pub fn tokens(count: u64) -> Amounts {
    Amounts { tokens: Some(count), ..Amounts::default() }
}

pub fn scope() -> GrantScope {
    let (capabilities, resources) = (vec!["read".into(), "run".into()], vec!["docs".into()]);
    GrantScope { capabilities, resources, budget: tokens(1000), uses: None }
}

pub fn task_terms() -> TaskTerms {
    TaskTerms {
        id: TaskId::from_bytes([1; 16]),
        capabilities: vec!["run".into()],
        resources: vec!["docs/plan".into()],
        upstreams: vec![UPSTREAM.into()],
        budget: tokens(400),
        deadline: NOW + HOUR * 5,
        ..TaskTerms::default()
    }
}

pub fn task_result() -> TaskResult {
    let artifact = |path: &str| TaskArtifact { path: path.into(), hash: plan().digest(), size: 9 };
    TaskResult {
        outcome: TaskOutcome::Succeeded,
        artifacts: vec![artifact("out/a.txt"), artifact("out/b.txt")],
        usage: tokens(300),
        isolation: Isolation::Sandbox,
    }
}
