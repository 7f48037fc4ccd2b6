//! Saving all that a third party needs.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use handfast::Agent;
use handfast::driver::EvidenceFile;

use crate::approver::UNCONFIRMED;
use crate::client::Client;
use crate::engine::Command;
use crate::error::{At, Result};
use crate::home::blocking;
use crate::host::Host;
use crate::reports::warn_if_failed;

const PAGE: u32 = 256;

impl Client {
    /// Saves every record, contract and receipt, and the audit log, in a new folder. It first asks
    /// the person to confirm what the agent signed, and says whether they did.
    pub async fn export_evidence(&self, folder: impl AsRef<Path>) -> Result<bool> {
        self.host.export_evidence(folder.as_ref(), self.confirm()).await
    }
}

impl Host {
    /// As [`Client::export_evidence`], which awaits `confirm` when it is time to ask the person.
    pub async fn export_evidence(
        &self,
        folder: &Path,
        confirm: impl Future<Output = Result<bool>>,
    ) -> Result<bool> {
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.create(folder).at(folder)?;
        let checkpoint = self.call(Agent::audit_checkpoint).await?;
        let confirmed = confirm.await;
        let (mut page, mut after) = (Vec::new(), String::new());
        loop {
            let (checkpoint, folder) = (checkpoint.clone(), folder.to_owned());
            let files =
                self.call(move |it, now| it.export_evidence(now, &checkpoint, &page)).await?;
            blocking(move || files.iter().try_for_each(|file| save(&folder, file))).await?;
            page = self.ask(|reply| Command::ReadLog(after, PAGE, reply)).await?;
            let Some(last) = page.last() else { break };
            after = last.key.clone();
        }
        let is_confirmed = matches!(confirmed, Ok(true));
        warn_if_failed(UNCONFIRMED, confirmed.map(drop));
        Ok(is_confirmed)
    }
}

fn save(folder: &Path, EvidenceFile { name, text, appends, .. }: &EvidenceFile) -> Result<()> {
    let (path, mut options) = (folder.join(name), File::options());
    let file = options.create(true).write(true).append(*appends).truncate(!appends).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).at(&path)
}
