//! Two hosts on loopback pair and talk with no relay, and turn a stranger away.

use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::SystemTime;

use handfast::{Agent, Event, Options, Proof, Proposal, RootId, SigningKey, Timestamp, Wallet};
use handfast_direct::{Endpoint, refusal};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Host {
    name: &'static str,
    agent: Agent,
    endpoint: Endpoint,
    mail: Receiver<Vec<u8>>,
    heard: Vec<String>,
}

fn main() -> Result<()> {
    let (mut alice, mut bob) = (Host::start("Alice")?, Host::start("Bob")?);

    println!("\nThey swap chains, and Bob follows Alice's invite.");
    alice.endpoint.pins.introduce(bob.agent.chain().pin())?;
    bob.endpoint.pins.introduce(alice.agent.chain().pin())?;
    let invite = alice.agent.create_invite(now(), Default::default())?;
    bob.agent.follow_link(now(), &invite.link, Proposal::default())?;
    while alice.serve(bob.agent.root())? | bob.serve(alice.agent.root())? {}

    println!("\nTheir agents talk.");
    alice.agent.send(now(), bob.agent.root(), b"No relay saw this.")?;
    while alice.serve(bob.agent.root())? | bob.serve(alice.agent.root())? {}
    assert_eq!(bob.heard, ["No relay saw this."]);

    println!("\nCarol knows Alice's chain, but Alice has no pin for her.");
    let carol = Host::start("Carol")?;
    carol.endpoint.pins.introduce(alice.agent.chain().pin())?;
    let turned_away = carol.endpoint.deliver(alice.agent.root(), &[b"hello"]).unwrap_err();
    println!("  Carol's call fails: {turned_away}");
    Ok(())
}

impl Host {
    fn start(name: &'static str) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let address = format!("https://{}/agent", listener.local_addr()?).parse()?;
        let key: SigningKey = random();
        let wallet = Wallet::new(now(), random(), name)?;
        let chain = wallet.issue(now(), key.public_key(), &address, None)?;
        println!("{name} listens at {address}");

        let mut endpoint = Endpoint::new(&chain, key.clone());
        endpoint.allow_local_addresses = true;
        let options = Options { allow_local_addresses: true, ..Options::default() };
        let seed = handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now);
        let agent = Agent::new(now(), seed, chain, key, options)?;

        // One connection at a time. A host on the internet serves several, and limits each source.
        let ((inbox, mail), listening) = (mpsc::channel(), endpoint.clone());
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let served = listening.accept(socket, |packet| drop(inbox.send(packet)));
                if let Some(reason) = served.as_ref().err().and_then(refusal) {
                    println!("  {name} refuses a caller: {reason}");
                }
            }
        });
        Ok(Self { name, agent, endpoint, mail, heard: Vec::new() })
    }

    /// Reads the mail, acts on the output, and says whether there was anything to do.
    fn serve(&mut self, peer: RootId) -> Result<bool> {
        for packet in self.mail.try_iter() {
            self.agent.receive(now(), &packet)?;
        }
        let output = self.agent.flush()?;
        for notice in &output.events {
            if let Event::Message { body, .. } = &notice.event {
                println!("  {}'s agent reads: {}", self.name, body.for_person());
                self.heard.push(body.for_person());
            }
        }
        for prompt in &output.prompts {
            // A real host shows the prompt to the person, never to a model, and they type its code.
            println!("  {} approves", self.name);
            let code = prompt.code.as_ref().ok_or("only the root may approve")?;
            self.agent.approve(now(), prompt.item, Proof::code(code))?;
        }
        let packets = Vec::from_iter(output.packets.iter().map(|packet| &packet.bytes));
        if !packets.is_empty() {
            self.endpoint.deliver(peer, &packets)?;
        }
        Ok(!packets.is_empty() || !output.prompts.is_empty())
    }
}

fn now() -> Timestamp {
    SystemTime::now().into()
}

fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes.into()
}
