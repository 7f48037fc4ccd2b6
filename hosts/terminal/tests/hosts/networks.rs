//! Proxies, private authorities, slow links and outages.

use std::sync::atomic::Ordering::Relaxed;

use crate::front::Front;
use crate::programs::{User, bond, bonded, has};

#[test]
fn a_relay_on_a_private_name_is_reached_through_the_proxy() {
    let (front, _relay) = Front::with_tls("relay.internal");
    let [alice, bob] = ["Alice", "Bob"].map(|name| front.trusting_user().named(name, &front.url));
    bond(&alice, &bob);
    alice.run(&["send", "Bob", "through the tunnel", "--wait", "0"]);
    has(bob.run(&["inbox"]), &["through the tunnel"]);
}

#[test]
fn only_a_trusted_authority_is_accepted_and_no_proxy_is_honoured() {
    let ((front, _relay), (other, _other)) =
        (Front::with_tls("localhost"), Front::with_tls("localhost"));
    let init = ["init", "Alice", "--dev", "--relay", &front.url];
    other.trusting_user().fails(&init, "unknown authority; name that in SSL_CERT_FILE");

    let proxy = ("HTTPS_PROXY", front.url.replace("https", "http"));
    for (exceptions, is_proxied) in [("example.org,localhost", false), ("example.org", true)] {
        let mut user = front.trusting_user();
        user.environment.extend([proxy.clone(), ("NO_PROXY", exceptions.into())]);
        user.run(&init);
        assert_eq!(front.settings.tunnels.load(Relaxed) > 0, is_proxied);
    }
}

#[test]
fn a_gateways_refusal_is_retried_and_shown_with_its_status() {
    let (front, _relay) = Front::plain();
    front.settings.refusals.store(2, Relaxed);
    let user = User::nobody().named("Alice", &front.url);
    front.settings.refusals.store(2, Relaxed);
    has(user.run(&["inbox"]), &["502", "Nothing new."]);
    front.settings.refusals.store(usize::MAX, Relaxed);
    user.fails(&["inbox"], "502");
}

#[test]
fn a_failed_poll_fails_and_what_was_queued_leaves_with_the_next_command() {
    let (mut relay, alice, bob) = bonded();
    relay.stop();
    let running =
        [alice.start(&["send", "Bob", "first"]), bob.start(&["inbox"]), bob.start(&["review"])];
    let [sent, inbox, review] = running.map(|mut it| it.finish());
    assert!(sent.0);
    has(sent.1, &["Queued.", "leaves with the next command"]);
    for (succeeded, output) in [inbox, review] {
        assert!(!succeeded && !output.contains("Nothing"), "{output}");
        has(output, &["relay_unreachable", &relay.url]);
    }
    relay.start_again();
    alice.run(&["status"]);
    has(bob.run(&["inbox"]), &[": first"]);
}

#[test]
fn a_backlog_of_five_megabytes_arrives_over_one_megabit() {
    let (front, _relay) = Front::plain();
    let [alice, bob] = ["Alice", "Bob"].map(|name| User::nobody().named(name, &front.url));
    bond(&alice, &bob);
    let mut sending = alice.start(&["send", "Bob", "--wait", "0"]);
    (0..50).for_each(|_| sending.type_line(&"x".repeat(100_000)));
    sending.succeed();
    front.settings.bytes_per_second.store(125_000, Relaxed);
    assert_eq!(bob.run(&["inbox"]).matches(": xxxx").count(), 50);
}
