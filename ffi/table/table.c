// Generated from the core's source by `make generate`. Do not edit.

#include "table.h"

enum {
    T_Now,
    T_String,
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
    T_Timestamp,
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
    T_Bytes,
    T_Signature,
    T_BytesList,
    T_ReconciledList,
    T_OptionalTerms,
    T_OptionalExpectedConsent,
    T_OptionalAuditOptions,
};

ID_FUNCTIONS(public_key)
ID_FUNCTIONS(digest)
ID_FUNCTIONS(root_id)
DEFAULT_FUNCTION(terms, HandfastTerms)
DEFAULT_FUNCTION(expected_consent, HandfastExpectedConsent)
DEFAULT_FUNCTION(audit_options, HandfastAuditOptions)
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
THUNK(verify_chain, (*(HandfastTimestamp *)args[0], *(HandfastBytesList *)args[1], *(void * *)args[2], *(void * *)args[3], out))
THUNK(chain_pin, (*(HandfastChain *)args[0], out))
THUNK(chain_name, (*(HandfastChain *)args[0], out))
THUNK(chain_leaf_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_certificate, (*(HandfastChain *)args[0], out))
THUNK(compare_pins, (args[0], args[1], out))
THUNK(consent_subject, (*(void **)args[0], *(HandfastJson *)args[1], out))
THUNK(subject_id, (args[0], out))
THUNK(sign_approval, (*(HandfastTimestamp *)args[0], *(HandfastChain *)args[1], args[2], *(void **)args[3], *(HandfastJson *)args[4], out))
THUNK(sign_withdrawal, (*(HandfastTimestamp *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastString *)args[3], *(uint64_t *)args[4], out))
THUNK(consent_record, (*(HandfastTimestamp *)args[0], *(void **)args[1], *(HandfastJson *)args[2], *(HandfastStringList *)args[3], out))
THUNK(verify_consent, (*(HandfastTimestamp *)args[0], *(HandfastString *)args[1], *(void **)args[2], out))
THUNK(consent_standing, (args[0], *(HandfastStringList *)args[1], out))
THUNK(audit_verifier_new, (*(HandfastTimestamp *)args[0], args[1], *(void **)args[2], out))
THUNK(audit_verifier_push, (*(void * *)args[0], *(HandfastBytes *)args[1]))
THUNK(audit_verifier_push_line, (*(void * *)args[0], *(HandfastString *)args[1]))
THUNK(audit_verifier_finish, (*(void * *)args[0], out))
THUNK(reconcile_audits, (args[0], args[1], out))

const Type types[] = {
    [T_Now] = {.name = "Now", .kind = KIND_NOW, .size = sizeof(uint64_t)},
    [T_String] = {.name = "String", .kind = KIND_STRING, .size = sizeof(HandfastString)},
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
        {"audit_contradicts", NULL, 0, 554})},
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
    [T_Timestamp] = {.name = "Timestamp", .kind = KIND_TIMESTAMP, .size = sizeof(HandfastTimestamp)},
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
    [T_Bytes] = {.name = "Bytes", .kind = KIND_BYTES, .size = sizeof(HandfastBytes)},
    [T_Signature] = {.name = "Signature", .kind = KIND_ARRAY, .size = sizeof(HandfastSignature)},
    [T_BytesList] = {.name = "BytesList", .kind = KIND_LIST, .size = sizeof(HandfastBytesList), .item = &types[T_Bytes]},
    [T_ReconciledList] = {.name = "ReconciledList", .kind = KIND_LIST, .size = sizeof(HandfastReconciledList), .item = &types[T_Reconciled]},
    [T_OptionalTerms] = {.name = "OptionalTerms", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Terms]},
    [T_OptionalExpectedConsent] = {.name = "OptionalExpectedConsent", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ExpectedConsent]},
    [T_OptionalAuditOptions] = {.name = "OptionalAuditOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_AuditOptions]},
};
const size_t type_count = sizeof types / sizeof *types;

