//! Writes every target's seeds afresh. Other files, such as inputs that found a fault, stay.

use std::fs;
use std::path::Path;

fn main() -> std::io::Result<()> {
    for target in handfast_fuzz::TARGETS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target.name);
        fs::create_dir_all(&folder)?;
        for (name, input) in (target.seeds)() {
            fs::write(folder.join(name), input)?;
        }
    }
    Ok(())
}
