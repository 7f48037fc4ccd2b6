//! Delivery with no relay: TLS 1.3, in which each side shows its Handfast chain and the other
//! checks it against a pin. No certificate authority takes part.
//!
//! A connection carries packets one way, each after its length as a big-endian `u32`. The receiver
//! closes cleanly once it has handed them all on.

mod pins;
mod tls;

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use handfast::identity::is_public_ip;
use handfast::{Address, Chain, ErrorCode, RootId, SigningKey};
use rustls::pki_types::ServerName;
use rustls::{ClientConnection, ServerConnection, Stream};

pub use pins::Pins;
pub use tls::refusal;

const MAX_PACKET: u32 = (1 << 20) + (1 << 16);
const PATIENCE: Duration = Duration::from_secs(10);

/// One host's side of its connections.
#[derive(Clone, Debug)]
pub struct Endpoint {
    identity: tls::Identity,
    /// Whom it talks to.
    pub pins: Arc<Pins>,
    /// Whether it dials loopback and private addresses, for development.
    pub allow_local_addresses: bool,
}

impl Endpoint {
    /// An endpoint with the same chain and leaf key as the host's agent, and no pins.
    pub fn new(chain: &Chain, key: SigningKey) -> Self {
        let identity = tls::Identity::new(chain, key);
        Self { identity, pins: Arc::default(), allow_local_addresses: false }
    }

    /// Dials the address in `peer`'s pin, and succeeds once they have taken every packet.
    pub fn deliver(&self, peer: RootId, packets: &[impl AsRef<[u8]>]) -> io::Result<()> {
        let address = self.pins.address(peer).map_err(io::Error::other)?;
        let mut socket = self.dial(&address)?;
        // The verifier goes by the pin, and an IP address is never sent as a server name.
        let name = ServerName::from(socket.peer_addr()?.ip());
        let config = self.identity.client(self.pins.clone(), peer, address);
        let mut connection =
            config.and_then(|it| ClientConnection::new(it, name)).map_err(io::Error::other)?;
        connection.complete_io(&mut socket)?;
        self.pin(connection.peer_certificates())?;

        let mut stream = Stream::new(&mut connection, &mut socket);
        for packet in packets.iter().map(AsRef::as_ref) {
            let length = u32::try_from(packet.len()).unwrap_or(u32::MAX);
            stream.write_all(&[&length.to_be_bytes(), packet].concat())?;
        }
        stream.conn.send_close_notify();
        stream.flush()?;
        // A server that refuses the client's chain can say so only now.
        if stream.fill_buf()?.is_empty() { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
    }

    /// Serves one connection, and gives each packet to `receive`. Says whose they were.
    pub fn accept(
        &self,
        mut socket: TcpStream,
        mut receive: impl FnMut(Vec<u8>),
    ) -> io::Result<RootId> {
        limit_waits(&socket)?;
        let config = self.identity.server(self.pins.clone());
        let mut connection = config.and_then(ServerConnection::new).map_err(io::Error::other)?;
        connection.complete_io(&mut socket)?;
        let peer = self.pin(connection.peer_certificates())?;

        let mut stream = Stream::new(&mut connection, &mut socket);
        while !stream.fill_buf()?.is_empty() {
            receive(read_packet(&mut stream)?);
        }
        stream.conn.send_close_notify();
        stream.flush().map(|()| peer)
    }

    /// The peer has proved that it holds this leaf, so a newer one now kills the older.
    fn pin(&self, certificates: Option<&[impl AsRef<[u8]>]>) -> io::Result<RootId> {
        let [leaf, root] = certificates.unwrap_or_default() else {
            return Err(ErrorKind::UnexpectedEof.into());
        };
        let chain = Chain::from_der(leaf.as_ref(), root.as_ref()).map_err(io::Error::other)?;
        self.pins.advance(chain.pin()).map_err(io::Error::other)?;
        Ok(chain.root())
    }

    fn dial(&self, address: &Address) -> io::Result<TcpStream> {
        let mut last = io::Error::other(handfast::Error::from(ErrorCode::ADDRESS_NOT_PUBLIC));
        let is_allowed = |it: &SocketAddr| self.allow_local_addresses || is_public_ip(it.ip());
        for target in host_and_port(address).to_socket_addrs()?.filter(is_allowed) {
            match TcpStream::connect_timeout(&target, PATIENCE) {
                Ok(socket) => return limit_waits(&socket).map(|()| socket),
                Err(error) => last = error,
            }
        }
        Err(last)
    }
}

fn read_packet(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length @ ..=MAX_PACKET = u32::from_be_bytes(length) else {
        return Err(io::Error::other(handfast::Error::from(ErrorCode::TOO_LARGE)));
    };
    let mut packet = vec![0; length as usize];
    stream.read_exact(&mut packet).map(|()| packet)
}

fn host_and_port(address: &Address) -> String {
    let authority = address.as_str().split('/').nth(2).unwrap_or_default();
    let has_port = authority.contains(':') && !authority.ends_with(']');
    if has_port { authority.into() } else { format!("{authority}:443") }
}

fn limit_waits(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))
}
