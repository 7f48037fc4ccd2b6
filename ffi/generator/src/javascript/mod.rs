//! The wasm glue and the TypeScript declarations.

use crate::File;
use crate::model::Api;

pub fn emit(_api: &Api) -> Vec<File> {
    Vec::new()
}
