//! Pairs by a code, and then sends each message back. It takes `HOME NAME RELAY`.

use handfast_client::{Error, Options, Result, TerminalApprover, connect};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let [_, home, name, relay] = &Vec::from_iter(std::env::args())[..] else {
        return Err(Error::other("usage: echo HOME NAME RELAY"));
    };
    let me = connect(home, Options::new(name, relay), TerminalApprover::new()).await?;
    if me.contacts().await?.is_empty() {
        me.pair(|code| println!("code: {code}")).await?;
    }
    while let Some(message) = me.next_message().await? {
        message.reply(message.bytes()).await?;
    }
    me.close().await
}
