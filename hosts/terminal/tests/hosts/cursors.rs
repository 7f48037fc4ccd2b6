//! A relay that answers every request with a cursor, as a peer's might.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Sender, channel};

use crate::programs::User;

const TRUE_CURSOR: u64 = 5;
const FALSE_CURSOR: u64 = u64::MAX;

/// Serves one request, and reports its cursor if it is a poll.
fn serve(mut stream: &TcpStream, seen: &Sender<Option<u64>>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: "))?;
    let mut body = vec![0; length.parse().ok()?];
    reader.read_exact(&mut body).ok()?;

    let polled = body.last_chunk::<16>().filter(|_| head[0].contains("/poll "));
    let polled = polled.map(|tail| (u128::from_be_bytes(*tail) >> 64) as u64);
    let cursor = if polled.is_some() { TRUE_CURSOR } else { FALSE_CURSOR };
    let answer = [&[1, 0, 0, 0, 0, 1][..], &cursor.to_be_bytes(), &[0, 0]].concat();
    seen.send(polled).ok()?;
    write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 16\r\n\r\n").ok()?;
    stream.write_all(&answer).ok()
}

#[test]
fn a_cursor_is_taken_only_from_a_poll() {
    let (listener, (sender, seen)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(|it| _ = serve(&it.unwrap(), &sender)));
    let alice = User::nobody();
    alice.run(&["init", "Alice", "--dev", "--relay", &url]);
    let mut joining = alice.start(&["join"]);
    joining.type_line("42-absurd-adviser-accrue-aftermath");

    let next = || seen.recv_timeout(std::time::Duration::from_secs(120)).unwrap();
    let after_the_hello = std::iter::repeat_with(next).skip_while(Option::is_some);
    assert_eq!(Vec::from_iter(after_the_hello.flatten().take(2)), [TRUE_CURSOR; 2]);
}
