// Generated from the core's source by `make generate`. Do not edit.

#![allow(unused_imports)]

use handfast::Result;

use crate::get::{self, Get, Input};
use crate::handles::{self, Lease};
use crate::put::{self, Put};

type Operation = fn(&mut Input, &mut Vec<u8>) -> Result<()>;

pub static OPERATIONS: &[Operation] = &[
    public_key,
    verify_signature,
    digest,
    untrusted_for_model,
    untrusted_for_person,
    canonical_json,
    strict_json,
    json_digest,
    json_for_model,
    json_for_person,
    json_changed_paths,
    json_changes_for_person,
    root_public_key,
    parse_address,
    require_public_address,
    passkey_salt,
    read_certificates,
    verify_chain,
    chain_pin,
    chain_name,
    chain_leaf_der,
    chain_root_der,
    chain_root_certificate,
    compare_pins,
    consent_subject,
    subject_id,
    sign_approval,
    sign_withdrawal,
    consent_record,
    verify_consent,
    consent_standing,
    audit_verifier_new,
    audit_verifier_push,
    audit_verifier_push_line,
    audit_verifier_finish,
    reconcile_audits,
    artifact_writer_new,
    artifact_writer_push,
    artifact_writer_finish,
    artifact_writer_progress,
    artifact_writer_hash,
    artifact_writer_reader,
    artifact_reader_push,
    artifact_reader_finish,
    artifact_reader_progress,
    artifact_reader_hash,
    issue_grant,
    attenuate_grant,
    sign_publication,
    prove_request,
    verify_request,
    grant_verifier_new,
    grant_verifier_update,
    grant_verifier_verify,
    grant_verifier_authorize,
    sign_contract,
    read_contract,
    sign_receipt,
    verify_receipt,
    runway,
    check_artifact_path,
    check_outbound_url,
    check_resolved,
    run_permit,
    credential_table_new,
    credential_table_issue,
    credential_table_check,
    credential_table_end,
];

fn public_key(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let signing_key: handfast::crypto::SigningKey = args.get()?;
    handfast::crypto::SigningKey::public_key(&signing_key).put(out);
    Ok(())
}

fn verify_signature(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let public_key: handfast::crypto::PublicKey = args.get()?;
    let message = args.bytes()?;
    let signature: [u8; 64] = args.get()?;
    handfast::crypto::PublicKey::verify(&public_key, message, &signature)?;
    Ok(())
}

fn digest(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes()?;
    handfast::crypto::Digest::of(bytes).put(out);
    Ok(())
}

fn untrusted_for_model(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted: handfast::text::Untrusted = args.get()?;
    handfast::text::Untrusted::for_model(&untrusted).put(out);
    Ok(())
}

fn untrusted_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted: handfast::text::Untrusted = args.get()?;
    handfast::text::Untrusted::for_person(&untrusted).put(out);
    Ok(())
}

fn canonical_json(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes()?;
    handfast::document::Json::from_slice(bytes)?.put(out);
    Ok(())
}

fn strict_json(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes()?;
    handfast::document::Json::from_canonical(bytes)?.put(out);
    Ok(())
}

fn json_digest(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::document::Json = args.get()?;
    handfast::document::Json::digest(&json).put(out);
    Ok(())
}

fn json_for_model(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::document::Json = args.get()?;
    handfast::document::Json::for_model(&json).put(out);
    Ok(())
}

fn json_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::document::Json = args.get()?;
    handfast::document::Json::for_person(&json).put(out);
    Ok(())
}

fn json_changed_paths(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::document::Json = args.get()?;
    let other: handfast::document::Json = args.get()?;
    handfast::document::Json::changed_paths(&json, &other).put(out);
    Ok(())
}

fn json_changes_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::document::Json = args.get()?;
    let newer: handfast::document::Json = args.get()?;
    handfast::document::Json::changes_for_person(&json, &newer).put(out);
    Ok(())
}

fn root_public_key(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root_id: handfast::identity::RootId = args.get()?;
    handfast::identity::RootId::public_key(&root_id).put(out);
    Ok(())
}

fn parse_address(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let text = args.text()?;
    str::parse::<handfast::identity::Address>(text)?.put(out);
    Ok(())
}

