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
        "artifact_writer.new" => call_artifact_writer_new(host, step),
        "artifact_writer.push" => call_artifact_writer_push(host, step),
        "artifact_writer.finish" => call_artifact_writer_finish(host, step),
        "artifact_writer.progress" => call_artifact_writer_progress(host, step),
        "artifact_writer.hash" => call_artifact_writer_hash(host, step),
        "artifact_writer.reader" => call_artifact_writer_reader(host, step),
        "artifact_reader.push" => call_artifact_reader_push(host, step),
        "artifact_reader.finish" => call_artifact_reader_finish(host, step),
        "artifact_reader.progress" => call_artifact_reader_progress(host, step),
        "artifact_reader.hash" => call_artifact_reader_hash(host, step),
        "issue_grant" => call_issue_grant(host, step),
        "attenuate_grant" => call_attenuate_grant(host, step),
        "sign_publication" => call_sign_publication(host, step),
        "prove_request" => call_prove_request(host, step),
        "verify_request" => call_verify_request(host, step),
        "grant_verifier.new" => call_grant_verifier_new(host, step),
        "grant_verifier.update" => call_grant_verifier_update(host, step),
        "grant_verifier.verify" => call_grant_verifier_verify(host, step),
        "grant_verifier.authorize" => call_grant_verifier_authorize(host, step),
        "sign_contract" => call_sign_contract(host, step),
        "read_contract" => call_read_contract(host, step),
        "sign_receipt" => call_sign_receipt(host, step),
        "verify_receipt" => call_verify_receipt(host, step),
        "runway" => call_runway(host, step),
        "check_artifact_path" => call_check_artifact_path(host, step),
        "check_outbound_url" => call_check_outbound_url(host, step),
        "check_resolved" => call_check_resolved(host, step),
        "run_permit" => call_run_permit(host, step),
        "credential_table.new" => call_credential_table_new(host, step),
        "credential_table.issue" => call_credential_table_issue(host, step),
        "credential_table.check" => call_credential_table_check(host, step),
        "credential_table.end" => call_credential_table_end(host, step),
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

fn call_artifact_writer_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let seed: handfast::crypto::Seed = fields.get_or("seed", super::step::random().into())?;
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::new(seed);
    Ok(host.keep(step, result))
}

fn call_artifact_writer_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let content: Vec<u8> = fields.get("content")?;
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::push(host.get(step.on()), &content)?;
    Ok(result.to_json())
}

fn call_artifact_writer_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::finish(host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_writer_progress(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::progress(host.get(step.on()));
    Ok(result.to_json())
}

fn call_artifact_writer_hash(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::hash(host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_writer_reader(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::reader(host.get(step.on()))?;
    Ok(host.keep(step, result))
}

fn call_artifact_reader_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let sealed: Vec<u8> = fields.get("sealed")?;
    fields.finish();
    let result = handfast::artifact::ArtifactReader::push(host.get(step.on()), &sealed)?;
    Ok(result.to_json())
}

fn call_artifact_reader_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::finish(host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_reader_progress(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::progress(host.get(step.on()));
    Ok(result.to_json())
}

fn call_artifact_reader_hash(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::hash(host.get(step.on()));
    Ok(result.to_json())
}

fn call_issue_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::crypto::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let principal: handfast::identity::RootId = fields.get("principal")?;
    let holder: handfast::crypto::PublicKey = fields.get("holder")?;
    let scope: handfast::grant::GrantScope = fields.get_or("scope", Default::default())?;
    let lifetime: std::time::Duration = fields.get("lifetime")?;
    fields.finish();
    let result =
        handfast::grant::issue_grant(now, seed, &key, principal, holder, &scope, lifetime)?;
    Ok(result.to_json())
}

fn call_attenuate_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::crypto::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let grant: String = fields.get("grant")?;
    let holder: handfast::crypto::PublicKey = fields.get("holder")?;
    let narrowing: handfast::grant::Narrowing = fields.get_or("narrowing", Default::default())?;
    fields.finish();
    let result = handfast::grant::attenuate_grant(now, seed, &key, &grant, holder, &narrowing)?;
    Ok(result.to_json())
}

fn call_sign_publication(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::identity::Chain = fields.get("chain")?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let listing: handfast::grant::Listing = fields.get_or("listing", Default::default())?;
    fields.finish();
    let result = handfast::grant::sign_publication(now, &chain, &key, &listing)?;
    Ok(result.to_json())
}

fn call_prove_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::crypto::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let grant: Option<String> = fields.get_or("grant", Default::default())?;
    let request: handfast::grant::HttpRequest = fields.get_or("request", Default::default())?;
    fields.finish();
    let result = handfast::grant::prove_request(now, seed, &key, grant.as_deref(), request)?;
    Ok(result.to_json())
}

