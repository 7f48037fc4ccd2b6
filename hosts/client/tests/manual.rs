//! The manual's Rust samples, which must each stand word for word here or in the example `echo`.

use std::time::SystemTime;

use handfast::Brief;
use handfast_client::testing::always_approves;
use handfast_client::{Job, Move, Options, Report, Result, Upload, connect, json};

use crate::world::{World, soon};

#[test]
fn each_of_its_samples_is_run() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let run = words(concat!(include_str!("manual.rs"), include_str!("../examples/echo.rs")));
    let samples =
        Vec::from_iter(include_str!("../../../docs/client.md").split("```rust\n").skip(1));
    assert!(!samples.is_empty());
    for sample in samples.iter().map(|rest| rest.split_once("```").unwrap().0) {
        assert!(run.contains(&words(sample)), "no test runs:\n{sample}");
    }
}

#[tokio::test]
async fn its_samples_run() {
    let world = World::new();
    std::fs::write(world.path("menu.pdf"), "soup").unwrap();
    std::fs::create_dir(world.path("downloads")).unwrap();
    soon(samples(&world)).await.unwrap();
    assert_eq!(std::fs::read(world.path("downloads/menu.pdf")).unwrap(), b"soup");
}

async fn samples(world: &World) -> Result<()> {
    let (home, relay, menu) = (world.path("Alice"), &world.url, world.path("menu.pdf"));
    let (them, downloads) = (world.person("Bob").await, world.path("downloads"));

    let me = connect(home, Options::new("Alice", relay), always_approves()).await?;

    let mut events = me.events();
    tokio::spawn(async move {
        while let Ok(report) = events.recv().await {
            if let Report::Trouble(trouble) = report {
                eprintln!("{}", trouble.message.for_person());
            }
        }
    });

    let invite = me.invite().await?;
    let (bob, alice) = tokio::try_join!(invite.joined(), them.join(invite.link()))?;

    bob.send("Lunch on Friday?").await?;
    if let Some(message) = them.next_message().await? {
        println!("{}", message.for_person());
        message.reply("Gladly.");
    }

    let sent = bob.send_file(menu).await?;
    if let Some(file) = them.next_message().await?.and_then(|message| message.file) {
        file.save_with(downloads, |done, total| println!("{done} of {total}")).await?;
    }
    sent.delivered().await?;

    let agreement = me.agree(json!({ "meet": "Friday 12:00" }), &[&bob]).await?;
    assert!(agreement.record().is_some());

    them.on_negotiation(async |_| Move::Accept);
    let brief = Brief::for_goal(SystemTime::now().into(), "Choose a place");
    let decide = async |_| Move::Propose(json!({ "place": "the harbour" }));
    let agreement = me.negotiate(&bob, brief, decide).await?;
    assert_eq!(agreement.content.as_bytes(), br#"{"place":"the harbour"}"#);

    let book = async |job: Job| {
        job.attach(Upload::bytes("booking.txt", "Table 7")).await?;
        Ok(json!({ "seats": job.value()?["seats"] }))
    };
    me.offer("book", book).await?;
    let result = alice.delegate("book", json!({ "seats": 2 })).await?;
    assert_eq!(result.value()?["seats"], 2);
    assert_eq!(result.files[0].read().await?, b"Table 7");

    me.close().await
}