fn require_public_address(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let address: handfast::identity::Address = args.get()?;
    handfast::identity::Address::require_public(&address)?;
    Ok(())
}

fn passkey_salt(_: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::identity::passkey_salt().put(out);
    Ok(())
}

fn read_certificates(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let file = args.bytes()?;
    handfast::identity::read_certificates(file)?.put(out);
    Ok(())
}

fn verify_chain(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let certificates: Vec<Vec<u8>> = args.get()?;
    let root: Option<handfast::identity::RootId> = args.get()?;
    let address: Option<String> = args.get()?;
    handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?.put(out);
    Ok(())
}

fn chain_pin(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::identity::Chain = args.get()?;
    handfast::identity::Chain::pin(&chain).put(out);
    Ok(())
}

fn chain_name(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::identity::Chain = args.get()?;
    handfast::identity::Chain::name(&chain).put(out);
    Ok(())
}

fn chain_leaf_der(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::identity::Chain = args.get()?;
    handfast::identity::Chain::leaf_der(&chain).put(out);
    Ok(())
}

fn chain_root_der(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::identity::Chain = args.get()?;
    handfast::identity::Chain::root_der(&chain).put(out);
    Ok(())
}

fn chain_root_certificate(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::identity::Chain = args.get()?;
    handfast::identity::Chain::root_certificate(&chain).put(out);
    Ok(())
}

fn compare_pins(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let pin: handfast::identity::Pin = args.get()?;
    let presented: handfast::identity::Pin = args.get()?;
    handfast::identity::Pin::compare(&pin, &presented)?.put(out);
    Ok(())
}

fn consent_subject(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::document::Json = args.get()?;
    handfast::consent::Terms::subject(&terms, &content)?.put(out);
    Ok(())
}

fn subject_id(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let subject: handfast::consent::Subject = args.get()?;
    handfast::consent::Subject::id(&subject)?.put(out);
    Ok(())
}

fn sign_approval(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::identity::Chain = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::document::Json = args.get()?;
    handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?.put(out);
    Ok(())
}

fn sign_withdrawal(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::identity::Chain = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let context = args.text()?;
    let version: u64 = args.get()?;
    handfast::consent::sign_withdrawal(now, &chain, &key, context, version)?.put(out);
    Ok(())
}

fn consent_record(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::document::Json = args.get()?;
    let approvals: Vec<String> = args.get()?;
    handfast::consent::consent_record(now, &terms, &content, &approvals)?.put(out);
    Ok(())
}

fn verify_consent(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let record = args.text()?;
    let expected: handfast::consent::ExpectedConsent = args.get()?;
    handfast::consent::verify_consent(now, record, &expected)?.put(out);
    Ok(())
}

fn consent_standing(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let consent: handfast::consent::Consent = args.get()?;
    let withdrawals: Vec<String> = args.get()?;
    handfast::consent::consent_standing(&consent, &withdrawals)?.put(out);
    Ok(())
}

fn audit_verifier_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::identity::RootId = args.get()?;
    let options: handfast::audit::AuditOptions = args.get()?;
    handles::keep(Box::new(handfast::audit::AuditVerifier::new(now, root, &options)?)).put(out);
    Ok(())
}

fn audit_verifier_push(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let bytes = args.bytes()?;
    handfast::audit::AuditVerifier::push(this.lend()?, bytes)?;
    Ok(())
}

fn audit_verifier_push_line(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let line = args.text()?;
    handfast::audit::AuditVerifier::push_line(this.lend()?, line)?;
    Ok(())
}

fn audit_verifier_finish(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::audit::AuditVerifier::finish(this.lend()?)?.put(out);
    Ok(())
}

fn reconcile_audits(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let first: handfast::audit::AuditSummary = args.get()?;
    let second: handfast::audit::AuditSummary = args.get()?;
    handfast::audit::reconcile_audits(&first, &second)?.put(out);
    Ok(())
}

fn artifact_writer_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let seed: handfast::crypto::Seed = args.get()?;
    handles::keep(Box::new(handfast::artifact::ArtifactWriter::new(seed))).put(out);
    Ok(())
}

fn artifact_writer_push(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let content = args.bytes()?;
    handfast::artifact::ArtifactWriter::push(this.lend()?, content)?.put(out);
    Ok(())
}

