//! What a verifier knows of keys that their people have retired.

use crate::approver::{ApproverCertificate, ApproverList};
use crate::error::{Error, ErrorCode, Result};
use crate::identity::{Commitment, Lineage, RootId};
use crate::text::trimmed;

#[derive(Default)]
pub(crate) struct Retirements {
    lists: Vec<ApproverList>,
    pub lineage: Lineage,
}

impl Retirements {
    pub fn open(documents: &[String]) -> Result<Self> {
        let mut known = Self::default();
        let mut open = |text: &str| {
            if Commitment::is_text_of_one(text) {
                known.lineage.add(text.parse()?);
            } else {
                known.lists.push(ApproverList::open(text)?);
            }
            Ok::<_, Error>(())
        };
        for (text, position) in documents.iter().zip(1..) {
            open(trimmed(text)).map_err(|error| error.at(position))?;
        }
        Ok(known)
    }

    /// Refuses what was signed under `root`, perhaps by an `approver`, with a key that is retired,
    /// unless its `confirmer` is the root that the person has now.
    pub fn check(
        &self,
        root: RootId,
        approver: Option<&ApproverCertificate>,
        confirmer: Option<RootId>,
    ) -> Result<()> {
        let is_removed = |approver| self.lists.iter().any(|list| list.retires(approver));
        let reason = match (self.lineage.latest(root), confirmer) {
            (Some(latest), _) if confirmer != Some(latest) => format!(
                "it was signed under {root}, which is retired, and {latest}, under which that \
                 person has recovered, has not confirmed it"
            ),
            (_, None) if approver.is_some_and(is_removed) => {
                format!("an approver of {root} signed it, and has been removed")
            }
            _ => return Ok(()),
        };
        Err(Error::from(ErrorCode::UNCONFIRMED).with(|it| it.reason = Some(reason)))
    }
}
