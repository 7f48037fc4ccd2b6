//! Files and directories whose names a peer chose, in a place where work may have left anything.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use handfast::artifact::ArtifactReader;
use handfast::guard::check_artifact_path;

/// Opens `sealed` as the new file `path` under `base`. The name appears only once all is checked.
pub fn save(
    base: &Path,
    path: &str,
    mut reader: ArtifactReader,
    sealed: &[u8],
) -> Result<(), Box<dyn Error>> {
    check_artifact_path(path)?;
    let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
    let parent = directory(base, parent)?;
    // No artifact's name starts with a dot.
    let partial = parent.join(format!(".{}", reader.hash()));
    let mut file = File::create_new(&partial)?;
    let mut fill = || -> Result<(), Box<dyn Error>> {
        for piece in sealed.chunks(1 << 16) {
            file.write_all(&reader.push(piece)?)?;
        }
        file.write_all(&reader.finish()?)?;
        // Unlike a rename, this fails if the name is taken.
        Ok(fs::hard_link(&partial, parent.join(name))?)
    };
    let outcome = fill();
    fs::remove_file(&partial)?;
    outcome
}

/// Makes the directory `path` under `base`, and follows no symbolic link. No work may be running.
pub fn directory(base: &Path, path: &str) -> io::Result<PathBuf> {
    Path::new(path).iter().try_fold(base.to_owned(), |parent, segment| {
        let place = parent.join(segment);
        match fs::symlink_metadata(&place) {
            Ok(found) if found.is_dir() => Ok(place),
            Ok(_) => Err(ErrorKind::NotADirectory.into()),
            Err(_) => fs::create_dir(&place).map(|()| place),
        }
    })
}
