//! What is exported today verifies in ten years, from the files and the roots alone.

use std::time::{Duration, SystemTime};

use handfast::Timestamp;
use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::task::verify_receipt;
use handfast_client::json;

use crate::world::{World, soon, until};

#[tokio::test]
async fn an_export_verifies_in_ten_years() {
    let (world, years) = (World::new(), Duration::from_secs(3653 * 86_400));
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let later = Timestamp::from(SystemTime::now() + years);
    let agreed = soon(alice.agree(json!("tea"), &[&to_bob])).await.unwrap();
    let (roots, context) = (vec![alice.root(), bob.root()], agreed.context.clone());
    let expected = ExpectedConsent { roots, context, ..ExpectedConsent::default() };
    verify_consent(later, agreed.record().unwrap(), &expected).unwrap();
    bob.offer("count", async |_| Ok(json!(3))).await.unwrap();
    soon(to_bob.delegate("count", json!(null))).await.unwrap();
    bob.renew().await.unwrap();
    let receipt = async || alice.tasks().await.unwrap().remove(0).status.receipt.unwrap();
    until(async || receipt().await.contains('~')).await;

    let folder = world.path("evidence");
    assert!(soon(alice.export_evidence(&folder)).await.unwrap());
    assert!(alice.export_evidence(&folder).await.unwrap_err().to_string().contains("exists"));
    let read = |start: &str, end: &str| {
        let mut names =
            folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        let name = names.find(|name| name.starts_with(start) && name.ends_with(end)).unwrap();
        std::fs::read_to_string(folder.join(name)).unwrap()
    };
    verify_consent(later, &read("agreement", "-v1.json"), &expected).unwrap();
    let task: serde_json::Value = serde_json::from_str(&read("task", ".json")).unwrap();
    let [receipt, contract] = ["receipt", "contract"].map(|name| task[name].as_str().unwrap());
    verify_receipt(later, receipt, contract, alice.root(), bob.root(), &[]).unwrap();
}
