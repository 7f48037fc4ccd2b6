//! What only a contact who writes its own frames can send.

use std::time::Duration;

use super::*;
use crate::bridge::{ServiceResponse, ShareOptions};
use crate::crypto::SigningKey;

const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
const TIMEOUT: Duration = Duration::from_secs(30);

fn headers(pairs: &[(&str, &str)]) -> Vec<HttpHeader> {
    pairs
        .iter()
        .map(|&(name, value)| HttpHeader { name: name.into(), value: value.into() })
        .collect()
}

fn served(sent: &[(&str, &str)], length: Option<u64>) -> (Exchange, ServiceRequest, RootId) {
    let peer = SigningKey::from([1; 32]).public_key().into();
    let [service, method, target] = ["a", "POST", "/"].map(String::from);
    let headers = headers(sent);
    let request =
        Request { until: NOW, timeout: TIMEOUT, service, method, target, headers, length };
    let share = Share::new(peer, "a", ShareOptions::default()).unwrap();
    let (exchange, served) = open(NOW, &share, 1, request.into());
    (exchange, served.request, peer)
}

fn data(offset: u64, size: usize, is_last: bool) -> Part {
    Part::Data { offset, is_last, bytes: vec![0; size] }
}

fn response(status: u32, sent: &[(&str, &str)]) -> Part {
    Part::Response(ServiceResponse { status, headers: headers(sent) })
}

fn called() -> Exchange {
    let mut exchange = Exchange::new(NOW, Role::Calling { is_head: false }, TIMEOUT, None);
    exchange.id = Some(1);
    exchange
}

#[test]
fn neither_side_passes_on_a_header_that_names_a_hop_a_caller_or_another_request() {
    let names = "handfast-caller handfast_caller handfast.caller handfast-error host origin referer forwarded \
        x-real-ip x-forwarded-for x_forwarded_host proxy proxy-authorization transfer-encoding upgrade \
        x-http-method-override x-original-url x-named";
    let mut sent: Vec<_> = names.split(' ').map(|name| (name, "forged")).collect();
    sent.extend([("connection", "close, X-Named, handfast-caller"), ("authorization", "kept")]);

    let mut exchange = called();
    exchange.receive(NOW, response(200, &sent));
    let kept = headers(&[("authorization", "kept")]);
    assert!(matches!(exchange.answer, Some(Part::Response(it)) if it.headers == kept));

    sent.extend([("content-length", "1"), ("content_length", "2")]);
    let (_, request, peer) = served(&sent, Some(3));
    let added = headers(&[("handfast-caller", &peer.to_string()), ("content-length", "3")]);
    assert!(request.headers == [kept, added].concat());
}

#[test]
fn the_last_of_these_frames_breaks_off_the_exchange() {
    let serving = |length| served(&[], length).0;
    for (mut exchange, mut parts) in [
        (serving(None), vec![data(0, FIRST_CREDIT, false), data(FIRST_CREDIT as u64, 1, false)]),
        (serving(None), vec![data(0, 1, false), data(0, 1, false)]),
        (serving(None), vec![data(1, 1, false)]),
        (serving(None), vec![data(0, 1, true), data(1, 1, true)]),
        (serving(Some(2)), vec![data(0, 3, false)]),
        (serving(Some(2)), vec![data(0, 1, true)]),
        (serving(None), vec![response(200, &[])]),
        (called(), vec![data(0, 1, true)]),
        (called(), vec![response(200, &[]), response(200, &[])]),
        (called(), vec![response(200, &[("content-length", "2")]), data(0, 1, true)]),
        (called(), vec![response(200, &[("content-length", "2"); 2])]),
        (called(), vec![response(101, &[])]),
        (called(), vec![response(200, &[("a", "b\r\n")])]),
    ] {
        let last = parts.pop().unwrap();
        parts.into_iter().for_each(|part| exchange.receive(NOW, part));
        assert!(exchange.is_live());
        exchange.receive(NOW, last);
        let code =
            if exchange.is_served() { ErrorCode::CLOSED } else { ErrorCode::OUTCOME_UNKNOWN };
        assert_eq!(exchange.check(), Err(code.because("part of it was lost or malformed")));
    }
}
