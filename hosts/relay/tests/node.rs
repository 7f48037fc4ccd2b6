//! One node on SQLite.

use std::fs;
use std::process::Command;

use handfast::ErrorCode;
use handfast::grant::HttpRequest;
use serde_json::Value;
use tempfile::tempdir;
use testkit::code_of;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::support::*;

#[tokio::test]
async fn monitors_see_health_anywhere_and_metrics_only_at_their_own_address() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "");
    let mut link = node.link().await;
    link.ask(owner.poll(0, 0)).await.unwrap();
    link.deposit(owner.deposit(&[envelope(1, 100)])).await;
    assert_eq!(node.health().await, 200);
    assert_eq!(link.get("/metrics").await.unwrap(), (404, "unknown_route\n".into()));
    for (name, value) in [
        ("mailboxes", 1),
        ("stored_bytes", 100),
        ("responses_total{status=\"200\"}", 3),
        ("responses_total{status=\"404\"}", 1),
    ] {
        assert_eq!(node.metric(name).await, value, "{name}");
    }
    let (manual, metrics) = (include_str!("../../../docs/relay.md"), node.metrics().await);
    for line in metrics.lines().filter_map(|it| it.strip_prefix("# TYPE handfast_relay_")) {
        assert!(manual.contains(&format!("`{}", line.split(' ').next().unwrap())), "{line}");
    }
}

#[tokio::test]
async fn a_stop_answers_waiting_polls_finishes_requests_and_keeps_mail() {
    let (folder, waiter, absent) = (tempdir().unwrap(), Owner::new(), Owner::new());
    let mut node = Node::start(&folder, "--limit=poll-wait=1h --limit=stop-grace=1h");
    let (mut link, _idle) = (node.link().await, node.link().await);
    link.ask(absent.poll(0, 0)).await.unwrap();
    let waiting = tokio::spawn(async move { link.ask(waiter.poll(0, 3_600_000)).await });
    node.has_waiting(1).await;
    let mut under_way = begin(&node, absent.plain("POST", "", envelope(1, 99))).await;

    node.signal("TERM");
    assert!(soon(waiting).await.unwrap().unwrap().packets.is_empty());
    under_way.write_all(&envelope(1, 99)).await.unwrap();
    assert!(rest_of(under_way).await.starts_with("HTTP/1.1 200"));
    until(async || node.process.try_wait().unwrap().is_some()).await;
    assert!(node.process.wait().unwrap().success());
    let node = Node::start(&folder, "");
    assert_eq!(node.link().await.ask(absent.poll(0, 0)).await.unwrap().packets, [envelope(1, 99)]);
}

#[tokio::test]
async fn a_stop_gives_up_on_a_request_that_outlasts_its_grace() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let mut node = Node::start(&folder, "--limit=stall=1h --limit=stop-grace=50ms");
    let under_way = begin(&node, owner.plain("POST", "", envelope(1, 99))).await;
    node.signal("TERM");
    assert_eq!(rest_of(under_way).await, "");
    assert!(node.process.wait().unwrap().success());
}

#[tokio::test]
async fn files_past_the_limit_wait_for_a_transaction_of_their_own() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "--limit=files-at-once=1");
    node.link().await.ask(owner.poll(0, 0)).await.unwrap();
    let mut uploads = Vec::new();
    for byte in 0..32 {
        uploads.push(begin(&node, owner.artifact(&[byte]).0).await);
    }
    let before = node.metric("transaction_seconds_count").await;
    node.signal("STOP");
    for (byte, upload) in (0..).zip(&mut uploads) {
        upload.write_all(&[byte]).await.unwrap();
    }
    node.signal("CONT");
    for mut upload in uploads {
        let mut status = [0; 12];
        soon(upload.read_exact(&mut status)).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
    }
    assert!(node.metric("transaction_seconds_count").await > before + 32);
}

#[tokio::test]
async fn uploads_that_never_end_stop_no_mail_and_a_poll_is_cut_to_the_memory_left() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "--behind-proxy --limit=transfer-bytes=12MiB --limit=stall=1h");
    let from = |request, host: u8| with(request, "X-Forwarded-For", &format!("192.0.2.{host}"));
    let (mut link, mut held) = (node.link().await, Vec::new());
    link.ask(from(owner.poll(0, 0), 0)).await.unwrap();
    let path = format!("/artifacts/{:064}", 0);
    for host in 1..=8 {
        let mut upload =
            begin(&node, from(owner.plain("PUT", &path, vec![0; 4 << 20]), host)).await;
        // There is room for one. With room for two, a race could get the second refused as well.
        _ = upload.write_all(&vec![0; (4 << 20) - 1]).await;
        held.push(upload);
    }
    node.logs("a large request was refused").await;

    let sent = Vec::from_iter((0..4).map(|it| envelope(it, 1_000_000)));
    for packet in sent.chunks(1) {
        link.deposit(from(owner.deposit(packet), 0)).await;
    }
    let (mut cursor, mut fetched) = (0, Vec::new());
    while fetched.len() < sent.len() {
        let mail = link.ask(from(owner.poll(cursor, 0), 0)).await.unwrap();
        assert!((1..4).contains(&mail.packets.len()), "{} packets", mail.packets.len());
        cursor = mail.cursor.unwrap();
        fetched.extend(mail.packets);
    }
    assert!(fetched == sent);
}

