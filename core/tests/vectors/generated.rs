// Generated from the core's source by `make generate`. Do not edit.

#![allow(unreachable_patterns, unused, clippy::all)]

use handfast::Result;
use serde_json::{Value, json};

use super::step::{Fields, FromJson, Host, Step, ToJson, bytes, text};

pub fn dispatch(host: &mut Host, step: &Step) -> Result<Value> {
    match step.call {
        "public_key" => call_public_key(host, step),
        "verify_signature" => call_verify_signature(host, step),
        "digest" => call_digest(host, step),
        "untrusted_for_model" => call_untrusted_for_model(host, step),
        "untrusted_for_person" => call_untrusted_for_person(host, step),
        "canonical_json" => call_canonical_json(host, step),
        "strict_json" => call_strict_json(host, step),
        "json_digest" => call_json_digest(host, step),
        "json_for_model" => call_json_for_model(host, step),
        "json_for_person" => call_json_for_person(host, step),
        "json_changed_paths" => call_json_changed_paths(host, step),
        "json_changes_for_person" => call_json_changes_for_person(host, step),
        "root_public_key" => call_root_public_key(host, step),
        "parse_address" => call_parse_address(host, step),
        "require_public_address" => call_require_public_address(host, step),
        "passkey_salt" => call_passkey_salt(host, step),
        "read_certificates" => call_read_certificates(host, step),
        "verify_chain" => call_verify_chain(host, step),
        "chain_pin" => call_chain_pin(host, step),
        "chain_name" => call_chain_name(host, step),
        "chain_leaf_der" => call_chain_leaf_der(host, step),
        "chain_root_der" => call_chain_root_der(host, step),
        "chain_root_certificate" => call_chain_root_certificate(host, step),
        "compare_pins" => call_compare_pins(host, step),
        "consent_subject" => call_consent_subject(host, step),
        "subject_id" => call_subject_id(host, step),
        "sign_approval" => call_sign_approval(host, step),
        "sign_withdrawal" => call_sign_withdrawal(host, step),
        "consent_record" => call_consent_record(host, step),
        "verify_consent" => call_verify_consent(host, step),
        "consent_standing" => call_consent_standing(host, step),
        "audit_verifier.new" => call_audit_verifier_new(host, step),
        "audit_verifier.push" => call_audit_verifier_push(host, step),
        "audit_verifier.push_line" => call_audit_verifier_push_line(host, step),
        "audit_verifier.finish" => call_audit_verifier_finish(host, step),
        "reconcile_audits" => call_reconcile_audits(host, step),
        unknown => panic!("there is no call named {unknown}"),
    }
}

fn call_public_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let signing_key: handfast::crypto::SigningKey = fields.get("signing_key")?;
    fields.finish();
    let result = handfast::crypto::SigningKey::public_key(&signing_key);
    Ok(result.to_json())
}

fn call_verify_signature(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let public_key: handfast::crypto::PublicKey = fields.get("public_key")?;
    let message: Vec<u8> = fields.get("message")?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result = handfast::crypto::PublicKey::verify(&public_key, &message, &signature)?;
    Ok(result.to_json())
}

fn call_digest(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::crypto::Digest::of(&bytes);
    Ok(result.to_json())
}

fn call_untrusted_for_model(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let untrusted: handfast::text::Untrusted = fields.get("untrusted")?;
    fields.finish();
    let result = handfast::text::Untrusted::for_model(&untrusted);
    Ok(result.to_json())
}

fn call_untrusted_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let untrusted: handfast::text::Untrusted = fields.get("untrusted")?;
    fields.finish();
    let result = handfast::text::Untrusted::for_person(&untrusted);
    Ok(result.to_json())
}

fn call_canonical_json(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::document::Json::from_slice(&bytes)?;
    Ok(result.to_json())
}

fn call_strict_json(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::document::Json::from_canonical(&bytes)?;
    Ok(result.to_json())
}

fn call_json_digest(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::document::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::document::Json::digest(&json);
    Ok(result.to_json())
}

fn call_json_for_model(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::document::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::document::Json::for_model(&json);
    Ok(result.to_json())
}

fn call_json_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::document::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::document::Json::for_person(&json);
    Ok(result.to_json())
}

