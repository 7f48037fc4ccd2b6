//! A store in memory.

use std::collections::BTreeMap;

use handfast::*;

#[derive(Clone, Default, PartialEq)]
pub struct Store {
    pub revision: u64,
    pub values: BTreeMap<String, Vec<u8>>,
}

impl Store {
    pub fn write(&mut self, batch: &Batch) -> Result<()> {
        if batch.revision != self.revision + 1 {
            return Err(ErrorCode::STORE_CONFLICT.into());
        }
        self.revision = batch.revision;
        for Change { key, value } in batch.changes.clone() {
            match value {
                Some(value) => self.values.insert(key, value),
                None => self.values.remove(&key),
            };
        }
        Ok(())
    }

    pub fn records(&self) -> Vec<Record> {
        self.values.clone().into_iter().map(|(key, value)| Record { key, value }).collect()
    }
}
