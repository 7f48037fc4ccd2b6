use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::*;

const TRUSTED: Limits =
    Limits { must_be_public: false, stall: Duration::from_secs(60), max_response: 100 };
const CHECKED: Limits = Limits { must_be_public: true, ..TRUSTED };
const EMPTY: &str = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";

struct Server(TcpListener);

impl Server {
    async fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").await.unwrap())
    }

    fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    fn get(&self, scheme: &str) -> HttpRequest {
        let url = format!("{scheme}://localhost:{}/", self.port());
        HttpRequest { method: "GET".into(), url, ..HttpRequest::default() }
    }

    /// Gives the head of the request, and the connection, which is still open.
    async fn answer(&self, response: &str) -> (String, BufReader<TcpStream>) {
        let (mut stream, mut head) =
            (BufReader::new(self.0.accept().await.unwrap().0), String::new());
        while stream.read_line(&mut head).await.unwrap() > 2 {}
        stream.write_all(response.as_bytes()).await.unwrap();
        (head, stream)
    }

    fn assert_never_dialled(self) {
        let refusal = self.0.into_std().unwrap().accept().unwrap_err();
        assert_eq!(refusal.kind(), std::io::ErrorKind::WouldBlock);
    }

    fn as_proxy(&self) -> Http {
        Http::through(|| {
            Matcher::builder().all(format!("http://a:b@127.0.0.1:{}", self.port())).build_lossy()
        })
    }
}

fn direct() -> Http {
    Http::through(|| Matcher::builder().build_lossy())
}

#[tokio::test]
async fn a_name_that_leads_to_loopback_is_not_dialled() {
    let (relay, proxy) = (Server::new().await, Server::new().await);
    for http in [direct(), proxy.as_proxy()] {
        let error = http.send(relay.get("https"), CHECKED).await.unwrap_err();
        assert!(error.contains("address_not_public"), "{error}");
    }
    [relay, proxy].into_iter().for_each(Server::assert_never_dialled);
}

#[tokio::test]
async fn a_connection_that_skipped_the_check_is_not_reused_by_a_request_that_needs_it() {
    let (relay, http) = (Server::new().await, direct());
    let (first, _open) = tokio::join!(http.send(relay.get("http"), TRUSTED), relay.answer(EMPTY));
    assert_eq!(first.unwrap().status, 200);
    assert!(
        http.send(relay.get("http"), CHECKED).await.unwrap_err().contains("address_not_public")
    );
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (relay, other, http) = (Server::new().await, Server::new().await, direct());
    let url = other.get("http").url;
    let found = format!(
        "HTTP/1.1 302 Found\r\nLocation: {url}\r\nRetry-After: 7\r\nContent-Length: 0\r\n\r\n"
    );
    let response =
        tokio::join!(http.send(relay.get("http"), TRUSTED), relay.answer(&found)).0.unwrap();
    assert_eq!((response.status, response.retry_after.as_deref()), (302, Some("7")));
    other.assert_never_dialled();
}

#[tokio::test]
async fn a_proxy_gets_its_credentials_and_its_refusal_shows_the_status() {
    let (relay, proxy) = (Server::new().await, Server::new().await);
    let (http, refusal) =
        (proxy.as_proxy(), "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n");
    let (sent, (head, _)) =
        tokio::join!(http.send(relay.get("https"), TRUSTED), proxy.answer(refusal));
    assert!(head.starts_with(&format!("CONNECT localhost:{} ", relay.port())), "{head}");
    assert!(head.contains("proxy-authorization: Basic YTpi"), "{head}");
    let expected =
        format!("the proxy 127.0.0.1:{}: it answered with status 502 Bad Gateway", proxy.port());
    assert_eq!(sent.unwrap_err(), expected);

    let (plain, _) = tokio::join!(http.send(relay.get("http"), TRUSTED), relay.answer(EMPTY));
    assert_eq!(plain.unwrap().status, 200);
    proxy.assert_never_dialled();
}

#[tokio::test]
async fn a_slow_response_arrives_but_a_stalled_or_long_one_fails() {
    let (relay, limits) =
        (Server::new().await, Limits { stall: Duration::from_secs(1), ..TRUSTED });
    let drip = async |length: usize, sent: usize, pause: u64| {
        let http = direct();
        let serving = async {
            let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n");
            let mut stream = relay.answer(&head).await.1;
            for _ in 0..sent {
                tokio::time::sleep(Duration::from_millis(pause)).await;
                stream.write_all(b"x").await.unwrap();
            }
            stream
        };
        tokio::join!(http.send(relay.get("http"), limits), serving).0.map(|it| it.body.len())
    };
    assert_eq!(drip(25, 25, 100).await, Ok(25));
    assert_eq!(drip(25, 1, 0).await, Err("nothing moved for 1 seconds".into()));
    assert_eq!(drip(101, 101, 0).await, Err("length limit exceeded".into()));
}
