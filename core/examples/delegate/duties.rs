//! What the spec leaves to a host, tested on this one.

use std::error::Error;
use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use handfast::ErrorCode;
use handfast::artifact::ArtifactWriter;
use handfast::guard::CredentialTable;
use testkit::grants::{UPSTREAM, terms};
use testkit::{MINUTE, fresh, now};

use crate::files;
use crate::host::proxy;

fn empty_folder(name: &str) -> PathBuf {
    let folder = std::env::current_exe().unwrap().with_file_name("duties").join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn entries(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// Saves `content` as an artifact whose last `lost` bytes did not arrive.
fn save(base: &Path, path: &str, content: &[u8], lost: usize) -> Option<Box<dyn Error>> {
    let mut writer = ArtifactWriter::new(fresh());
    let sealed = [writer.push(content).unwrap(), writer.finish().unwrap()].concat();
    files::save(base, path, writer.reader().unwrap(), &sealed[..sealed.len() - lost]).err()
}

fn kind(error: Option<Box<dyn Error>>) -> ErrorKind {
    error.unwrap().downcast::<io::Error>().unwrap().kind()
}

#[test]
fn no_symbolic_link_is_followed() {
    let (base, outside) = (empty_folder("links"), empty_folder("outside"));
    symlink(&outside, base.join("out")).unwrap();
    symlink(outside.join("keys"), base.join("report")).unwrap();
    assert_eq!(files::directory(&base, "out/job").unwrap_err().kind(), ErrorKind::NotADirectory);
    assert_eq!(kind(save(&base, "out/report", b"text", 0)), ErrorKind::NotADirectory);
    assert_eq!(kind(save(&base, "report", b"text", 0)), ErrorKind::AlreadyExists);
    assert_eq!((entries(&base), entries(&outside)), (2, 0));
}

#[test]
fn no_file_is_replaced() {
    let base = empty_folder("twice");
    assert!(save(&base, "out/report", b"first", 0).is_none());
    assert_eq!(kind(save(&base, "out/report", b"second", 0)), ErrorKind::AlreadyExists);
    assert_eq!(fs::read(base.join("out/report")).unwrap(), b"first");
}

#[test]
fn what_opened_before_an_error_is_discarded() {
    let base = empty_folder("cut");
    let error = save(&base, "report", &vec![7; 200_000], 1).unwrap();
    assert_eq!(error.downcast::<handfast::Error>().unwrap().code(), ErrorCode::ARTIFACT_TRUNCATED);
    assert_eq!(entries(&base), 0);
}

#[test]
fn the_proxy_sends_to_the_checked_url_and_follows_no_redirect() {
    let upstream = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = upstream.local_addr().unwrap();
    let redirect = format!("HTTP/1.1 307 Moved\r\nLocation: http://{address}/other\r\n\r\n");
    // The path of a socket must be short.
    let socket = std::env::temp_dir().join(format!("handfast-proxy-{}", address.port()));
    let proxy = proxy::Proxy::start(&socket, address, "secret").unwrap();
    let mut work = UnixStream::connect(&socket).unwrap();
    fs::remove_file(socket).unwrap();

    let mut handles = CredentialTable::new(&terms());
    let handle = handles.issue(now(), fresh(), UPSTREAM, MINUTE).unwrap();
    let head = format!("Host: API.example.com:443\r\nAuthorization: Bearer {handle}");
    write!(work, "POST /v1/a HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    let answer = redirect.clone();
    let server = std::thread::spawn(move || {
        let stream = upstream.accept().unwrap().0;
        let lines = BufReader::new(&stream).lines().map(io::Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        (&stream).write_all(answer.as_bytes()).unwrap();
        head
    });
    // The upstream has stopped listening by the time that a second request could come.
    proxy.poll(|handle, url| handles.check(now(), handle, url)).unwrap();

    let sent = ["POST https://api.example.com/v1/a HTTP/1.1", "Authorization: Bearer secret"];
    assert_eq!(server.join().unwrap()[..2], sent);
    let mut seen = String::new();
    work.read_to_string(&mut seen).unwrap();
    assert_eq!(seen, redirect);
}
