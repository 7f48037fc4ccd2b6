//! Waking the polls that wait at other nodes, through PostgreSQL's notifications.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use handfast::relay::WakeKey;
use tokio::time::sleep;
use tokio_postgres::AsyncMessage;

use super::server::{Server, cause, in_time};
use crate::log::Warning;
use crate::wakers::Wakers;

static DEAF: Warning = Warning::new("cannot hear the other nodes");

/// A notice must be under 8,000 bytes.
const KEYS_PER_NOTICE: usize = 200;
const RECONNECT: Duration = Duration::from_millis(250);

/// Each is the node's name and then some keys, with spaces between.
pub fn notices(server: &Server, wakes: &BTreeSet<WakeKey>) -> Vec<String> {
    let word = |key: &WakeKey| match key {
        WakeKey::Mailbox(name) => format!(" {name}"),
        WakeKey::Channel(number) => format!(" {number}"),
    };
    let words: Vec<_> = wakes.iter().map(word).collect();
    words.chunks(KEYS_PER_NOTICE).map(|words| server.node.clone() + &words.concat()).collect()
}

pub async fn listen_for_ever(server: Arc<Server>, wakers: Arc<Wakers>) {
    loop {
        let Err(error) = listen(&server, &wakers).await;
        DEAF.say(cause(&error));
        sleep(RECONNECT).await;
    }
}

async fn listen(server: &Server, wakers: &Wakers) -> Result<Infallible> {
    let (client, mut connection) = in_time(server.timeout, server.connect()).await?;
    let hear = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            let AsyncMessage::Notification(notice) = message? else { continue };
            let mut words = notice.payload().split(' ');
            if words.next() != Some(&server.node) {
                wakers.wake(words.filter_map(key));
            }
        }
        bail!("the connection closed")
    };
    let ask =
        async |text| in_time(server.timeout, async { Ok(client.batch_execute(text).await?) }).await;
    let check = async {
        ask("LISTEN handfast_relay").await?;
        // Mail may have come while nobody listened.
        wakers.wake_all();
        tracing::info!("connected to the database");
        // A connection whose other end has vanished would otherwise just stay quiet.
        loop {
            sleep(server.timeout).await;
            ask("SELECT").await?;
        }
    };
    tokio::select! {
        ended = hear => ended,
        ended = check => ended,
    }
}

fn key(word: &str) -> Option<WakeKey> {
    word.parse().map(WakeKey::Mailbox).ok().or_else(|| word.parse().map(WakeKey::Channel).ok())
}