#[tokio::test]
async fn the_log_is_json_and_neither_it_nor_the_metrics_name_anyone() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "--behind-proxy --limit=source-transfer-bytes=1");
    let mut link = node.link().await;
    let from = |request, client| with(request, "X-Forwarded-For", client);
    let poll = from(owner.poll(0, 0), "203.0.113.7:51234");
    link.ask(poll.clone()).await.unwrap();
    assert_eq!(code_of(link.ask(poll.clone()).await), ErrorCode::REPLAYED);
    link.deposit(from(owner.deposit(&[envelope(1, 100)]), "203.0.113.7")).await;
    let unreadable = from(owner.deposit(&[envelope(2, 100)]), "203.0.113.7 and more");
    assert_eq!(code_of(link.ask(unreadable).await), ErrorCode::MALFORMED);
    let large = from(owner.deposit(&[envelope(3, 65_536)]), "203.0.113.7");
    assert_eq!(code_of(link.ask(large).await), ErrorCode::RELAY_FULL);

    let lines = node.log().lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>();
    let messages: Vec<_> = lines.iter().map(|line| line["message"].as_str().unwrap()).collect();
    assert_eq!(messages, ["started", "cannot read X-Forwarded-For", "a large request was refused"]);
    assert!(lines.iter().all(|line| line["timestamp"].is_string() && line["level"].is_string()));
    let told = node.log() + &node.metrics().await;
    let (address, root) = (owner.chain.address().as_str(), owner.chain.root().to_string());
    let (mailbox, proof) = (address.rsplit('/').next().unwrap(), &poll.headers[0].value);
    for secret in ["203.0.113", &owner.token, mailbox, &root, proof] {
        assert!(!told.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn idle_and_slow_connections_are_closed_and_a_waiting_poll_is_not() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "--limit=idle=2s --limit=stall=2s --limit=poll-wait=1h");
    let (poll, mut link) = (owner.poll(0, 3_600_000), node.link().await);
    let waiting = tokio::spawn(async move { link.ask(poll).await });
    node.has_waiting(1).await;

    let (upload, download) = owner.artifact(&vec![7; 16 << 20]);
    node.link().await.ask(upload).await.unwrap();
    let path = |url: &str| url.trim_start_matches(URL).to_owned();
    let mailbox = path(owner.chain.address().as_str());
    let mut held = Vec::new();
    for (start, status) in [
        (String::new(), ""),
        ("GET /health HTTP/1.1\r\nhalf: a hea".into(), ""),
        ("GET /health HTTP/1.1\r\n\r\n".into(), "200"),
        (format!("POST {mailbox} HTTP/1.1\r\ncontent-length: 99\r\n\r\nhalf a body"), "400"),
        (format!("GET {} HTTP/1.1\r\n\r\n", path(&download.url)), "200"),
    ] {
        let mut stream = TcpStream::connect(node.address).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        held.push((stream, status));
    }
    assert_eq!(node.health().await, 200);
    // The poll's, and the one that asks.
    until(async || node.metric("connections").await == 2).await;
    for (stream, status) in held {
        let said = rest_of(stream).await;
        assert_eq!(said.split(' ').nth(1).unwrap_or_default(), status);
        assert!(said.len() < 16 << 20);
    }
    node.link().await.deposit(owner.deposit(&[envelope(1, 99)])).await;
    assert_eq!(soon(waiting).await.unwrap().unwrap().packets, [envelope(1, 99)]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_source_cannot_take_every_connection() {
    let folder = tempdir().unwrap();
    let node = Node::start(&folder, "--limit=source-connections=1");
    let served_from = async |host: u8| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, host], 0).into()).unwrap();
        let mut link = Link::over(socket.connect(node.address).await.unwrap()).await;
        link.get("/health").await.ok().map(|_| link)
    };
    let first = served_from(2).await.unwrap();
    assert!(served_from(2).await.is_none() && served_from(3).await.is_some());
    node.logs("one source has reached source-connections").await;
    drop(first);
    until(async || served_from(2).await.is_some()).await;
}

