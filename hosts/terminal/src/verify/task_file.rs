//! The one file in which a task is exported, as in `spec/tasks.md`.

use std::collections::BTreeMap;

use handfast::ErrorCode;
use handfast::document::Json;

use super::Failure;

pub struct TaskFile {
    pub contract: String,
    pub receipt: Option<String>,
    pub consent: Option<String>,
}

impl TaskFile {
    /// None for any other kind of file.
    pub fn read(text: &str) -> Result<Option<Self>, Failure> {
        let members = Json::from_slice(text.as_bytes())
            .ok()
            .and_then(|json| serde_json::from_str::<BTreeMap<String, String>>(json.as_str()).ok());
        let mut members = members.unwrap_or_default();
        let Some(contract) = members.remove("contract") else { return Ok(None) };
        let (receipt, consent) = (members.remove("receipt"), members.remove("consent"));
        if !members.is_empty() {
            let fault = "a task's file has only `contract`, `receipt` and `consent`";
            return Err(ErrorCode::UNKNOWN_MEMBER.because(fault).into());
        }
        Ok(Some(Self { contract, receipt, consent }))
    }

    pub fn documents(&self) -> Vec<String> {
        self.members().map(|(_, document)| document.clone()).collect()
    }

    /// The file, with these in place of its [`documents`](Self::documents).
    pub fn text_with(&self, documents: Vec<String>) -> String {
        let members = self.members().map(|(name, _)| name).zip(documents);
        members.collect::<serde_json::Value>().to_string()
    }

    fn members(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let Self { contract, receipt, consent } = self;
        [("consent", consent.as_ref()), ("contract", Some(contract)), ("receipt", receipt.as_ref())]
            .into_iter()
            .filter_map(|(name, document)| Some((name, document?)))
    }
}
