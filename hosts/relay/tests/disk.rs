//! One node on a small disk: a tmpfs in a mount namespace of its own.

use std::process::Command;

use handfast::ErrorCode;
use tempfile::tempdir;

use crate::support::*;

#[tokio::test]
async fn a_full_disk_refuses_deposits_hands_out_mail_and_then_takes_deposits_again() {
    let (folder, owner) = (tempdir().unwrap(), Owner::new());
    let script = r#"mount -t tmpfs -o size=20m disk "$PWD" && cd "$PWD" && exec "$0" "$@""#;
    let mut command = Command::new("unshare");
    command.current_dir(&folder).args(["--map-root-user", "--mount", "sh", "-c", script, PROGRAM]);
    let node = Node::run(command.args(Node::command(&folder, "").get_args()));
    let mut link = node.link().await;
    let mut cursor = link.ask(owner.poll(0, 0)).await.unwrap().cursor.unwrap();

    // Small packets fill it to the brim, and the largest must still fit afterwards.
    for size in [30_000, 1 << 20, 30_000] {
        let mut sent = Vec::new();
        let refusal = loop {
            let packet = envelope(sent.len() as u32, size);
            match link.ask(owner.by_contact("POST", "", packet.clone())).await {
                Ok(_) => sent.push(packet),
                Err(error) => break error.code(),
            }
        };
        assert_eq!(refusal, ErrorCode::RELAY_FULL);
        assert!(sent.len() * size > 8 << 20, "{} of {size}", sent.len());
        let mut fetched = Vec::new();
        loop {
            let mail = link.ask(owner.poll(cursor, 0)).await.unwrap();
            cursor = mail.cursor.unwrap();
            if mail.packets.is_empty() {
                break;
            }
            fetched.extend(mail.packets);
        }
        assert!(fetched == sent);
    }
    node.logs("deposits are refused until there is room").await;
    assert_eq!(node.metric("transaction_failures_total").await, 0);
}
