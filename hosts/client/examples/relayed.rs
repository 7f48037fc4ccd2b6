//! Rust's party in the benchmark `relayed`, which `ffi/bench/relayed` describes and runs.

use handfast_client::testing::always_approves;
use handfast_client::{Client, Error, Message, Options, Result, connect};
use tokio::io::{AsyncBufReadExt, BufReader};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let [_, home, relay, link @ ..] = &Vec::from_iter(std::env::args())[..] else {
        return Err(Error::other("usage: relayed HOME RELAY [INVITE]"));
    };
    let me = connect(home, Options::new("Party", relay), always_approves()).await?;
    let other = if let [link] = link {
        me.join(link).await?
    } else {
        let invite = me.invite().await?;
        println!("{}", invite.link());
        invite.joined().await?
    };
    println!("connected");

    let is_sender = link.is_empty();
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await.map_err(Error::other)? {
        let [way, count, size] = Vec::from_iter(line.split(' '))[..] else {
            return Err(Error::other("a round is WAY COUNT SIZE"));
        };
        let mut body = vec![0; size.parse().map_err(Error::other)?];
        let mut sending = Vec::new();
        for number in 0..count.parse::<u32>().map_err(Error::other)? {
            body[..4].copy_from_slice(&number.to_be_bytes());
            if is_sender {
                sending.push(other.send(&body));
            }
            if way == "echo" || !is_sender {
                let message = expect(&me, &body).await?;
                if way == "echo" && !is_sender {
                    sending.push(message.reply(message.bytes()));
                }
            }
        }
        for sent in sending {
            sent.await?;
        }
        println!("played");
    }
    me.close().await
}

async fn expect(me: &Client, body: &[u8]) -> Result<Message> {
    let message = me.next_message().await?.filter(|it| it.bytes() == body);
    message.ok_or_else(|| Error::other("another message came, or none"))
}