fn call_verify_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let request: handfast::grant::HttpRequest = fields.get_or("request", Default::default())?;
    fields.finish();
    let result = handfast::grant::verify_request(now, &request)?;
    Ok(result.to_json())
}

fn call_grant_verifier_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let principal: handfast::identity::RootId = fields.get("principal")?;
    let key_set: String = fields.get("key_set")?;
    let revocations: String = fields.get("revocations")?;
    fields.finish();
    let result = handfast::grant::GrantVerifier::new(now, principal, &key_set, &revocations)?;
    Ok(host.keep(step, result))
}

fn call_grant_verifier_update(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let key_set: String = fields.get("key_set")?;
    let revocations: String = fields.get("revocations")?;
    fields.finish();
    let result =
        handfast::grant::GrantVerifier::update(host.get(step.on()), now, &key_set, &revocations)?;
    Ok(result.to_json())
}

fn call_grant_verifier_verify(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let grant: String = fields.get("grant")?;
    fields.finish();
    let result = handfast::grant::GrantVerifier::verify(host.get(step.on()), now, &grant)?;
    Ok(result.to_json())
}

fn call_grant_verifier_authorize(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let request: handfast::grant::HttpRequest = fields.get_or("request", Default::default())?;
    let capability: String = fields.get("capability")?;
    let resource: String = fields.get("resource")?;
    fields.finish();
    let result = handfast::grant::GrantVerifier::authorize(
        host.get(step.on()),
        now,
        &request,
        &capability,
        &resource,
    )?;
    Ok(result.to_json())
}

fn call_sign_contract(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::identity::Chain = fields.get("chain")?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let worker: handfast::identity::RootId = fields.get("worker")?;
    let terms: handfast::task::TaskTerms = fields.get_or("terms", Default::default())?;
    let input: handfast::document::Json = fields.get("input")?;
    fields.finish();
    let result = handfast::task::sign_contract(now, &chain, &key, worker, &terms, &input)?;
    Ok(result.to_json())
}

fn call_read_contract(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let contract: String = fields.get("contract")?;
    fields.finish();
    let result = handfast::task::read_contract(&contract)?;
    Ok(result.to_json())
}

fn call_sign_receipt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::identity::Chain = fields.get("chain")?;
    let key: handfast::crypto::SigningKey = fields.get("key")?;
    let contract: String = fields.get("contract")?;
    let result: handfast::task::TaskResult = fields.get("result")?;
    fields.finish();
    let result = handfast::task::sign_receipt(now, &chain, &key, &contract, &result)?;
    Ok(result.to_json())
}

fn call_verify_receipt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let receipt: String = fields.get("receipt")?;
    let contract: String = fields.get("contract")?;
    let requester: handfast::identity::RootId = fields.get("requester")?;
    let worker: handfast::identity::RootId = fields.get("worker")?;
    let known: Vec<handfast::identity::Chain> = fields.get("known")?;
    fields.finish();
    let result =
        handfast::task::verify_receipt(now, &receipt, &contract, requester, worker, &known)?;
    Ok(result.to_json())
}

fn call_runway(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let budget: handfast::grant::Amounts = fields.get_or("budget", Default::default())?;
    let deadline: handfast::Timestamp = fields.get("deadline")?;
    let reports: Vec<handfast::task::UsageReport> = fields.get("reports")?;
    fields.finish();
    let result = handfast::task::runway(&budget, deadline, &reports)?;
    Ok(result.to_json())
}