#[tokio::test]
async fn it_raises_its_limit_of_open_files_and_says_when_it_meets_that() {
    let folder = tempdir().unwrap();
    let script = "ulimit -Sn 32 && ulimit -Hn 128 && exec \"$0\" --listen 127.0.0.1:0";
    let node = Node::run(Command::new("sh").current_dir(&folder).args(["-c", script, PROGRAM]));
    let mut links = Vec::new();
    for count in 0..128 {
        links.push(node.link().await);
        if count == 64 {
            assert_eq!(soon(node.health()).await, 200);
        }
    }
    node.logs("each client needs an open file").await;
    drop(links);
    assert_eq!(soon(node.health()).await, 200);
}

#[tokio::test]
async fn a_renewed_certificate_is_picked_up_and_half_of_one_is_not() {
    let (folder, renewed, owner) = (certified(), certified(), Owner::new());
    let (old, new) = (trusting(folder.path()), trusting(renewed.path()));
    let node = Node::start(&folder, &format!("{OWN_TLS} --limit=certificate-check=20ms"));
    let mut link = Link::with_tls(node.address, &old).await.unwrap();
    link.ask(owner.poll(0, 0)).await.unwrap();

    let renew = |file| fs::rename(renewed.path().join(file), folder.path().join(file)).unwrap();
    renew("server.pem");
    node.logs("server.key is not the key of the first certificate in server.pem").await;
    assert!(Link::with_tls(node.address, &new).await.is_err());
    Link::with_tls(node.address, &old).await.unwrap();
    renew("server.key");
    node.logs("loaded a new certificate").await;
    let mut later = Link::with_tls(node.address, &new).await.unwrap();
    later.deposit(owner.deposit(&[envelope(1, 99)])).await;
    assert_eq!(link.ask(owner.poll(0, 0)).await.unwrap().packets, [envelope(1, 99)]);
}

#[tokio::test]
async fn a_client_that_never_starts_tls_is_closed() {
    let folder = certified();
    let node = Node::start(&folder, &format!("{OWN_TLS} --limit=idle=100ms"));
    assert_eq!(rest_of(TcpStream::connect(node.address).await.unwrap()).await, "");
}

#[tokio::test]
async fn a_limit_that_is_set_holds() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let node = Node::start(&folder, "--limit contact-packets=1 --limit header-bytes=2KiB");
    let mut link = node.link().await;
    link.ask(owner.poll(0, 0)).await.unwrap();
    link.deposit(owner.deposit(&[envelope(1, 99)])).await;
    assert_eq!(code_of(link.ask(owner.deposit(&[envelope(2, 99)])).await), ErrorCode::MAILBOX_FULL);
    let padded = with(owner.poll(0, 0), "padding", &"x".repeat(2048));
    assert_eq!(link.exchange(padded).await.unwrap().0, 431);
}

#[test]
fn a_mistake_at_the_start_is_named_and_shows_no_password() {
    let folder = certified();
    let closed = format!("--database=postgres://relay:{PASSWORD}@127.0.0.1:{}/relay", free_port());
    fs::write(folder.path().join("empty.pem"), "").unwrap();
    for (options, cause) in [
        (format!("--database=postgress://relay:{PASSWORD}@localhost"), "starts with postgres://"),
        (format!("--database=password={PASSWORD}"), "starts with postgres://"),
        (format!("{closed}?colour=blue"), "unknown option `colour`"),
        (format!("{closed} --database-password-file=lost"), "cannot read lost"),
        (closed, "cannot use the database"),
        ("--tls-certificate=empty.pem --tls-key=server.key".into(), "empty.pem holds no certif"),
        ("--tls-certificate=server.pem --tls-key=empty.pem".into(), "key in PEM from empty.pem"),
        ("--limit=idle=soon".into(), "cannot set idle to soon"),
    ] {
        let said = Node::refusal(&folder, &options);
        assert!(said.contains(cause) && !said.contains(PASSWORD), "{said}");
    }
    assert!(!folder.path().join("relay.db").exists());
}

/// Sends the head of a request, and waits until the node asks for its body.
async fn begin(node: &Node, HttpRequest { method, url, headers, body }: HttpRequest) -> TcpStream {
    let mut head = format!("{method} {} HTTP/1.1\r\n", url.trim_start_matches(URL));
    head.extend(headers.iter().map(|it| format!("{}: {}\r\n", it.name, it.value)));
    head += &format!("expect: 100-continue\r\ncontent-length: {}\r\n\r\n", body.len());
    let mut stream = TcpStream::connect(node.address).await.unwrap();
    stream.write_all(head.as_bytes()).await.unwrap();
    stream.read_exact(&mut b"HTTP/1.1 100 Continue\r\n\r\n".to_owned()).await.unwrap();
    stream
}

/// All that comes until the other end closes.
async fn rest_of(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    soon(stream.read_to_end(&mut bytes)).await.unwrap();
    String::from_utf8_lossy(&bytes).into()
}
