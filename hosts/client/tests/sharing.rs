//! A shared service, from one socket to the other.

use handfast::ShareOptions;
use handfast_client::ReachOptions;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::world::{World, soon};

/// Answers one request with its own head.
async fn mirror(listener: &TcpListener) {
    let (mut stream, mut head) =
        (BufReader::new(listener.accept().await.unwrap().0), String::new());
    while stream.read_line(&mut head).await.unwrap() > 2 {}
    let response = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{head}", head.len());
    stream.write_all(response.as_bytes()).await.unwrap();
}

async fn get(local: &str, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(local).await.unwrap(), String::new());
    let request = format!("GET /{path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    soon(stream.read_to_string(&mut response)).await.unwrap();
    response
}

#[tokio::test]
async fn a_local_url_serves_programs_that_know_it_and_no_browser() {
    let world = World::new();
    let ((_alice, to_bob), (bob, to_alice)) = world.couple().await;
    let service = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Some(format!("http://{}/api", service.local_addr().unwrap()));
    soon(to_bob.share("mirror", ShareOptions { address, ..Default::default() })).await.unwrap();
    assert_eq!(to_alice.services(None).await.unwrap()[0].name, "mirror");

    let url = to_alice.reach("mirror", ReachOptions::default()).await.unwrap();
    let (local, secret) = url.as_str()["http://".len()..].split_once('/').unwrap();
    let host = format!("Host: {local}");
    for (path, headers, error) in [
        ("", host.clone(), "invalid_argument"),
        (secret, "Host: page.example".into(), "not_permitted"),
        (secret, format!("{host}\r\nOrigin: https://page.example"), "not_permitted"),
        (secret, format!("{host}\r\nSec-Fetch-Site: cross-site"), "not_permitted"),
    ] {
        let response = get(local, path, &headers).await;
        assert!(response.contains(&format!("handfast-error: {error}\r\n")), "{response}");
    }
    let path = format!("{secret}week");
    let (response, ()) = tokio::join!(get(local, &path, &host), mirror(&service));
    assert!(response.contains("\r\n\r\nGET /api/week HTTP/1.1\r\n"), "{response}");
    assert!(response.contains(&format!("handfast-caller: {}\r\n", bob.root())), "{response}");

    to_bob.unshare("mirror").await.unwrap();
    assert!(get(local, secret, &host).await.contains("handfast-error: not_shared\r\n"));
}
