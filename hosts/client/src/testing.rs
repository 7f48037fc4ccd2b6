//! For tests, with a relay on the same machine.

use std::net::IpAddr;

use handfast::{Chain, ErrorCode, Prompt, RootId, SigningKey, wallet};
use hyper::Uri;

use crate::approver::{Answer, Approver, LeafRequest, RootFile};
use crate::engine::now;
use crate::error::Result;
use crate::home::Home;

/// An approver that says yes to everything, and keeps its root key in the home with no passphrase.
/// It refuses any relay that is not on loopback.
pub fn always_approves() -> impl Approver {
    AlwaysApproves(RootFile::at(""))
}

struct AlwaysApproves(RootFile);

impl Approver for AlwaysApproves {
    fn prepare(&mut self, home: &Home, relay: &str) -> Result<()> {
        self.0 = RootFile::at(home.folder().join("root.key"));
        let url: Uri = relay.trim().parse().unwrap_or_default();
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
        if host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|it: IpAddr| it.is_loopback())
        {
            return Ok(());
        }
        let reason = "always_approves is for tests, and works only with a relay on loopback";
        Err(ErrorCode::INVALID_ARGUMENT.because(reason).into())
    }

    fn check_root(&mut self, root: RootId) -> Result<()> {
        self.0.check(root)
    }

    async fn issue_leaf(&mut self, request: LeafRequest) -> Result<Chain> {
        if request.may_make_root() && !self.0.exists() {
            self.0.write(&RootFile::new_key()?, None)?;
        }
        request.issue(self.key()?)
    }

    async fn answer(&mut self, _: RootId, prompt: Prompt) -> Result<Answer> {
        Ok(Answer::Approve(wallet::sign(now(), &self.key()?, &prompt.request)?))
    }
}

impl AlwaysApproves {
    fn key(&self) -> Result<SigningKey> {
        let sealed = || Err(crate::Error::other("this root has a passphrase, so it is a person's"));
        Ok((*self.0.open(None, sealed)?).into())
    }
}
