//! Calls for reaching consent.

use crate::agent::Agent;
use crate::agreement::{Agreement, AgreementOptions};
use crate::archive::context_name;
use crate::consent::SignedName;
use crate::consent::confirmed::About;
use crate::document::Json;
use crate::error::Result;
use crate::gate::ItemId;
use crate::identity::RootId;
use crate::profile::Profile;
use crate::status::AgreementStatus;
use crate::text::Untrusted;
use crate::time::Timestamp;

impl Agent {
    /// Asks this person and 1 to 63 `peers` to approve `content`. Returns the agreement's id, which
    /// is called its context. A peer who is not this agent's contact gets the proposal through
    /// another peer who is.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// let plan = r#"{"day": "Friday"}"#.parse()?;
    /// let context = alice.propose(now, &[bob.root()], &plan, AgreementOptions::default())?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(bob.agreement(&context)?.state, AgreementState::Agreed);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn propose(
        &mut self,
        now: Timestamp,
        peers: &[RootId],
        content: &Json,
        options: AgreementOptions,
    ) -> Result<String> {
        self.call(now, |agent| {
            agent.agreements.propose(&mut agent.engine, &mut agent.bonds, peers, content, options)
        })
    }

    /// Proposes a new version, which everyone must approve anew, and gives its number. A version that
    /// was agreed stands until they have.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let context = agreed(&mut alice, &mut bob);
    /// assert_eq!(alice.revise(now, &context, &r#"{"day": "Monday"}"#.parse()?)?, 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn revise(&mut self, now: Timestamp, context: &str, content: &Json) -> Result<u64> {
        self.call(now, |agent| {
            agent.find_agreement(context)?;
            agent.agreements.revise(&mut agent.engine, &mut agent.bonds, context, content)
        })
    }

    /// Withdraws from the current version for good, and every agent stops acting on it. If the person
    /// signed their approval, they are asked to sign the withdrawal too. Until they do, what
    /// was agreed is only contested. If they agreed by code, nothing changes until they approve.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let context = agreed(&mut alice, &mut bob);
    /// bob.withdraw(now, &context)?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(alice.agreement(&context)?.state, AgreementState::Withdrawn);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn withdraw(&mut self, now: Timestamp, context: &str) -> Result<()> {
        self.call(now, |agent| agent.take_back(context, agent.find_agreement(context)?.version()))
    }

    /// Like `withdraw`, for an agreed version that a revision has not yet replaced.
    pub fn withdraw_version(&mut self, now: Timestamp, context: &str, version: u64) -> Result<()> {
        self.call(now, |agent| agent.take_back(context, version))
    }

    /// Like `withdraw`, but also from an agreed version that a revision has not yet replaced.
    pub fn leave_agreement(&mut self, now: Timestamp, context: &str) -> Result<()> {
        let current = self.find_agreement(context)?.version();
        if let Some(earlier) = self.agreed_version(context)?.filter(|agreed| *agreed != current) {
            self.withdraw_version(now, context, earlier)?;
        }
        self.withdraw(now, context)
    }

    /// The version that everyone approved and that still stands, contested or not. While a revision
    /// waits, or if it was declined, this is an earlier one than the current.
    pub fn agreed_version(&self, context: &str) -> Result<Option<u64>> {
        Ok(self.find_agreement(context)?.agreed_version())
    }

    /// Where the last version that everyone approved stands, until a revision replaces it. There is
    /// none if that is the current version, or if none was agreed.
    pub fn earlier_agreement(&self, context: &str) -> Result<Option<AgreementStatus>> {
        Ok(self.find_agreement(context)?.earlier_status())
    }

    /// Asks the person again about the current version. A prompt that still waits is issued again.
    pub fn review_agreement(&mut self, now: Timestamp, context: &str) -> Result<ItemId> {
        self.call(now, |agent| agent.agreements.ask(&mut agent.engine, context))
    }

    /// Where an agreement stands.
    pub fn agreement(&self, context: &str) -> Result<AgreementStatus> {
        Ok(self.find_agreement(context)?.status())
    }

    /// Every agreement that began with `propose`, here or at a peer, in the order of the contexts.
    /// Those in the archive are left out unless they are opened.
    pub fn agreements(&self) -> Vec<AgreementStatus> {
        self.agreements.statuses()
    }

    /// The content of the current version, as canonical JSON.
    pub fn agreement_content(&self, context: &str) -> Result<Untrusted> {
        Ok(Untrusted::new(self.find_agreement(context)?.content().as_str().into()))
    }

    /// The record of a version that everyone approved, by default the current one. It carries the
    /// people's names, a negotiation's brief and the withdrawals known so far, so the file alone
    /// shows who agreed to what, and whether it stood when it was exported.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let context = agreed(&mut alice, &mut bob);
    /// let (record, roots) = (bob.export_record(&context, None)?, vec![alice.root(), bob.root()]);
    /// let expected = consent::ExpectedConsent { roots, context, ..Default::default() };
    /// consent::verify_consent(now, &record, &expected)?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn export_record(&self, context: &str, version: Option<u64>) -> Result<String> {
        let agreement = self.find_agreement(context)?;
        let mut file = agreement.export(version.unwrap_or(agreement.version()))?;
        let certificate = |root: &RootId| match *root == self.root() {
            true => Some(self.engine.own.host.chain.root_certificate()),
            false => (self.bonds.get(*root).ok().and_then(|bond| bond.root_certificate()))
                .or_else(|| agreement.name_of(*root)),
        };
        let certificates = file.terms.roots.iter().filter_map(certificate);
        file.names = certificates.map(|it| SignedName::of(&it)).collect();
        file.brief = self.negotiations.brief(context);
        let about = About::Approval { consent: file.terms.subject(&file.content)?.id()? };
        for (approval, signer) in file.approvals.iter_mut().zip(&file.terms.roots) {
            *approval = self.confirmations.with_proof(*signer, about, std::mem::take(approval));
        }
        file.withdrawals =
            file.withdrawals.into_iter().map(|it| self.with_approver_proof(it)).collect();
        file.write()
    }

    /// For `consent_standing`: the signed withdrawals that this agent knows in a context, and the
    /// approvals that replaced an agreed version.
    pub fn export_withdrawals(&self, context: &str) -> Result<Vec<String>> {
        let statements = self.find_agreement(context)?.withdrawals()?;
        Ok(statements.into_iter().map(|it| self.with_approver_proof(it)).collect())
    }

    fn find_agreement(&self, context: &str) -> Result<&Agreement> {
        self.engine.check_not_archived(&context_name(context))?;
        self.agreements.get(context)
    }

    fn take_back(&mut self, context: &str, version: u64) -> Result<()> {
        self.find_agreement(context)?;
        self.agreements.get_mut(context)?.take_back(&mut self.engine, &mut self.bonds, version)
    }
}
