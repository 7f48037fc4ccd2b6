// Generated from the core's source by `make generate`. Do not edit.

#include "table.h"

enum {
    T_Now,
    T_String,
    T_Timestamp,
    T_Duration,
    T_ErrorCode,
    T_Remedy,
    T_OptionalString,
    T_U64,
    T_OptionalU64,
    T_StringList,
    T_Details,
    T_SigningKey,
    T_PublicKey,
    T_Digest,
    T_Untrusted,
    T_Json,
    T_RootId,
    T_Address,
    T_Chain,
    T_Pin,
    T_RootCertificate,
    T_Succession,
    T_RootIdList,
    T_Bool,
    T_Terms,
    T_Subject,
    T_OptionalJson,
    T_ChainList,
    T_ExpectedConsent,
    T_SignedBy,
    T_Approver,
    T_ApproverList,
    T_Consent,
    T_Withdrawal,
    T_WithdrawalList,
    T_Standing,
    T_AuditVerifier,
    T_OptionalRootId,
    T_AuditOptions,
    T_AuditHead,
    T_ConsentRef,
    T_LoggedConsent,
    T_LoggedConsentList,
    T_AuditSummary,
    T_ReconcileVerdict,
    T_Reconciled,
    T_ArtifactWriter,
    T_Seed,
    T_ArtifactReader,
    T_ArtifactProgress,
    T_Amounts,
    T_GrantScope,
    T_OptionalStringList,
    T_OptionalDuration,
    T_Narrowing,
    T_OptionalTimestamp,
    T_PublishedKey,
    T_PublishedKeyList,
    T_DigestList,
    T_Listing,
    T_Publication,
    T_HttpHeader,
    T_HttpHeaderList,
    T_Bytes,
    T_HttpRequest,
    T_ProofId,
    T_RequestProof,
    T_GrantVerifier,
    T_Grant,
    T_Caller,
    T_TaskId,
    T_Isolation,
    T_TaskTerms,
    T_Contract,
    T_TaskOutcome,
    T_TaskArtifact,
    T_TaskArtifactList,
    T_TaskResult,
    T_Receipt,
    T_UsageReport,
    T_OptionalBool,
    T_Gauge,
    T_Runway,
    T_U32,
    T_OutboundUrl,
    T_Sandbox,
    T_Variable,
    T_VariableList,
    T_RunCommand,
    T_RunPermit,
    T_CredentialTable,
    T_Attachment,
    T_Signature,
    T_BytesList,
    T_ReconciledList,
    T_UsageReportList,
    T_OptionalTerms,
    T_OptionalExpectedConsent,
    T_OptionalAuditOptions,
    T_OptionalSeed,
    T_OptionalGrantScope,
    T_OptionalNarrowing,
    T_OptionalListing,
    T_OptionalHttpRequest,
    T_OptionalTaskTerms,
    T_OptionalAmounts,
    T_OptionalSandbox,
    T_OptionalRunCommand,
};

