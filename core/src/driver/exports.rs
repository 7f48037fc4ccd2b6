//! All of an agent's evidence, as files.

use crate::agent::Agent;
use crate::archive::context_name;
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

        let given = self.open_page(now, page)?;
        let is_wanted = |context: &str| page.is_empty() || given.contains(&context_name(context));
        if page.is_empty() {
            add("audit", ".checkpoint", self.with_proofs(&[checkpoint.into()])?.concat());
            if let lists @ [_, ..] = self.retirements().as_slice() {
                add("retirements", ".txt", lists.join("\n") + "\n");
            }
        }
        #[cfg_attr(not(feature = "delegation"), expect(unused_mut))]
        let mut in_tasks = Vec::new();
        #[cfg(feature = "delegation")]
        for task in self.delegation.task_statuses().into_iter().filter(|it| is_wanted(&it.context))
        {
            let task = self.task_with_proofs(task);
            let consent = self.export_record(&task.context, Some(task.revision)).ok();
            let file = crate::document::Object::new()
                .optional("consent", consent.as_ref())
                .with("contract", &task.contract)
                .optional("receipt", task.receipt.as_ref());
            add(&task.context, ".json", file.finish()?);
            in_tasks.extend(consent.map(|_| (task.context, task.revision)));
        }
        for context in self.agreements.contexts().filter(|context| is_wanted(context)) {
            for version in self.agreements.get(context).iter().flat_map(|it| it.recorded()) {
                if !in_tasks.iter().any(|it: &(String, u64)| it.0 == context && it.1 == version) {
                    let record = self.export_record(context, Some(version))?;
                    add(context, &format!("-v{version}.json"), record);
                }
            }
        }
        self.open_page(now, &[]).map(|_| files)
    }
}

impl std::fmt::Debug for EvidenceFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "EvidenceFile({})", self.name)
    }
}
