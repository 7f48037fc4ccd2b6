//! For tests, with a relay on the same machine.

use std::net::IpAddr;

use handfast::{Chain, Commitment, ErrorCode, Prompt, RecoveryPhrase, RootId, SigningKey, wallet};
use hyper::Uri;

use crate::approver::{Answer, Approver, LeafRequest, PhraseRequest, Recovered, RootFile};
use crate::engine::now;
use crate::error::Result;
use crate::home::Home;

/// An approver that says yes to everything, and keeps its root key in the home with no passphrase.
/// It refuses any relay that is not on loopback.
pub fn always_approves() -> impl Approver {
    AlwaysApproves(RootFile::at(""), None)
}

/// The same for a person with this recovery phrase: a new identity commits to it, and
/// [`recover_identity`](crate::recover_identity) comes back with it.
pub fn always_approves_with(phrase: RecoveryPhrase) -> impl Approver {
    AlwaysApproves(RootFile::at(""), Some(phrase))
}

struct AlwaysApproves(RootFile, Option<RecoveryPhrase>);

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

    async fn new_phrase(&mut self, request: PhraseRequest) -> Result<Option<Commitment>> {
        self.1.as_ref().map(|phrase| request.commit(&self.key()?, phrase)).transpose()
    }

    async fn recover(&mut self, request: LeafRequest) -> Result<Recovered> {
        let missing = || ErrorCode::INVALID_ARGUMENT.because("use always_approves_with a phrase");
        let (phrase, key) = (self.1.as_ref().ok_or_else(missing)?, RootFile::new_key()?);
        self.0.replace(&key, None)?;
        request.recover(&key, phrase)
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