fn call_json_changed_paths(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::document::Json = fields.get("json")?;
    let other: handfast::document::Json = fields.get("other")?;
    fields.finish();
    let result = handfast::document::Json::changed_paths(&json, &other);
    Ok(result.to_json())
}

fn call_json_changes_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::document::Json = fields.get("json")?;
    let newer: handfast::document::Json = fields.get("newer")?;
    fields.finish();
    let result = handfast::document::Json::changes_for_person(&json, &newer);
    Ok(result.to_json())
}

fn call_root_public_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root_id: handfast::identity::RootId = fields.get("root_id")?;
    fields.finish();
    let result = handfast::identity::RootId::public_key(&root_id);
    Ok(result.to_json())
}

fn call_parse_address(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let text: String = fields.get("text")?;
    fields.finish();
    let result = str::parse::<handfast::identity::Address>(&text)?;
    Ok(result.to_json())
}

fn call_require_public_address(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let address: handfast::identity::Address = fields.get("address")?;
    fields.finish();
    let result = handfast::identity::Address::require_public(&address)?;
    Ok(result.to_json())
}

fn call_passkey_salt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::identity::passkey_salt();
    Ok(result.to_json())
}

fn call_read_certificates(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let file: Vec<u8> = fields.get("file")?;
    fields.finish();
    let result = handfast::identity::read_certificates(&file)?;
    Ok(result.to_json())
}

fn call_verify_chain(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let certificates: Vec<Vec<u8>> = fields.get("certificates")?;
    let root: Option<handfast::identity::RootId> = fields.get_or("root", Default::default())?;
    let address: Option<String> = fields.get_or("address", Default::default())?;
    fields.finish();
    let result = handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?;
    Ok(result.to_json())
}

fn call_chain_pin(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::identity::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::identity::Chain::pin(&chain);
    Ok(result.to_json())
}

fn call_chain_name(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::identity::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::identity::Chain::name(&chain).to_owned();
    Ok(result.to_json())
}

fn call_chain_leaf_der(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::identity::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::identity::Chain::leaf_der(&chain).to_owned();
    Ok(result.to_json())
}

fn call_chain_root_der(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::identity::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::identity::Chain::root_der(&chain).to_owned();
    Ok(result.to_json())
}

fn call_chain_root_certificate(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::identity::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::identity::Chain::root_certificate(&chain);
    Ok(result.to_json())
}

fn call_compare_pins(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let pin: handfast::identity::Pin = fields.get("pin")?;
    let presented: handfast::identity::Pin = fields.get("presented")?;
    fields.finish();
    let result = handfast::identity::Pin::compare(&pin, &presented)?;
    Ok(result.to_json())
}

fn call_consent_subject(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::document::Json = fields.get("content")?;
    fields.finish();
    let result = handfast::consent::Terms::subject(&terms, &content)?;
    Ok(result.to_json())
}

fn call_subject_id(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let subject: handfast::consent::Subject = fields.get("subject")?;
    fields.finish();
    let result = handfast::consent::Subject::id(&subject)?;
    Ok(result.to_json())
}

fn call_sign_approval(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::identity::Chain = fields.get("chain")?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::document::Json = fields.get("content")?;
    fields.finish();
    let result = handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?;
    Ok(result.to_json())
}

fn call_sign_withdrawal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::identity::Chain = fields.get("chain")?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let context: String = fields.get("context")?;
    let version: u64 = fields.get("version")?;
    fields.finish();
    let result = handfast::consent::sign_withdrawal(now, &chain, &key, &context, version)?;
    Ok(result.to_json())
}

fn call_consent_record(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::document::Json = fields.get("content")?;
    let approvals: Vec<String> = fields.get("approvals")?;
    fields.finish();
    let result = handfast::consent::consent_record(now, &terms, &content, &approvals)?;
    Ok(result.to_json())
}

fn call_verify_consent(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let record: String = fields.get("record")?;
    let expected: handfast::consent::ExpectedConsent =
        fields.get_or("expected", Default::default())?;
    fields.finish();
    let result = handfast::consent::verify_consent(now, &record, &expected)?;
    Ok(result.to_json())
}

