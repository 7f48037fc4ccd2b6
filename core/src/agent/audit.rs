//! Calls for showing the audit log to someone else.

use super::Agent;
use crate::error::Result;
use crate::store::Record;

impl Agent {
    /// Decrypts the store's `log/` records, which are the audit log, into JSON Lines. Their keys
    /// sort in the log's order, so a long log can be exported a page at a time. Other records are
    /// skipped.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice);
    /// let log = alice.export_audit(&records(&alice))?;
    /// assert_eq!(log.lines().count(), 2); // her decision to pair, and the pairing
    /// # Ok::<(), Error>(())
    /// ```
    pub fn export_audit(&self, records: &[Record]) -> Result<String> {
        self.engine.open_log(records)
    }
}
