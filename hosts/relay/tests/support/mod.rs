//! What the tests and the benchmark share.

mod link;
mod owner;
mod servers;

use std::time::Duration;

pub use link::*;
pub use owner::*;
pub use servers::*;

/// Fails a test that would otherwise hang.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(180), future).await.expect("it never ended")
}

pub async fn until(mut holds: impl AsyncFnMut() -> bool) {
    let tries = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    soon(tries).await;
}