ID_FUNCTIONS(public_key)
ID_FUNCTIONS(digest)
ID_FUNCTIONS(root_id)
DEFAULT_FUNCTION(terms, HandfastTerms)
DEFAULT_FUNCTION(expected_consent, HandfastExpectedConsent)
DEFAULT_FUNCTION(audit_options, HandfastAuditOptions)
DEFAULT_FUNCTION(amounts, HandfastAmounts)
DEFAULT_FUNCTION(grant_scope, HandfastGrantScope)
DEFAULT_FUNCTION(narrowing, HandfastNarrowing)
DEFAULT_FUNCTION(listing, HandfastListing)
DEFAULT_FUNCTION(http_header, HandfastHttpHeader)
DEFAULT_FUNCTION(http_request, HandfastHttpRequest)
ID_FUNCTIONS(proof_id)
ID_FUNCTIONS(task_id)
DEFAULT_FUNCTION(task_terms, HandfastTaskTerms)
DEFAULT_FUNCTION(usage_report, HandfastUsageReport)
DEFAULT_FUNCTION(sandbox, HandfastSandbox)
DEFAULT_FUNCTION(variable, HandfastVariable)
DEFAULT_FUNCTION(run_command, HandfastRunCommand)
THUNK(public_key, (args[0], out))
THUNK(verify_signature, (args[0], *(HandfastBytes *)args[1], args[2]))
THUNK(digest, (*(HandfastBytes *)args[0], out))
THUNK(untrusted_for_model, (*(HandfastUntrusted *)args[0], out))
THUNK(untrusted_for_person, (*(HandfastUntrusted *)args[0], out))
THUNK(canonical_json, (*(HandfastBytes *)args[0], out))
THUNK(strict_json, (*(HandfastBytes *)args[0], out))
THUNK(json_digest, (*(HandfastJson *)args[0], out))
THUNK(json_for_model, (*(HandfastJson *)args[0], out))
THUNK(json_for_person, (*(HandfastJson *)args[0], out))
THUNK(json_changed_paths, (*(HandfastJson *)args[0], *(HandfastJson *)args[1], out))
THUNK(json_changes_for_person, (*(HandfastJson *)args[0], *(HandfastJson *)args[1], out))
THUNK(root_public_key, (args[0], out))
THUNK(parse_address, (*(HandfastString *)args[0], out))
THUNK(require_public_address, (*(HandfastAddress *)args[0]))
THUNK(passkey_salt, (out))
THUNK(read_certificates, (*(HandfastBytes *)args[0], out))
THUNK(verify_chain, (*(uint64_t *)args[0], *(HandfastBytesList *)args[1], *(void * *)args[2], *(void * *)args[3], out))
THUNK(chain_pin, (*(HandfastChain *)args[0], out))
THUNK(chain_name, (*(HandfastChain *)args[0], out))
THUNK(chain_leaf_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_certificate, (*(HandfastChain *)args[0], out))
THUNK(compare_pins, (args[0], args[1], out))
THUNK(consent_subject, (*(void **)args[0], *(HandfastJson *)args[1], out))
THUNK(subject_id, (args[0], out))
THUNK(sign_approval, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(void **)args[3], *(HandfastJson *)args[4], out))
THUNK(sign_withdrawal, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastString *)args[3], *(uint64_t *)args[4], out))
THUNK(consent_record, (*(uint64_t *)args[0], *(void **)args[1], *(HandfastJson *)args[2], *(HandfastStringList *)args[3], out))
THUNK(verify_consent, (*(uint64_t *)args[0], *(HandfastString *)args[1], *(void **)args[2], out))
THUNK(consent_standing, (args[0], *(HandfastStringList *)args[1], out))
THUNK(audit_verifier_new, (*(uint64_t *)args[0], args[1], *(void **)args[2], out))
THUNK(audit_verifier_push, (*(void * *)args[0], *(HandfastBytes *)args[1]))
THUNK(audit_verifier_push_line, (*(void * *)args[0], *(HandfastString *)args[1]))
THUNK(audit_verifier_finish, (*(void * *)args[0], out))
THUNK(reconcile_audits, (args[0], args[1], out))
THUNK(artifact_writer_new, (*(void **)args[0], out))
THUNK(artifact_writer_push, (*(void * *)args[0], *(HandfastBytes *)args[1], out))
THUNK(artifact_writer_finish, (*(void * *)args[0], out))
THUNK(artifact_writer_progress, (*(void * *)args[0], out))
THUNK(artifact_writer_hash, (*(void * *)args[0], out))
THUNK(artifact_writer_reader, (*(void * *)args[0], out))
THUNK(artifact_reader_push, (*(void * *)args[0], *(HandfastBytes *)args[1], out))
THUNK(artifact_reader_finish, (*(void * *)args[0], out))
THUNK(artifact_reader_progress, (*(void * *)args[0], out))
THUNK(artifact_reader_hash, (*(void * *)args[0], out))
THUNK(issue_grant, (*(uint64_t *)args[0], *(void **)args[1], args[2], args[3], args[4], *(void **)args[5], *(uint64_t *)args[6], out))
THUNK(attenuate_grant, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastString *)args[3], args[4], *(void **)args[5], out))
THUNK(sign_publication, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(void **)args[3], out))
THUNK(prove_request, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(void * *)args[3], *(void **)args[4], out))
THUNK(verify_request, (*(uint64_t *)args[0], *(void **)args[1], out))
THUNK(grant_verifier_new, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(grant_verifier_update, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastString *)args[3]))
THUNK(grant_verifier_verify, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], out))
THUNK(grant_verifier_authorize, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], *(HandfastString *)args[3], *(HandfastString *)args[4], out))
THUNK(sign_contract, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], args[3], *(void **)args[4], *(HandfastJson *)args[5], out))
THUNK(read_contract, (*(HandfastString *)args[0], out))
THUNK(sign_receipt, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastString *)args[3], args[4], out))
THUNK(verify_receipt, (*(uint64_t *)args[0], *(HandfastString *)args[1], *(HandfastString *)args[2], args[3], args[4], *(HandfastChainList *)args[5], out))
THUNK(runway, (*(void **)args[0], *(uint64_t *)args[1], *(HandfastUsageReportList *)args[2], out))
THUNK(check_artifact_path, (*(HandfastString *)args[0]))
THUNK(check_outbound_url, (*(HandfastString *)args[0], out))
THUNK(check_resolved, (*(HandfastStringList *)args[0]))
THUNK(run_permit, (*(uint64_t *)args[0], *(void **)args[1], *(void **)args[2], *(void **)args[3], out))
THUNK(credential_table_new, (*(void **)args[0], out))
THUNK(credential_table_issue, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], *(HandfastString *)args[3], *(uint64_t *)args[4], out))
THUNK(credential_table_check, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(credential_table_end, (*(void * *)args[0]))

const Type types[] = {
    [T_Now] = {.name = "Now", .kind = KIND_NOW, .size = sizeof(uint64_t), .item = &types[T_Timestamp]},
    [T_String] = {.name = "String", .kind = KIND_STRING, .size = sizeof(HandfastString)},
    [T_Timestamp] = {.name = "Timestamp", .kind = KIND_TIMESTAMP, .size = sizeof(uint64_t)},
    [T_Duration] = {.name = "Duration", .kind = KIND_DURATION, .size = sizeof(uint64_t)},
    [T_ErrorCode] = {.name = "ErrorCode", .kind = KIND_CHOICE, .size = sizeof(HandfastErrorCode), MEMBERS(
        {"malformed", NULL, 0, 1},
        {"unsupported_version", NULL, 0, 2},
        {"too_large", NULL, 0, 3},
        {"invalid_argument", NULL, 0, 4},
        {"bad_signature", NULL, 0, 5},
        {"bad_tag", NULL, 0, 6},
        {"table_full", NULL, 0, 7},
        {"closed", NULL, 0, 8},
        {"internal", NULL, 0, 9},
        {"chain_length", NULL, 0, 100},
        {"certificate_profile", NULL, 0, 101},
        {"root_not_self_signed", NULL, 0, 102},
        {"wrong_root", NULL, 0, 103},
        {"wrong_issuer", NULL, 0, 104},
        {"key_reused", NULL, 0, 105},
        {"leaf_lifetime", NULL, 0, 106},
        {"leaf_not_yet_valid", NULL, 0, 107},
        {"leaf_expired", NULL, 0, 108},
        {"wrong_address", NULL, 0, 109},
        {"leaf_superseded", NULL, 0, 110},
        {"leaf_conflict", NULL, 0, 111},
        {"weak_key", NULL, 0, 112},
        {"certificate_file", NULL, 0, 113},
        {"address_format", NULL, 0, 120},
        {"address_not_public", NULL, 0, 121},
        {"artifact_chunk", NULL, 0, 180},
        {"artifact_truncated", NULL, 0, 181},
        {"artifact_too_long", NULL, 0, 182},
        {"artifact_hash", NULL, 0, 183},
        {"artifact_unfinished", NULL, 0, 184},
        {"json_syntax", NULL, 0, 200},
        {"duplicate_key", NULL, 0, 201},
        {"lone_surrogate", NULL, 0, 202},
        {"inexact_number", NULL, 0, 203},
        {"too_deep", NULL, 0, 204},
        {"not_canonical", NULL, 0, 205},
        {"unknown_member", NULL, 0, 206},
        {"wrong_document_type", NULL, 0, 207},
        {"invalid_terms", NULL, 0, 220},
        {"unexpected_roots", NULL, 0, 221},
        {"wrong_context", NULL, 0, 222},
        {"wrong_kind", NULL, 0, 223},
        {"wrong_version", NULL, 0, 224},
        {"wrong_people", NULL, 0, 225},
        {"wrong_root_demand", NULL, 0, 226},
        {"wrong_content", NULL, 0, 227},
        {"not_a_party", NULL, 0, 228},
        {"host_asserted", NULL, 0, 229},
        {"duplicate_approval", NULL, 0, 230},
        {"missing_approval", NULL, 0, 231},
        {"withdrawn", NULL, 0, 232},
        {"code_format", NULL, 0, 300},
        {"code_word", NULL, 0, 301},
        {"code_spent", NULL, 0, 302},
        {"code_expired", NULL, 0, 303},
        {"unknown_channel", NULL, 0, 304},
        {"channel_in_use", NULL, 0, 305},
        {"bad_point", NULL, 0, 306},
        {"handshake_failed", NULL, 0, 307},
        {"unknown_handshake", NULL, 0, 308},
        {"own_root", NULL, 0, 309},
        {"fingerprint_mismatch", NULL, 0, 310},
        {"no_common_profile", NULL, 0, 311},
        {"not_admitted", NULL, 0, 312},
        {"link_format", NULL, 0, 313},
        {"invite_expired", NULL, 0, 314},
        {"unknown_invite", NULL, 0, 315},
        {"book_format", NULL, 0, 316},
        {"unknown_item", NULL, 0, 340},
        {"wrong_proof", NULL, 0, 341},
        {"too_many_tries", NULL, 0, 342},
        {"prompt_expired", NULL, 0, 343},
        {"item_closed", NULL, 0, 344},
        {"root_required", NULL, 0, 345},
        {"unknown_epoch", NULL, 0, 360},
        {"replayed", NULL, 0, 361},
        {"too_far_ahead", NULL, 0, 362},
        {"unknown_peer", NULL, 0, 363},
        {"bond_ended", NULL, 0, 364},
        {"outbox_full", NULL, 0, 365},
        {"inbox_full", NULL, 0, 366},
        {"rate_limited", NULL, 0, 367},
        {"id_reused", NULL, 0, 368},
        {"thread_closed", NULL, 0, 369},
        {"not_permitted", NULL, 0, 370},
        {"blocked", NULL, 0, 371},
        {"no_move", NULL, 0, 372},
        {"store_key", NULL, 0, 400},
        {"store_damaged", NULL, 0, 401},
        {"store_too_new", NULL, 0, 402},
        {"store_empty", NULL, 0, 403},
        {"wrong_revision", NULL, 0, 404},
        {"store_required", NULL, 0, 405},
        {"no_store", NULL, 0, 406},
        {"store_conflict", NULL, 0, 407},
        {"audit_out_of_order", NULL, 0, 550},
        {"audit_altered", NULL, 0, 551},
        {"audit_rewritten", NULL, 0, 552},
        {"audit_truncated", NULL, 0, 553},
        {"audit_contradicts", NULL, 0, 554},
        {"invalid_scope", NULL, 0, 600},
        {"grant_too_deep", NULL, 0, 601},
        {"unknown_key", NULL, 0, 602},
        {"wrong_principal", NULL, 0, 603},
        {"wrong_parent", NULL, 0, 604},
        {"grant_lifetime", NULL, 0, 605},
        {"grant_widened", NULL, 0, 606},
        {"grant_not_yet_valid", NULL, 0, 607},
        {"grant_expired", NULL, 0, 608},
        {"grant_revoked", NULL, 0, 609},
        {"key_retired", NULL, 0, 610},
        {"wrong_key_set", NULL, 0, 611},
        {"revocations_stale", NULL, 0, 612},
        {"wrong_holder", NULL, 0, 613},
        {"not_granted", NULL, 0, 614},
        {"grant_used_up", NULL, 0, 615},
        {"uses_not_counted", NULL, 0, 616},
        {"unknown_grant", NULL, 0, 617},
        {"grant_replaced", NULL, 0, 618},
        {"proof_required", NULL, 0, 630},
        {"proof_mismatch", NULL, 0, 631},
        {"proof_expired", NULL, 0, 632},
        {"identity_asserted", NULL, 0, 633},
        {"invalid_contract", NULL, 0, 640},
        {"wrong_party", NULL, 0, 641},
        {"wrong_contract", NULL, 0, 642},
        {"isolation_downgrade", NULL, 0, 643},
        {"usage_unknown", NULL, 0, 644},
        {"over_budget", NULL, 0, 645},
        {"usage_decreased", NULL, 0, 646},
        {"task_expired", NULL, 0, 647},
        {"task_not_running", NULL, 0, 648},
        {"unknown_task", NULL, 0, 649},
        {"task_settled", NULL, 0, 650},
        {"stale_revision", NULL, 0, 651},
        {"consent_required", NULL, 0, 652},
        {"unsafe_path", NULL, 0, 670},
        {"unsafe_url", NULL, 0, 671},
        {"unknown_handle", NULL, 0, 672},
        {"handle_expired", NULL, 0, 673},
        {"wrong_upstream", NULL, 0, 674},
        {"no_sandbox", NULL, 0, 675},
        {"program_not_allowed", NULL, 0, 676})},
    [T_Remedy] = {.name = "Remedy", .kind = KIND_CHOICE, .size = sizeof(HandfastRemedy), MEMBERS(
        {"discard", NULL, 0, 1},
        {"fix_call", NULL, 0, 2},
        {"ask_person", NULL, 0, 3},
        {"retry_later", NULL, 0, 4},
        {"check_store", NULL, 0, 5})},
    [T_OptionalString] = {.name = "OptionalString", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_String]},
    [T_U64] = {.name = "U64", .kind = KIND_U64, .size = sizeof(uint64_t)},
    [T_OptionalU64] = {.name = "OptionalU64", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_U64]},
    [T_StringList] = {.name = "StringList", .kind = KIND_LIST, .size = sizeof(HandfastStringList), .item = &types[T_String]},
    [T_Details] = {.name = "Details", .kind = KIND_RECORD, .size = sizeof(HandfastDetails), MEMBERS(
        {"reason", &types[T_OptionalString], offsetof(HandfastDetails, reason), 0},
        {"position", &types[T_OptionalU64], offsetof(HandfastDetails, position), 0},
        {"suggestion", &types[T_OptionalString], offsetof(HandfastDetails, suggestion), 0},
        {"limit", &types[T_OptionalU64], offsetof(HandfastDetails, limit), 0},
        {"retry_after_ms", &types[T_OptionalU64], offsetof(HandfastDetails, retry_after_ms), 0},
        {"version", &types[T_OptionalU64], offsetof(HandfastDetails, version), 0},
        {"paths", &types[T_StringList], offsetof(HandfastDetails, paths), 0})},
    [T_SigningKey] = {.name = "SigningKey", .kind = KIND_ARRAY, .size = sizeof(HandfastSigningKey)},
    [T_PublicKey] = {.name = "PublicKey", .kind = KIND_ID, .size = sizeof(HandfastPublicKey), .parse = parse_public_key, .text = text_public_key},
    [T_Digest] = {.name = "Digest", .kind = KIND_ID, .size = sizeof(HandfastDigest), .parse = parse_digest, .text = text_digest},
    [T_Untrusted] = {.name = "Untrusted", .kind = KIND_UNTRUSTED, .size = sizeof(HandfastUntrusted)},
    [T_Json] = {.name = "Json", .kind = KIND_STRING, .size = sizeof(HandfastJson)},
    [T_RootId] = {.name = "RootId", .kind = KIND_ID, .size = sizeof(HandfastRootId), .parse = parse_root_id, .text = text_root_id},
    [T_Address] = {.name = "Address", .kind = KIND_STRING, .size = sizeof(HandfastAddress)},
    [T_Chain] = {.name = "Chain", .kind = KIND_STRING, .size = sizeof(HandfastChain)},
    [T_Pin] = {.name = "Pin", .kind = KIND_RECORD, .size = sizeof(HandfastPin), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastPin, root), 0},
        {"leaf_key", &types[T_PublicKey], offsetof(HandfastPin, leaf_key), 0},
        {"leaf_hash", &types[T_Digest], offsetof(HandfastPin, leaf_hash), 0},
        {"address", &types[T_Address], offsetof(HandfastPin, address), 0},
        {"not_before", &types[T_Timestamp], offsetof(HandfastPin, not_before), 0},
        {"not_after", &types[T_Timestamp], offsetof(HandfastPin, not_after), 0})},
    [T_RootCertificate] = {.name = "RootCertificate", .kind = KIND_STRING, .size = sizeof(HandfastRootCertificate)},
    [T_Succession] = {.name = "Succession", .kind = KIND_CHOICE, .size = sizeof(HandfastSuccession), MEMBERS(
        {"same", NULL, 0, 1},
        {"renewed", NULL, 0, 2},
        {"moved", NULL, 0, 3})},
    [T_RootIdList] = {.name = "RootIdList", .kind = KIND_LIST, .size = sizeof(HandfastRootIdList), .item = &types[T_RootId]},
    [T_Bool] = {.name = "Bool", .kind = KIND_BOOL, .size = sizeof(bool)},
    [T_Terms] = {.name = "Terms", .kind = KIND_RECORD, .size = sizeof(HandfastTerms), .fill = fill_terms, MEMBERS(
        {"context", &types[T_String], offsetof(HandfastTerms, context), 0},
        {"kind", &types[T_String], offsetof(HandfastTerms, kind), 0},
        {"version", &types[T_U64], offsetof(HandfastTerms, version), 0},
        {"roots", &types[T_RootIdList], offsetof(HandfastTerms, roots), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastTerms, root_required), 0})},
    [T_Subject] = {.name = "Subject", .kind = KIND_RECORD, .size = sizeof(HandfastSubject), MEMBERS(
        {"context", &types[T_String], offsetof(HandfastSubject, context), 0},
        {"kind", &types[T_String], offsetof(HandfastSubject, kind), 0},
        {"version", &types[T_U64], offsetof(HandfastSubject, version), 0},
        {"roots", &types[T_Digest], offsetof(HandfastSubject, roots), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastSubject, root_required), 0},
        {"content", &types[T_Digest], offsetof(HandfastSubject, content), 0})},
    [T_OptionalJson] = {.name = "OptionalJson", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Json]},
    [T_ChainList] = {.name = "ChainList", .kind = KIND_LIST, .size = sizeof(HandfastChainList), .item = &types[T_Chain]},
    [T_ExpectedConsent] = {.name = "ExpectedConsent", .kind = KIND_RECORD, .size = sizeof(HandfastExpectedConsent), .fill = fill_expected_consent, MEMBERS(
        {"roots", &types[T_RootIdList], offsetof(HandfastExpectedConsent, roots), 0},
        {"context", &types[T_String], offsetof(HandfastExpectedConsent, context), 0},
        {"kind", &types[T_OptionalString], offsetof(HandfastExpectedConsent, kind), 0},
        {"version", &types[T_OptionalU64], offsetof(HandfastExpectedConsent, version), 0},
        {"content", &types[T_OptionalJson], offsetof(HandfastExpectedConsent, content), 0},
        {"chains", &types[T_ChainList], offsetof(HandfastExpectedConsent, chains), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastExpectedConsent, root_required), 0})},
    [T_SignedBy] = {.name = "SignedBy", .kind = KIND_CHOICE, .size = sizeof(HandfastSignedBy), MEMBERS(
        {"root", NULL, 0, 1},
        {"host", NULL, 0, 2})},
    [T_Approver] = {.name = "Approver", .kind = KIND_RECORD, .size = sizeof(HandfastApprover), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastApprover, root), 0},
        {"signed_by", &types[T_SignedBy], offsetof(HandfastApprover, signed_by), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastApprover, at), 0})},
    [T_ApproverList] = {.name = "ApproverList", .kind = KIND_LIST, .size = sizeof(HandfastApproverList), .item = &types[T_Approver]},
    [T_Consent] = {.name = "Consent", .kind = KIND_RECORD, .size = sizeof(HandfastConsent), MEMBERS(
        {"terms", &types[T_Terms], offsetof(HandfastConsent, terms), 0},
        {"content", &types[T_Json], offsetof(HandfastConsent, content), 0},
        {"approvers", &types[T_ApproverList], offsetof(HandfastConsent, approvers), 0})},
    [T_Withdrawal] = {.name = "Withdrawal", .kind = KIND_RECORD, .size = sizeof(HandfastWithdrawal), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastWithdrawal, root), 0},
        {"context", &types[T_String], offsetof(HandfastWithdrawal, context), 0},
        {"version", &types[T_U64], offsetof(HandfastWithdrawal, version), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastWithdrawal, at), 0},
        {"chain", &types[T_Chain], offsetof(HandfastWithdrawal, chain), 0})},
    [T_WithdrawalList] = {.name = "WithdrawalList", .kind = KIND_LIST, .size = sizeof(HandfastWithdrawalList), .item = &types[T_Withdrawal]},
    [T_Standing] = {.name = "Standing", .kind = KIND_RECORD, .size = sizeof(HandfastStanding), MEMBERS(
        {"stands", &types[T_Bool], offsetof(HandfastStanding, stands), 0},
        {"withdrawals", &types[T_WithdrawalList], offsetof(HandfastStanding, withdrawals), 0})},
    [T_AuditVerifier] = {.name = "AuditVerifier", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_OptionalRootId] = {.name = "OptionalRootId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_RootId]},
    [T_AuditOptions] = {.name = "AuditOptions", .kind = KIND_RECORD, .size = sizeof(HandfastAuditOptions), .fill = fill_audit_options, MEMBERS(
        {"checkpoint", &types[T_OptionalString], offsetof(HandfastAuditOptions, checkpoint), 0},
        {"chains", &types[T_ChainList], offsetof(HandfastAuditOptions, chains), 0},
        {"shared_with", &types[T_OptionalRootId], offsetof(HandfastAuditOptions, shared_with), 0})},
    [T_AuditHead] = {.name = "AuditHead", .kind = KIND_RECORD, .size = sizeof(HandfastAuditHead), MEMBERS(
        {"count", &types[T_U64], offsetof(HandfastAuditHead, count), 0},
        {"hash", &types[T_Digest], offsetof(HandfastAuditHead, hash), 0})},
    [T_ConsentRef] = {.name = "ConsentRef", .kind = KIND_RECORD, .size = sizeof(HandfastConsentRef), MEMBERS(
        {"context", &types[T_Digest], offsetof(HandfastConsentRef, context), 0},
        {"version", &types[T_U64], offsetof(HandfastConsentRef, version), 0},
        {"id", &types[T_Digest], offsetof(HandfastConsentRef, id), 0})},
    [T_LoggedConsent] = {.name = "LoggedConsent", .kind = KIND_RECORD, .size = sizeof(HandfastLoggedConsent), MEMBERS(
        {"consent", &types[T_ConsentRef], offsetof(HandfastLoggedConsent, consent), 0},
        {"withdrawn", &types[T_Bool], offsetof(HandfastLoggedConsent, withdrawn), 0})},
    [T_LoggedConsentList] = {.name = "LoggedConsentList", .kind = KIND_LIST, .size = sizeof(HandfastLoggedConsentList), .item = &types[T_LoggedConsent]},
    [T_AuditSummary] = {.name = "AuditSummary", .kind = KIND_RECORD, .size = sizeof(HandfastAuditSummary), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastAuditSummary, root), 0},
        {"head", &types[T_AuditHead], offsetof(HandfastAuditSummary, head), 0},
        {"signed_entries", &types[T_U64], offsetof(HandfastAuditSummary, signed_entries), 0},
        {"shared_with", &types[T_OptionalRootId], offsetof(HandfastAuditSummary, shared_with), 0},
        {"consents", &types[T_LoggedConsentList], offsetof(HandfastAuditSummary, consents), 0})},
    [T_ReconcileVerdict] = {.name = "ReconcileVerdict", .kind = KIND_CHOICE, .size = sizeof(HandfastReconcileVerdict), MEMBERS(
        {"agreed", NULL, 0, 1},
        {"withdrawn", NULL, 0, 2},
        {"withdrawn_in_one", NULL, 0, 3},
        {"conflict", NULL, 0, 4},
        {"only_first", NULL, 0, 5},
        {"only_second", NULL, 0, 6})},
    [T_Reconciled] = {.name = "Reconciled", .kind = KIND_RECORD, .size = sizeof(HandfastReconciled), MEMBERS(
        {"context", &types[T_Digest], offsetof(HandfastReconciled, context), 0},
        {"version", &types[T_U64], offsetof(HandfastReconciled, version), 0},
        {"verdict", &types[T_ReconcileVerdict], offsetof(HandfastReconciled, verdict), 0})},
    [T_ArtifactWriter] = {.name = "ArtifactWriter", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_Seed] = {.name = "Seed", .kind = KIND_ARRAY, .size = sizeof(HandfastSeed)},
    [T_ArtifactReader] = {.name = "ArtifactReader", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_ArtifactProgress] = {.name = "ArtifactProgress", .kind = KIND_RECORD, .size = sizeof(HandfastArtifactProgress), MEMBERS(
        {"done", &types[T_U64], offsetof(HandfastArtifactProgress, done), 0},
        {"total", &types[T_U64], offsetof(HandfastArtifactProgress, total), 0})},
    [T_Amounts] = {.name = "Amounts", .kind = KIND_RECORD, .size = sizeof(HandfastAmounts), .fill = fill_amounts, MEMBERS(
        {"tokens", &types[T_OptionalU64], offsetof(HandfastAmounts, tokens), 0},
        {"cost", &types[T_OptionalU64], offsetof(HandfastAmounts, cost), 0},
        {"duration_ms", &types[T_OptionalU64], offsetof(HandfastAmounts, duration_ms), 0})},
    [T_GrantScope] = {.name = "GrantScope", .kind = KIND_RECORD, .size = sizeof(HandfastGrantScope), .fill = fill_grant_scope, MEMBERS(
        {"capabilities", &types[T_StringList], offsetof(HandfastGrantScope, capabilities), 0},
        {"resources", &types[T_StringList], offsetof(HandfastGrantScope, resources), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastGrantScope, budget), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastGrantScope, uses), 0})},
    [T_OptionalStringList] = {.name = "OptionalStringList", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_StringList]},
    [T_OptionalDuration] = {.name = "OptionalDuration", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Duration]},
    [T_Narrowing] = {.name = "Narrowing", .kind = KIND_RECORD, .size = sizeof(HandfastNarrowing), .fill = fill_narrowing, MEMBERS(
        {"capabilities", &types[T_OptionalStringList], offsetof(HandfastNarrowing, capabilities), 0},
        {"resources", &types[T_OptionalStringList], offsetof(HandfastNarrowing, resources), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastNarrowing, budget), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastNarrowing, uses), 0},
        {"lifetime", &types[T_OptionalDuration], offsetof(HandfastNarrowing, lifetime), 0})},
    [T_OptionalTimestamp] = {.name = "OptionalTimestamp", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Timestamp]},
    [T_PublishedKey] = {.name = "PublishedKey", .kind = KIND_RECORD, .size = sizeof(HandfastPublishedKey), MEMBERS(
        {"key", &types[T_PublicKey], offsetof(HandfastPublishedKey, key), 0},
        {"retires_at", &types[T_OptionalTimestamp], offsetof(HandfastPublishedKey, retires_at), 0})},
    [T_PublishedKeyList] = {.name = "PublishedKeyList", .kind = KIND_LIST, .size = sizeof(HandfastPublishedKeyList), .item = &types[T_PublishedKey]},
    [T_DigestList] = {.name = "DigestList", .kind = KIND_LIST, .size = sizeof(HandfastDigestList), .item = &types[T_Digest]},
    [T_Listing] = {.name = "Listing", .kind = KIND_RECORD, .size = sizeof(HandfastListing), .fill = fill_listing, MEMBERS(
        {"keys", &types[T_PublishedKeyList], offsetof(HandfastListing, keys), 0},
        {"revoked", &types[T_DigestList], offsetof(HandfastListing, revoked), 0},
        {"sequence", &types[T_U64], offsetof(HandfastListing, sequence), 0},
        {"max_age", &types[T_Duration], offsetof(HandfastListing, max_age), 0})},
    [T_Publication] = {.name = "Publication", .kind = KIND_RECORD, .size = sizeof(HandfastPublication), MEMBERS(
        {"jwks", &types[T_String], offsetof(HandfastPublication, jwks), 0},
        {"key_set", &types[T_String], offsetof(HandfastPublication, key_set), 0},
        {"revocations", &types[T_String], offsetof(HandfastPublication, revocations), 0})},
    [T_HttpHeader] = {.name = "HttpHeader", .kind = KIND_RECORD, .size = sizeof(HandfastHttpHeader), .fill = fill_http_header, MEMBERS(
        {"name", &types[T_String], offsetof(HandfastHttpHeader, name), 0},
        {"value", &types[T_String], offsetof(HandfastHttpHeader, value), 0})},
    [T_HttpHeaderList] = {.name = "HttpHeaderList", .kind = KIND_LIST, .size = sizeof(HandfastHttpHeaderList), .item = &types[T_HttpHeader]},
    [T_Bytes] = {.name = "Bytes", .kind = KIND_BYTES, .size = sizeof(HandfastBytes)},
    [T_HttpRequest] = {.name = "HttpRequest", .kind = KIND_RECORD, .size = sizeof(HandfastHttpRequest), .fill = fill_http_request, MEMBERS(
        {"method", &types[T_String], offsetof(HandfastHttpRequest, method), 0},
        {"url", &types[T_String], offsetof(HandfastHttpRequest, url), 0},
        {"headers", &types[T_HttpHeaderList], offsetof(HandfastHttpRequest, headers), 0},
        {"body", &types[T_Bytes], offsetof(HandfastHttpRequest, body), 0})},
    [T_ProofId] = {.name = "ProofId", .kind = KIND_ID, .size = sizeof(HandfastProofId), .parse = parse_proof_id, .text = text_proof_id},
    [T_RequestProof] = {.name = "RequestProof", .kind = KIND_RECORD, .size = sizeof(HandfastRequestProof), MEMBERS(
        {"key", &types[T_PublicKey], offsetof(HandfastRequestProof, key), 0},
        {"id", &types[T_ProofId], offsetof(HandfastRequestProof, id), 0},
        {"remember_until", &types[T_Timestamp], offsetof(HandfastRequestProof, remember_until), 0},
        {"grant", &types[T_OptionalString], offsetof(HandfastRequestProof, grant), 0})},
    [T_GrantVerifier] = {.name = "GrantVerifier", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_Grant] = {.name = "Grant", .kind = KIND_RECORD, .size = sizeof(HandfastGrant), MEMBERS(
        {"principal", &types[T_RootId], offsetof(HandfastGrant, principal), 0},
        {"holder", &types[T_PublicKey], offsetof(HandfastGrant, holder), 0},
        {"scope", &types[T_GrantScope], offsetof(HandfastGrant, scope), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastGrant, expires_at), 0},
        {"links", &types[T_DigestList], offsetof(HandfastGrant, links), 0})},
    [T_Caller] = {.name = "Caller", .kind = KIND_RECORD, .size = sizeof(HandfastCaller), MEMBERS(
        {"proof", &types[T_ProofId], offsetof(HandfastCaller, proof), 0},
        {"grant", &types[T_Grant], offsetof(HandfastCaller, grant), 0})},
    [T_TaskId] = {.name = "TaskId", .kind = KIND_ID, .size = sizeof(HandfastTaskId), .parse = parse_task_id, .text = text_task_id},
    [T_Isolation] = {.name = "Isolation", .kind = KIND_CHOICE, .size = sizeof(HandfastIsolation), MEMBERS(
        {"unconfined", NULL, 0, 1},
        {"sandbox", NULL, 0, 2},
        {"vm", NULL, 0, 3})},
    [T_TaskTerms] = {.name = "TaskTerms", .kind = KIND_RECORD, .size = sizeof(HandfastTaskTerms), .fill = fill_task_terms, MEMBERS(
        {"id", &types[T_TaskId], offsetof(HandfastTaskTerms, id), 0},
        {"revision", &types[T_U64], offsetof(HandfastTaskTerms, revision), 0},
        {"capabilities", &types[T_StringList], offsetof(HandfastTaskTerms, capabilities), 0},
        {"resources", &types[T_StringList], offsetof(HandfastTaskTerms, resources), 0},
        {"upstreams", &types[T_StringList], offsetof(HandfastTaskTerms, upstreams), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastTaskTerms, budget), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskTerms, isolation), 0},
        {"deadline", &types[T_Timestamp], offsetof(HandfastTaskTerms, deadline), 0})},
    [T_Contract] = {.name = "Contract", .kind = KIND_RECORD, .size = sizeof(HandfastContract), MEMBERS(
        {"hash", &types[T_Digest], offsetof(HandfastContract, hash), 0},
        {"requester", &types[T_Chain], offsetof(HandfastContract, requester), 0},
        {"worker", &types[T_RootId], offsetof(HandfastContract, worker), 0},
        {"input", &types[T_Digest], offsetof(HandfastContract, input), 0},
        {"terms", &types[T_TaskTerms], offsetof(HandfastContract, terms), 0})},
    [T_TaskOutcome] = {.name = "TaskOutcome", .kind = KIND_CHOICE, .size = sizeof(HandfastTaskOutcome), MEMBERS(
        {"succeeded", NULL, 0, 1},
        {"failed", NULL, 0, 2},
        {"cancelled", NULL, 0, 3})},
    [T_TaskArtifact] = {.name = "TaskArtifact", .kind = KIND_RECORD, .size = sizeof(HandfastTaskArtifact), MEMBERS(
        {"path", &types[T_String], offsetof(HandfastTaskArtifact, path), 0},
        {"hash", &types[T_Digest], offsetof(HandfastTaskArtifact, hash), 0},
        {"size", &types[T_U64], offsetof(HandfastTaskArtifact, size), 0})},
    [T_TaskArtifactList] = {.name = "TaskArtifactList", .kind = KIND_LIST, .size = sizeof(HandfastTaskArtifactList), .item = &types[T_TaskArtifact]},
    [T_TaskResult] = {.name = "TaskResult", .kind = KIND_RECORD, .size = sizeof(HandfastTaskResult), MEMBERS(
        {"outcome", &types[T_TaskOutcome], offsetof(HandfastTaskResult, outcome), 0},
        {"artifacts", &types[T_TaskArtifactList], offsetof(HandfastTaskResult, artifacts), 0},
        {"usage", &types[T_Amounts], offsetof(HandfastTaskResult, usage), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskResult, isolation), 0})},
    [T_Receipt] = {.name = "Receipt", .kind = KIND_RECORD, .size = sizeof(HandfastReceipt), MEMBERS(
        {"contract", &types[T_Contract], offsetof(HandfastReceipt, contract), 0},
        {"result", &types[T_TaskResult], offsetof(HandfastReceipt, result), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastReceipt, at), 0})},
    [T_UsageReport] = {.name = "UsageReport", .kind = KIND_RECORD, .size = sizeof(HandfastUsageReport), .fill = fill_usage_report, MEMBERS(
        {"at", &types[T_Timestamp], offsetof(HandfastUsageReport, at), 0},
        {"usage", &types[T_Amounts], offsetof(HandfastUsageReport, usage), 0})},
    [T_OptionalBool] = {.name = "OptionalBool", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Bool]},
    [T_Gauge] = {.name = "Gauge", .kind = KIND_RECORD, .size = sizeof(HandfastGauge), MEMBERS(
        {"used", &types[T_OptionalU64], offsetof(HandfastGauge, used), 0},
        {"left", &types[T_OptionalU64], offsetof(HandfastGauge, left), 0},
        {"per_hour", &types[T_OptionalU64], offsetof(HandfastGauge, per_hour), 0},
        {"lasts", &types[T_OptionalBool], offsetof(HandfastGauge, lasts), 0})},
    [T_Runway] = {.name = "Runway", .kind = KIND_RECORD, .size = sizeof(HandfastRunway), MEMBERS(
        {"tokens", &types[T_Gauge], offsetof(HandfastRunway, tokens), 0},
        {"cost", &types[T_Gauge], offsetof(HandfastRunway, cost), 0},
        {"duration_ms", &types[T_Gauge], offsetof(HandfastRunway, duration_ms), 0},
        {"lasts", &types[T_OptionalBool], offsetof(HandfastRunway, lasts), 0})},
    [T_U32] = {.name = "U32", .kind = KIND_U32, .size = sizeof(uint32_t)},
    [T_OutboundUrl] = {.name = "OutboundUrl", .kind = KIND_RECORD, .size = sizeof(HandfastOutboundUrl), MEMBERS(
        {"url", &types[T_String], offsetof(HandfastOutboundUrl, url), 0},
        {"host", &types[T_String], offsetof(HandfastOutboundUrl, host), 0},
        {"port", &types[T_U32], offsetof(HandfastOutboundUrl, port), 0})},
    [T_Sandbox] = {.name = "Sandbox", .kind = KIND_RECORD, .size = sizeof(HandfastSandbox), .fill = fill_sandbox, MEMBERS(
        {"isolation", &types[T_Isolation], offsetof(HandfastSandbox, isolation), 0},
        {"programs", &types[T_StringList], offsetof(HandfastSandbox, programs), 0},
        {"variables", &types[T_StringList], offsetof(HandfastSandbox, variables), 0},
        {"time_limit", &types[T_Duration], offsetof(HandfastSandbox, time_limit), 0},
        {"memory_bytes", &types[T_U64], offsetof(HandfastSandbox, memory_bytes), 0},
        {"output_bytes", &types[T_U64], offsetof(HandfastSandbox, output_bytes), 0})},
    [T_Variable] = {.name = "Variable", .kind = KIND_RECORD, .size = sizeof(HandfastVariable), .fill = fill_variable, MEMBERS(
        {"name", &types[T_String], offsetof(HandfastVariable, name), 0},
        {"value", &types[T_String], offsetof(HandfastVariable, value), 0})},
    [T_VariableList] = {.name = "VariableList", .kind = KIND_LIST, .size = sizeof(HandfastVariableList), .item = &types[T_Variable]},
    [T_RunCommand] = {.name = "RunCommand", .kind = KIND_RECORD, .size = sizeof(HandfastRunCommand), .fill = fill_run_command, MEMBERS(
        {"arguments", &types[T_StringList], offsetof(HandfastRunCommand, arguments), 0},
        {"directory", &types[T_String], offsetof(HandfastRunCommand, directory), 0},
        {"environment", &types[T_VariableList], offsetof(HandfastRunCommand, environment), 0})},
    [T_RunPermit] = {.name = "RunPermit", .kind = KIND_RECORD, .size = sizeof(HandfastRunPermit), MEMBERS(
        {"arguments", &types[T_StringList], offsetof(HandfastRunPermit, arguments), 0},
        {"environment", &types[T_VariableList], offsetof(HandfastRunPermit, environment), 0},
        {"directory", &types[T_String], offsetof(HandfastRunPermit, directory), 0},
        {"network", &types[T_Bool], offsetof(HandfastRunPermit, network), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastRunPermit, isolation), 0},
        {"time_limit", &types[T_Duration], offsetof(HandfastRunPermit, time_limit), 0},
        {"memory_bytes", &types[T_U64], offsetof(HandfastRunPermit, memory_bytes), 0},
        {"output_bytes", &types[T_U64], offsetof(HandfastRunPermit, output_bytes), 0})},
    [T_CredentialTable] = {.name = "CredentialTable", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_Attachment] = {.name = "Attachment", .kind = KIND_RECORD, .size = sizeof(HandfastAttachment), MEMBERS(
        {"upstream", &types[T_String], offsetof(HandfastAttachment, upstream), 0},
        {"target", &types[T_OutboundUrl], offsetof(HandfastAttachment, target), 0})},
    [T_Signature] = {.name = "Signature", .kind = KIND_ARRAY, .size = sizeof(HandfastSignature)},
    [T_BytesList] = {.name = "BytesList", .kind = KIND_LIST, .size = sizeof(HandfastBytesList), .item = &types[T_Bytes]},
    [T_ReconciledList] = {.name = "ReconciledList", .kind = KIND_LIST, .size = sizeof(HandfastReconciledList), .item = &types[T_Reconciled]},
    [T_UsageReportList] = {.name = "UsageReportList", .kind = KIND_LIST, .size = sizeof(HandfastUsageReportList), .item = &types[T_UsageReport]},
    [T_OptionalTerms] = {.name = "OptionalTerms", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Terms]},
    [T_OptionalExpectedConsent] = {.name = "OptionalExpectedConsent", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ExpectedConsent]},
    [T_OptionalAuditOptions] = {.name = "OptionalAuditOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_AuditOptions]},
    [T_OptionalSeed] = {.name = "OptionalSeed", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Seed]},
    [T_OptionalGrantScope] = {.name = "OptionalGrantScope", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_GrantScope]},
    [T_OptionalNarrowing] = {.name = "OptionalNarrowing", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Narrowing]},
    [T_OptionalListing] = {.name = "OptionalListing", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Listing]},
    [T_OptionalHttpRequest] = {.name = "OptionalHttpRequest", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_HttpRequest]},
    [T_OptionalTaskTerms] = {.name = "OptionalTaskTerms", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskTerms]},
    [T_OptionalAmounts] = {.name = "OptionalAmounts", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Amounts]},
    [T_OptionalSandbox] = {.name = "OptionalSandbox", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Sandbox]},
    [T_OptionalRunCommand] = {.name = "OptionalRunCommand", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_RunCommand]},
};
const size_t type_count = sizeof types / sizeof *types;