fn call_check_artifact_path(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let path: String = fields.get("path")?;
    fields.finish();
    let result = handfast::guard::check_artifact_path(&path)?;
    Ok(result.to_json())
}

fn call_check_outbound_url(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let url: String = fields.get("url")?;
    fields.finish();
    let result = handfast::guard::check_outbound_url(&url)?;
    Ok(result.to_json())
}

fn call_check_resolved(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let addresses: Vec<String> = fields.get("addresses")?;
    fields.finish();
    let result = handfast::guard::check_resolved(&addresses)?;
    Ok(result.to_json())
}

fn call_run_permit(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let terms: handfast::task::TaskTerms = fields.get_or("terms", Default::default())?;
    let sandbox: handfast::guard::Sandbox = fields.get_or("sandbox", Default::default())?;
    let command: handfast::guard::RunCommand = fields.get_or("command", Default::default())?;
    fields.finish();
    let result = handfast::guard::run_permit(now, &terms, &sandbox, &command)?;
    Ok(result.to_json())
}

fn call_credential_table_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let terms: handfast::task::TaskTerms = fields.get_or("terms", Default::default())?;
    fields.finish();
    let result = handfast::guard::CredentialTable::new(&terms);
    Ok(host.keep(step, result))
}

fn call_credential_table_issue(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::crypto::Seed = fields.get_or("seed", super::step::random().into())?;
    let upstream: String = fields.get("upstream")?;
    let lifetime: std::time::Duration = fields.get("lifetime")?;
    fields.finish();
    let result = handfast::guard::CredentialTable::issue(
        host.get(step.on()),
        now,
        seed,
        &upstream,
        lifetime,
    )?;
    Ok(result.to_json())
}

fn call_credential_table_check(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let handle: String = fields.get("handle")?;
    let url: String = fields.get("url")?;
    fields.finish();
    let result = handfast::guard::CredentialTable::check(host.get(step.on()), now, &handle, &url)?;
    Ok(result.to_json())
}

fn call_credential_table_end(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::guard::CredentialTable::end(host.get(step.on()));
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

impl FromJson for handfast::crypto::Seed {
    fn from_json(value: &Value) -> Result<Self> {
        bytes::<32>(value).map(Self::from)
    }
}

impl ToJson for handfast::artifact::ArtifactProgress {
    fn to_json(&self) -> Value {
        json!({ "done": self.done.to_json(), "total": self.total.to_json() })
    }
}

impl FromJson for handfast::grant::Amounts {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                tokens: fields.get_or("tokens", default.tokens)?,
                cost: fields.get_or("cost", default.cost)?,
                duration_ms: fields.get_or("duration_ms", default.duration_ms)?,
            })
        })
    }
}

impl ToJson for handfast::grant::Amounts {
    fn to_json(&self) -> Value {
        json!({ "tokens": self.tokens.to_json(), "cost": self.cost.to_json(), "duration_ms": self.duration_ms.to_json() })
    }
}

impl FromJson for handfast::grant::GrantScope {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                capabilities: fields.get_or("capabilities", default.capabilities)?,
                resources: fields.get_or("resources", default.resources)?,
                budget: fields.get_or("budget", default.budget)?,
                uses: fields.get_or("uses", default.uses)?,
            })
        })
    }
}

impl ToJson for handfast::grant::GrantScope {
    fn to_json(&self) -> Value {
        json!({ "capabilities": self.capabilities.to_json(), "resources": self.resources.to_json(), "budget": self.budget.to_json(), "uses": self.uses.to_json() })
    }
}

impl FromJson for handfast::grant::Narrowing {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                capabilities: fields.get_or("capabilities", default.capabilities)?,
                resources: fields.get_or("resources", default.resources)?,
                budget: fields.get_or("budget", default.budget)?,
                uses: fields.get_or("uses", default.uses)?,
                lifetime: fields.get_or("lifetime", default.lifetime)?,
            })
        })
    }
}

impl FromJson for handfast::grant::PublishedKey {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { key: fields.get("key")?, retires_at: fields.get("retires_at")? })
        })
    }
}

impl FromJson for handfast::grant::Listing {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                keys: fields.get_or("keys", default.keys)?,
                revoked: fields.get_or("revoked", default.revoked)?,
                sequence: fields.get_or("sequence", default.sequence)?,
                max_age: fields.get_or("max_age", default.max_age)?,
            })
        })
    }
}

