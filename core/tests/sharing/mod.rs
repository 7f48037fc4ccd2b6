//! Shares, and what an agent admits of a contact who writes its own frames.

mod admission;
mod shares;

use handfast::*;
use testkit::*;

fn limited(methods: &[&str], paths: &[&str]) -> ShareOptions {
    let texts = |list: &[&str]| list.iter().map(|it| it.to_string()).collect();
    ShareOptions { address: None, methods: texts(methods), paths: texts(paths) }
}

fn ask(person: &mut Person, peer: RootId, name: &str, options: ShareOptions) -> Option<ItemId> {
    person.does(|agent, now| agent.share(now, peer, name, options))
}

fn share(person: &mut Person, peer: RootId, name: &str, options: ShareOptions) {
    ask(person, peer, name, options).unwrap();
    person.approve();
}

fn logged(person: &Person, act: &str) -> usize {
    person.log().matches(&format!(r#""type":"{act}""#)).count()
}