fn artifact_writer_finish(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactWriter::finish(this.lend()?)?.put(out);
    Ok(())
}

fn artifact_writer_progress(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactWriter::progress(this.lend()?).put(out);
    Ok(())
}

fn artifact_writer_hash(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactWriter::hash(this.lend()?)?.put(out);
    Ok(())
}

fn artifact_writer_reader(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handles::keep(Box::new(handfast::artifact::ArtifactWriter::reader(this.lend()?)?)).put(out);
    Ok(())
}

fn artifact_reader_push(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let sealed = args.bytes()?;
    handfast::artifact::ArtifactReader::push(this.lend()?, sealed)?.put(out);
    Ok(())
}

fn artifact_reader_finish(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactReader::finish(this.lend()?)?.put(out);
    Ok(())
}

fn artifact_reader_progress(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactReader::progress(this.lend()?).put(out);
    Ok(())
}

fn artifact_reader_hash(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::artifact::ArtifactReader::hash(this.lend()?).put(out);
    Ok(())
}

fn issue_grant(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed: handfast::crypto::Seed = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let principal: handfast::identity::RootId = args.get()?;
    let holder: handfast::crypto::PublicKey = args.get()?;
    let scope: handfast::grant::GrantScope = args.get()?;
    let lifetime: std::time::Duration = args.get()?;
    handfast::grant::issue_grant(now, seed, &key, principal, holder, &scope, lifetime)?.put(out);
    Ok(())
}

fn attenuate_grant(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed: handfast::crypto::Seed = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let grant = args.text()?;
    let holder: handfast::crypto::PublicKey = args.get()?;
    let narrowing: handfast::grant::Narrowing = args.get()?;
    handfast::grant::attenuate_grant(now, seed, &key, grant, holder, &narrowing)?.put(out);
    Ok(())
}

fn sign_publication(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::identity::Chain = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let listing: handfast::grant::Listing = args.get()?;
    handfast::grant::sign_publication(now, &chain, &key, &listing)?.put(out);
    Ok(())
}

fn prove_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed: handfast::crypto::Seed = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let grant: Option<String> = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    handfast::grant::prove_request(now, seed, &key, grant.as_deref(), request)?.put(out);
    Ok(())
}

fn verify_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    handfast::grant::verify_request(now, &request)?.put(out);
    Ok(())
}

fn grant_verifier_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let principal: handfast::identity::RootId = args.get()?;
    let key_set = args.text()?;
    let revocations = args.text()?;
    handles::keep(Box::new(handfast::grant::GrantVerifier::new(
        now,
        principal,
        key_set,
        revocations,
    )?))
    .put(out);
    Ok(())
}

fn grant_verifier_update(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    let key_set = args.text()?;
    let revocations = args.text()?;
    handfast::grant::GrantVerifier::update(this.lend()?, now, key_set, revocations)?;
    Ok(())
}

fn grant_verifier_verify(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    let grant = args.text()?;
    handfast::grant::GrantVerifier::verify(this.lend()?, now, grant)?.put(out);
    Ok(())
}

fn grant_verifier_authorize(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    let capability = args.text()?;
    let resource = args.text()?;
    handfast::grant::GrantVerifier::authorize(this.lend()?, now, &request, capability, resource)?
        .put(out);
    Ok(())
}

fn sign_contract(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::identity::Chain = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let worker: handfast::identity::RootId = args.get()?;
    let terms: handfast::task::TaskTerms = args.get()?;
    let input: handfast::document::Json = args.get()?;
    handfast::task::sign_contract(now, &chain, &key, worker, &terms, &input)?.put(out);
    Ok(())
}

fn read_contract(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let contract = args.text()?;
    handfast::task::read_contract(contract)?.put(out);
    Ok(())
}

fn sign_receipt(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::identity::Chain = args.get()?;
    let key: handfast::crypto::SigningKey = args.get()?;
    let contract = args.text()?;
    let result: handfast::task::TaskResult = args.get()?;
    handfast::task::sign_receipt(now, &chain, &key, contract, &result)?.put(out);
    Ok(())
}