fn call_consent_standing(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let consent: handfast::consent::Consent = fields.get("consent")?;
    let withdrawals: Vec<String> = fields.get("withdrawals")?;
    fields.finish();
    let result = handfast::consent::consent_standing(&consent, &withdrawals)?;
    Ok(result.to_json())
}

fn call_audit_verifier_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::identity::RootId = fields.get("root")?;
    let options: handfast::audit::AuditOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::new(now, root, &options)?;
    Ok(host.keep(step, result))
}

fn call_audit_verifier_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::push(host.get(step.on()), &bytes)?;
    Ok(result.to_json())
}

fn call_audit_verifier_push_line(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let line: String = fields.get("line")?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::push_line(host.get(step.on()), &line)?;
    Ok(result.to_json())
}

fn call_audit_verifier_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::audit::AuditVerifier::finish(host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_reconcile_audits(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let first: handfast::audit::AuditSummary = fields.get("first")?;
    let second: handfast::audit::AuditSummary = fields.get("second")?;
    fields.finish();
    let result = handfast::audit::reconcile_audits(&first, &second)?;
    Ok(result.to_json())
}

impl ToJson for handfast::Remedy {
    fn to_json(&self) -> Value {
        match self {
            Self::Discard {} => json!("discard"),
            Self::FixCall {} => json!("fix_call"),
            Self::AskPerson {} => json!("ask_person"),
            Self::RetryLater {} => json!("retry_later"),
            Self::CheckStore {} => json!("check_store"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::Details {
    fn to_json(&self) -> Value {
        json!({ "reason": self.reason.to_json(), "position": self.position.to_json(), "suggestion": self.suggestion.to_json(), "limit": self.limit.to_json(), "retry_after_ms": self.retry_after_ms.to_json(), "version": self.version.to_json(), "paths": self.paths.to_json() })
    }
}

impl FromJson for handfast::crypto::SigningKey {
    fn from_json(value: &Value) -> Result<Self> {
        bytes::<32>(value).map(Self::from)
    }
}

impl FromJson for handfast::crypto::PublicKey {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::crypto::PublicKey {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::crypto::Digest {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::crypto::Digest {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::text::Untrusted {
    fn from_json(value: &Value) -> Result<Self> {
        Vec::from_json(value).map(Self::new)
    }
}

impl FromJson for handfast::document::Json {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::document::Json {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::identity::RootId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::identity::RootId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::identity::Address {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::identity::Address {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::identity::Chain {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::identity::Chain {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::identity::Pin {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                root: fields.get("root")?,
                leaf_key: fields.get("leaf_key")?,
                leaf_hash: fields.get("leaf_hash")?,
                address: fields.get("address")?,
                not_before: fields.get("not_before")?,
                not_after: fields.get("not_after")?,
            })
        })
    }
}

impl ToJson for handfast::identity::Pin {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "leaf_key": self.leaf_key.to_json(), "leaf_hash": self.leaf_hash.to_json(), "address": self.address.to_json(), "not_before": self.not_before.to_json(), "not_after": self.not_after.to_json() })
    }
}

impl ToJson for handfast::identity::RootCertificate {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::identity::Succession {
    fn to_json(&self) -> Value {
        match self {
            Self::Same {} => json!("same"),
            Self::Renewed {} => json!("renewed"),
            Self::Moved {} => json!("moved"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::consent::Terms {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                context: fields.get_or("context", default.context)?,
                kind: fields.get_or("kind", default.kind)?,
                version: fields.get_or("version", default.version)?,
                roots: fields.get_or("roots", default.roots)?,
                root_required: fields.get_or("root_required", default.root_required)?,
            })
        })
    }
}

impl ToJson for handfast::consent::Terms {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "kind": self.kind.to_json(), "version": self.version.to_json(), "roots": self.roots.to_json(), "root_required": self.root_required.to_json() })
    }
}

impl FromJson for handfast::consent::Subject {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                context: fields.get("context")?,
                kind: fields.get("kind")?,
                version: fields.get("version")?,
                roots: fields.get("roots")?,
                root_required: fields.get("root_required")?,
                content: fields.get("content")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Subject {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "kind": self.kind.to_json(), "version": self.version.to_json(), "roots": self.roots.to_json(), "root_required": self.root_required.to_json(), "content": self.content.to_json() })
    }
}

impl FromJson for handfast::consent::ExpectedConsent {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                roots: fields.get_or("roots", default.roots)?,
                context: fields.get_or("context", default.context)?,
                kind: fields.get_or("kind", default.kind)?,
                version: fields.get_or("version", default.version)?,
                content: fields.get_or("content", default.content)?,
                chains: fields.get_or("chains", default.chains)?,
                root_required: fields.get_or("root_required", default.root_required)?,
            })
        })
    }
}

