//! Checks an export as a stream.

use super::AuditHead;
use super::head::MAX_LINE;
use super::reconcile::{LoggedConsent, Shared};
use crate::error::{Error, ErrorCode, Result, ensure, within};
use crate::identity::{Chain, RootId};
use crate::text::without_bom;
use crate::time::Timestamp;

const NO_CHECKPOINT: &str = "no checkpoint was given";
const STALE_LOG: &str = "it was cut, or it was exported before the checkpoint was made";
const STALE_CHECKPOINT: &str = "the entry was added after the checkpoint was made";

/// What else to check an audit log against.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AuditOptions {
    /// The checkpoint that signs the log, which must end where it does.
    pub checkpoint: Option<String>,
    /// The newest chains known for the owner. A checkpoint by an older leaf is refused.
    pub chains: Vec<Chain>,
    /// Collects the consents shared with this person, for [`super::reconcile_audits`].
    pub shared_with: Option<RootId>,
    /// Accepts a log with no checkpoint, or with entries after it. Anyone could have written those,
    /// so they are only counted.
    pub allow_unsigned: bool,
}

/// What a verified log holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditSummary {
    /// Whose log it is.
    pub root: RootId,
    /// Where it ends, with any unsigned entries that were allowed.
    pub head: AuditHead,
    /// How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set.
    pub signed_entries: u64,
    /// The person for whom `consents` were collected.
    pub shared_with: Option<RootId>,
    /// The agreements with that person, as the signed entries have them.
    pub consents: Vec<LoggedConsent>,
}

/// Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
///
/// An error's position is the number of the first bad entry, and every later call repeats it.
pub struct AuditVerifier {
    root: RootId,
    head: AuditHead,
    checkpoint: AuditHead,
    allow_unsigned: bool,
    shared: Shared,
    line: Vec<u8>,
    state: Result<()>,
}

impl AuditVerifier {
    /// Starts on `root`'s log. The checkpoint's leaf is judged at `now`.
    pub fn new(now: Timestamp, root: RootId, options: &AuditOptions) -> Result<Self> {
        let head = AuditHead::new(root);
        let checkpoint = match &options.checkpoint {
            Some(checkpoint) => AuditHead::from_checkpoint(now, root, checkpoint, &options.chains)?,
            None if options.allow_unsigned => head,
            None => return Err(ErrorCode::AUDIT_UNSIGNED.because(NO_CHECKPOINT)),
        };
        let verifier = Self {
            root,
            head,
            checkpoint,
            allow_unsigned: options.allow_unsigned,
            shared: Shared::new(options.shared_with),
            line: Vec::new(),
            state: Ok(()),
        };
        verifier.meets_checkpoint(head).map(|()| verifier)
    }

    /// Reads the next bytes of the export. They may end in the middle of a line.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.state.clone()?;
        let mut pieces = bytes.split_inclusive(ends_line);
        self.state = pieces.try_for_each(|piece| self.read(piece)).map_err(|it| self.blame(it));
        self.state.clone()
    }

    /// Reads one whole line, as [`AuditHead::append`] returned it.
    pub fn push_line(&mut self, line: &str) -> Result<()> {
        self.push(line.as_bytes())?;
        self.push(b"\n")
    }

    /// Ends the export. The log is not verified until this succeeds.
    pub fn finish(&mut self) -> Result<AuditSummary> {
        self.push(b"\n")?;
        if self.head.count < self.checkpoint.count {
            self.state = Err(self.blame(ErrorCode::AUDIT_TRUNCATED.because(STALE_LOG)));
        }
        self.state.clone()?;
        self.state = Err(ErrorCode::CLOSED.into());
        Ok(AuditSummary {
            root: self.root,
            head: self.head,
            signed_entries: self.checkpoint.count,
            shared_with: self.shared.peer,
            consents: self.shared.take(),
        })
    }

    /// Reads a piece that has no line ending before its last byte.
    fn read(&mut self, piece: &[u8]) -> Result<()> {
        let ended = piece.split_last().filter(|(last, _)| ends_line(last)).map(|(_, rest)| rest);
        let piece = ended.unwrap_or(piece);
        within(self.line.len() + piece.len(), MAX_LINE)?;
        self.line.extend_from_slice(piece);
        if ended.is_some() {
            self.entry()?;
            self.line.clear();
        }
        Ok(())
    }

    fn entry(&mut self) -> Result<()> {
        if without_bom(&self.line).trim_ascii().is_empty() {
            return Ok(());
        }
        let mut head = self.head;
        let act = head.follow(&self.line)?;
        self.meets_checkpoint(head)?;
        if head.count <= self.checkpoint.count {
            self.shared.note(&act)?;
        } else if !self.allow_unsigned {
            return Err(ErrorCode::AUDIT_UNSIGNED.because(STALE_CHECKPOINT));
        }
        self.head = head;
        Ok(())
    }

    fn meets_checkpoint(&self, head: AuditHead) -> Result<()> {
        let agrees = head.count != self.checkpoint.count || head == self.checkpoint;
        ensure(agrees, ErrorCode::AUDIT_REWRITTEN)
    }

    fn blame(&self, error: Error) -> Error {
        error.with(|details| {
            details.position = Some(self.head.count + 1);
            // Each entry is parsed alone, so its line number is not the file's.
            details.reason = details.reason.take().map(|it| it.replace("line 1, ", ""));
        })
    }
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