fn verify_receipt(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let receipt = args.text()?;
    let contract = args.text()?;
    let requester: handfast::identity::RootId = args.get()?;
    let worker: handfast::identity::RootId = args.get()?;
    let known: Vec<handfast::identity::Chain> = args.get()?;
    handfast::task::verify_receipt(now, receipt, contract, requester, worker, &known)?.put(out);
    Ok(())
}

fn runway(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let budget: handfast::grant::Amounts = args.get()?;
    let deadline: handfast::Timestamp = args.get()?;
    let reports: Vec<handfast::task::UsageReport> = args.get()?;
    handfast::task::runway(&budget, deadline, &reports)?.put(out);
    Ok(())
}

fn check_artifact_path(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let path = args.text()?;
    handfast::guard::check_artifact_path(path)?;
    Ok(())
}

fn check_outbound_url(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let url = args.text()?;
    handfast::guard::check_outbound_url(url)?.put(out);
    Ok(())
}

fn check_resolved(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let addresses: Vec<String> = args.get()?;
    handfast::guard::check_resolved(&addresses)?;
    Ok(())
}

fn run_permit(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let terms: handfast::task::TaskTerms = args.get()?;
    let sandbox: handfast::guard::Sandbox = args.get()?;
    let command: handfast::guard::RunCommand = args.get()?;
    handfast::guard::run_permit(now, &terms, &sandbox, &command)?.put(out);
    Ok(())
}

fn credential_table_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let terms: handfast::task::TaskTerms = args.get()?;
    handles::keep(Box::new(handfast::guard::CredentialTable::new(&terms))).put(out);
    Ok(())
}

fn credential_table_issue(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    let seed: handfast::crypto::Seed = args.get()?;
    let upstream = args.text()?;
    let lifetime: std::time::Duration = args.get()?;
    handfast::guard::CredentialTable::issue(this.lend()?, now, seed, upstream, lifetime)?.put(out);
    Ok(())
}

fn credential_table_check(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    let handle = args.text()?;
    let url = args.text()?;
    handfast::guard::CredentialTable::check(this.lend()?, now, handle, url)?.put(out);
    Ok(())
}

fn credential_table_end(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let mut this: Lease = args.get()?;
    handfast::guard::CredentialTable::end(this.lend()?);
    Ok(())
}

impl Put for handfast::Remedy {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Discard => 0_u32.put(out),
            Self::FixCall => 1_u32.put(out),
            Self::AskPerson => 2_u32.put(out),
            Self::RetryLater => 3_u32.put(out),
            Self::CheckStore => 4_u32.put(out),
        }
    }
}

impl Put for handfast::Details {
    fn put(&self, out: &mut Vec<u8>) {
        self.reason.put(out);
        self.position.put(out);
        self.suggestion.put(out);
        self.limit.put(out);
        self.retry_after_ms.put(out);
        self.version.put(out);
        self.paths.put(out);
    }
}

impl Get for handfast::crypto::SigningKey {
    fn get(input: &mut Input) -> Result<Self> {
        input.get::<[u8; 32]>().map(Self::from)
    }
}

impl Get for handfast::crypto::PublicKey {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::crypto::PublicKey {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::crypto::Digest {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::crypto::Digest {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::text::Untrusted {
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(Self::new)
    }
}

impl Get for handfast::document::Json {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::document::Json {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::identity::Address {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::identity::Address {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::identity::Chain {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::identity::Chain {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::identity::Pin {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            root: input.get()?,
            leaf_key: input.get()?,
            leaf_hash: input.get()?,
            address: input.get()?,
            not_before: input.get()?,
            not_after: input.get()?,
        })
    }
}

impl Put for handfast::identity::Pin {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.leaf_key.put(out);
        self.leaf_hash.put(out);
        self.address.put(out);
        self.not_before.put(out);
        self.not_after.put(out);
    }
}

impl Put for handfast::identity::RootCertificate {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::identity::Succession {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Same => 0_u32.put(out),
            Self::Renewed => 1_u32.put(out),
            Self::Moved => 2_u32.put(out),
        }
    }
}

impl Get for handfast::consent::Terms {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.context)?;
        input.update(&mut value.kind)?;
        input.update(&mut value.version)?;
        input.update(&mut value.roots)?;
        input.update(&mut value.root_required)?;
        Ok(value)
    }
}

impl Put for handfast::consent::Terms {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.kind.put(out);
        self.version.put(out);
        self.roots.put(out);
        self.root_required.put(out);
    }
}

impl Get for handfast::consent::Subject {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            context: input.get()?,
            kind: input.get()?,
            version: input.get()?,
            roots: input.get()?,
            root_required: input.get()?,
            content: input.get()?,
        })
    }
}

