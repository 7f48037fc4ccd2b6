//! A fixture's files, and the people in them.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use base64ct::{Base64, Encoding};
use handfast::crypto::Digest;
use handfast::*;
use testkit::*;

/// Those whose stores are kept.
pub const PEOPLE: [&str; 3] = ["Alice", "Bob", "Carol"];

/// A numbered folder. Its `notes.txt` holds what is in no store: codes, ids and packets.
pub struct Fixture(PathBuf);

impl Fixture {
    /// Oldest first.
    pub fn all() -> Vec<Self> {
        let count =
            fs::read_dir(folder()).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
        (1..=count.count()).map(|number| Self(folder().join(number.to_string()))).collect()
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn note<T: FromStr<Err: Debug>>(&self, name: &str) -> T {
        table(&self.file("notes.txt"))[name].parse().unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        Base64::decode_vec(&self.note::<String>(name)).unwrap()
    }

    pub fn store(&self, name: &str) -> Store {
        let file = self.file(&store_file(name));
        let record = |(key, value): (&str, &str)| (key.into(), Base64::decode_vec(value).unwrap());
        let values = table(&file).into_iter().map(record).collect();
        Store { revision: self.note(&format!("{name}'s revision")), values }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(store_file(name)).exists()
    }

    pub fn open(&self, name: &str) -> Person {
        let (store, name) = (self.store(name), name.trim_end_matches("-upgraded"));
        let agent = Agent::load(now(), fresh(), secret(name, "store key"), store.records());
        let agent = agent.unwrap_or_else(|error| {
            panic!("{name}'s store no longer opens ({error}): see core/tests/stored/README.md")
        });
        hosting(name, agent, store)
    }
}

/// Runs `test` on each fixture's Alice, Bob and Carol, at the moment when it was written.
pub fn carry_on(test: impl Fn(&Fixture, [Person; 3])) {
    let fixtures = Fixture::all();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        println!("{}", fixture.0.display());
        set_clock(Timestamp::from_secs(fixture.note("time")));
        test(&fixture, PEOPLE.map(|name| fixture.open(name)));
    }
}

/// The next fixture, until it is saved.
#[derive(Default)]
pub struct Draft {
    files: BTreeMap<String, String>,
}

impl Draft {
    pub fn file(&mut self, name: &str, content: impl ToString) {
        self.files.insert(name.into(), content.to_string());
    }

    pub fn note(&mut self, name: &str, value: impl ToString) {
        self.row("notes.txt".into(), name, &value.to_string());
    }

    pub fn noted(&self, name: &str) -> String {
        table(&self.files["notes.txt"])[name].into()
    }

    pub fn bytes(&mut self, name: &str, bytes: &[u8]) {
        self.note(name, Base64::encode_string(bytes));
    }

    pub fn store(&mut self, name: &str, store: &Store) {
        self.note(&format!("{name}'s revision"), store.revision);
        for (key, value) in &store.values {
            self.row(store_file(name), key, &Base64::encode_string(value));
        }
    }

    /// Makes a new folder, or fails.
    pub fn save(self) {
        let path = folder().join((Fixture::all().len() + 1).to_string());
        fs::create_dir(&path).unwrap();
        for (name, content) in self.files {
            fs::write(path.join(name), content).unwrap();
        }
    }

    fn row(&mut self, file: String, name: &str, value: &str) {
        *self.files.entry(file).or_default() += &format!("{name}\t{value}\n");
    }
}

/// Someone whose keys follow from their name, so that a fixture need not hold them.
pub fn newcomer(name: &str) -> Person {
    let key: SigningKey = secret(name, "leaf");
    let address = format!("https://relay.example/{}", name.to_lowercase()).parse().unwrap();
    let chain = wallet(name).issue(now(), key.public_key(), &address, None).unwrap();
    let options = Options { store_key: Some(secret(name, "store key")), ..Options::default() };
    let agent = Agent::new(now(), secret(name, "seed"), chain, key, options).unwrap();
    hosting(name, agent, Store::default())
}

pub fn secret<T: From<[u8; 32]>>(name: &str, role: &str) -> T {
    (*Digest::of(format!("{name}'s {role}").as_bytes()).as_bytes()).into()
}

pub fn wallet(name: &str) -> Wallet {
    Wallet::new(START, secret(name, "root"), name).unwrap()
}

fn hosting(name: &str, agent: Agent, store: Store) -> Person {
    let mut person = Person {
        root_key: secret(name, "root"),
        wallet: wallet(name),
        agent,
        store,
        store_key: secret(name, "store key"),
        reloads: true,
        packets: Vec::new(),
        events: Vec::new(),
        prompts: Vec::new(),
    };
    person.commit();
    person
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/fixtures")
}

fn store_file(name: &str) -> String {
    format!("{}.store", name.to_lowercase())
}

fn table(file: &str) -> BTreeMap<&str, &str> {
    file.lines().map(|line| line.split_once('\t').unwrap()).collect()
}
