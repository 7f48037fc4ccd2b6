//! All of an agent's evidence, as files.

use crate::agent::Agent;
use crate::audit::AuditHead;
use crate::error::Result;
use crate::store::{Kind, Record};
use crate::time::Timestamp;

/// One file of an export, or a piece of one.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EvidenceFile {
    /// Only letters, digits, hyphens and a dot.
    pub name: String,
    /// What it holds, with every proof and withdrawal that the agent knows.
    pub text: String,
    /// Whether it goes after what an earlier call gave under this name, and not in its place.
    pub appends: bool,
}

impl Agent {
    /// The records, contracts, receipts and audit log, for anyone to verify. Take an
    /// `audit_checkpoint`, and have the person confirm it. Then call this with no records, and again
    /// with each page of the store under `log/`. The log ends at that checkpoint.
    pub fn export_evidence(
        &mut self,
        now: Timestamp,
        checkpoint: &str,
        page: &[Record],
    ) -> Result<Vec<EvidenceFile>> {
        let mut files = Vec::new();
        let mut add = |context: &str, ending: &str, text: String| {
            let name = context.replace(|it: char| !it.is_ascii_alphanumeric(), "-") + ending;
            files.push(EvidenceFile { name, text, appends: ending == ".jsonl" });
        };
        let end = Kind::Log.numbered(0, AuditHead::open_checkpoint(checkpoint)?.0.count).text();
        let signed: Vec<_> = page.iter().filter(|record| record.key < end).cloned().collect();
        add("audit", ".jsonl", self.export_audit(&signed)?);

        let mut found = self.open_archive(now, page)?;
        let contexts: Vec<String> = if page.is_empty() {
            add("audit", ".checkpoint", self.with_proofs(&[checkpoint.into()])?.concat());
            #[cfg(feature = "delegation")]
            found.tasks.extend(self.tasks());
            self.agreements.contexts().map(String::from).collect()
        } else {
            let negotiated = found.negotiations.drain(..).map(|status| status.context);
            let delegated = found.tasks.iter().map(|status| status.context.clone());
            found
                .agreements
                .drain(..)
                .map(|it| it.context)
                .chain(negotiated)
                .chain(delegated)
                .collect()
        };
        for context in &contexts {
            for version in self.agreements.get(context).iter().flat_map(|it| it.recorded()) {
                add(
                    context,
                    &format!("-v{version}.json"),
                    self.export_record(context, Some(version))?,
                );
            }
        }
        for task in found.tasks {
            add(&task.context, ".contract", task.contract);
            task.receipt.into_iter().for_each(|receipt| add(&task.context, ".receipt", receipt));
        }
        self.open_archive(now, &[]).map(|_| files)
    }
}

impl std::fmt::Debug for EvidenceFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "EvidenceFile({})", self.name)
    }
}