impl Put for handfast::consent::Subject {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.kind.put(out);
        self.version.put(out);
        self.roots.put(out);
        self.root_required.put(out);
        self.content.put(out);
    }
}

impl Get for handfast::consent::ExpectedConsent {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.roots)?;
        input.update(&mut value.context)?;
        input.update(&mut value.kind)?;
        input.update(&mut value.version)?;
        input.update(&mut value.content)?;
        input.update(&mut value.chains)?;
        input.update(&mut value.root_required)?;
        Ok(value)
    }
}

impl Get for handfast::consent::SignedBy {
    fn get(input: &mut Input) -> Result<Self> {
        match input.get::<u32>()? {
            0 => Ok(Self::Root),
            1 => Ok(Self::Host),
            _ => Err(get::out_of_step()),
        }
    }
}

impl Put for handfast::consent::SignedBy {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Root => 0_u32.put(out),
            Self::Host => 1_u32.put(out),
        }
    }
}

impl Get for handfast::consent::Approver {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { root: input.get()?, signed_by: input.get()?, at: input.get()? })
    }
}

impl Put for handfast::consent::Approver {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.signed_by.put(out);
        self.at.put(out);
    }
}

impl Get for handfast::consent::Consent {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { terms: input.get()?, content: input.get()?, approvers: input.get()? })
    }
}

impl Put for handfast::consent::Consent {
    fn put(&self, out: &mut Vec<u8>) {
        self.terms.put(out);
        self.content.put(out);
        self.approvers.put(out);
    }
}

impl Put for handfast::consent::Withdrawal {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.context.put(out);
        self.version.put(out);
        self.at.put(out);
        self.chain.put(out);
    }
}

impl Put for handfast::consent::Standing {
    fn put(&self, out: &mut Vec<u8>) {
        self.stands.put(out);
        self.withdrawals.put(out);
    }
}

impl Get for handfast::audit::AuditOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.checkpoint)?;
        input.update(&mut value.chains)?;
        input.update(&mut value.shared_with)?;
        Ok(value)
    }
}

impl Get for handfast::audit::AuditHead {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { count: input.get()?, hash: input.get()? })
    }
}

impl Put for handfast::audit::AuditHead {
    fn put(&self, out: &mut Vec<u8>) {
        self.count.put(out);
        self.hash.put(out);
    }
}

impl Get for handfast::audit::ConsentRef {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { context: input.get()?, version: input.get()?, id: input.get()? })
    }
}

impl Put for handfast::audit::ConsentRef {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.version.put(out);
        self.id.put(out);
    }
}

impl Get for handfast::audit::LoggedConsent {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { consent: input.get()?, withdrawn: input.get()? })
    }
}

impl Put for handfast::audit::LoggedConsent {
    fn put(&self, out: &mut Vec<u8>) {
        self.consent.put(out);
        self.withdrawn.put(out);
    }
}

impl Get for handfast::audit::AuditSummary {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            root: input.get()?,
            head: input.get()?,
            signed_entries: input.get()?,
            shared_with: input.get()?,
            consents: input.get()?,
        })
    }
}

impl Put for handfast::audit::AuditSummary {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.head.put(out);
        self.signed_entries.put(out);
        self.shared_with.put(out);
        self.consents.put(out);
    }
}

impl Put for handfast::audit::ReconcileVerdict {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Agreed => 0_u32.put(out),
            Self::Withdrawn => 1_u32.put(out),
            Self::WithdrawnInOne => 2_u32.put(out),
            Self::Conflict => 3_u32.put(out),
            Self::OnlyFirst => 4_u32.put(out),
            Self::OnlySecond => 5_u32.put(out),
        }
    }
}

impl Put for handfast::audit::Reconciled {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.version.put(out);
        self.verdict.put(out);
    }
}

