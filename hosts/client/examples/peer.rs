//! The Rust side of the tests between languages. It takes `HOME NAME RELAY`, then one JSON command
//! a line on standard input, and answers each with one JSON line.

use std::time::{Duration, SystemTime};

use handfast_client::handfast::crypto::Digest;
use handfast_client::handfast::{Brief, ErrorCode, SendOptions, message_id};
use handfast_client::testing::always_approves;
use handfast_client::{
    Client, Contact, Error, Job, Move, Options, Result, Upload, Value, connect, json,
};
use tokio::io::{AsyncBufReadExt, BufReader};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let [_, home, name, relay] = &Vec::from_iter(std::env::args())[..] else {
        return Err(Error::other("usage: peer HOME NAME RELAY"));
    };
    let me = connect(home, Options::new(name, relay), always_approves()).await?;
    me.on_negotiation(async |_| Move::Accept);
    me.offer("echo", async |job: Job| {
        job.attach(Upload::bytes("out.txt", "hello")).await?;
        Ok(json!({ "echo": job.value()? }))
    })
    .await?;

    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await.map_err(Error::other)? {
        let answer = match run(&me, serde_json::from_str(&line).map_err(Error::other)?).await {
            Ok(value) => json!({ "ok": value }),
            Err(error) => {
                json!({ "error": error.code().map_or(error.to_string(), ErrorCode::name) })
            }
        };
        println!("{answer}");
    }
    me.close().await
}

async fn run(me: &Client, command: Value) -> Result<Value> {
    let text = |key: &str| command[key].as_str().unwrap_or_default();
    let number = |key: &str| command[key].as_u64().unwrap_or_default();
    Ok(match text("do") {
        "invite" => json!(me.invite().await?.link()),
        "code" => {
            let (me, (show, shown)) = (me.clone(), tokio::sync::oneshot::channel());
            tokio::spawn(async move { me.pair(|code| _ = show.send(code.to_owned())).await });
            json!(shown.await.map_err(Error::other)?)
        }
        "join" => json!(me.join(text("text")).await?.root().to_string()),
        "contact" => json!(contact(me, text("name")).await?.root().to_string()),
        "send" => {
            let to = contact(me, text("to")).await?;
            let texts = command["texts"].as_array().into_iter().flatten().enumerate();
            let queued = Vec::from_iter(texts.map(|(place, text)| {
                let id = command["ids"][place].as_str().map(message_id);
                to.send_with(text.as_str().unwrap_or_default(), SendOptions { id, thread: None })
            }));
            let count = queued.len();
            for sending in queued {
                sending.await?;
            }
            json!(count)
        }
        "receive" => {
            let mut received = Vec::new();
            for _ in 0..number("count") {
                received.push(receive(me).await?);
            }
            json!(received)
        }
        "send_file" => {
            let bytes = Vec::from_iter((0..number("size")).map(|place| (place % 251) as u8));
            let to = contact(me, text("to")).await?;
            json!(hex(to.send_file(Upload::bytes(text("name"), bytes)).await?.hash()))
        }
        "agree" => {
            let with = contact(me, text("with")).await?;
            let agreement = me.agree(command["content"].clone(), &[&with]).await?;
            json!({ "context": agreement.context, "record": agreement.record() })
        }
        "negotiate" => {
            let (with, proposal) = (contact(me, text("with")).await?, command["proposal"].clone());
            let brief = Brief::for_goal(SystemTime::now().into(), "Settle it");
            let decide = move |_| std::future::ready(Move::Propose(proposal.clone()));
            json!(me.negotiate(&with, brief, decide).await?.context)
        }
        "delegate" => {
            let to = contact(me, text("to")).await?;
            let (result, mut files) =
                (to.delegate("echo", command["input"].clone()).await?, json!({}));
            for file in &result.files {
                files[file.name().as_str()] = json!(String::from_utf8_lossy(&file.read().await?));
            }
            json!({ "value": result.value()?, "files": files })
        }
        _ => return Err(ErrorCode::INVALID_ARGUMENT.into()),
    })
}

async fn contact(me: &Client, name: &str) -> Result<Contact> {
    loop {
        match me.contact(name).await? {
            Some(contact) => return Ok(contact),
            None => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

async fn receive(me: &Client) -> Result<Value> {
    let message = me.next_message().await?.ok_or(ErrorCode::CLOSED)?;
    let id = message.id.to_string();
    let Some(file) = &message.file else { return Ok(json!({ "id": id, "text": message.text() })) };
    let content = file.read().await?;
    let (name, sha256) = (file.name().as_str(), hex(Digest::of(&content)));
    Ok(json!({ "id": id, "name": name, "sha256": sha256, "size": content.len() }))
}

fn hex(hash: Digest) -> String {
    hash.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}