const Call calls[] = {
    {.name = "public_key", .run = run_public_key, .result = &types[T_PublicKey], .owned = false, MEMBERS(
        {"signing_key", &types[T_SigningKey], 0, 0})},
    {.name = "verify_signature", .run = run_verify_signature, MEMBERS(
        {"public_key", &types[T_PublicKey], 0, 0},
        {"message", &types[T_Bytes], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "digest", .run = run_digest, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "untrusted_for_model", .run = run_untrusted_for_model, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted", &types[T_Untrusted], 0, 0})},
    {.name = "untrusted_for_person", .run = run_untrusted_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted", &types[T_Untrusted], 0, 0})},
    {.name = "canonical_json", .run = run_canonical_json, .result = &types[T_Json], .owned = true, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "strict_json", .run = run_strict_json, .result = &types[T_Json], .owned = true, MEMBERS(
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "json_digest", .run = run_json_digest, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_for_model", .run = run_json_for_model, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_for_person", .run = run_json_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0})},
    {.name = "json_changed_paths", .run = run_json_changed_paths, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"other", &types[T_Json], 0, 0})},
    {.name = "json_changes_for_person", .run = run_json_changes_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"newer", &types[T_Json], 0, 0})},
    {.name = "root_public_key", .run = run_root_public_key, .result = &types[T_PublicKey], .owned = false, MEMBERS(
        {"root_id", &types[T_RootId], 0, 0})},
    {.name = "parse_address", .run = run_parse_address, .result = &types[T_Address], .owned = true, MEMBERS(
        {"text", &types[T_String], 0, 0})},
    {.name = "require_public_address", .run = run_require_public_address, MEMBERS(
        {"address", &types[T_Address], 0, 0})},
    {.name = "passkey_salt", .run = run_passkey_salt, .result = &types[T_Bytes], .owned = true},
    {.name = "read_certificates", .run = run_read_certificates, .result = &types[T_BytesList], .owned = true, MEMBERS(
        {"file", &types[T_Bytes], 0, 0})},
    {.name = "verify_chain", .run = run_verify_chain, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"certificates", &types[T_BytesList], 0, 0},
        {"root", &types[T_OptionalRootId], 0, 0},
        {"address", &types[T_OptionalString], 0, 0})},
    {.name = "chain_pin", .run = run_chain_pin, .result = &types[T_Pin], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_name", .run = run_chain_name, .result = &types[T_String], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_leaf_der", .run = run_chain_leaf_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_der", .run = run_chain_root_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_certificate", .run = run_chain_root_certificate, .result = &types[T_RootCertificate], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "compare_pins", .run = run_compare_pins, .result = &types[T_Succession], .owned = false, MEMBERS(
        {"pin", &types[T_Pin], 0, 0},
        {"presented", &types[T_Pin], 0, 0})},
    {.name = "consent_subject", .run = run_consent_subject, .result = &types[T_Subject], .owned = true, MEMBERS(
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "subject_id", .run = run_subject_id, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"subject", &types[T_Subject], 0, 0})},
    {.name = "sign_approval", .run = run_sign_approval, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "sign_withdrawal", .run = run_sign_withdrawal, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"context", &types[T_String], 0, 0},
        {"version", &types[T_U64], 0, 0})},
    {.name = "consent_record", .run = run_consent_record, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"terms", &types[T_OptionalTerms], 0, 0},
        {"content", &types[T_Json], 0, 0},
        {"approvals", &types[T_StringList], 0, 0})},
    {.name = "verify_consent", .run = run_verify_consent, .result = &types[T_Consent], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"record", &types[T_String], 0, 0},
        {"expected", &types[T_OptionalExpectedConsent], 0, 0})},
    {.name = "consent_standing", .run = run_consent_standing, .result = &types[T_Standing], .owned = true, MEMBERS(
        {"consent", &types[T_Consent], 0, 0},
        {"withdrawals", &types[T_StringList], 0, 0})},
    {.name = "audit_verifier.new", .run = run_audit_verifier_new, .result = &types[T_AuditVerifier], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"options", &types[T_OptionalAuditOptions], 0, 0})},
    {.name = "audit_verifier.push", .run = run_audit_verifier_push, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0},
        {"bytes", &types[T_Bytes], 0, 0})},
    {.name = "audit_verifier.push_line", .run = run_audit_verifier_push_line, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0},
        {"line", &types[T_String], 0, 0})},
    {.name = "audit_verifier.finish", .run = run_audit_verifier_finish, .result = &types[T_AuditSummary], .owned = true, MEMBERS(
        {"self", &types[T_AuditVerifier], 0, 0})},
    {.name = "reconcile_audits", .run = run_reconcile_audits, .result = &types[T_ReconciledList], .owned = true, MEMBERS(
        {"first", &types[T_AuditSummary], 0, 0},
        {"second", &types[T_AuditSummary], 0, 0})},
};
const size_t call_count = sizeof calls / sizeof *calls;