impl Get for handfast::crypto::Seed {
    fn get(input: &mut Input) -> Result<Self> {
        input.get::<[u8; 32]>().map(Self::from)
    }
}

impl Put for handfast::artifact::ArtifactProgress {
    fn put(&self, out: &mut Vec<u8>) {
        self.done.put(out);
        self.total.put(out);
    }
}

impl Get for handfast::grant::Amounts {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.tokens)?;
        input.update(&mut value.cost)?;
        input.update(&mut value.duration_ms)?;
        Ok(value)
    }
}

impl Put for handfast::grant::Amounts {
    fn put(&self, out: &mut Vec<u8>) {
        self.tokens.put(out);
        self.cost.put(out);
        self.duration_ms.put(out);
    }
}

impl Get for handfast::grant::GrantScope {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.capabilities)?;
        input.update(&mut value.resources)?;
        input.update(&mut value.budget)?;
        input.update(&mut value.uses)?;
        Ok(value)
    }
}

impl Put for handfast::grant::GrantScope {
    fn put(&self, out: &mut Vec<u8>) {
        self.capabilities.put(out);
        self.resources.put(out);
        self.budget.put(out);
        self.uses.put(out);
    }
}

impl Get for handfast::grant::Narrowing {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.capabilities)?;
        input.update(&mut value.resources)?;
        input.update(&mut value.budget)?;
        input.update(&mut value.uses)?;
        input.update(&mut value.lifetime)?;
        Ok(value)
    }
}

impl Get for handfast::grant::PublishedKey {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { key: input.get()?, retires_at: input.get()? })
    }
}

impl Get for handfast::grant::Listing {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.keys)?;
        input.update(&mut value.revoked)?;
        input.update(&mut value.sequence)?;
        input.update(&mut value.max_age)?;
        Ok(value)
    }
}

impl Put for handfast::grant::Publication {
    fn put(&self, out: &mut Vec<u8>) {
        self.jwks.put(out);
        self.key_set.put(out);
        self.revocations.put(out);
    }
}

impl Get for handfast::grant::HttpHeader {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.name)?;
        input.update(&mut value.value)?;
        Ok(value)
    }
}

impl Put for handfast::grant::HttpHeader {
    fn put(&self, out: &mut Vec<u8>) {
        self.name.put(out);
        self.value.put(out);
    }
}

impl Get for handfast::grant::HttpRequest {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.method)?;
        input.update(&mut value.url)?;
        input.update(&mut value.headers)?;
        input.update(&mut value.body)?;
        Ok(value)
    }
}

impl Put for handfast::grant::HttpRequest {
    fn put(&self, out: &mut Vec<u8>) {
        self.method.put(out);
        self.url.put(out);
        self.headers.put(out);
        self.body.put(out);
    }
}

impl Put for handfast::grant::ProofId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::grant::RequestProof {
    fn put(&self, out: &mut Vec<u8>) {
        self.key.put(out);
        self.id.put(out);
        self.remember_until.put(out);
        self.grant.put(out);
    }
}

impl Put for handfast::grant::Grant {
    fn put(&self, out: &mut Vec<u8>) {
        self.principal.put(out);
        self.holder.put(out);
        self.scope.put(out);
        self.expires_at.put(out);
        self.links.put(out);
    }
}

impl Put for handfast::grant::Caller {
    fn put(&self, out: &mut Vec<u8>) {
        self.proof.put(out);
        self.grant.put(out);
    }
}

impl Get for handfast::task::TaskId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::task::TaskId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::task::Isolation {
    fn get(input: &mut Input) -> Result<Self> {
        match input.get::<u32>()? {
            0 => Ok(Self::Unconfined),
            1 => Ok(Self::Sandbox),
            2 => Ok(Self::Vm),
            _ => Err(get::out_of_step()),
        }
    }
}

impl Put for handfast::task::Isolation {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Unconfined => 0_u32.put(out),
            Self::Sandbox => 1_u32.put(out),
            Self::Vm => 2_u32.put(out),
        }
    }
}

impl Get for handfast::task::TaskTerms {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.id)?;
        input.update(&mut value.revision)?;
        input.update(&mut value.capabilities)?;
        input.update(&mut value.resources)?;
        input.update(&mut value.upstreams)?;
        input.update(&mut value.budget)?;
        input.update(&mut value.isolation)?;
        input.update(&mut value.deadline)?;
        Ok(value)
    }
}