impl FromJson for handfast::consent::SignedBy {
    fn from_json(value: &Value) -> Result<Self> {
        match text(value) {
            "root" => Ok(Self::Root {}),
            "host" => Ok(Self::Host {}),
            other => panic!("there is no variant named {other}"),
        }
    }
}

impl ToJson for handfast::consent::SignedBy {
    fn to_json(&self) -> Value {
        match self {
            Self::Root {} => json!("root"),
            Self::Host {} => json!("host"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::consent::Approver {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                root: fields.get("root")?,
                signed_by: fields.get("signed_by")?,
                at: fields.get("at")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Approver {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "signed_by": self.signed_by.to_json(), "at": self.at.to_json() })
    }
}

impl FromJson for handfast::consent::Consent {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                terms: fields.get("terms")?,
                content: fields.get("content")?,
                approvers: fields.get("approvers")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Consent {
    fn to_json(&self) -> Value {
        json!({ "terms": self.terms.to_json(), "content": self.content.to_json(), "approvers": self.approvers.to_json() })
    }
}

impl ToJson for handfast::consent::Withdrawal {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "context": self.context.to_json(), "version": self.version.to_json(), "at": self.at.to_json(), "chain": self.chain.to_json() })
    }
}

impl ToJson for handfast::consent::Standing {
    fn to_json(&self) -> Value {
        json!({ "stands": self.stands.to_json(), "withdrawals": self.withdrawals.to_json() })
    }
}

impl FromJson for handfast::audit::AuditOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                checkpoint: fields.get_or("checkpoint", default.checkpoint)?,
                chains: fields.get_or("chains", default.chains)?,
                shared_with: fields.get_or("shared_with", default.shared_with)?,
            })
        })
    }
}

impl FromJson for handfast::audit::AuditHead {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { count: fields.get("count")?, hash: fields.get("hash")? })
        })
    }
}

impl ToJson for handfast::audit::AuditHead {
    fn to_json(&self) -> Value {
        json!({ "count": self.count.to_json(), "hash": self.hash.to_json() })
    }
}

impl FromJson for handfast::audit::ConsentRef {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                context: fields.get("context")?,
                version: fields.get("version")?,
                id: fields.get("id")?,
            })
        })
    }
}

impl ToJson for handfast::audit::ConsentRef {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "version": self.version.to_json(), "id": self.id.to_json() })
    }
}

impl FromJson for handfast::audit::LoggedConsent {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { consent: fields.get("consent")?, withdrawn: fields.get("withdrawn")? })
        })
    }
}

impl ToJson for handfast::audit::LoggedConsent {
    fn to_json(&self) -> Value {
        json!({ "consent": self.consent.to_json(), "withdrawn": self.withdrawn.to_json() })
    }
}

impl FromJson for handfast::audit::AuditSummary {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                root: fields.get("root")?,
                head: fields.get("head")?,
                signed_entries: fields.get("signed_entries")?,
                shared_with: fields.get("shared_with")?,
                consents: fields.get("consents")?,
            })
        })
    }
}

impl ToJson for handfast::audit::AuditSummary {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "head": self.head.to_json(), "signed_entries": self.signed_entries.to_json(), "shared_with": self.shared_with.to_json(), "consents": self.consents.to_json() })
    }
}

impl ToJson for handfast::audit::ReconcileVerdict {
    fn to_json(&self) -> Value {
        match self {
            Self::Agreed {} => json!("agreed"),
            Self::Withdrawn {} => json!("withdrawn"),
            Self::WithdrawnInOne {} => json!("withdrawn_in_one"),
            Self::Conflict {} => json!("conflict"),
            Self::OnlyFirst {} => json!("only_first"),
            Self::OnlySecond {} => json!("only_second"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::audit::Reconciled {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "version": self.version.to_json(), "verdict": self.verdict.to_json() })
    }
}