impl ToJson for handfast::grant::Publication {
    fn to_json(&self) -> Value {
        json!({ "jwks": self.jwks.to_json(), "key_set": self.key_set.to_json(), "revocations": self.revocations.to_json() })
    }
}

impl FromJson for handfast::grant::HttpHeader {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                name: fields.get_or("name", default.name)?,
                value: fields.get_or("value", default.value)?,
            })
        })
    }
}

impl ToJson for handfast::grant::HttpHeader {
    fn to_json(&self) -> Value {
        json!({ "name": self.name.to_json(), "value": self.value.to_json() })
    }
}

impl FromJson for handfast::grant::HttpRequest {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                method: fields.get_or("method", default.method)?,
                url: fields.get_or("url", default.url)?,
                headers: fields.get_or("headers", default.headers)?,
                body: fields.get_or("body", default.body)?,
            })
        })
    }
}

impl ToJson for handfast::grant::HttpRequest {
    fn to_json(&self) -> Value {
        json!({ "method": self.method.to_json(), "url": self.url.to_json(), "headers": self.headers.to_json(), "body": self.body.to_json() })
    }
}

impl ToJson for handfast::grant::ProofId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::grant::RequestProof {
    fn to_json(&self) -> Value {
        json!({ "key": self.key.to_json(), "id": self.id.to_json(), "remember_until": self.remember_until.to_json(), "grant": self.grant.to_json() })
    }
}

impl ToJson for handfast::grant::Grant {
    fn to_json(&self) -> Value {
        json!({ "principal": self.principal.to_json(), "holder": self.holder.to_json(), "scope": self.scope.to_json(), "expires_at": self.expires_at.to_json(), "links": self.links.to_json() })
    }
}

impl ToJson for handfast::grant::Caller {
    fn to_json(&self) -> Value {
        json!({ "proof": self.proof.to_json(), "grant": self.grant.to_json() })
    }
}

impl FromJson for handfast::task::TaskId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::task::TaskId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::task::Isolation {
    fn from_json(value: &Value) -> Result<Self> {
        match text(value) {
            "unconfined" => Ok(Self::Unconfined {}),
            "sandbox" => Ok(Self::Sandbox {}),
            "vm" => Ok(Self::Vm {}),
            other => panic!("there is no variant named {other}"),
        }
    }
}

impl ToJson for handfast::task::Isolation {
    fn to_json(&self) -> Value {
        match self {
            Self::Unconfined {} => json!("unconfined"),
            Self::Sandbox {} => json!("sandbox"),
            Self::Vm {} => json!("vm"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::task::TaskTerms {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                id: fields.get_or("id", default.id)?,
                revision: fields.get_or("revision", default.revision)?,
                capabilities: fields.get_or("capabilities", default.capabilities)?,
                resources: fields.get_or("resources", default.resources)?,
                upstreams: fields.get_or("upstreams", default.upstreams)?,
                budget: fields.get_or("budget", default.budget)?,
                isolation: fields.get_or("isolation", default.isolation)?,
                deadline: fields.get_or("deadline", default.deadline)?,
            })
        })
    }
}

impl ToJson for handfast::task::TaskTerms {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "revision": self.revision.to_json(), "capabilities": self.capabilities.to_json(), "resources": self.resources.to_json(), "upstreams": self.upstreams.to_json(), "budget": self.budget.to_json(), "isolation": self.isolation.to_json(), "deadline": self.deadline.to_json() })
    }
}

impl ToJson for handfast::task::Contract {
    fn to_json(&self) -> Value {
        json!({ "hash": self.hash.to_json(), "requester": self.requester.to_json(), "worker": self.worker.to_json(), "input": self.input.to_json(), "terms": self.terms.to_json() })
    }
}

impl FromJson for handfast::task::TaskOutcome {
    fn from_json(value: &Value) -> Result<Self> {
        match text(value) {
            "succeeded" => Ok(Self::Succeeded {}),
            "failed" => Ok(Self::Failed {}),
            "cancelled" => Ok(Self::Cancelled {}),
            other => panic!("there is no variant named {other}"),
        }
    }
}