impl Put for handfast::task::TaskTerms {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.revision.put(out);
        self.capabilities.put(out);
        self.resources.put(out);
        self.upstreams.put(out);
        self.budget.put(out);
        self.isolation.put(out);
        self.deadline.put(out);
    }
}

impl Put for handfast::task::Contract {
    fn put(&self, out: &mut Vec<u8>) {
        self.hash.put(out);
        self.requester.put(out);
        self.worker.put(out);
        self.input.put(out);
        self.terms.put(out);
    }
}

impl Get for handfast::task::TaskOutcome {
    fn get(input: &mut Input) -> Result<Self> {
        match input.get::<u32>()? {
            0 => Ok(Self::Succeeded),
            1 => Ok(Self::Failed),
            2 => Ok(Self::Cancelled),
            _ => Err(get::out_of_step()),
        }
    }
}

impl Put for handfast::task::TaskOutcome {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Succeeded => 0_u32.put(out),
            Self::Failed => 1_u32.put(out),
            Self::Cancelled => 2_u32.put(out),
        }
    }
}

impl Get for handfast::task::TaskArtifact {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { path: input.get()?, hash: input.get()?, size: input.get()? })
    }
}

impl Put for handfast::task::TaskArtifact {
    fn put(&self, out: &mut Vec<u8>) {
        self.path.put(out);
        self.hash.put(out);
        self.size.put(out);
    }
}

impl Get for handfast::task::TaskResult {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            outcome: input.get()?,
            artifacts: input.get()?,
            usage: input.get()?,
            isolation: input.get()?,
        })
    }
}

impl Put for handfast::task::TaskResult {
    fn put(&self, out: &mut Vec<u8>) {
        self.outcome.put(out);
        self.artifacts.put(out);
        self.usage.put(out);
        self.isolation.put(out);
    }
}

impl Put for handfast::task::Receipt {
    fn put(&self, out: &mut Vec<u8>) {
        self.contract.put(out);
        self.result.put(out);
        self.at.put(out);
    }
}

impl Get for handfast::task::UsageReport {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.at)?;
        input.update(&mut value.usage)?;
        Ok(value)
    }
}

impl Put for handfast::task::Gauge {
    fn put(&self, out: &mut Vec<u8>) {
        self.used.put(out);
        self.left.put(out);
        self.per_hour.put(out);
        self.lasts.put(out);
    }
}

impl Put for handfast::task::Runway {
    fn put(&self, out: &mut Vec<u8>) {
        self.tokens.put(out);
        self.cost.put(out);
        self.duration_ms.put(out);
        self.lasts.put(out);
    }
}

impl Put for handfast::guard::OutboundUrl {
    fn put(&self, out: &mut Vec<u8>) {
        self.url.put(out);
        self.host.put(out);
        self.port.put(out);
    }
}

impl Get for handfast::guard::Sandbox {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.isolation)?;
        input.update(&mut value.programs)?;
        input.update(&mut value.variables)?;
        input.update(&mut value.time_limit)?;
        input.update(&mut value.memory_bytes)?;
        input.update(&mut value.output_bytes)?;
        Ok(value)
    }
}

impl Get for handfast::guard::Variable {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.name)?;
        input.update(&mut value.value)?;
        Ok(value)
    }
}

impl Put for handfast::guard::Variable {
    fn put(&self, out: &mut Vec<u8>) {
        self.name.put(out);
        self.value.put(out);
    }
}

impl Get for handfast::guard::RunCommand {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.arguments)?;
        input.update(&mut value.directory)?;
        input.update(&mut value.environment)?;
        Ok(value)
    }
}

impl Put for handfast::guard::RunPermit {
    fn put(&self, out: &mut Vec<u8>) {
        self.arguments.put(out);
        self.environment.put(out);
        self.directory.put(out);
        self.network.put(out);
        self.isolation.put(out);
        self.time_limit.put(out);
        self.memory_bytes.put(out);
        self.output_bytes.put(out);
    }
}

impl Put for handfast::guard::Attachment {
    fn put(&self, out: &mut Vec<u8>) {
        self.upstream.put(out);
        self.target.put(out);
    }
}