const Call calls[] = {
    {.name = "public_key", .symbol = "public_key", .run = run_public_key, .result = &types[T_PublicKey], .owned = false, MEMBERS(
        {"signing_key", &types[T_SigningKey], 0, 0})},
    {.name = "verify_signature", .symbol = "verify_signature", .run = run_verify_signature, MEMBERS(
        {"public_key", &types[T_PublicKey], 0, 0},
        {"message", &types[T_Bytes], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "digest", .symbol = "digest", .run = run_digest, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "untrusted_for_model", .symbol = "untrusted_for_model", .run = run_untrusted_for_model, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted", &types[T_Untrusted], 0, 0})},
    {.name = "untrusted_for_person", .symbol = "untrusted_for_person", .run = run_untrusted_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted", &types[T_Untrusted], 0, 0})},
    {.name = "canonical_json", .symbol = "canonical_json", .run = run_canonical_json, .result = &types[T_Json], .owned = true, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "strict_json", .symbol = "strict_json", .run = run_strict_json, .result = &types[T_Json], .owned = true, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "json_digest", .symbol = "json_digest", .run = run_json_digest, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_for_model", .symbol = "json_for_model", .run = run_json_for_model, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_for_person", .symbol = "json_for_person", .run = run_json_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_changed_paths", .symbol = "json_changed_paths", .run = run_json_changed_paths, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"other", &types[T_Json], 0, 0})},
    {.name = "json_changes_for_person", .symbol = "json_changes_for_person", .run = run_json_changes_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"newer", &types[T_Json], 0, 0})},
    {.name = "root_public_key", .symbol = "root_public_key", .run = run_root_public_key, .result = &types[T_PublicKey], .owned = false, MEMBERS(
        {"root_id", &types[T_RootId], 0, 0})},
    {.name = "parse_address", .symbol = "parse_address", .run = run_parse_address, .result = &types[T_Address], .owned = true, MEMBERS(
        {"text", &types[T_String], 0, 0})},
    {.name = "require_public_address", .symbol = "require_public_address", .run = run_require_public_address, MEMBERS(
        {"address", &types[T_Address], 0, 0})},
    {.name = "passkey_salt", .symbol = "passkey_salt", .run = run_passkey_salt, .result = &types[T_Bytes], .owned = true},
    {.name = "read_certificates", .symbol = "read_certificates", .run = run_read_certificates, .result = &types[T_BytesList], .owned = true, MEMBERS(
        {"file", &types[T_Bytes], 0, 0})},
    {.name = "verify_chain", .symbol = "verify_chain", .run = run_verify_chain, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"certificates", &types[T_BytesList], 0, 0},
        {"root", &types[T_OptionalRootId], 0, 0},
        {"address", &types[T_OptionalString], 0, 0})},
    {.name = "chain_pin", .symbol = "chain_pin", .run = run_chain_pin, .result = &types[T_Pin], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_name", .symbol = "chain_name", .run = run_chain_name, .result = &types[T_String], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_leaf_der", .symbol = "chain_leaf_der", .run = run_chain_leaf_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_der", .symbol = "chain_root_der", .run = run_chain_root_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_certificate", .symbol = "chain_root_certificate", .run = run_chain_root_certificate, .result = &types[T_RootCertificate], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "compare_pins", .symbol = "compare_pins", .run = run_compare_pins, .result = &types[T_Succession], .owned = false, MEMBERS(
        {"pin", &types[T_Pin], 0, 0},
        {"presented", &types[T_Pin], 0, 0})},
    {.name = "consent_subject", .symbol = "consent_subject", .run = run_consent_subject, .result = &types[T_Subject], .owned = true, MEMBERS(
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "subject_id", .symbol = "subject_id", .run = run_subject_id, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"subject", &types[T_Subject], 0, 0})},
    {.name = "sign_approval", .symbol = "sign_approval", .run = run_sign_approval, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "sign_withdrawal", .symbol = "sign_withdrawal", .run = run_sign_withdrawal, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"context", &types[T_String], 0, 0},
        {"version", &types[T_U64], 0, 0})},
    {.name = "consent_record", .symbol = "consent_record", .run = run_consent_record, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0},
        {"approvals", &types[T_StringList], 0, 0})},
    {.name = "verify_consent", .symbol = "verify_consent", .run = run_verify_consent, .result = &types[T_Consent], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"record", &types[T_String], 0, 0},
        {"expected", &types[T_OptionalExpectedConsent], 0, 0})},
    {.name = "consent_standing", .symbol = "consent_standing", .run = run_consent_standing, .result = &types[T_Standing], .owned = true, MEMBERS(
        {"consent", &types[T_Consent], 0, 0},
        {"withdrawals", &types[T_StringList], 0, 0})},
    {.name = "audit_verifier.new", .symbol = "audit_verifier_new", .run = run_audit_verifier_new, .result = &types[T_AuditVerifier], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"options", &types[T_OptionalAuditOptions], 0, 0})},
    {.name = "audit_verifier.push", .symbol = "audit_verifier_push", .run = run_audit_verifier_push, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0},
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "audit_verifier.push_line", .symbol = "audit_verifier_push_line", .run = run_audit_verifier_push_line, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0},
        {"line", &types[T_String], 0, 0})},
    {.name = "audit_verifier.finish", .symbol = "audit_verifier_finish", .run = run_audit_verifier_finish, .result = &types[T_AuditSummary], .owned = true, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0})},
    {.name = "reconcile_audits", .symbol = "reconcile_audits", .run = run_reconcile_audits, .result = &types[T_ReconciledList], .owned = true, MEMBERS(
        {"first", &types[T_AuditSummary], 0, 0},
        {"second", &types[T_AuditSummary], 0, 0})},
    {.name = "artifact_writer.new", .symbol = "artifact_writer_new", .run = run_artifact_writer_new, .result = &types[T_ArtifactWriter], .owned = false, MEMBERS(
        {"seed", &types[T_OptionalSeed], 0, 0})},
    {.name = "artifact_writer.push", .symbol = "artifact_writer_push", .run = run_artifact_writer_push, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_ArtifactWriter], 0, 0},
        {"content", &types[T_Bytes], 0, 0})},
    {.name = "artifact_writer.finish", .symbol = "artifact_writer_finish", .run = run_artifact_writer_finish, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_ArtifactWriter], 0, 0})},
    {.name = "artifact_writer.progress", .symbol = "artifact_writer_progress", .run = run_artifact_writer_progress, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_ArtifactWriter], 0, 0})},
    {.name = "artifact_writer.hash", .symbol = "artifact_writer_hash", .run = run_artifact_writer_hash, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"self", &types[T_ArtifactWriter], 0, 0})},
    {.name = "artifact_writer.reader", .symbol = "artifact_writer_reader", .run = run_artifact_writer_reader, .result = &types[T_ArtifactReader], .owned = false, MEMBERS(
        {"self", &types[T_ArtifactWriter], 0, 0})},
    {.name = "artifact_reader.push", .symbol = "artifact_reader_push", .run = run_artifact_reader_push, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_ArtifactReader], 0, 0},
        {"sealed", &types[T_Bytes], 0, 0})},
    {.name = "artifact_reader.finish", .symbol = "artifact_reader_finish", .run = run_artifact_reader_finish, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_ArtifactReader], 0, 0})},
    {.name = "artifact_reader.progress", .symbol = "artifact_reader_progress", .run = run_artifact_reader_progress, .result = &types[T_ArtifactProgress], .owned = true, MEMBERS(
        {"self", &types[T_ArtifactReader], 0, 0})},
    {.name = "artifact_reader.hash", .symbol = "artifact_reader_hash", .run = run_artifact_reader_hash, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"self", &types[T_ArtifactReader], 0, 0})},
    {.name = "issue_grant", .symbol = "issue_grant", .run = run_issue_grant, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"principal", &types[T_RootId], 0, 0},
        {"holder", &types[T_PublicKey], 0, 0},
        {"scope", &types[T_OptionalGrantScope], 0, 0},
        {"lifetime", &types[T_Duration], 0, 0})},
    {.name = "attenuate_grant", .symbol = "attenuate_grant", .run = run_attenuate_grant, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"grant", &types[T_String], 0, 0},
        {"holder", &types[T_PublicKey], 0, 0},
        {"narrowing", &types[T_OptionalNarrowing], 0, 0})},
    {.name = "sign_publication", .symbol = "sign_publication", .run = run_sign_publication, .result = &types[T_Publication], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"listing", &types[T_OptionalListing], 0, 0})},
    {.name = "prove_request", .symbol = "prove_request", .run = run_prove_request, .result = &types[T_HttpRequest], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"grant", &types[T_OptionalString], 0, 0},
        {"request", &types[T_OptionalHttpRequest], 0, 0})},
    {.name = "verify_request", .symbol = "verify_request", .run = run_verify_request, .result = &types[T_RequestProof], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"request", &types[T_OptionalHttpRequest], 0, 0})},
    {.name = "grant_verifier.new", .symbol = "grant_verifier_new", .run = run_grant_verifier_new, .result = &types[T_GrantVerifier], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"principal", &types[T_RootId], 0, 0},
        {"key_set", &types[T_String], 0, 0},
        {"revocations", &types[T_String], 0, 0})},
    {.name = "grant_verifier.update", .symbol = "grant_verifier_update", .run = run_grant_verifier_update, MEMBERS(
        {"self", &types[T_GrantVerifier], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"key_set", &types[T_String], 0, 0},
        {"revocations", &types[T_String], 0, 0})},
    {.name = "grant_verifier.verify", .symbol = "grant_verifier_verify", .run = run_grant_verifier_verify, .result = &types[T_Grant], .owned = true, MEMBERS(
        {"self", &types[T_GrantVerifier], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"grant", &types[T_String], 0, 0})},
    {.name = "grant_verifier.authorize", .symbol = "grant_verifier_authorize", .run = run_grant_verifier_authorize, .result = &types[T_Caller], .owned = true, MEMBERS(
        {"self", &types[T_GrantVerifier], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"request", &types[T_OptionalHttpRequest], 0, 0},
        {"capability", &types[T_String], 0, 0},
        {"resource", &types[T_String], 0, 0})},
    {.name = "sign_contract", .symbol = "sign_contract", .run = run_sign_contract, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"worker", &types[T_RootId], 0, 0},
        {"terms", &types[T_OptionalTaskTerms], 0, 0},
        {"input", &types[T_Json], 0, 0})},
    {.name = "read_contract", .symbol = "read_contract", .run = run_read_contract, .result = &types[T_Contract], .owned = true, MEMBERS(
        {"contract", &types[T_String], 0, 0})},
    {.name = "sign_receipt", .symbol = "sign_receipt", .run = run_sign_receipt, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"contract", &types[T_String], 0, 0},
        {"result", &types[T_TaskResult], 0, 0})},
    {.name = "verify_receipt", .symbol = "verify_receipt", .run = run_verify_receipt, .result = &types[T_Receipt], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"receipt", &types[T_String], 0, 0},
        {"contract", &types[T_String], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"worker", &types[T_RootId], 0, 0},
        {"known", &types[T_ChainList], 0, 0})},
    {.name = "runway", .symbol = "runway", .run = run_runway, .result = &types[T_Runway], .owned = true, MEMBERS(
        {"budget", &types[T_OptionalAmounts], 0, 0},
        {"deadline", &types[T_Timestamp], 0, 0},
        {"reports", &types[T_UsageReportList], 0, 0})},
    {.name = "check_artifact_path", .symbol = "check_artifact_path", .run = run_check_artifact_path, MEMBERS(
        {"path", &types[T_String], 0, 0})},
    {.name = "check_outbound_url", .symbol = "check_outbound_url", .run = run_check_outbound_url, .result = &types[T_OutboundUrl], .owned = true, MEMBERS(
        {"url", &types[T_String], 0, 0})},
    {.name = "check_resolved", .symbol = "check_resolved", .run = run_check_resolved, MEMBERS(
        {"addresses", &types[T_StringList], 0, 0})},
    {.name = "run_permit", .symbol = "run_permit", .run = run_run_permit, .result = &types[T_RunPermit], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"terms", &types[T_OptionalTaskTerms], 0, 0},
        {"sandbox", &types[T_OptionalSandbox], 0, 0},
        {"command", &types[T_OptionalRunCommand], 0, 0})},
    {.name = "credential_table.new", .symbol = "credential_table_new", .run = run_credential_table_new, .result = &types[T_CredentialTable], .owned = false, MEMBERS(
        {"terms", &types[T_OptionalTaskTerms], 0, 0})},
    {.name = "credential_table.issue", .symbol = "credential_table_issue", .run = run_credential_table_issue, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_CredentialTable], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"upstream", &types[T_String], 0, 0},
        {"lifetime", &types[T_Duration], 0, 0})},
    {.name = "credential_table.check", .symbol = "credential_table_check", .run = run_credential_table_check, .result = &types[T_Attachment], .owned = true, MEMBERS(
        {"self", &types[T_CredentialTable], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"handle", &types[T_String], 0, 0},
        {"url", &types[T_String], 0, 0})},
    {.name = "credential_table.end", .symbol = "credential_table_end", .run = run_credential_table_end, MEMBERS(
        {"self", &types[T_CredentialTable], 0, 0})},
};
const size_t call_count = sizeof calls / sizeof *calls;
