//! A prompt says what is asked and by whom, in words.

use handfast::*;
use testkit::*;

fn call(person: &mut Person, peer: RootId, name: &str) {
    person.does(|agent, now| agent.name_contact(now, peer, name));
    person.approve();
}

fn first_line(person: &mut Person, peer: RootId) -> String {
    person.proposes(&[peer], &r#"{"pay":5000}"#.parse().unwrap());
    person.prompts.pop().unwrap().text.lines().next().unwrap().into()
}

#[test]
fn a_claimed_name_is_marked_until_the_person_gives_one() {
    let (mut alice, bob) = bonded();
    let claimed = r#"Approve this agreement with the contact who calls themselves "Bob"?"#;
    assert_eq!(first_line(&mut alice, bob.root()), claimed);

    alice.does(|agent, now| agent.name_contact(now, bob.root(), " My \r\n plumber "));
    let asked = alice.prompts.pop().unwrap();
    assert_eq!(first_line(&mut alice, bob.root()), claimed);
    assert_eq!(alice.agent.given_name(bob.root()), None);
    alice.prompts.push(asked);
    alice.approve();
    alice.reload();
    assert_eq!(first_line(&mut alice, bob.root()), r#"Approve this agreement with "My plumber"?"#);
    assert!(alice.agent.questions().iter().all(|it| it.text.contains("\"My plumber\"?")));

    let (moved, summary) = alice.handed_over("https://relay.example/moved");
    assert!(summary.contains(r#"whom you call \"My plumber\""#), "{summary}");
    assert_eq!(moved.agent.given_name(bob.root()).as_deref(), Some("My plumber"));
}

#[test]
fn a_given_name_stands_for_one_contact_and_beats_a_claim() {
    let (mut alice, bob) = bonded();
    let mut carol = Person::new("Carol");
    bond(&mut alice, &mut carol);
    let found = |alice: &Person| alice.agent.find_contact("bob").unwrap().unwrap().peer;
    call(&mut alice, carol.root(), "Bob");
    assert_eq!(found(&alice), carol.root());
    call(&mut alice, bob.root(), "BOB");
    alice.reload();
    assert_eq!((found(&alice), alice.agent.given_name(carol.root())), (bob.root(), None));
}

#[test]
fn a_name_needs_a_contact_and_a_length() {
    let (mut alice, bob) = bonded();
    let stranger = Person::new("Mallory").root();
    alice.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.name_contact(now, stranger, "M"));
    for name in [" ".into(), "x".repeat(65)] {
        alice.refuses(ErrorCode::INVALID_ARGUMENT, |it, now| {
            it.name_contact(now, bob.root(), &name)
        });
    }
}

#[test]
fn a_wallet_adds_the_agents_words_to_its_own_and_never_takes_them_in_their_place() {
    let (mut alice, bob) = bonded();
    alice.proposes(&[bob.root()], &"5000".parse().unwrap());
    let prompt = alice.prompts.pop().unwrap();
    let shown =
        |text: &str| wallet::text_to_sign(now(), alice.root(), text, &prompt.request).unwrap();
    let signed = wallet::review(now(), alice.root(), &prompt.request).unwrap().text;
    assert_eq!(shown(&prompt.text), prompt.text);
    let remarked = prompt.text.clone() + "\nchanged: nothing";
    let last = format!("\n\nWhat your key signs a yes to:\n{}", prompt.text);
    assert_eq!(shown(&remarked), format!("changed: nothing{last}"));
    let reworded = prompt.text.replace("Approve this", "Decline this");
    let headline = reworded.lines().next().unwrap();
    assert_eq!(shown(&reworded), format!("{headline}\n\nWhat your key signs a yes to:\n{signed}"));
    assert_eq!(shown("Pay 5?\u{1b}"), format!("Pay 5?\n\nWhat your key signs a yes to:\n{signed}"));
    assert_eq!(shown(&signed), signed);
}

#[test]
fn no_limit_on_messages_is_said_so() {
    let (mut alice, bob) = bonded();
    let open = Permissions { budget: None, ..Permissions::default() };
    alice.does(|it, now| it.set_permissions(now, bob.root(), Permissions { tasks: false, ..open }));
    alice.does(|it, now| it.set_permissions(now, bob.root(), open));
    assert!(alice.prompts.pop().unwrap().text.contains("messages at once: no limit"));
}

/// The wallet's text for Alice's approval of `content` as a task that she runs for Bob.
fn reviewed(content: impl Fn(RootId, RootId) -> String) -> String {
    let (alice, bob) = (Person::new("Alice").root(), Person::new("Bob").root());
    let request = format!(
        r#"{{"type":"consent","root":"{alice}","leaf_key":"{}","nonce":"{}","issued_at":0,
        "terms":{{"context":"task/1","kind":"task","version":1,"roots":["{}","{}"],
        "root_required":false}},"content":{}}}"#,
        alice.public_key(),
        "00".repeat(16),
        alice.min(bob),
        alice.max(bob),
        content(bob, alice),
    );
    wallet::review(now(), alice, &request).unwrap().text
}

fn task(requester: RootId, worker: RootId, budget: &str) -> String {
    format!(
        r#"{{"requester":"{requester}","worker":"{worker}","input":7,"terms":{{"id":"01",
        "revision":1,"capabilities":["run","read"],"resources":[],"upstreams":["https://a.example/"],
        "budget":{budget},"isolation":"vm","deadline":1801353600000}}}}"#
    )
}

#[test]
fn a_task_is_said_in_words() {
    let text = reviewed(|requester, worker| task(requester, worker, "{}"));
    let expected = r#"Approve this task, which your agent runs for the person whose identity is below?
  may do: "run", "read"
  may work on: nothing
  uses your credentials for: "https://a.example/"
  may spend: no limit on tokens, money or running time
  runs: in a virtual machine
  deadline: 31 January 2027, 00:00 UTC
  input:
7
"#;
    assert!(text.starts_with(expected), "{text}");
    let limited = r#"{"tokens":1000005,"duration_ms":5401001}"#;
    let text = reviewed(|requester, worker| task(requester, worker, limited));
    let words = "1,000,005 tokens; no limit on money; \
                 1 hour 30 minutes 1 second 1 millisecond of running time";
    assert!(text.contains(words), "{text}");
}

#[test]
fn content_that_only_resembles_a_task_is_shown_whole() {
    let hiding = reviewed(|requester, worker| task(requester, worker, r#"{"deposit":9}"#));
    assert!(hiding.starts_with("Approve this agreement") && hiding.contains("\"deposit\": 9"));
    let misnaming = reviewed(|requester, _| task(requester, requester, "{}"));
    assert!(misnaming.starts_with("Approve this agreement") && misnaming.contains("\"worker\""));
}