impl ToJson for handfast::task::TaskOutcome {
    fn to_json(&self) -> Value {
        match self {
            Self::Succeeded {} => json!("succeeded"),
            Self::Failed {} => json!("failed"),
            Self::Cancelled {} => json!("cancelled"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::task::TaskArtifact {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                path: fields.get("path")?,
                hash: fields.get("hash")?,
                size: fields.get("size")?,
            })
        })
    }
}

impl ToJson for handfast::task::TaskArtifact {
    fn to_json(&self) -> Value {
        json!({ "path": self.path.to_json(), "hash": self.hash.to_json(), "size": self.size.to_json() })
    }
}

impl FromJson for handfast::task::TaskResult {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                outcome: fields.get("outcome")?,
                artifacts: fields.get("artifacts")?,
                usage: fields.get("usage")?,
                isolation: fields.get("isolation")?,
            })
        })
    }
}

impl ToJson for handfast::task::TaskResult {
    fn to_json(&self) -> Value {
        json!({ "outcome": self.outcome.to_json(), "artifacts": self.artifacts.to_json(), "usage": self.usage.to_json(), "isolation": self.isolation.to_json() })
    }
}

impl ToJson for handfast::task::Receipt {
    fn to_json(&self) -> Value {
        json!({ "contract": self.contract.to_json(), "result": self.result.to_json(), "at": self.at.to_json() })
    }
}

impl FromJson for handfast::task::UsageReport {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                at: fields.get_or("at", default.at)?,
                usage: fields.get_or("usage", default.usage)?,
            })
        })
    }
}

impl ToJson for handfast::task::Gauge {
    fn to_json(&self) -> Value {
        json!({ "used": self.used.to_json(), "left": self.left.to_json(), "per_hour": self.per_hour.to_json(), "lasts": self.lasts.to_json() })
    }
}

impl ToJson for handfast::task::Runway {
    fn to_json(&self) -> Value {
        json!({ "tokens": self.tokens.to_json(), "cost": self.cost.to_json(), "duration_ms": self.duration_ms.to_json(), "lasts": self.lasts.to_json() })
    }
}

impl ToJson for handfast::guard::OutboundUrl {
    fn to_json(&self) -> Value {
        json!({ "url": self.url.to_json(), "host": self.host.to_json(), "port": self.port.to_json() })
    }
}

impl FromJson for handfast::guard::Sandbox {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                isolation: fields.get_or("isolation", default.isolation)?,
                programs: fields.get_or("programs", default.programs)?,
                variables: fields.get_or("variables", default.variables)?,
                time_limit: fields.get_or("time_limit", default.time_limit)?,
                memory_bytes: fields.get_or("memory_bytes", default.memory_bytes)?,
                output_bytes: fields.get_or("output_bytes", default.output_bytes)?,
            })
        })
    }
}

impl FromJson for handfast::guard::Variable {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                name: fields.get_or("name", default.name)?,
                value: fields.get_or("value", default.value)?,
            })
        })
    }
}

impl ToJson for handfast::guard::Variable {
    fn to_json(&self) -> Value {
        json!({ "name": self.name.to_json(), "value": self.value.to_json() })
    }
}

impl FromJson for handfast::guard::RunCommand {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                arguments: fields.get_or("arguments", default.arguments)?,
                directory: fields.get_or("directory", default.directory)?,
                environment: fields.get_or("environment", default.environment)?,
            })
        })
    }
}

impl ToJson for handfast::guard::RunPermit {
    fn to_json(&self) -> Value {
        json!({ "arguments": self.arguments.to_json(), "environment": self.environment.to_json(), "directory": self.directory.to_json(), "network": self.network.to_json(), "isolation": self.isolation.to_json(), "time_limit": self.time_limit.to_json(), "memory_bytes": self.memory_bytes.to_json(), "output_bytes": self.output_bytes.to_json() })
    }
}

impl ToJson for handfast::guard::Attachment {
    fn to_json(&self) -> Value {
        json!({ "upstream": self.upstream.to_json(), "target": self.target.to_json() })
    }
}
