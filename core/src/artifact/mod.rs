//! Content too large for a message, sealed and opened as a stream in constant memory.
//!
//! A relay can store the sealed bytes under their SHA-256 hash. The format is `spec/artifacts.md`.
//!
//! ```
//! use handfast::artifact::ArtifactWriter;
//!
//! # let seed = [7; 32].into();
//! let mut writer = ArtifactWriter::new(seed);
//! let mut sealed = writer.push(b"a very long report")?;
//! sealed.extend(writer.finish()?);
//!
//! let mut reader = writer.reader()?;
//! let mut content = reader.push(&sealed)?;
//! content.extend(reader.finish()?);
//! assert_eq!(content, b"a very long report");
//! # Ok::<(), handfast::Error>(())
//! ```

mod chunks;
mod manifest;
mod reader;
mod writer;

pub(crate) use manifest::Manifest;
pub use reader::{ArtifactProgress, ArtifactReader};
pub use writer::ArtifactWriter;
