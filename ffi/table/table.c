// Generated from the core's source by `make generate`. Do not edit.

#include "table.h"

enum {
    T_Now,
    T_String,
    T_Timestamp,
    T_Duration,
    T_ErrorCode,
    T_Remedy,
    T_UntrustedText,
    T_OptionalString,
    T_U64,
    T_OptionalU64,
    T_UntrustedTextList,
    T_Details,
    T_Agent,
    T_Seed,
    T_Chain,
    T_SigningKey,
    T_StoreKey,
    T_U32,
    T_Budget,
    T_Bool,
    T_Policy,
    T_OptionalStoreKey,
    T_StringList,
    T_Options,
    T_Bytes,
    T_Record,
    T_RootId,
    T_Address,
    T_DepositToken,
    T_OptionalDepositToken,
    T_MailboxDestination,
    T_CodeMakerDestination,
    T_CodeUserDestination,
    T_Destination,
    T_Packet,
    T_ItemId,
    T_Topic,
    T_PairingFailure,
    T_MessageId,
    T_ThreadId,
    T_Untrusted,
    T_Digest,
    T_Artifact,
    T_FileState,
    T_OptionalThreadId,
    T_FileStatus,
    T_DeliveryFailure,
    T_AgreementState,
    T_RootIdList,
    T_OptionalRootId,
    T_AgreementStatus,
    T_NegotiationId,
    T_NegotiationState,
    T_CloseReason,
    T_Turn,
    T_OptionalCloseReason,
    T_OptionalUntrusted,
    T_ItemIdList,
    T_NegotiationStatus,
    T_GrantId,
    T_PublicKey,
    T_ThisAgentGrantHolder,
    T_ContactGrantHolder,
    T_KeyGrantHolder,
    T_GrantHolder,
    T_GrantState,
    T_Amounts,
    T_GrantScope,
    T_GrantStatus,
    T_TaskId,
    T_TaskState,
    T_OptionalBool,
    T_Gauge,
    T_Runway,
    T_TaskOutcome,
    T_TaskArtifact,
    T_Isolation,
    T_TaskArtifactList,
    T_TaskResult,
    T_OptionalTaskResult,
    T_OptionalErrorCode,
    T_TaskStatus,
    T_TaskTerms,
    T_Work,
    T_ProofId,
    T_DigestList,
    T_Grant,
    T_Caller,
    T_Awaited,
    T_MessageIdList,
    T_ApprovalNeededEvent,
    T_ApprovalLapsedEvent,
    T_BondedEvent,
    T_BondConfirmedEvent,
    T_PairingFailedEvent,
    T_MessageEvent,
    T_ArtifactEvent,
    T_FileEvent,
    T_DeliveredEvent,
    T_UndeliveredEvent,
    T_RefusedEvent,
    T_ThreadClosedEvent,
    T_GapEvent,
    T_ForkedEvent,
    T_BondEndedEvent,
    T_PeerRenewedEvent,
    T_PeerMovedEvent,
    T_ReachedEvent,
    T_LeafExpiringEvent,
    T_LeafNotStartedEvent,
    T_RestoredEvent,
    T_AgreementChangedEvent,
    T_AgreedEvent,
    T_NegotiationChangedEvent,
    T_MailboxChangedEvent,
    T_GrantChangedEvent,
    T_TaskChangedEvent,
    T_TaskStartedEvent,
    T_RequestAdmittedEvent,
    T_AgreementUndeliveredEvent,
    T_OutboxOverflowedEvent,
    T_SilentEvent,
    T_PeerOutdatedEvent,
    T_ReplacedEvent,
    T_ArchiveNeededEvent,
    T_RecoveredEvent,
    T_CommitmentConflictEvent,
    T_ApprovalsChangedEvent,
    T_Event,
    T_Notice,
    T_ApprovalCode,
    T_OptionalApprovalCode,
    T_Prompt,
    T_PacketList,
    T_NoticeList,
    T_PromptList,
    T_OptionalTimestamp,
    T_Output,
    T_OptionalBytes,
    T_Change,
    T_ChangeList,
    T_Batch,
    T_PairingCode,
    T_Proposal,
    T_InviteOptions,
    T_InviteId,
    T_Invite,
    T_InviteStatus,
    T_PairingId,
    T_PairingState,
    T_PairingStatus,
    T_LinkInfo,
    T_Signature,
    T_CodeProof,
    T_RootProof,
    T_ApproverProof,
    T_Proof,
    T_PendingItem,
    T_OpenQuestion,
    T_OptionalUntrustedText,
    T_ApproverKey,
    T_ApproverCertificate,
    T_ApproverStatus,
    T_ApproverLink,
    T_ApproverQuestion,
    T_OptionalMessageId,
    T_SendOptions,
    T_ArtifactWriter,
    T_ArtifactReader,
    T_BondState,
    T_OptionalBudget,
    T_Permissions,
    T_Contact,
    T_Pin,
    T_RecoveryPhrase,
    T_Commitment,
    T_Wallet,
    T_CommitmentList,
    T_RecoveryStatus,
    T_PollErrand,
    T_TakeChannelErrand,
    T_DepositErrand,
    T_UploadErrand,
    T_DownloadErrand,
    T_DeleteArtifactErrand,
    T_Errand,
    T_HttpHeader,
    T_HttpHeaderList,
    T_HttpRequest,
    T_BytesList,
    T_OptionalU32,
    T_RelayAnswer,
    T_Driver,
    T_DriverOptions,
    T_FilePart,
    T_OptionalFilePart,
    T_RelayRequest,
    T_EventWarning,
    T_Trouble,
    T_RelayRequestList,
    T_U64List,
    T_EventList,
    T_EventWarningList,
    T_TroubleList,
    T_Agenda,
    T_FileWriter,
    T_FileOptions,
    T_OfferedCode,
    T_FileChunk,
    T_Json,
    T_ProposeNegotiationMove,
    T_AcceptNegotiationMove,
    T_CloseNegotiationMove,
    T_NegotiationMove,
    T_EvidenceFile,
    T_Luggage,
    T_Departure,
    T_FileReader,
    T_Strength,
    T_AgreementOptions,
    T_OptionalStrength,
    T_Brief,
    T_Review,
    T_RootCertificate,
    T_Succession,
    T_Terms,
    T_Subject,
    T_OptionalChain,
    T_OptionalApproverCertificate,
    T_Approval,
    T_OptionalDigest,
    T_Withdrawal,
    T_OptionalJson,
    T_ChainList,
    T_ExpectedConsent,
    T_SignedBy,
    T_Approver,
    T_ApproverList,
    T_Consent,
    T_WithdrawalList,
    T_Standing,
    T_AuditVerifier,
    T_AuditOptions,
    T_AuditHead,
    T_ConsentRef,
    T_LoggedConsent,
    T_LoggedConsentList,
    T_AuditSummary,
    T_ReconcileVerdict,
    T_Reconciled,
    T_ArtifactProgress,
    T_GrantOffer,
    T_OptionalStringList,
    T_OptionalDuration,
    T_Narrowing,
    T_Publication,
    T_PublishedKey,
    T_PublishedKeyList,
    T_Listing,
    T_RequestProof,
    T_GrantVerifier,
    T_TaskOffer,
    T_OptionalTaskId,
    T_TaskOptions,
    T_OptionalIsolation,
    T_TaskCompletion,
    T_TaskName,
    T_TaskOutput,
    T_AgreementStatusList,
    T_NegotiationStatusList,
    T_TaskStatusList,
    T_ArchivePage,
    T_StandingPermission,
    T_Contract,
    T_Receipt,
    T_UsageReport,
    T_Sandbox,
    T_Variable,
    T_VariableList,
    T_RunCommand,
    T_RunPermit,
    T_OutboundUrl,
    T_Attachment,
    T_CredentialTable,
    T_ShareOptions,
    T_Share,
    T_ServiceRequest,
    T_ServedRequest,
    T_ServiceResponse,
    T_BodyChunk,
    T_SharedService,
    T_RecordList,
    T_OptionalBatch,
    T_InviteStatusList,
    T_PairingStatusList,
    T_PendingItemList,
    T_OpenQuestionList,
    T_OptionalItemId,
    T_PairingIdList,
    T_ApproverStatusList,
    T_ApproverLinkList,
    T_ApproverQuestionList,
    T_ContactList,
    T_OptionalContact,
    T_OptionalRecoveryStatus,
    T_OptionalNotice,
    T_OptionalPrompt,
    T_OptionalWork,
    T_OptionalOfferedCode,
    T_OptionalApproverStatus,
    T_OptionalFileChunk,
    T_OptionalNegotiationId,
    T_NegotiationIdList,
    T_OptionalNegotiationStatus,
    T_FileStatusList,
    T_FilePartList,
    T_EvidenceFileList,
    T_LuggageList,
    T_ReconciledList,
    T_GrantStatusList,
    T_OptionalGrantId,
    T_TaskOfferList,
    T_TaskNameList,
    T_OptionalTaskOutput,
    T_StandingPermissionList,
    T_UsageReportList,
    T_ShareList,
    T_OptionalServedRequest,
    T_OptionalServiceResponse,
    T_OptionalBodyChunk,
    T_SharedServiceList,
    T_OptionalSharedServiceList,
    T_OptionalAgreementStatus,
    T_OptionalSeed,
    T_OptionalOptions,
    T_OptionalProposal,
    T_OptionalInviteOptions,
    T_OptionalPolicy,
    T_OptionalSendOptions,
    T_OptionalPermissions,
    T_OptionalDriverOptions,
    T_OptionalFileOptions,
    T_OptionalAgreementOptions,
    T_OptionalTerms,
    T_OptionalExpectedConsent,
    T_OptionalAuditOptions,
    T_OptionalGrantOffer,
    T_OptionalNarrowing,
    T_OptionalHttpRequest,
    T_OptionalGrantScope,
    T_OptionalListing,
    T_OptionalTaskOffer,
    T_OptionalTaskOptions,
    T_OptionalTaskCompletion,
    T_OptionalTaskTerms,
    T_OptionalAmounts,
    T_OptionalSandbox,
    T_OptionalRunCommand,
    T_OptionalShareOptions,
};

DEFAULT_FUNCTION(budget, HandfastBudget)
DEFAULT_FUNCTION(policy, HandfastPolicy)
DEFAULT_FUNCTION(options, HandfastOptions)
ID_FUNCTIONS(root_id)
ID_FUNCTIONS(item_id)
ID_FUNCTIONS(message_id)
ID_FUNCTIONS(thread_id)
ID_FUNCTIONS(digest)
ID_FUNCTIONS(negotiation_id)
ID_FUNCTIONS(grant_id)
ID_FUNCTIONS(public_key)
DEFAULT_FUNCTION(amounts, HandfastAmounts)
DEFAULT_FUNCTION(grant_scope, HandfastGrantScope)
ID_FUNCTIONS(task_id)
DEFAULT_FUNCTION(task_terms, HandfastTaskTerms)
ID_FUNCTIONS(proof_id)
DEFAULT_FUNCTION(proposal, HandfastProposal)
DEFAULT_FUNCTION(invite_options, HandfastInviteOptions)
ID_FUNCTIONS(invite_id)
ID_FUNCTIONS(pairing_id)
DEFAULT_FUNCTION(send_options, HandfastSendOptions)
DEFAULT_FUNCTION(permissions, HandfastPermissions)
DEFAULT_FUNCTION(http_header, HandfastHttpHeader)
DEFAULT_FUNCTION(http_request, HandfastHttpRequest)
DEFAULT_FUNCTION(driver_options, HandfastDriverOptions)
DEFAULT_FUNCTION(file_options, HandfastFileOptions)
DEFAULT_FUNCTION(agreement_options, HandfastAgreementOptions)
DEFAULT_FUNCTION(terms, HandfastTerms)
DEFAULT_FUNCTION(expected_consent, HandfastExpectedConsent)
DEFAULT_FUNCTION(audit_options, HandfastAuditOptions)
DEFAULT_FUNCTION(grant_offer, HandfastGrantOffer)
DEFAULT_FUNCTION(narrowing, HandfastNarrowing)
DEFAULT_FUNCTION(listing, HandfastListing)
DEFAULT_FUNCTION(task_offer, HandfastTaskOffer)
DEFAULT_FUNCTION(task_options, HandfastTaskOptions)
DEFAULT_FUNCTION(task_completion, HandfastTaskCompletion)
DEFAULT_FUNCTION(usage_report, HandfastUsageReport)
DEFAULT_FUNCTION(sandbox, HandfastSandbox)
DEFAULT_FUNCTION(variable, HandfastVariable)
DEFAULT_FUNCTION(run_command, HandfastRunCommand)
DEFAULT_FUNCTION(share_options, HandfastShareOptions)
THUNK(agent_new, (*(uint64_t *)args[0], *(void **)args[1], *(HandfastChain *)args[2], args[3], *(void **)args[4], out))
THUNK(agent_from_book, (*(uint64_t *)args[0], *(void **)args[1], *(HandfastChain *)args[2], args[3], *(void **)args[4], *(HandfastBytes *)args[5], out))
THUNK(agent_from_handover, (*(uint64_t *)args[0], *(void **)args[1], *(HandfastChain *)args[2], args[3], *(void **)args[4], *(HandfastBytes *)args[5], args[6], out))
THUNK(agent_recover, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], *(HandfastChain *)args[4], args[5], args[6], out))
THUNK(agent_load, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], out))
THUNK(agent_load_for_driver, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], out))
THUNK(agent_restore, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], out))
THUNK(agent_root, (*(void * *)args[0], out))
THUNK(agent_chain, (*(void * *)args[0], out))
THUNK(agent_receive, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastBytes *)args[2]))
THUNK(agent_tick, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(agent_deadline, (*(void * *)args[0], out))
THUNK(agent_revision, (*(void * *)args[0], out))
THUNK(agent_flush, (*(void * *)args[0], out))
THUNK(agent_prepare, (*(void * *)args[0], out))
THUNK(agent_confirm, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_mark_handled, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(agent_offer_code, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(agent_enter_code, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastPairingCode *)args[2], *(void **)args[3]))
THUNK(agent_create_invite, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], out))
THUNK(agent_invites, (*(void * *)args[0], out))
THUNK(agent_revoke_invite, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_card, (*(void * *)args[0], out))
THUNK(agent_replace_card, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_follow_link, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(void **)args[3]))
THUNK(agent_join, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(void * *)args[3], *(void **)args[4], out))
THUNK(agent_pairings, (*(void * *)args[0], out))
THUNK(agent_pairing_outcome, (*(void * *)args[0], args[1], out))
THUNK(agent_cancel_pairing, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(read_link, (*(HandfastString *)args[0], out))
THUNK(parse_pairing_code, (*(HandfastString *)args[0], out))
THUNK(pairing_code_channel, (*(HandfastPairingCode *)args[0], out))
THUNK(agent_approve, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3]))
THUNK(agent_decline, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_reissue_prompt, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_pending_items, (*(void * *)args[0], out))
THUNK(agent_questions, (*(void * *)args[0], out))
THUNK(agent_policy, (*(void * *)args[0], out))
THUNK(agent_set_policy, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], out))
THUNK(approver_key, (*(HandfastString *)args[0], *(HandfastBytes *)args[1], *(void * *)args[2], *(void * *)args[3], out))
THUNK(approver_fingerprint, (args[0], out))
THUNK(passkey_signature, (*(HandfastBytes *)args[0], *(HandfastBytes *)args[1], *(HandfastBytes *)args[2], out))
THUNK(verify_assertion, (args[0], *(HandfastBytes *)args[1], *(HandfastBytes *)args[2]))
THUNK(agent_expect_approver, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastPairingIdList *)args[2]))
THUNK(agent_approvers, (*(void * *)args[0], out))
THUNK(agent_remove_approver, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(agent_retirements, (*(void * *)args[0], out))
THUNK(agent_was_declined, (*(void * *)args[0], args[1], out))
THUNK(agent_awaits_approver, (*(void * *)args[0], args[1], out))
THUNK(agent_link_as_approver, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(void * *)args[3], args[4], out))
THUNK(agent_approver_links, (*(void * *)args[0], out))
THUNK(agent_approver_questions, (*(void * *)args[0], out))
THUNK(agent_answer_question, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(void * *)args[4]))
THUNK(agent_send, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastBytes *)args[3], out))
THUNK(agent_send_with, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastBytes *)args[3], *(void **)args[4], out))
THUNK(agent_send_artifact, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(void * *)args[3], *(void **)args[4], out))
THUNK(agent_open_artifact, (*(void * *)args[0], args[1], out))
THUNK(agent_close_thread, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3]))
THUNK(message_id, (*(HandfastString *)args[0], out))
THUNK(thread_id, (*(HandfastString *)args[0], out))
THUNK(agent_contacts, (*(void * *)args[0], out))
THUNK(agent_contact, (*(void * *)args[0], args[1], out))
THUNK(agent_find_contact, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_name_contact, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3], out))
THUNK(agent_given_name, (*(void * *)args[0], args[1], out))
THUNK(agent_pin, (*(void * *)args[0], args[1], out))
THUNK(agent_revoke, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_block, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_unblock, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(agent_blocked, (*(void * *)args[0], out))
THUNK(agent_set_permissions, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(void **)args[3], out))
THUNK(agent_review_move, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(agent_renew, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastChain *)args[2], args[3]))
THUNK(agent_export_book, (*(void * *)args[0], out))
THUNK(handover_request, (*(HandfastChain *)args[0], args[1], out))
THUNK(export_handover, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], *(HandfastBytes *)args[4], out))
THUNK(handover_summary, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastBytes *)args[3], out))
THUNK(agent_open_mailbox, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(safety_number, (args[0], args[1], out))
THUNK(recovery_phrase, (*(void **)args[0], out))
THUNK(parse_recovery_phrase, (*(HandfastString *)args[0], out))
THUNK(phrase_for_person, (*(HandfastRecoveryPhrase *)args[0], out))
THUNK(phrase_question, (*(bool *)args[0], out))
THUNK(commitment_to_sign, (*(HandfastRecoveryPhrase *)args[0], args[1], *(void * *)args[2], out))
THUNK(make_commitment, (*(HandfastRecoveryPhrase *)args[0], args[1], *(void * *)args[2], args[3], out))
THUNK(commitment_root, (*(HandfastCommitment *)args[0], out))
THUNK(wallet_commitment, (*(void * *)args[0], *(HandfastRecoveryPhrase *)args[1], *(void * *)args[2], out))
THUNK(agent_add_commitment, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastCommitment *)args[2]))
THUNK(agent_recovery, (*(void * *)args[0], args[1], out))
THUNK(mailbox_address, (*(HandfastString *)args[0], args[1], out))
THUNK(agent_relay_request, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(read_relay_answer, (*(uint32_t *)args[0], *(HandfastBytes *)args[1], out))
THUNK(driver_new, (*(void * *)args[0], *(void **)args[1], out))
THUNK(driver_begin, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(driver_prepare, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(driver_confirm, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(driver_respond, (*(void * *)args[0], *(uint64_t *)args[1], *(uint64_t *)args[2], *(uint32_t *)args[3], *(HandfastBytes *)args[4], *(void * *)args[5], *(void * *)args[6]))
THUNK(driver_fail, (*(void * *)args[0], *(uint64_t *)args[1], *(uint64_t *)args[2], *(HandfastString *)args[3]))
THUNK(driver_lose_part, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(driver_finish, (*(void * *)args[0]))
THUNK(driver_has_finished, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(driver_check_clock, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_send, (*(void * *)args[0], args[1], *(HandfastBytes *)args[2], *(void **)args[3], out))
THUNK(driver_send_file, (*(void * *)args[0], args[1], *(void * *)args[2], *(HandfastString *)args[3], *(void **)args[4], out))
THUNK(driver_take_sent, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_next_notice, (*(void * *)args[0], out))
THUNK(driver_mark_handled, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(driver_next_prompt, (*(void * *)args[0], out))
THUNK(driver_ask_again, (*(void * *)args[0], args[1]))
THUNK(driver_review, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2]))
THUNK(driver_next_work, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(driver_ask_for_code, (*(void * *)args[0], out))
THUNK(driver_take_code, (*(void * *)args[0], *(uint64_t *)args[1], *(uint64_t *)args[2], out))
THUNK(driver_pairing_outcome, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], args[3], out))
THUNK(driver_approver_outcome, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], *(HandfastPairingIdList *)args[3], out))
THUNK(driver_fetch_file, (*(void * *)args[0], *(void * *)args[1], args[2], args[3], out))
THUNK(driver_take_chunk, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_mark_stored, (*(void * *)args[0], args[1], args[2]))
THUNK(driver_cancel, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(driver_catch_up, (*(void * *)args[0]))
THUNK(driver_has_caught_up, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_try_mailbox, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_next_move, (*(void * *)args[0], *(void * *)args[1], *(HandfastNegotiationIdList *)args[2], out))
THUNK(agent_make_move, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(uint64_t *)args[3], args[4]))
THUNK(agent_agreement_outcome, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_negotiation_outcome, (*(void * *)args[0], args[1], out))
THUNK(agent_task_files, (*(void * *)args[0], args[1], out))
THUNK(agent_add_profile, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2]))
THUNK(agent_parts_to_carry, (*(void * *)args[0], out))
THUNK(agent_refuse_take_over, (*(void * *)args[0]))
THUNK(agent_export_evidence, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastRecordList *)args[3], out))
THUNK(hand_over_store, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], *(HandfastBytes *)args[4], *(HandfastLuggageList *)args[5], *(bool *)args[6], out))
THUNK(handover_luggage, (args[0], *(HandfastBytes *)args[1], out))
THUNK(handover_prompt, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastBytes *)args[3], out))
THUNK(leaf_question, (*(HandfastString *)args[0], *(void * *)args[1], out))
THUNK(recover_store, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], *(HandfastChain *)args[4], args[5], args[6], out))
THUNK(recovery_question, (*(HandfastString *)args[0], out))
THUNK(restore_store, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastRecordList *)args[3], out))
THUNK(agent_send_file, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(void * *)args[3], *(HandfastString *)args[4], *(void **)args[5], out))
THUNK(agent_files, (*(void * *)args[0], out))
THUNK(agent_sent_file, (*(void * *)args[0], args[1], args[2], out))
THUNK(agent_open_file, (*(void * *)args[0], args[1], args[2], out))
THUNK(agent_want_file, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(uint32_t *)args[4]))
THUNK(agent_forget_file, (*(void * *)args[0], args[1], args[2], *(bool *)args[3]))
THUNK(file_writer_new, (*(void **)args[0], out))
THUNK(file_writer_id, (*(void * *)args[0], out))
THUNK(file_writer_push, (*(void * *)args[0], *(HandfastBytes *)args[1], out))
THUNK(file_writer_finish, (*(void * *)args[0], out))
THUNK(file_reader_next_part, (*(void * *)args[0], out))
THUNK(file_reader_push, (*(void * *)args[0], *(HandfastBytes *)args[1], out))
THUNK(check_file_size, (*(uint64_t *)args[0]))
THUNK(safe_file_name, (*(HandfastUntrustedText *)args[0], out))
THUNK(agent_propose, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastRootIdList *)args[2], *(HandfastJson *)args[3], *(void **)args[4], out))
THUNK(agent_revise, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastJson *)args[3], out))
THUNK(agent_withdraw, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2]))
THUNK(agent_withdraw_version, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(uint64_t *)args[3]))
THUNK(agent_leave_agreement, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2]))
THUNK(agent_agreed_version, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_review_agreement, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], out))
THUNK(agent_agreement, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_agreements, (*(void * *)args[0], out))
THUNK(agent_agreement_content, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_export_record, (*(void * *)args[0], *(HandfastString *)args[1], *(void * *)args[2], out))
THUNK(agent_export_withdrawals, (*(void * *)args[0], *(HandfastString *)args[1], out))
THUNK(brief_for_goal, (*(uint64_t *)args[0], *(HandfastString *)args[1], out))
THUNK(agent_open_negotiation, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], out))
THUNK(agent_make_proposal, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastJson *)args[3], out))
THUNK(agent_accept_proposal, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(uint64_t *)args[3]))
THUNK(agent_raise_budget, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(uint32_t *)args[3], *(uint64_t *)args[4]))
THUNK(agent_close_negotiation, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_negotiation, (*(void * *)args[0], args[1], out))
THUNK(agent_negotiations, (*(void * *)args[0], out))
THUNK(wallet_new, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], out))
THUNK(wallet_from_passkey, (*(uint64_t *)args[0], *(HandfastBytes *)args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(wallet_root, (*(void * *)args[0], out))
THUNK(wallet_issue, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastAddress *)args[3], *(void * *)args[4], out))
THUNK(wallet_sign, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], out))
THUNK(root_request, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], out))
THUNK(leaf_request, (*(uint64_t *)args[0], *(HandfastString *)args[1], args[2], *(HandfastAddress *)args[3], *(void * *)args[4], out))
THUNK(review_request, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], out))
THUNK(sign_request, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], out))
THUNK(text_to_sign, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(root_certificate, (*(HandfastString *)args[0], args[1], out))
THUNK(leaf_chain, (*(HandfastString *)args[0], args[1], out))
THUNK(public_key, (args[0], out))
THUNK(verify_signature, (args[0], *(HandfastBytes *)args[1], args[2]))
THUNK(digest, (*(HandfastBytes *)args[0], out))
THUNK(untrusted_for_model, (*(HandfastUntrusted *)args[0], out))
THUNK(untrusted_for_person, (*(HandfastUntrusted *)args[0], out))
THUNK(text_for_model, (*(HandfastUntrustedText *)args[0], out))
THUNK(text_for_person, (*(HandfastUntrustedText *)args[0], out))
THUNK(canonical_json, (*(HandfastBytes *)args[0], out))
THUNK(strict_json, (*(HandfastBytes *)args[0], out))
THUNK(json_digest, (*(HandfastJson *)args[0], out))
THUNK(json_for_model, (*(HandfastJson *)args[0], out))
THUNK(json_for_person, (*(HandfastJson *)args[0], out))
THUNK(json_changed_paths, (*(HandfastJson *)args[0], *(HandfastJson *)args[1], out))
THUNK(json_changes_for_person, (*(HandfastJson *)args[0], *(HandfastJson *)args[1], out))
THUNK(root_id, (args[0], out))
THUNK(root_public_key, (args[0], out))
THUNK(parse_address, (*(HandfastString *)args[0], out))
THUNK(require_public_address, (*(HandfastAddress *)args[0]))
THUNK(passkey_salt, (out))
THUNK(read_certificates, (*(HandfastBytes *)args[0], out))
THUNK(verify_chain, (*(uint64_t *)args[0], *(HandfastBytesList *)args[1], *(void * *)args[2], *(void * *)args[3], out))
THUNK(chain_from_der, (*(HandfastBytes *)args[0], *(HandfastBytes *)args[1], out))
THUNK(chain_root, (*(HandfastChain *)args[0], out))
THUNK(check_chain_time, (*(HandfastChain *)args[0], *(uint64_t *)args[1]))
THUNK(chain_pin, (*(HandfastChain *)args[0], out))
THUNK(chain_name, (*(HandfastChain *)args[0], out))
THUNK(chain_leaf_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_der, (*(HandfastChain *)args[0], out))
THUNK(chain_root_certificate, (*(HandfastChain *)args[0], out))
THUNK(certificate_root, (*(HandfastRootCertificate *)args[0], out))
THUNK(certificate_name, (*(HandfastRootCertificate *)args[0], out))
THUNK(compare_pins, (args[0], args[1], out))
THUNK(normalise_terms, (*(void **)args[0], out))
THUNK(consent_subject, (*(void **)args[0], *(HandfastJson *)args[1], out))
THUNK(subject_id, (args[0], out))
THUNK(sign_approval, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(void **)args[3], *(HandfastJson *)args[4], out))
THUNK(sign_withdrawal, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastString *)args[3], *(uint64_t *)args[4], out))
THUNK(open_approval, (*(HandfastString *)args[0], out))
THUNK(open_withdrawal, (*(HandfastString *)args[0], out))
THUNK(consent_record, (*(uint64_t *)args[0], *(void **)args[1], *(HandfastJson *)args[2], *(HandfastStringList *)args[3], out))
THUNK(verify_consent, (*(uint64_t *)args[0], *(HandfastString *)args[1], *(void **)args[2], out))
THUNK(consent_standing, (args[0], *(HandfastStringList *)args[1], out))
THUNK(confirmation_request, (*(uint64_t *)args[0], args[1], *(HandfastStringList *)args[2], out))
THUNK(attach_confirmation, (*(HandfastString *)args[0], args[1], *(HandfastStringList *)args[2], out))
THUNK(check_retirements, (*(HandfastStringList *)args[0], *(HandfastStringList *)args[1]))
THUNK(heir, (args[0], *(HandfastStringList *)args[1], out))
THUNK(agent_confirmation_due, (*(void * *)args[0], out))
THUNK(agent_begin_confirmation, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(agent_confirmation_request, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_confirmation_prompt, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_add_confirmation, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], args[3]))
THUNK(agent_with_proofs, (*(void * *)args[0], *(HandfastStringList *)args[1], out))
THUNK(agent_export_audit, (*(void * *)args[0], *(HandfastRecordList *)args[1], out))
THUNK(agent_audit_checkpoint, (*(void * *)args[0], *(uint64_t *)args[1], out))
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
THUNK(agent_issue_grant, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], out))
THUNK(agent_refresh_grant, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3]))
THUNK(agent_attenuate_grant, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], args[3], *(void **)args[4], out))
THUNK(agent_revoke_grant, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_revoke_attenuated, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2]))
THUNK(agent_grant, (*(void * *)args[0], args[1], out))
THUNK(agent_grants, (*(void * *)args[0], out))
THUNK(agent_act_under_grant, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_leave_grant, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_acting_under, (*(void * *)args[0], out))
THUNK(agent_prove_request, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], *(void **)args[3], out))
THUNK(agent_admit_request, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], *(HandfastString *)args[3], *(HandfastString *)args[4], out))
THUNK(agent_publish_grants, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(agent_rotate_grant_key, (*(void * *)args[0], *(uint64_t *)args[1], *(uint64_t *)args[2]))
THUNK(issue_grant, (*(uint64_t *)args[0], *(void **)args[1], args[2], args[3], args[4], *(void **)args[5], *(uint64_t *)args[6], out))
THUNK(attenuate_grant, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(HandfastString *)args[3], args[4], *(void **)args[5], out))
THUNK(sign_publication, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(void **)args[3], out))
THUNK(prove_request, (*(uint64_t *)args[0], *(void **)args[1], args[2], *(void * *)args[3], *(void **)args[4], out))
THUNK(verify_request, (*(uint64_t *)args[0], *(void **)args[1], out))
THUNK(grant_verifier_new, (*(uint64_t *)args[0], args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(grant_verifier_update, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastString *)args[3]))
THUNK(grant_verifier_verify, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], out))
THUNK(grant_verifier_authorize, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], *(HandfastString *)args[3], *(HandfastString *)args[4], out))
THUNK(agent_offer_tasks, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2]))
THUNK(agent_withdraw_task_offer, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2]))
THUNK(agent_task_offers, (*(void * *)args[0], out))
THUNK(agent_delegate, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3], *(HandfastJson *)args[4], *(void **)args[5], out))
THUNK(agent_complete_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(void **)args[4]))
THUNK(agent_fail_lost_tasks, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastTaskNameList *)args[3], out))
THUNK(agent_task_output, (*(void * *)args[0], args[1], args[2], out))
THUNK(agent_task_value, (*(void * *)args[0], args[1], args[2], out))
THUNK(agent_request_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3], *(void **)args[4], *(HandfastJson *)args[5]))
THUNK(agent_confirm_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(uint64_t *)args[3], *(HandfastString *)args[4]))
THUNK(agent_read_back_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_report_usage, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(void **)args[4]))
THUNK(agent_finish_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], args[4]))
THUNK(agent_cancel_task, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3]))
THUNK(agent_task, (*(void * *)args[0], args[1], args[2], out))
THUNK(agent_tasks, (*(void * *)args[0], out))
THUNK(agent_open_archive, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastRecordList *)args[2], out))
THUNK(agent_awaited_archive, (*(void * *)args[0], out))
THUNK(agent_delete_history, (*(void * *)args[0], *(uint64_t *)args[1], *(void * *)args[2], out))
THUNK(agent_give_standing_permission, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(agent_revoke_standing_permission, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_standing_permissions, (*(void * *)args[0], out))
THUNK(agent_give_requester_permission, (*(void * *)args[0], *(uint64_t *)args[1], args[2], out))
THUNK(agent_revoke_requester_permission, (*(void * *)args[0], *(uint64_t *)args[1], args[2]))
THUNK(agent_requester_permissions, (*(void * *)args[0], out))
THUNK(sign_contract, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], args[3], *(void **)args[4], *(HandfastJson *)args[5], out))
THUNK(read_contract, (*(HandfastString *)args[0], out))
THUNK(sign_receipt, (*(uint64_t *)args[0], *(HandfastChain *)args[1], args[2], *(HandfastString *)args[3], args[4], out))
THUNK(verify_receipt, (*(uint64_t *)args[0], *(HandfastString *)args[1], *(HandfastString *)args[2], args[3], args[4], *(HandfastChainList *)args[5], out))
THUNK(runway, (*(void **)args[0], *(uint64_t *)args[1], *(HandfastUsageReportList *)args[2], out))
THUNK(agent_permit_run, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(void **)args[4], *(void **)args[5], out))
THUNK(agent_issue_handle, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(HandfastString *)args[4], *(uint64_t *)args[5], out))
THUNK(agent_check_handle, (*(void * *)args[0], *(uint64_t *)args[1], args[2], args[3], *(HandfastString *)args[4], *(HandfastString *)args[5], out))
THUNK(check_artifact_path, (*(HandfastString *)args[0]))
THUNK(check_outbound_url, (*(HandfastString *)args[0], out))
THUNK(check_resolved, (*(HandfastStringList *)args[0]))
THUNK(run_permit, (*(uint64_t *)args[0], *(void **)args[1], *(void **)args[2], *(void **)args[3], out))
THUNK(credential_table_new, (*(void **)args[0], out))
THUNK(credential_table_issue, (*(void * *)args[0], *(uint64_t *)args[1], *(void **)args[2], *(HandfastString *)args[3], *(uint64_t *)args[4], out))
THUNK(credential_table_check, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastString *)args[2], *(HandfastString *)args[3], out))
THUNK(credential_table_end, (*(void * *)args[0]))
THUNK(agent_share, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3], *(void **)args[4], out))
THUNK(agent_unshare, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3]))
THUNK(agent_shares, (*(void * *)args[0], out))
THUNK(driver_serve, (*(void * *)args[0], args[1], *(HandfastString *)args[2], *(void * *)args[3], out))
THUNK(driver_next_request, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_answer_request, (*(void * *)args[0], *(uint64_t *)args[1], *(uint64_t *)args[2], args[3]))
THUNK(driver_refuse_request, (*(void * *)args[0], *(uint64_t *)args[1]))
THUNK(driver_start_request, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(HandfastString *)args[3], *(HandfastString *)args[4], args[5], *(void * *)args[6], out))
THUNK(driver_take_response, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_body_room, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_write_body, (*(void * *)args[0], *(uint64_t *)args[1], *(HandfastBytes *)args[2], *(bool *)args[3]))
THUNK(driver_read_body, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(driver_ask_for_services, (*(void * *)args[0], *(uint64_t *)args[1], args[2], *(void * *)args[3], out))
THUNK(driver_take_services, (*(void * *)args[0], *(uint64_t *)args[1], out))
THUNK(agent_earlier_agreement, (*(void * *)args[0], *(HandfastString *)args[1], out))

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
        {"phrase_length", NULL, 0, 130},
        {"phrase_word", NULL, 0, 131},
        {"phrase_checksum", NULL, 0, 132},
        {"root_retired", NULL, 0, 133},
        {"artifact_chunk", NULL, 0, 180},
        {"artifact_truncated", NULL, 0, 181},
        {"artifact_too_long", NULL, 0, 182},
        {"artifact_hash", NULL, 0, 183},
        {"artifact_unfinished", NULL, 0, 184},
        {"unknown_file", NULL, 0, 185},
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
        {"approval_ended", NULL, 0, 233},
        {"wrong_name", NULL, 0, 283},
        {"wrong_brief", NULL, 0, 284},
        {"unconfirmed", NULL, 0, 285},
        {"wrong_confirmation", NULL, 0, 286},
        {"nothing_to_confirm", NULL, 0, 287},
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
        {"declined", NULL, 0, 317},
        {"declined_by_peer", NULL, 0, 318},
        {"pairing_expired", NULL, 0, 319},
        {"pairing_cancelled", NULL, 0, 320},
        {"ambiguous_contact", NULL, 0, 321},
        {"unknown_item", NULL, 0, 340},
        {"wrong_proof", NULL, 0, 341},
        {"too_many_tries", NULL, 0, 342},
        {"prompt_expired", NULL, 0, 343},
        {"item_closed", NULL, 0, 344},
        {"root_required", NULL, 0, 345},
        {"wrong_challenge", NULL, 0, 346},
        {"wrong_origin", NULL, 0, 347},
        {"user_not_verified", NULL, 0, 348},
        {"approver_removed", NULL, 0, 349},
        {"not_a_link", NULL, 0, 350},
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
        {"uncommitted", NULL, 0, 408},
        {"archived", NULL, 0, 409},
        {"unknown_agreement", NULL, 0, 420},
        {"stale_version", NULL, 0, 421},
        {"not_agreed", NULL, 0, 422},
        {"not_the_proposer", NULL, 0, 423},
        {"unknown_negotiation", NULL, 0, 424},
        {"negotiation_over", NULL, 0, 425},
        {"out_of_turn", NULL, 0, 426},
        {"no_turns_left", NULL, 0, 427},
        {"invalid_budget", NULL, 0, 428},
        {"proposal_undelivered", NULL, 0, 429},
        {"negotiation_closed", NULL, 0, 430},
        {"audit_out_of_order", NULL, 0, 550},
        {"audit_altered", NULL, 0, 551},
        {"audit_rewritten", NULL, 0, 552},
        {"audit_truncated", NULL, 0, 553},
        {"audit_contradicts", NULL, 0, 554},
        {"audit_unsigned", NULL, 0, 555},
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
        {"not_offered", NULL, 0, 653},
        {"grant_declined", NULL, 0, 654},
        {"grant_unanswered", NULL, 0, 655},
        {"task_not_taken", NULL, 0, 656},
        {"task_cancelled", NULL, 0, 657},
        {"task_failed", NULL, 0, 658},
        {"wrong_value", NULL, 0, 659},
        {"task_interrupted", NULL, 0, 660},
        {"outcome_unknown", NULL, 0, 661},
        {"unsafe_path", NULL, 0, 670},
        {"unsafe_url", NULL, 0, 671},
        {"unknown_handle", NULL, 0, 672},
        {"handle_expired", NULL, 0, 673},
        {"wrong_upstream", NULL, 0, 674},
        {"no_sandbox", NULL, 0, 675},
        {"program_not_allowed", NULL, 0, 676},
        {"unknown_route", NULL, 0, 700},
        {"mailbox_closed", NULL, 0, 701},
        {"mailbox_full", NULL, 0, 702},
        {"relay_full", NULL, 0, 703},
        {"channel_closed", NULL, 0, 704},
        {"unknown_artifact", NULL, 0, 705},
        {"relay_failed", NULL, 0, 706},
        {"relay_unreachable", NULL, 0, 707},
        {"wrong_relay", NULL, 0, 708},
        {"clock_skew", NULL, 0, 709},
        {"artifacts_full", NULL, 0, 710},
        {"handed_over", NULL, 0, 730},
        {"not_shared", NULL, 0, 800},
        {"peer_absent", NULL, 0, 801},
        {"service_down", NULL, 0, 802})},
    [T_Remedy] = {.name = "Remedy", .kind = KIND_CHOICE, .size = sizeof(HandfastRemedy), MEMBERS(
        {"discard", NULL, 0, 1},
        {"fix_call", NULL, 0, 2},
        {"ask_person", NULL, 0, 3},
        {"retry_later", NULL, 0, 4},
        {"check_store", NULL, 0, 5})},
    [T_UntrustedText] = {.name = "UntrustedText", .kind = KIND_STRING, .size = sizeof(HandfastUntrustedText)},
    [T_OptionalString] = {.name = "OptionalString", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_String]},
    [T_U64] = {.name = "U64", .kind = KIND_U64, .size = sizeof(uint64_t)},
    [T_OptionalU64] = {.name = "OptionalU64", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_U64]},
    [T_UntrustedTextList] = {.name = "UntrustedTextList", .kind = KIND_LIST, .size = sizeof(HandfastUntrustedTextList), .item = &types[T_UntrustedText]},
    [T_Details] = {.name = "Details", .kind = KIND_RECORD, .size = sizeof(HandfastDetails), MEMBERS(
        {"reason", &types[T_OptionalString], offsetof(HandfastDetails, reason), 0},
        {"position", &types[T_OptionalU64], offsetof(HandfastDetails, position), 0},
        {"suggestion", &types[T_OptionalString], offsetof(HandfastDetails, suggestion), 0},
        {"limit", &types[T_OptionalU64], offsetof(HandfastDetails, limit), 0},
        {"retry_after_ms", &types[T_OptionalU64], offsetof(HandfastDetails, retry_after_ms), 0},
        {"version", &types[T_OptionalU64], offsetof(HandfastDetails, version), 0},
        {"paths", &types[T_UntrustedTextList], offsetof(HandfastDetails, paths), 0},
        {"key", &types[T_OptionalString], offsetof(HandfastDetails, key), 0})},
    [T_Agent] = {.name = "Agent", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_Seed] = {.name = "Seed", .kind = KIND_ARRAY, .size = sizeof(HandfastSeed)},
    [T_Chain] = {.name = "Chain", .kind = KIND_STRING, .size = sizeof(HandfastChain)},
    [T_SigningKey] = {.name = "SigningKey", .kind = KIND_ARRAY, .size = sizeof(HandfastSigningKey)},
    [T_StoreKey] = {.name = "StoreKey", .kind = KIND_ARRAY, .size = sizeof(HandfastStoreKey)},
    [T_U32] = {.name = "U32", .kind = KIND_U32, .size = sizeof(uint32_t)},
    [T_Budget] = {.name = "Budget", .kind = KIND_RECORD, .size = sizeof(HandfastBudget), .fill = fill_budget, MEMBERS(
        {"burst", &types[T_U32], offsetof(HandfastBudget, burst), 0},
        {"refill", &types[T_Duration], offsetof(HandfastBudget, refill), 0})},
    [T_Bool] = {.name = "Bool", .kind = KIND_BOOL, .size = sizeof(bool)},
    [T_Policy] = {.name = "Policy", .kind = KIND_RECORD, .size = sizeof(HandfastPolicy), .fill = fill_policy, MEMBERS(
        {"root_only", &types[T_Bool], offsetof(HandfastPolicy, root_only), 0},
        {"auto_accept_moves", &types[T_Bool], offsetof(HandfastPolicy, auto_accept_moves), 0},
        {"accept_requests", &types[T_Bool], offsetof(HandfastPolicy, accept_requests), 0},
        {"guest_budget", &types[T_Budget], offsetof(HandfastPolicy, guest_budget), 0})},
    [T_OptionalStoreKey] = {.name = "OptionalStoreKey", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_StoreKey]},
    [T_StringList] = {.name = "StringList", .kind = KIND_LIST, .size = sizeof(HandfastStringList), .item = &types[T_String]},
    [T_Options] = {.name = "Options", .kind = KIND_RECORD, .size = sizeof(HandfastOptions), .fill = fill_options, MEMBERS(
        {"store_key", &types[T_OptionalStoreKey], offsetof(HandfastOptions, store_key), 0},
        {"profiles", &types[T_StringList], offsetof(HandfastOptions, profiles), 0},
        {"allow_local_addresses", &types[T_Bool], offsetof(HandfastOptions, allow_local_addresses), 0},
        {"trust_own_relay", &types[T_Bool], offsetof(HandfastOptions, trust_own_relay), 0},
        {"policy", &types[T_Policy], offsetof(HandfastOptions, policy), 0})},
    [T_Bytes] = {.name = "Bytes", .kind = KIND_BYTES, .size = sizeof(HandfastBytes)},
    [T_Record] = {.name = "Record", .kind = KIND_RECORD, .size = sizeof(HandfastRecord), MEMBERS(
        {"key", &types[T_String], offsetof(HandfastRecord, key), 0},
        {"value", &types[T_Bytes], offsetof(HandfastRecord, value), 0})},
    [T_RootId] = {.name = "RootId", .kind = KIND_ID, .size = sizeof(HandfastRootId), .parse = parse_root_id, .text = text_root_id},
    [T_Address] = {.name = "Address", .kind = KIND_STRING, .size = sizeof(HandfastAddress)},
    [T_DepositToken] = {.name = "DepositToken", .kind = KIND_STRING, .size = sizeof(HandfastDepositToken)},
    [T_OptionalDepositToken] = {.name = "OptionalDepositToken", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_DepositToken]},
    [T_MailboxDestination] = {.name = "MailboxDestination", .kind = KIND_RECORD, .size = sizeof(HandfastMailboxDestination), MEMBERS(
        {"address", &types[T_Address], offsetof(HandfastMailboxDestination, address), 0},
        {"token", &types[T_OptionalDepositToken], offsetof(HandfastMailboxDestination, token), 0})},
    [T_CodeMakerDestination] = {.name = "CodeMakerDestination", .kind = KIND_RECORD, .size = sizeof(HandfastCodeMakerDestination), MEMBERS(
        {"channel", &types[T_U32], offsetof(HandfastCodeMakerDestination, channel), 0})},
    [T_CodeUserDestination] = {.name = "CodeUserDestination", .kind = KIND_RECORD, .size = sizeof(HandfastCodeUserDestination), MEMBERS(
        {"channel", &types[T_U32], offsetof(HandfastCodeUserDestination, channel), 0})},
    [T_Destination] = {.name = "Destination", .kind = KIND_UNION, .size = sizeof(HandfastDestination), MEMBERS(
        {"mailbox", &types[T_MailboxDestination], offsetof(HandfastDestination, body), 1},
        {"code_maker", &types[T_CodeMakerDestination], offsetof(HandfastDestination, body), 2},
        {"code_user", &types[T_CodeUserDestination], offsetof(HandfastDestination, body), 3})},
    [T_Packet] = {.name = "Packet", .kind = KIND_RECORD, .size = sizeof(HandfastPacket), MEMBERS(
        {"to", &types[T_Destination], offsetof(HandfastPacket, to), 0},
        {"bytes", &types[T_Bytes], offsetof(HandfastPacket, bytes), 0})},
    [T_ItemId] = {.name = "ItemId", .kind = KIND_ID, .size = sizeof(HandfastItemId), .parse = parse_item_id, .text = text_item_id},
    [T_Topic] = {.name = "Topic", .kind = KIND_CHOICE, .size = sizeof(HandfastTopic), MEMBERS(
        {"pairing", NULL, 0, 1},
        {"move", NULL, 0, 2},
        {"unblock", NULL, 0, 3},
        {"policy", NULL, 0, 4},
        {"permissions", NULL, 0, 5},
        {"consent", NULL, 0, 6},
        {"negotiation", NULL, 0, 7},
        {"budget", NULL, 0, 8},
        {"delegation", NULL, 0, 9},
        {"name", NULL, 0, 10},
        {"history", NULL, 0, 11},
        {"withdrawal", NULL, 0, 12},
        {"approvers", NULL, 0, 13},
        {"share", NULL, 0, 14})},
    [T_PairingFailure] = {.name = "PairingFailure", .kind = KIND_CHOICE, .size = sizeof(HandfastPairingFailure), MEMBERS(
        {"refused", NULL, 0, 1},
        {"declined", NULL, 0, 2},
        {"declined_by_peer", NULL, 0, 3},
        {"expired", NULL, 0, 4},
        {"cancelled", NULL, 0, 5})},
    [T_MessageId] = {.name = "MessageId", .kind = KIND_ID, .size = sizeof(HandfastMessageId), .parse = parse_message_id, .text = text_message_id},
    [T_ThreadId] = {.name = "ThreadId", .kind = KIND_ID, .size = sizeof(HandfastThreadId), .parse = parse_thread_id, .text = text_thread_id},
    [T_Untrusted] = {.name = "Untrusted", .kind = KIND_UNTRUSTED, .size = sizeof(HandfastUntrusted)},
    [T_Digest] = {.name = "Digest", .kind = KIND_ID, .size = sizeof(HandfastDigest), .parse = parse_digest, .text = text_digest},
    [T_Artifact] = {.name = "Artifact", .kind = KIND_RECORD, .size = sizeof(HandfastArtifact), MEMBERS(
        {"hash", &types[T_Digest], offsetof(HandfastArtifact, hash), 0},
        {"size", &types[T_U64], offsetof(HandfastArtifact, size), 0},
        {"ticket", &types[T_Bytes], offsetof(HandfastArtifact, ticket), 0})},
    [T_FileState] = {.name = "FileState", .kind = KIND_CHOICE, .size = sizeof(HandfastFileState), MEMBERS(
        {"offered", NULL, 0, 1},
        {"fetched", NULL, 0, 2},
        {"failed", NULL, 0, 3})},
    [T_OptionalThreadId] = {.name = "OptionalThreadId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ThreadId]},
    [T_FileStatus] = {.name = "FileStatus", .kind = KIND_RECORD, .size = sizeof(HandfastFileStatus), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastFileStatus, peer), 0},
        {"id", &types[T_MessageId], offsetof(HandfastFileStatus, id), 0},
        {"outgoing", &types[T_Bool], offsetof(HandfastFileStatus, outgoing), 0},
        {"thread", &types[T_OptionalThreadId], offsetof(HandfastFileStatus, thread), 0},
        {"name", &types[T_UntrustedText], offsetof(HandfastFileStatus, name), 0},
        {"size", &types[T_U64], offsetof(HandfastFileStatus, size), 0},
        {"hash", &types[T_Digest], offsetof(HandfastFileStatus, hash), 0},
        {"state", &types[T_FileState], offsetof(HandfastFileStatus, state), 0},
        {"transferred", &types[T_U64], offsetof(HandfastFileStatus, transferred), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastFileStatus, expires_at), 0})},
    [T_DeliveryFailure] = {.name = "DeliveryFailure", .kind = KIND_CHOICE, .size = sizeof(HandfastDeliveryFailure), MEMBERS(
        {"refused", NULL, 0, 1},
        {"bond_ended", NULL, 0, 2},
        {"outbox_full", NULL, 0, 3})},
    [T_AgreementState] = {.name = "AgreementState", .kind = KIND_CHOICE, .size = sizeof(HandfastAgreementState), MEMBERS(
        {"open", NULL, 0, 1},
        {"agreed", NULL, 0, 2},
        {"withdrawn", NULL, 0, 3},
        {"contested", NULL, 0, 4})},
    [T_RootIdList] = {.name = "RootIdList", .kind = KIND_LIST, .size = sizeof(HandfastRootIdList), .item = &types[T_RootId]},
    [T_OptionalRootId] = {.name = "OptionalRootId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_RootId]},
    [T_AgreementStatus] = {.name = "AgreementStatus", .kind = KIND_RECORD, .size = sizeof(HandfastAgreementStatus), MEMBERS(
        {"context", &types[T_String], offsetof(HandfastAgreementStatus, context), 0},
        {"kind", &types[T_Untrusted], offsetof(HandfastAgreementStatus, kind), 0},
        {"version", &types[T_U64], offsetof(HandfastAgreementStatus, version), 0},
        {"state", &types[T_AgreementState], offsetof(HandfastAgreementStatus, state), 0},
        {"roots", &types[T_RootIdList], offsetof(HandfastAgreementStatus, roots), 0},
        {"approved", &types[T_RootIdList], offsetof(HandfastAgreementStatus, approved), 0},
        {"withdrawn", &types[T_RootIdList], offsetof(HandfastAgreementStatus, withdrawn), 0},
        {"from", &types[T_OptionalRootId], offsetof(HandfastAgreementStatus, from), 0},
        {"unreached", &types[T_RootIdList], offsetof(HandfastAgreementStatus, unreached), 0})},
    [T_NegotiationId] = {.name = "NegotiationId", .kind = KIND_ID, .size = sizeof(HandfastNegotiationId), .parse = parse_negotiation_id, .text = text_negotiation_id},
    [T_NegotiationState] = {.name = "NegotiationState", .kind = KIND_CHOICE, .size = sizeof(HandfastNegotiationState), MEMBERS(
        {"opening", NULL, 0, 1},
        {"open", NULL, 0, 2},
        {"ratifying", NULL, 0, 3},
        {"agreed", NULL, 0, 4},
        {"closed", NULL, 0, 5})},
    [T_CloseReason] = {.name = "CloseReason", .kind = KIND_CHOICE, .size = sizeof(HandfastCloseReason), MEMBERS(
        {"abandoned", NULL, 0, 1},
        {"declined", NULL, 0, 2},
        {"expired", NULL, 0, 3},
        {"withdrawn", NULL, 0, 4},
        {"refused", NULL, 0, 5},
        {"bond_ended", NULL, 0, 6})},
    [T_Turn] = {.name = "Turn", .kind = KIND_CHOICE, .size = sizeof(HandfastTurn), MEMBERS(
        {"mine", NULL, 0, 1},
        {"theirs", NULL, 0, 2},
        {"either", NULL, 0, 3},
        {"nobody", NULL, 0, 4})},
    [T_OptionalCloseReason] = {.name = "OptionalCloseReason", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_CloseReason]},
    [T_OptionalUntrusted] = {.name = "OptionalUntrusted", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Untrusted]},
    [T_ItemIdList] = {.name = "ItemIdList", .kind = KIND_LIST, .size = sizeof(HandfastItemIdList), .item = &types[T_ItemId]},
    [T_NegotiationStatus] = {.name = "NegotiationStatus", .kind = KIND_RECORD, .size = sizeof(HandfastNegotiationStatus), MEMBERS(
        {"id", &types[T_NegotiationId], offsetof(HandfastNegotiationStatus, id), 0},
        {"peer", &types[T_RootId], offsetof(HandfastNegotiationStatus, peer), 0},
        {"state", &types[T_NegotiationState], offsetof(HandfastNegotiationStatus, state), 0},
        {"close_reason", &types[T_OptionalCloseReason], offsetof(HandfastNegotiationStatus, close_reason), 0},
        {"turn", &types[T_Turn], offsetof(HandfastNegotiationStatus, turn), 0},
        {"turns_left", &types[T_U32], offsetof(HandfastNegotiationStatus, turns_left), 0},
        {"deadline", &types[T_Timestamp], offsetof(HandfastNegotiationStatus, deadline), 0},
        {"version", &types[T_U64], offsetof(HandfastNegotiationStatus, version), 0},
        {"proposal", &types[T_OptionalUntrusted], offsetof(HandfastNegotiationStatus, proposal), 0},
        {"waiting_here", &types[T_ItemIdList], offsetof(HandfastNegotiationStatus, waiting_here), 0},
        {"waiting_there", &types[T_Bool], offsetof(HandfastNegotiationStatus, waiting_there), 0},
        {"context", &types[T_String], offsetof(HandfastNegotiationStatus, context), 0},
        {"goal", &types[T_Untrusted], offsetof(HandfastNegotiationStatus, goal), 0},
        {"criteria", &types[T_Untrusted], offsetof(HandfastNegotiationStatus, criteria), 0},
        {"discretion", &types[T_Untrusted], offsetof(HandfastNegotiationStatus, discretion), 0})},
    [T_GrantId] = {.name = "GrantId", .kind = KIND_ID, .size = sizeof(HandfastGrantId), .parse = parse_grant_id, .text = text_grant_id},
    [T_PublicKey] = {.name = "PublicKey", .kind = KIND_ID, .size = sizeof(HandfastPublicKey), .parse = parse_public_key, .text = text_public_key},
    [T_ThisAgentGrantHolder] = {.name = "ThisAgentGrantHolder", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_ContactGrantHolder] = {.name = "ContactGrantHolder", .kind = KIND_RECORD, .size = sizeof(HandfastContactGrantHolder), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastContactGrantHolder, peer), 0})},
    [T_KeyGrantHolder] = {.name = "KeyGrantHolder", .kind = KIND_RECORD, .size = sizeof(HandfastKeyGrantHolder), MEMBERS(
        {"key", &types[T_PublicKey], offsetof(HandfastKeyGrantHolder, key), 0})},
    [T_GrantHolder] = {.name = "GrantHolder", .kind = KIND_UNION, .size = sizeof(HandfastGrantHolder), MEMBERS(
        {"this_agent", &types[T_ThisAgentGrantHolder], offsetof(HandfastGrantHolder, body), 1},
        {"contact", &types[T_ContactGrantHolder], offsetof(HandfastGrantHolder, body), 2},
        {"key", &types[T_KeyGrantHolder], offsetof(HandfastGrantHolder, body), 3})},
    [T_GrantState] = {.name = "GrantState", .kind = KIND_CHOICE, .size = sizeof(HandfastGrantState), MEMBERS(
        {"awaiting_approval", NULL, 0, 1},
        {"declined", NULL, 0, 2},
        {"live", NULL, 0, 3},
        {"revoked", NULL, 0, 4},
        {"ended", NULL, 0, 5})},
    [T_Amounts] = {.name = "Amounts", .kind = KIND_RECORD, .size = sizeof(HandfastAmounts), .fill = fill_amounts, MEMBERS(
        {"tokens", &types[T_OptionalU64], offsetof(HandfastAmounts, tokens), 0},
        {"cost", &types[T_OptionalU64], offsetof(HandfastAmounts, cost), 0},
        {"duration_ms", &types[T_OptionalU64], offsetof(HandfastAmounts, duration_ms), 0})},
    [T_GrantScope] = {.name = "GrantScope", .kind = KIND_RECORD, .size = sizeof(HandfastGrantScope), .fill = fill_grant_scope, MEMBERS(
        {"capabilities", &types[T_UntrustedTextList], offsetof(HandfastGrantScope, capabilities), 0},
        {"resources", &types[T_UntrustedTextList], offsetof(HandfastGrantScope, resources), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastGrantScope, budget), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastGrantScope, uses), 0})},
    [T_GrantStatus] = {.name = "GrantStatus", .kind = KIND_RECORD, .size = sizeof(HandfastGrantStatus), MEMBERS(
        {"id", &types[T_GrantId], offsetof(HandfastGrantStatus, id), 0},
        {"principal", &types[T_RootId], offsetof(HandfastGrantStatus, principal), 0},
        {"holder", &types[T_GrantHolder], offsetof(HandfastGrantStatus, holder), 0},
        {"state", &types[T_GrantState], offsetof(HandfastGrantStatus, state), 0},
        {"scope", &types[T_GrantScope], offsetof(HandfastGrantStatus, scope), 0},
        {"grant", &types[T_OptionalString], offsetof(HandfastGrantStatus, grant), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastGrantStatus, expires_at), 0},
        {"ends_at", &types[T_Timestamp], offsetof(HandfastGrantStatus, ends_at), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastGrantStatus, uses), 0},
        {"spent", &types[T_Amounts], offsetof(HandfastGrantStatus, spent), 0})},
    [T_TaskId] = {.name = "TaskId", .kind = KIND_ID, .size = sizeof(HandfastTaskId), .parse = parse_task_id, .text = text_task_id},
    [T_TaskState] = {.name = "TaskState", .kind = KIND_CHOICE, .size = sizeof(HandfastTaskState), MEMBERS(
        {"requested", NULL, 0, 1},
        {"awaiting_consent", NULL, 0, 2},
        {"ready", NULL, 0, 3},
        {"unknown", NULL, 0, 4},
        {"running", NULL, 0, 5},
        {"stopping", NULL, 0, 6},
        {"finished", NULL, 0, 7},
        {"refused", NULL, 0, 8},
        {"cancelled", NULL, 0, 9},
        {"expired", NULL, 0, 10},
        {"awaiting_grant", NULL, 0, 11})},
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
    [T_TaskOutcome] = {.name = "TaskOutcome", .kind = KIND_CHOICE, .size = sizeof(HandfastTaskOutcome), MEMBERS(
        {"succeeded", NULL, 0, 1},
        {"failed", NULL, 0, 2},
        {"cancelled", NULL, 0, 3})},
    [T_TaskArtifact] = {.name = "TaskArtifact", .kind = KIND_RECORD, .size = sizeof(HandfastTaskArtifact), MEMBERS(
        {"path", &types[T_UntrustedText], offsetof(HandfastTaskArtifact, path), 0},
        {"hash", &types[T_Digest], offsetof(HandfastTaskArtifact, hash), 0},
        {"size", &types[T_U64], offsetof(HandfastTaskArtifact, size), 0})},
    [T_Isolation] = {.name = "Isolation", .kind = KIND_CHOICE, .size = sizeof(HandfastIsolation), MEMBERS(
        {"unconfined", NULL, 0, 1},
        {"sandbox", NULL, 0, 2},
        {"vm", NULL, 0, 3})},
    [T_TaskArtifactList] = {.name = "TaskArtifactList", .kind = KIND_LIST, .size = sizeof(HandfastTaskArtifactList), .item = &types[T_TaskArtifact]},
    [T_TaskResult] = {.name = "TaskResult", .kind = KIND_RECORD, .size = sizeof(HandfastTaskResult), MEMBERS(
        {"outcome", &types[T_TaskOutcome], offsetof(HandfastTaskResult, outcome), 0},
        {"artifacts", &types[T_TaskArtifactList], offsetof(HandfastTaskResult, artifacts), 0},
        {"usage", &types[T_Amounts], offsetof(HandfastTaskResult, usage), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskResult, isolation), 0})},
    [T_OptionalTaskResult] = {.name = "OptionalTaskResult", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskResult]},
    [T_OptionalErrorCode] = {.name = "OptionalErrorCode", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ErrorCode]},
    [T_TaskStatus] = {.name = "TaskStatus", .kind = KIND_RECORD, .size = sizeof(HandfastTaskStatus), MEMBERS(
        {"requester", &types[T_RootId], offsetof(HandfastTaskStatus, requester), 0},
        {"worker", &types[T_RootId], offsetof(HandfastTaskStatus, worker), 0},
        {"id", &types[T_TaskId], offsetof(HandfastTaskStatus, id), 0},
        {"revision", &types[T_U64], offsetof(HandfastTaskStatus, revision), 0},
        {"state", &types[T_TaskState], offsetof(HandfastTaskStatus, state), 0},
        {"contract", &types[T_String], offsetof(HandfastTaskStatus, contract), 0},
        {"context", &types[T_String], offsetof(HandfastTaskStatus, context), 0},
        {"runway", &types[T_Runway], offsetof(HandfastTaskStatus, runway), 0},
        {"receipt", &types[T_OptionalString], offsetof(HandfastTaskStatus, receipt), 0},
        {"result", &types[T_OptionalTaskResult], offsetof(HandfastTaskStatus, result), 0},
        {"fault", &types[T_OptionalErrorCode], offsetof(HandfastTaskStatus, fault), 0},
        {"capabilities", &types[T_UntrustedTextList], offsetof(HandfastTaskStatus, capabilities), 0},
        {"is_final", &types[T_Bool], offsetof(HandfastTaskStatus, is_final), 0},
        {"succeeded", &types[T_Bool], offsetof(HandfastTaskStatus, succeeded), 0})},
    [T_TaskTerms] = {.name = "TaskTerms", .kind = KIND_RECORD, .size = sizeof(HandfastTaskTerms), .fill = fill_task_terms, MEMBERS(
        {"id", &types[T_TaskId], offsetof(HandfastTaskTerms, id), 0},
        {"revision", &types[T_U64], offsetof(HandfastTaskTerms, revision), 0},
        {"capabilities", &types[T_UntrustedTextList], offsetof(HandfastTaskTerms, capabilities), 0},
        {"resources", &types[T_UntrustedTextList], offsetof(HandfastTaskTerms, resources), 0},
        {"upstreams", &types[T_UntrustedTextList], offsetof(HandfastTaskTerms, upstreams), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastTaskTerms, budget), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskTerms, isolation), 0},
        {"deadline", &types[T_Timestamp], offsetof(HandfastTaskTerms, deadline), 0})},
    [T_Work] = {.name = "Work", .kind = KIND_RECORD, .size = sizeof(HandfastWork), MEMBERS(
        {"requester", &types[T_RootId], offsetof(HandfastWork, requester), 0},
        {"terms", &types[T_TaskTerms], offsetof(HandfastWork, terms), 0},
        {"input", &types[T_UntrustedText], offsetof(HandfastWork, input), 0})},
    [T_ProofId] = {.name = "ProofId", .kind = KIND_ID, .size = sizeof(HandfastProofId), .parse = parse_proof_id, .text = text_proof_id},
    [T_DigestList] = {.name = "DigestList", .kind = KIND_LIST, .size = sizeof(HandfastDigestList), .item = &types[T_Digest]},
    [T_Grant] = {.name = "Grant", .kind = KIND_RECORD, .size = sizeof(HandfastGrant), MEMBERS(
        {"principal", &types[T_RootId], offsetof(HandfastGrant, principal), 0},
        {"holder", &types[T_PublicKey], offsetof(HandfastGrant, holder), 0},
        {"scope", &types[T_GrantScope], offsetof(HandfastGrant, scope), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastGrant, expires_at), 0},
        {"links", &types[T_DigestList], offsetof(HandfastGrant, links), 0})},
    [T_Caller] = {.name = "Caller", .kind = KIND_RECORD, .size = sizeof(HandfastCaller), MEMBERS(
        {"proof", &types[T_ProofId], offsetof(HandfastCaller, proof), 0},
        {"grant", &types[T_Grant], offsetof(HandfastCaller, grant), 0})},
    [T_Awaited] = {.name = "Awaited", .kind = KIND_CHOICE, .size = sizeof(HandfastAwaited), MEMBERS(
        {"delivery", NULL, 0, 1},
        {"confirmation", NULL, 0, 2},
        {"keys", NULL, 0, 3},
        {"upgrade", NULL, 0, 4})},
    [T_MessageIdList] = {.name = "MessageIdList", .kind = KIND_LIST, .size = sizeof(HandfastMessageIdList), .item = &types[T_MessageId]},
    [T_ApprovalNeededEvent] = {.name = "ApprovalNeededEvent", .kind = KIND_RECORD, .size = sizeof(HandfastApprovalNeededEvent), MEMBERS(
        {"item", &types[T_ItemId], offsetof(HandfastApprovalNeededEvent, item), 0},
        {"topic", &types[T_Topic], offsetof(HandfastApprovalNeededEvent, topic), 0},
        {"peer", &types[T_OptionalRootId], offsetof(HandfastApprovalNeededEvent, peer), 0})},
    [T_ApprovalLapsedEvent] = {.name = "ApprovalLapsedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastApprovalLapsedEvent), MEMBERS(
        {"item", &types[T_ItemId], offsetof(HandfastApprovalLapsedEvent, item), 0})},
    [T_BondedEvent] = {.name = "BondedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastBondedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastBondedEvent, peer), 0})},
    [T_BondConfirmedEvent] = {.name = "BondConfirmedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastBondConfirmedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastBondConfirmedEvent, peer), 0})},
    [T_PairingFailedEvent] = {.name = "PairingFailedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastPairingFailedEvent), MEMBERS(
        {"peer", &types[T_OptionalRootId], offsetof(HandfastPairingFailedEvent, peer), 0},
        {"reason", &types[T_PairingFailure], offsetof(HandfastPairingFailedEvent, reason), 0})},
    [T_MessageEvent] = {.name = "MessageEvent", .kind = KIND_RECORD, .size = sizeof(HandfastMessageEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastMessageEvent, peer), 0},
        {"id", &types[T_MessageId], offsetof(HandfastMessageEvent, id), 0},
        {"thread", &types[T_OptionalThreadId], offsetof(HandfastMessageEvent, thread), 0},
        {"body", &types[T_Untrusted], offsetof(HandfastMessageEvent, body), 0})},
    [T_ArtifactEvent] = {.name = "ArtifactEvent", .kind = KIND_RECORD, .size = sizeof(HandfastArtifactEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastArtifactEvent, peer), 0},
        {"id", &types[T_MessageId], offsetof(HandfastArtifactEvent, id), 0},
        {"thread", &types[T_OptionalThreadId], offsetof(HandfastArtifactEvent, thread), 0},
        {"artifact", &types[T_Artifact], offsetof(HandfastArtifactEvent, artifact), 0})},
    [T_FileEvent] = {.name = "FileEvent", .kind = KIND_RECORD, .size = sizeof(HandfastFileEvent), MEMBERS(
        {"file", &types[T_FileStatus], offsetof(HandfastFileEvent, file), 0})},
    [T_DeliveredEvent] = {.name = "DeliveredEvent", .kind = KIND_RECORD, .size = sizeof(HandfastDeliveredEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastDeliveredEvent, peer), 0},
        {"ids", &types[T_MessageIdList], offsetof(HandfastDeliveredEvent, ids), 0})},
    [T_UndeliveredEvent] = {.name = "UndeliveredEvent", .kind = KIND_RECORD, .size = sizeof(HandfastUndeliveredEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastUndeliveredEvent, peer), 0},
        {"ids", &types[T_MessageIdList], offsetof(HandfastUndeliveredEvent, ids), 0},
        {"reason", &types[T_DeliveryFailure], offsetof(HandfastUndeliveredEvent, reason), 0})},
    [T_RefusedEvent] = {.name = "RefusedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastRefusedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastRefusedEvent, peer), 0},
        {"error", &types[T_String], offsetof(HandfastRefusedEvent, error), 0})},
    [T_ThreadClosedEvent] = {.name = "ThreadClosedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastThreadClosedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastThreadClosedEvent, peer), 0},
        {"thread", &types[T_ThreadId], offsetof(HandfastThreadClosedEvent, thread), 0})},
    [T_GapEvent] = {.name = "GapEvent", .kind = KIND_RECORD, .size = sizeof(HandfastGapEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastGapEvent, peer), 0},
        {"count", &types[T_U32], offsetof(HandfastGapEvent, count), 0})},
    [T_ForkedEvent] = {.name = "ForkedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastForkedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastForkedEvent, peer), 0},
        {"here", &types[T_Bool], offsetof(HandfastForkedEvent, here), 0})},
    [T_BondEndedEvent] = {.name = "BondEndedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastBondEndedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastBondEndedEvent, peer), 0},
        {"by_peer", &types[T_Bool], offsetof(HandfastBondEndedEvent, by_peer), 0})},
    [T_PeerRenewedEvent] = {.name = "PeerRenewedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastPeerRenewedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastPeerRenewedEvent, peer), 0},
        {"leaf", &types[T_Digest], offsetof(HandfastPeerRenewedEvent, leaf), 0})},
    [T_PeerMovedEvent] = {.name = "PeerMovedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastPeerMovedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastPeerMovedEvent, peer), 0},
        {"address", &types[T_UntrustedText], offsetof(HandfastPeerMovedEvent, address), 0})},
    [T_ReachedEvent] = {.name = "ReachedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastReachedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastReachedEvent, peer), 0})},
    [T_LeafExpiringEvent] = {.name = "LeafExpiringEvent", .kind = KIND_RECORD, .size = sizeof(HandfastLeafExpiringEvent), MEMBERS(
        {"at", &types[T_Timestamp], offsetof(HandfastLeafExpiringEvent, at), 0})},
    [T_LeafNotStartedEvent] = {.name = "LeafNotStartedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastLeafNotStartedEvent), MEMBERS(
        {"at", &types[T_Timestamp], offsetof(HandfastLeafNotStartedEvent, at), 0})},
    [T_RestoredEvent] = {.name = "RestoredEvent", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_AgreementChangedEvent] = {.name = "AgreementChangedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastAgreementChangedEvent), MEMBERS(
        {"status", &types[T_AgreementStatus], offsetof(HandfastAgreementChangedEvent, status), 0})},
    [T_AgreedEvent] = {.name = "AgreedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastAgreedEvent), MEMBERS(
        {"context", &types[T_String], offsetof(HandfastAgreedEvent, context), 0},
        {"version", &types[T_U64], offsetof(HandfastAgreedEvent, version), 0})},
    [T_NegotiationChangedEvent] = {.name = "NegotiationChangedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastNegotiationChangedEvent), MEMBERS(
        {"status", &types[T_NegotiationStatus], offsetof(HandfastNegotiationChangedEvent, status), 0})},
    [T_MailboxChangedEvent] = {.name = "MailboxChangedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastMailboxChangedEvent), MEMBERS(
        {"token_hash", &types[T_Digest], offsetof(HandfastMailboxChangedEvent, token_hash), 0})},
    [T_GrantChangedEvent] = {.name = "GrantChangedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastGrantChangedEvent), MEMBERS(
        {"status", &types[T_GrantStatus], offsetof(HandfastGrantChangedEvent, status), 0})},
    [T_TaskChangedEvent] = {.name = "TaskChangedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastTaskChangedEvent), MEMBERS(
        {"status", &types[T_TaskStatus], offsetof(HandfastTaskChangedEvent, status), 0})},
    [T_TaskStartedEvent] = {.name = "TaskStartedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastTaskStartedEvent), MEMBERS(
        {"work", &types[T_Work], offsetof(HandfastTaskStartedEvent, work), 0})},
    [T_RequestAdmittedEvent] = {.name = "RequestAdmittedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastRequestAdmittedEvent), MEMBERS(
        {"caller", &types[T_Caller], offsetof(HandfastRequestAdmittedEvent, caller), 0})},
    [T_AgreementUndeliveredEvent] = {.name = "AgreementUndeliveredEvent", .kind = KIND_RECORD, .size = sizeof(HandfastAgreementUndeliveredEvent), MEMBERS(
        {"context", &types[T_String], offsetof(HandfastAgreementUndeliveredEvent, context), 0},
        {"version", &types[T_U64], offsetof(HandfastAgreementUndeliveredEvent, version), 0},
        {"peer", &types[T_RootId], offsetof(HandfastAgreementUndeliveredEvent, peer), 0},
        {"reason", &types[T_DeliveryFailure], offsetof(HandfastAgreementUndeliveredEvent, reason), 0})},
    [T_OutboxOverflowedEvent] = {.name = "OutboxOverflowedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastOutboxOverflowedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastOutboxOverflowedEvent, peer), 0})},
    [T_SilentEvent] = {.name = "SilentEvent", .kind = KIND_RECORD, .size = sizeof(HandfastSilentEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastSilentEvent, peer), 0},
        {"awaited", &types[T_Awaited], offsetof(HandfastSilentEvent, awaited), 0},
        {"since", &types[T_Timestamp], offsetof(HandfastSilentEvent, since), 0})},
    [T_PeerOutdatedEvent] = {.name = "PeerOutdatedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastPeerOutdatedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastPeerOutdatedEvent, peer), 0})},
    [T_ReplacedEvent] = {.name = "ReplacedEvent", .kind = KIND_RECORD, .size = sizeof(HandfastReplacedEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastReplacedEvent, peer), 0})},
    [T_ArchiveNeededEvent] = {.name = "ArchiveNeededEvent", .kind = KIND_RECORD, .size = sizeof(HandfastArchiveNeededEvent), MEMBERS(
        {"key", &types[T_String], offsetof(HandfastArchiveNeededEvent, key), 0})},
    [T_RecoveredEvent] = {.name = "RecoveredEvent", .kind = KIND_RECORD, .size = sizeof(HandfastRecoveredEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastRecoveredEvent, peer), 0},
        {"former", &types[T_RootId], offsetof(HandfastRecoveredEvent, former), 0})},
    [T_CommitmentConflictEvent] = {.name = "CommitmentConflictEvent", .kind = KIND_RECORD, .size = sizeof(HandfastCommitmentConflictEvent), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastCommitmentConflictEvent, peer), 0})},
    [T_ApprovalsChangedEvent] = {.name = "ApprovalsChangedEvent", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_Event] = {.name = "Event", .kind = KIND_UNION, .size = sizeof(HandfastEvent), MEMBERS(
        {"approval_needed", &types[T_ApprovalNeededEvent], offsetof(HandfastEvent, body), 1},
        {"approval_lapsed", &types[T_ApprovalLapsedEvent], offsetof(HandfastEvent, body), 2},
        {"bonded", &types[T_BondedEvent], offsetof(HandfastEvent, body), 3},
        {"bond_confirmed", &types[T_BondConfirmedEvent], offsetof(HandfastEvent, body), 4},
        {"pairing_failed", &types[T_PairingFailedEvent], offsetof(HandfastEvent, body), 5},
        {"message", &types[T_MessageEvent], offsetof(HandfastEvent, body), 6},
        {"artifact", &types[T_ArtifactEvent], offsetof(HandfastEvent, body), 7},
        {"file", &types[T_FileEvent], offsetof(HandfastEvent, body), 8},
        {"delivered", &types[T_DeliveredEvent], offsetof(HandfastEvent, body), 9},
        {"undelivered", &types[T_UndeliveredEvent], offsetof(HandfastEvent, body), 10},
        {"refused", &types[T_RefusedEvent], offsetof(HandfastEvent, body), 11},
        {"thread_closed", &types[T_ThreadClosedEvent], offsetof(HandfastEvent, body), 12},
        {"gap", &types[T_GapEvent], offsetof(HandfastEvent, body), 13},
        {"forked", &types[T_ForkedEvent], offsetof(HandfastEvent, body), 14},
        {"bond_ended", &types[T_BondEndedEvent], offsetof(HandfastEvent, body), 15},
        {"peer_renewed", &types[T_PeerRenewedEvent], offsetof(HandfastEvent, body), 16},
        {"peer_moved", &types[T_PeerMovedEvent], offsetof(HandfastEvent, body), 17},
        {"reached", &types[T_ReachedEvent], offsetof(HandfastEvent, body), 18},
        {"leaf_expiring", &types[T_LeafExpiringEvent], offsetof(HandfastEvent, body), 19},
        {"leaf_not_started", &types[T_LeafNotStartedEvent], offsetof(HandfastEvent, body), 20},
        {"restored", &types[T_RestoredEvent], offsetof(HandfastEvent, body), 21},
        {"agreement_changed", &types[T_AgreementChangedEvent], offsetof(HandfastEvent, body), 22},
        {"agreed", &types[T_AgreedEvent], offsetof(HandfastEvent, body), 23},
        {"negotiation_changed", &types[T_NegotiationChangedEvent], offsetof(HandfastEvent, body), 24},
        {"mailbox_changed", &types[T_MailboxChangedEvent], offsetof(HandfastEvent, body), 25},
        {"grant_changed", &types[T_GrantChangedEvent], offsetof(HandfastEvent, body), 26},
        {"task_changed", &types[T_TaskChangedEvent], offsetof(HandfastEvent, body), 27},
        {"task_started", &types[T_TaskStartedEvent], offsetof(HandfastEvent, body), 28},
        {"request_admitted", &types[T_RequestAdmittedEvent], offsetof(HandfastEvent, body), 29},
        {"agreement_undelivered", &types[T_AgreementUndeliveredEvent], offsetof(HandfastEvent, body), 30},
        {"outbox_overflowed", &types[T_OutboxOverflowedEvent], offsetof(HandfastEvent, body), 31},
        {"silent", &types[T_SilentEvent], offsetof(HandfastEvent, body), 32},
        {"peer_outdated", &types[T_PeerOutdatedEvent], offsetof(HandfastEvent, body), 33},
        {"replaced", &types[T_ReplacedEvent], offsetof(HandfastEvent, body), 34},
        {"archive_needed", &types[T_ArchiveNeededEvent], offsetof(HandfastEvent, body), 35},
        {"recovered", &types[T_RecoveredEvent], offsetof(HandfastEvent, body), 36},
        {"commitment_conflict", &types[T_CommitmentConflictEvent], offsetof(HandfastEvent, body), 37},
        {"approvals_changed", &types[T_ApprovalsChangedEvent], offsetof(HandfastEvent, body), 38})},
    [T_Notice] = {.name = "Notice", .kind = KIND_RECORD, .size = sizeof(HandfastNotice), MEMBERS(
        {"id", &types[T_U64], offsetof(HandfastNotice, id), 0},
        {"stored", &types[T_Bool], offsetof(HandfastNotice, stored), 0},
        {"event", &types[T_Event], offsetof(HandfastNotice, event), 0})},
    [T_ApprovalCode] = {.name = "ApprovalCode", .kind = KIND_STRING, .size = sizeof(HandfastApprovalCode)},
    [T_OptionalApprovalCode] = {.name = "OptionalApprovalCode", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ApprovalCode]},
    [T_Prompt] = {.name = "Prompt", .kind = KIND_RECORD, .size = sizeof(HandfastPrompt), MEMBERS(
        {"item", &types[T_ItemId], offsetof(HandfastPrompt, item), 0},
        {"text", &types[T_String], offsetof(HandfastPrompt, text), 0},
        {"code", &types[T_OptionalApprovalCode], offsetof(HandfastPrompt, code), 0},
        {"request", &types[T_String], offsetof(HandfastPrompt, request), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastPrompt, expires_at), 0})},
    [T_PacketList] = {.name = "PacketList", .kind = KIND_LIST, .size = sizeof(HandfastPacketList), .item = &types[T_Packet]},
    [T_NoticeList] = {.name = "NoticeList", .kind = KIND_LIST, .size = sizeof(HandfastNoticeList), .item = &types[T_Notice]},
    [T_PromptList] = {.name = "PromptList", .kind = KIND_LIST, .size = sizeof(HandfastPromptList), .item = &types[T_Prompt]},
    [T_OptionalTimestamp] = {.name = "OptionalTimestamp", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Timestamp]},
    [T_Output] = {.name = "Output", .kind = KIND_RECORD, .size = sizeof(HandfastOutput), MEMBERS(
        {"packets", &types[T_PacketList], offsetof(HandfastOutput, packets), 0},
        {"events", &types[T_NoticeList], offsetof(HandfastOutput, events), 0},
        {"prompts", &types[T_PromptList], offsetof(HandfastOutput, prompts), 0},
        {"deadline", &types[T_OptionalTimestamp], offsetof(HandfastOutput, deadline), 0})},
    [T_OptionalBytes] = {.name = "OptionalBytes", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Bytes]},
    [T_Change] = {.name = "Change", .kind = KIND_RECORD, .size = sizeof(HandfastChange), MEMBERS(
        {"key", &types[T_String], offsetof(HandfastChange, key), 0},
        {"value", &types[T_OptionalBytes], offsetof(HandfastChange, value), 0})},
    [T_ChangeList] = {.name = "ChangeList", .kind = KIND_LIST, .size = sizeof(HandfastChangeList), .item = &types[T_Change]},
    [T_Batch] = {.name = "Batch", .kind = KIND_RECORD, .size = sizeof(HandfastBatch), MEMBERS(
        {"revision", &types[T_U64], offsetof(HandfastBatch, revision), 0},
        {"changes", &types[T_ChangeList], offsetof(HandfastBatch, changes), 0})},
    [T_PairingCode] = {.name = "PairingCode", .kind = KIND_STRING, .size = sizeof(HandfastPairingCode)},
    [T_Proposal] = {.name = "Proposal", .kind = KIND_RECORD, .size = sizeof(HandfastProposal), .fill = fill_proposal, MEMBERS(
        {"scope", &types[T_String], offsetof(HandfastProposal, scope), 0},
        {"single_negotiation", &types[T_Bool], offsetof(HandfastProposal, single_negotiation), 0},
        {"note", &types[T_String], offsetof(HandfastProposal, note), 0})},
    [T_InviteOptions] = {.name = "InviteOptions", .kind = KIND_RECORD, .size = sizeof(HandfastInviteOptions), .fill = fill_invite_options, MEMBERS(
        {"lifetime", &types[T_Duration], offsetof(HandfastInviteOptions, lifetime), 0},
        {"uses", &types[T_U32], offsetof(HandfastInviteOptions, uses), 0})},
    [T_InviteId] = {.name = "InviteId", .kind = KIND_ID, .size = sizeof(HandfastInviteId), .parse = parse_invite_id, .text = text_invite_id},
    [T_Invite] = {.name = "Invite", .kind = KIND_RECORD, .size = sizeof(HandfastInvite), MEMBERS(
        {"id", &types[T_InviteId], offsetof(HandfastInvite, id), 0},
        {"link", &types[T_String], offsetof(HandfastInvite, link), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastInvite, expires_at), 0})},
    [T_InviteStatus] = {.name = "InviteStatus", .kind = KIND_RECORD, .size = sizeof(HandfastInviteStatus), MEMBERS(
        {"id", &types[T_InviteId], offsetof(HandfastInviteStatus, id), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastInviteStatus, expires_at), 0},
        {"uses_left", &types[T_U32], offsetof(HandfastInviteStatus, uses_left), 0})},
    [T_PairingId] = {.name = "PairingId", .kind = KIND_ID, .size = sizeof(HandfastPairingId), .parse = parse_pairing_id, .text = text_pairing_id},
    [T_PairingState] = {.name = "PairingState", .kind = KIND_CHOICE, .size = sizeof(HandfastPairingState), MEMBERS(
        {"code_offered", NULL, 0, 1},
        {"invite_offered", NULL, 0, 2},
        {"calling", NULL, 0, 3},
        {"code_used", NULL, 0, 4},
        {"waiting_for_you", NULL, 0, 5},
        {"waiting_for_peer", NULL, 0, 6})},
    [T_PairingStatus] = {.name = "PairingStatus", .kind = KIND_RECORD, .size = sizeof(HandfastPairingStatus), MEMBERS(
        {"id", &types[T_PairingId], offsetof(HandfastPairingStatus, id), 0},
        {"state", &types[T_PairingState], offsetof(HandfastPairingStatus, state), 0},
        {"peer", &types[T_OptionalRootId], offsetof(HandfastPairingStatus, peer), 0},
        {"name", &types[T_OptionalUntrusted], offsetof(HandfastPairingStatus, name), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastPairingStatus, expires_at), 0})},
    [T_LinkInfo] = {.name = "LinkInfo", .kind = KIND_RECORD, .size = sizeof(HandfastLinkInfo), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastLinkInfo, root), 0},
        {"address", &types[T_UntrustedText], offsetof(HandfastLinkInfo, address), 0},
        {"expires_at", &types[T_OptionalTimestamp], offsetof(HandfastLinkInfo, expires_at), 0})},
    [T_Signature] = {.name = "Signature", .kind = KIND_ARRAY, .size = sizeof(HandfastSignature)},
    [T_CodeProof] = {.name = "CodeProof", .kind = KIND_RECORD, .size = sizeof(HandfastCodeProof), MEMBERS(
        {"code", &types[T_String], offsetof(HandfastCodeProof, code), 0})},
    [T_RootProof] = {.name = "RootProof", .kind = KIND_RECORD, .size = sizeof(HandfastRootProof), MEMBERS(
        {"signature", &types[T_Signature], offsetof(HandfastRootProof, signature), 0})},
    [T_ApproverProof] = {.name = "ApproverProof", .kind = KIND_RECORD, .size = sizeof(HandfastApproverProof), MEMBERS(
        {"approver", &types[T_Digest], offsetof(HandfastApproverProof, approver), 0},
        {"signature", &types[T_Bytes], offsetof(HandfastApproverProof, signature), 0})},
    [T_Proof] = {.name = "Proof", .kind = KIND_UNION, .size = sizeof(HandfastProof), MEMBERS(
        {"code", &types[T_CodeProof], offsetof(HandfastProof, body), 1},
        {"root", &types[T_RootProof], offsetof(HandfastProof, body), 2},
        {"approver", &types[T_ApproverProof], offsetof(HandfastProof, body), 3})},
    [T_PendingItem] = {.name = "PendingItem", .kind = KIND_RECORD, .size = sizeof(HandfastPendingItem), MEMBERS(
        {"item", &types[T_ItemId], offsetof(HandfastPendingItem, item), 0},
        {"topic", &types[T_Topic], offsetof(HandfastPendingItem, topic), 0},
        {"peer", &types[T_OptionalRootId], offsetof(HandfastPendingItem, peer), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastPendingItem, expires_at), 0})},
    [T_OpenQuestion] = {.name = "OpenQuestion", .kind = KIND_RECORD, .size = sizeof(HandfastOpenQuestion), MEMBERS(
        {"item", &types[T_ItemId], offsetof(HandfastOpenQuestion, item), 0},
        {"topic", &types[T_Topic], offsetof(HandfastOpenQuestion, topic), 0},
        {"peer", &types[T_OptionalRootId], offsetof(HandfastOpenQuestion, peer), 0},
        {"text", &types[T_String], offsetof(HandfastOpenQuestion, text), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastOpenQuestion, expires_at), 0})},
    [T_OptionalUntrustedText] = {.name = "OptionalUntrustedText", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_UntrustedText]},
    [T_ApproverKey] = {.name = "ApproverKey", .kind = KIND_RECORD, .size = sizeof(HandfastApproverKey), MEMBERS(
        {"name", &types[T_UntrustedText], offsetof(HandfastApproverKey, name), 0},
        {"public_key", &types[T_Bytes], offsetof(HandfastApproverKey, public_key), 0},
        {"origin", &types[T_OptionalUntrustedText], offsetof(HandfastApproverKey, origin), 0},
        {"rp_id", &types[T_OptionalUntrustedText], offsetof(HandfastApproverKey, rp_id), 0})},
    [T_ApproverCertificate] = {.name = "ApproverCertificate", .kind = KIND_RECORD, .size = sizeof(HandfastApproverCertificate), MEMBERS(
        {"id", &types[T_Digest], offsetof(HandfastApproverCertificate, id), 0},
        {"root", &types[T_RootId], offsetof(HandfastApproverCertificate, root), 0},
        {"number", &types[T_U64], offsetof(HandfastApproverCertificate, number), 0},
        {"device", &types[T_RootId], offsetof(HandfastApproverCertificate, device), 0},
        {"key", &types[T_ApproverKey], offsetof(HandfastApproverCertificate, key), 0})},
    [T_ApproverStatus] = {.name = "ApproverStatus", .kind = KIND_RECORD, .size = sizeof(HandfastApproverStatus), MEMBERS(
        {"certificate", &types[T_ApproverCertificate], offsetof(HandfastApproverStatus, certificate), 0},
        {"is_removed", &types[T_Bool], offsetof(HandfastApproverStatus, is_removed), 0},
        {"is_suspended", &types[T_Bool], offsetof(HandfastApproverStatus, is_suspended), 0},
        {"is_linked", &types[T_Bool], offsetof(HandfastApproverStatus, is_linked), 0},
        {"last_heard", &types[T_OptionalTimestamp], offsetof(HandfastApproverStatus, last_heard), 0})},
    [T_ApproverLink] = {.name = "ApproverLink", .kind = KIND_RECORD, .size = sizeof(HandfastApproverLink), MEMBERS(
        {"person", &types[T_RootId], offsetof(HandfastApproverLink, person), 0},
        {"name", &types[T_Untrusted], offsetof(HandfastApproverLink, name), 0},
        {"certificate", &types[T_ApproverCertificate], offsetof(HandfastApproverLink, certificate), 0},
        {"is_open", &types[T_Bool], offsetof(HandfastApproverLink, is_open), 0})},
    [T_ApproverQuestion] = {.name = "ApproverQuestion", .kind = KIND_RECORD, .size = sizeof(HandfastApproverQuestion), MEMBERS(
        {"person", &types[T_RootId], offsetof(HandfastApproverQuestion, person), 0},
        {"item", &types[T_ItemId], offsetof(HandfastApproverQuestion, item), 0},
        {"peer", &types[T_OptionalRootId], offsetof(HandfastApproverQuestion, peer), 0},
        {"asker", &types[T_String], offsetof(HandfastApproverQuestion, asker), 0},
        {"text", &types[T_String], offsetof(HandfastApproverQuestion, text), 0},
        {"changes", &types[T_String], offsetof(HandfastApproverQuestion, changes), 0},
        {"to_sign", &types[T_Bytes], offsetof(HandfastApproverQuestion, to_sign), 0},
        {"challenge", &types[T_Bytes], offsetof(HandfastApproverQuestion, challenge), 0},
        {"needs_root", &types[T_Bool], offsetof(HandfastApproverQuestion, needs_root), 0},
        {"expires_at", &types[T_Timestamp], offsetof(HandfastApproverQuestion, expires_at), 0},
        {"is_answered", &types[T_Bool], offsetof(HandfastApproverQuestion, is_answered), 0},
        {"refusal", &types[T_OptionalErrorCode], offsetof(HandfastApproverQuestion, refusal), 0})},
    [T_OptionalMessageId] = {.name = "OptionalMessageId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_MessageId]},
    [T_SendOptions] = {.name = "SendOptions", .kind = KIND_RECORD, .size = sizeof(HandfastSendOptions), .fill = fill_send_options, MEMBERS(
        {"id", &types[T_OptionalMessageId], offsetof(HandfastSendOptions, id), 0},
        {"thread", &types[T_OptionalThreadId], offsetof(HandfastSendOptions, thread), 0})},
    [T_ArtifactWriter] = {.name = "ArtifactWriter", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_ArtifactReader] = {.name = "ArtifactReader", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_BondState] = {.name = "BondState", .kind = KIND_CHOICE, .size = sizeof(HandfastBondState), MEMBERS(
        {"unconfirmed", NULL, 0, 1},
        {"active", NULL, 0, 2},
        {"moving", NULL, 0, 3},
        {"closed", NULL, 0, 4},
        {"revoked", NULL, 0, 5},
        {"blocked", NULL, 0, 6})},
    [T_OptionalBudget] = {.name = "OptionalBudget", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Budget]},
    [T_Permissions] = {.name = "Permissions", .kind = KIND_RECORD, .size = sizeof(HandfastPermissions), .fill = fill_permissions, MEMBERS(
        {"messages", &types[T_Bool], offsetof(HandfastPermissions, messages), 0},
        {"artifacts", &types[T_Bool], offsetof(HandfastPermissions, artifacts), 0},
        {"agreements", &types[T_Bool], offsetof(HandfastPermissions, agreements), 0},
        {"tasks", &types[T_Bool], offsetof(HandfastPermissions, tasks), 0},
        {"budget", &types[T_OptionalBudget], offsetof(HandfastPermissions, budget), 0})},
    [T_Contact] = {.name = "Contact", .kind = KIND_RECORD, .size = sizeof(HandfastContact), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastContact, peer), 0},
        {"name", &types[T_Untrusted], offsetof(HandfastContact, name), 0},
        {"address", &types[T_UntrustedText], offsetof(HandfastContact, address), 0},
        {"leaf_expires_at", &types[T_Timestamp], offsetof(HandfastContact, leaf_expires_at), 0},
        {"state", &types[T_BondState], offsetof(HandfastContact, state), 0},
        {"profiles", &types[T_StringList], offsetof(HandfastContact, profiles), 0},
        {"scope", &types[T_Untrusted], offsetof(HandfastContact, scope), 0},
        {"single_negotiation", &types[T_Bool], offsetof(HandfastContact, single_negotiation), 0},
        {"permissions", &types[T_Permissions], offsetof(HandfastContact, permissions), 0},
        {"reached", &types[T_Bool], offsetof(HandfastContact, reached), 0},
        {"unacknowledged", &types[T_U32], offsetof(HandfastContact, unacknowledged), 0},
        {"last_heard", &types[T_OptionalTimestamp], offsetof(HandfastContact, last_heard), 0})},
    [T_Pin] = {.name = "Pin", .kind = KIND_RECORD, .size = sizeof(HandfastPin), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastPin, root), 0},
        {"leaf_key", &types[T_PublicKey], offsetof(HandfastPin, leaf_key), 0},
        {"leaf_hash", &types[T_Digest], offsetof(HandfastPin, leaf_hash), 0},
        {"address", &types[T_Address], offsetof(HandfastPin, address), 0},
        {"not_before", &types[T_Timestamp], offsetof(HandfastPin, not_before), 0},
        {"not_after", &types[T_Timestamp], offsetof(HandfastPin, not_after), 0},
        {"rank", &types[T_OptionalTimestamp], offsetof(HandfastPin, rank), 0})},
    [T_RecoveryPhrase] = {.name = "RecoveryPhrase", .kind = KIND_STRING, .size = sizeof(HandfastRecoveryPhrase)},
    [T_Commitment] = {.name = "Commitment", .kind = KIND_STRING, .size = sizeof(HandfastCommitment)},
    [T_Wallet] = {.name = "Wallet", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_CommitmentList] = {.name = "CommitmentList", .kind = KIND_LIST, .size = sizeof(HandfastCommitmentList), .item = &types[T_Commitment]},
    [T_RecoveryStatus] = {.name = "RecoveryStatus", .kind = KIND_RECORD, .size = sizeof(HandfastRecoveryStatus), MEMBERS(
        {"since", &types[T_Timestamp], offsetof(HandfastRecoveryStatus, since), 0},
        {"contested_since", &types[T_OptionalTimestamp], offsetof(HandfastRecoveryStatus, contested_since), 0},
        {"former", &types[T_RootIdList], offsetof(HandfastRecoveryStatus, former), 0},
        {"successor", &types[T_OptionalRootId], offsetof(HandfastRecoveryStatus, successor), 0},
        {"commitments", &types[T_CommitmentList], offsetof(HandfastRecoveryStatus, commitments), 0})},
    [T_PollErrand] = {.name = "PollErrand", .kind = KIND_RECORD, .size = sizeof(HandfastPollErrand), MEMBERS(
        {"cursor", &types[T_U64], offsetof(HandfastPollErrand, cursor), 0},
        {"wait", &types[T_Duration], offsetof(HandfastPollErrand, wait), 0})},
    [T_TakeChannelErrand] = {.name = "TakeChannelErrand", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_DepositErrand] = {.name = "DepositErrand", .kind = KIND_RECORD, .size = sizeof(HandfastDepositErrand), MEMBERS(
        {"packet", &types[T_Packet], offsetof(HandfastDepositErrand, packet), 0},
        {"code_relay", &types[T_OptionalString], offsetof(HandfastDepositErrand, code_relay), 0})},
    [T_UploadErrand] = {.name = "UploadErrand", .kind = KIND_RECORD, .size = sizeof(HandfastUploadErrand), MEMBERS(
        {"sealed", &types[T_Bytes], offsetof(HandfastUploadErrand, sealed), 0})},
    [T_DownloadErrand] = {.name = "DownloadErrand", .kind = KIND_RECORD, .size = sizeof(HandfastDownloadErrand), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastDownloadErrand, peer), 0},
        {"hash", &types[T_Digest], offsetof(HandfastDownloadErrand, hash), 0})},
    [T_DeleteArtifactErrand] = {.name = "DeleteArtifactErrand", .kind = KIND_RECORD, .size = sizeof(HandfastDeleteArtifactErrand), MEMBERS(
        {"hash", &types[T_Digest], offsetof(HandfastDeleteArtifactErrand, hash), 0})},
    [T_Errand] = {.name = "Errand", .kind = KIND_UNION, .size = sizeof(HandfastErrand), MEMBERS(
        {"poll", &types[T_PollErrand], offsetof(HandfastErrand, body), 1},
        {"take_channel", &types[T_TakeChannelErrand], offsetof(HandfastErrand, body), 2},
        {"deposit", &types[T_DepositErrand], offsetof(HandfastErrand, body), 3},
        {"upload", &types[T_UploadErrand], offsetof(HandfastErrand, body), 4},
        {"download", &types[T_DownloadErrand], offsetof(HandfastErrand, body), 5},
        {"delete_artifact", &types[T_DeleteArtifactErrand], offsetof(HandfastErrand, body), 6})},
    [T_HttpHeader] = {.name = "HttpHeader", .kind = KIND_RECORD, .size = sizeof(HandfastHttpHeader), .fill = fill_http_header, MEMBERS(
        {"name", &types[T_String], offsetof(HandfastHttpHeader, name), 0},
        {"value", &types[T_String], offsetof(HandfastHttpHeader, value), 0})},
    [T_HttpHeaderList] = {.name = "HttpHeaderList", .kind = KIND_LIST, .size = sizeof(HandfastHttpHeaderList), .item = &types[T_HttpHeader]},
    [T_HttpRequest] = {.name = "HttpRequest", .kind = KIND_RECORD, .size = sizeof(HandfastHttpRequest), .fill = fill_http_request, MEMBERS(
        {"method", &types[T_String], offsetof(HandfastHttpRequest, method), 0},
        {"url", &types[T_String], offsetof(HandfastHttpRequest, url), 0},
        {"headers", &types[T_HttpHeaderList], offsetof(HandfastHttpRequest, headers), 0},
        {"body", &types[T_Bytes], offsetof(HandfastHttpRequest, body), 0})},
    [T_BytesList] = {.name = "BytesList", .kind = KIND_LIST, .size = sizeof(HandfastBytesList), .item = &types[T_Bytes]},
    [T_OptionalU32] = {.name = "OptionalU32", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_U32]},
    [T_RelayAnswer] = {.name = "RelayAnswer", .kind = KIND_RECORD, .size = sizeof(HandfastRelayAnswer), MEMBERS(
        {"packets", &types[T_BytesList], offsetof(HandfastRelayAnswer, packets), 0},
        {"cursor", &types[T_OptionalU64], offsetof(HandfastRelayAnswer, cursor), 0},
        {"channel", &types[T_OptionalU32], offsetof(HandfastRelayAnswer, channel), 0},
        {"artifact", &types[T_OptionalBytes], offsetof(HandfastRelayAnswer, artifact), 0})},
    [T_Driver] = {.name = "Driver", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_DriverOptions] = {.name = "DriverOptions", .kind = KIND_RECORD, .size = sizeof(HandfastDriverOptions), .fill = fill_driver_options, MEMBERS(
        {"relay", &types[T_OptionalString], offsetof(HandfastDriverOptions, relay), 0},
        {"keep_events", &types[T_Bool], offsetof(HandfastDriverOptions, keep_events), 0},
        {"leave_prompts", &types[T_Bool], offsetof(HandfastDriverOptions, leave_prompts), 0},
        {"shared_store", &types[T_Bool], offsetof(HandfastDriverOptions, shared_store), 0})},
    [T_FilePart] = {.name = "FilePart", .kind = KIND_RECORD, .size = sizeof(HandfastFilePart), MEMBERS(
        {"file", &types[T_MessageId], offsetof(HandfastFilePart, file), 0},
        {"number", &types[T_U32], offsetof(HandfastFilePart, number), 0},
        {"hash", &types[T_Digest], offsetof(HandfastFilePart, hash), 0})},
    [T_OptionalFilePart] = {.name = "OptionalFilePart", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_FilePart]},
    [T_RelayRequest] = {.name = "RelayRequest", .kind = KIND_RECORD, .size = sizeof(HandfastRelayRequest), MEMBERS(
        {"id", &types[T_U64], offsetof(HandfastRelayRequest, id), 0},
        {"http", &types[T_HttpRequest], offsetof(HandfastRelayRequest, http), 0},
        {"part", &types[T_OptionalFilePart], offsetof(HandfastRelayRequest, part), 0},
        {"must_be_public", &types[T_Bool], offsetof(HandfastRelayRequest, must_be_public), 0},
        {"stall", &types[T_Duration], offsetof(HandfastRelayRequest, stall), 0},
        {"max_response", &types[T_U32], offsetof(HandfastRelayRequest, max_response), 0})},
    [T_EventWarning] = {.name = "EventWarning", .kind = KIND_RECORD, .size = sizeof(HandfastEventWarning), MEMBERS(
        {"event", &types[T_Event], offsetof(HandfastEventWarning, event), 0},
        {"message", &types[T_String], offsetof(HandfastEventWarning, message), 0})},
    [T_Trouble] = {.name = "Trouble", .kind = KIND_RECORD, .size = sizeof(HandfastTrouble), MEMBERS(
        {"relay", &types[T_UntrustedText], offsetof(HandfastTrouble, relay), 0},
        {"error", &types[T_ErrorCode], offsetof(HandfastTrouble, error), 0},
        {"status", &types[T_OptionalU32], offsetof(HandfastTrouble, status), 0},
        {"message", &types[T_UntrustedText], offsetof(HandfastTrouble, message), 0})},
    [T_RelayRequestList] = {.name = "RelayRequestList", .kind = KIND_LIST, .size = sizeof(HandfastRelayRequestList), .item = &types[T_RelayRequest]},
    [T_U64List] = {.name = "U64List", .kind = KIND_LIST, .size = sizeof(HandfastU64List), .item = &types[T_U64]},
    [T_EventList] = {.name = "EventList", .kind = KIND_LIST, .size = sizeof(HandfastEventList), .item = &types[T_Event]},
    [T_EventWarningList] = {.name = "EventWarningList", .kind = KIND_LIST, .size = sizeof(HandfastEventWarningList), .item = &types[T_EventWarning]},
    [T_TroubleList] = {.name = "TroubleList", .kind = KIND_LIST, .size = sizeof(HandfastTroubleList), .item = &types[T_Trouble]},
    [T_Agenda] = {.name = "Agenda", .kind = KIND_RECORD, .size = sizeof(HandfastAgenda), MEMBERS(
        {"requests", &types[T_RelayRequestList], offsetof(HandfastAgenda, requests), 0},
        {"abandoned", &types[T_U64List], offsetof(HandfastAgenda, abandoned), 0},
        {"sent", &types[T_U64List], offsetof(HandfastAgenda, sent), 0},
        {"events", &types[T_EventList], offsetof(HandfastAgenda, events), 0},
        {"warnings", &types[T_EventWarningList], offsetof(HandfastAgenda, warnings), 0},
        {"troubles", &types[T_TroubleList], offsetof(HandfastAgenda, troubles), 0},
        {"discard", &types[T_MessageIdList], offsetof(HandfastAgenda, discard), 0},
        {"renewal_due", &types[T_Bool], offsetof(HandfastAgenda, renewal_due), 0},
        {"wait", &types[T_Duration], offsetof(HandfastAgenda, wait), 0})},
    [T_FileWriter] = {.name = "FileWriter", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_FileOptions] = {.name = "FileOptions", .kind = KIND_RECORD, .size = sizeof(HandfastFileOptions), .fill = fill_file_options, MEMBERS(
        {"thread", &types[T_OptionalThreadId], offsetof(HandfastFileOptions, thread), 0},
        {"attachment", &types[T_Bool], offsetof(HandfastFileOptions, attachment), 0})},
    [T_OfferedCode] = {.name = "OfferedCode", .kind = KIND_RECORD, .size = sizeof(HandfastOfferedCode), MEMBERS(
        {"code", &types[T_PairingCode], offsetof(HandfastOfferedCode, code), 0},
        {"pairing", &types[T_PairingId], offsetof(HandfastOfferedCode, pairing), 0})},
    [T_FileChunk] = {.name = "FileChunk", .kind = KIND_RECORD, .size = sizeof(HandfastFileChunk), MEMBERS(
        {"bytes", &types[T_Bytes], offsetof(HandfastFileChunk, bytes), 0},
        {"is_last", &types[T_Bool], offsetof(HandfastFileChunk, is_last), 0})},
    [T_Json] = {.name = "Json", .kind = KIND_STRING, .size = sizeof(HandfastJson)},
    [T_ProposeNegotiationMove] = {.name = "ProposeNegotiationMove", .kind = KIND_RECORD, .size = sizeof(HandfastProposeNegotiationMove), MEMBERS(
        {"content", &types[T_Json], offsetof(HandfastProposeNegotiationMove, content), 0})},
    [T_AcceptNegotiationMove] = {.name = "AcceptNegotiationMove", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_CloseNegotiationMove] = {.name = "CloseNegotiationMove", .kind = KIND_RECORD, .size = sizeof(char)},
    [T_NegotiationMove] = {.name = "NegotiationMove", .kind = KIND_UNION, .size = sizeof(HandfastNegotiationMove), MEMBERS(
        {"propose", &types[T_ProposeNegotiationMove], offsetof(HandfastNegotiationMove, body), 1},
        {"accept", &types[T_AcceptNegotiationMove], offsetof(HandfastNegotiationMove, body), 2},
        {"close", &types[T_CloseNegotiationMove], offsetof(HandfastNegotiationMove, body), 3})},
    [T_EvidenceFile] = {.name = "EvidenceFile", .kind = KIND_RECORD, .size = sizeof(HandfastEvidenceFile), MEMBERS(
        {"name", &types[T_String], offsetof(HandfastEvidenceFile, name), 0},
        {"text", &types[T_String], offsetof(HandfastEvidenceFile, text), 0},
        {"appends", &types[T_Bool], offsetof(HandfastEvidenceFile, appends), 0})},
    [T_Luggage] = {.name = "Luggage", .kind = KIND_RECORD, .size = sizeof(HandfastLuggage), MEMBERS(
        {"key", &types[T_String], offsetof(HandfastLuggage, key), 0},
        {"value", &types[T_Bytes], offsetof(HandfastLuggage, value), 0})},
    [T_Departure] = {.name = "Departure", .kind = KIND_RECORD, .size = sizeof(HandfastDeparture), MEMBERS(
        {"handover", &types[T_Bytes], offsetof(HandfastDeparture, handover), 0},
        {"batch", &types[T_Batch], offsetof(HandfastDeparture, batch), 0})},
    [T_FileReader] = {.name = "FileReader", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_Strength] = {.name = "Strength", .kind = KIND_CHOICE, .size = sizeof(HandfastStrength), MEMBERS(
        {"host", NULL, 0, 1},
        {"confirmed", NULL, 0, 2},
        {"person", NULL, 0, 3})},
    [T_AgreementOptions] = {.name = "AgreementOptions", .kind = KIND_RECORD, .size = sizeof(HandfastAgreementOptions), .fill = fill_agreement_options, MEMBERS(
        {"kind", &types[T_String], offsetof(HandfastAgreementOptions, kind), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastAgreementOptions, root_required), 0},
        {"least", &types[T_Strength], offsetof(HandfastAgreementOptions, least), 0})},
    [T_OptionalStrength] = {.name = "OptionalStrength", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Strength]},
    [T_Brief] = {.name = "Brief", .kind = KIND_RECORD, .size = sizeof(HandfastBrief), MEMBERS(
        {"goal", &types[T_String], offsetof(HandfastBrief, goal), 0},
        {"criteria", &types[T_String], offsetof(HandfastBrief, criteria), 0},
        {"discretion", &types[T_String], offsetof(HandfastBrief, discretion), 0},
        {"turns", &types[T_U32], offsetof(HandfastBrief, turns), 0},
        {"deadline", &types[T_Timestamp], offsetof(HandfastBrief, deadline), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastBrief, root_required), 0},
        {"least", &types[T_OptionalStrength], offsetof(HandfastBrief, least), 0})},
    [T_Review] = {.name = "Review", .kind = KIND_RECORD, .size = sizeof(HandfastReview), MEMBERS(
        {"text", &types[T_String], offsetof(HandfastReview, text), 0},
        {"to_sign", &types[T_Bytes], offsetof(HandfastReview, to_sign), 0})},
    [T_RootCertificate] = {.name = "RootCertificate", .kind = KIND_STRING, .size = sizeof(HandfastRootCertificate)},
    [T_Succession] = {.name = "Succession", .kind = KIND_CHOICE, .size = sizeof(HandfastSuccession), MEMBERS(
        {"same", NULL, 0, 1},
        {"renewed", NULL, 0, 2},
        {"moved", NULL, 0, 3})},
    [T_Terms] = {.name = "Terms", .kind = KIND_RECORD, .size = sizeof(HandfastTerms), .fill = fill_terms, MEMBERS(
        {"context", &types[T_String], offsetof(HandfastTerms, context), 0},
        {"kind", &types[T_String], offsetof(HandfastTerms, kind), 0},
        {"version", &types[T_U64], offsetof(HandfastTerms, version), 0},
        {"roots", &types[T_RootIdList], offsetof(HandfastTerms, roots), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastTerms, root_required), 0},
        {"least", &types[T_OptionalStrength], offsetof(HandfastTerms, least), 0})},
    [T_Subject] = {.name = "Subject", .kind = KIND_RECORD, .size = sizeof(HandfastSubject), MEMBERS(
        {"context", &types[T_UntrustedText], offsetof(HandfastSubject, context), 0},
        {"kind", &types[T_UntrustedText], offsetof(HandfastSubject, kind), 0},
        {"version", &types[T_U64], offsetof(HandfastSubject, version), 0},
        {"roots", &types[T_Digest], offsetof(HandfastSubject, roots), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastSubject, root_required), 0},
        {"least", &types[T_OptionalStrength], offsetof(HandfastSubject, least), 0},
        {"content", &types[T_Digest], offsetof(HandfastSubject, content), 0})},
    [T_OptionalChain] = {.name = "OptionalChain", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Chain]},
    [T_OptionalApproverCertificate] = {.name = "OptionalApproverCertificate", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ApproverCertificate]},
    [T_Approval] = {.name = "Approval", .kind = KIND_RECORD, .size = sizeof(HandfastApproval), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastApproval, root), 0},
        {"subject", &types[T_Subject], offsetof(HandfastApproval, subject), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastApproval, at), 0},
        {"chain", &types[T_OptionalChain], offsetof(HandfastApproval, chain), 0},
        {"certificate", &types[T_OptionalApproverCertificate], offsetof(HandfastApproval, certificate), 0},
        {"firm", &types[T_Bool], offsetof(HandfastApproval, firm), 0},
        {"amends", &types[T_OptionalU64], offsetof(HandfastApproval, amends), 0})},
    [T_OptionalDigest] = {.name = "OptionalDigest", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Digest]},
    [T_Withdrawal] = {.name = "Withdrawal", .kind = KIND_RECORD, .size = sizeof(HandfastWithdrawal), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastWithdrawal, root), 0},
        {"context", &types[T_UntrustedText], offsetof(HandfastWithdrawal, context), 0},
        {"version", &types[T_U64], offsetof(HandfastWithdrawal, version), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastWithdrawal, at), 0},
        {"chain", &types[T_OptionalChain], offsetof(HandfastWithdrawal, chain), 0},
        {"certificate", &types[T_OptionalApproverCertificate], offsetof(HandfastWithdrawal, certificate), 0},
        {"consent", &types[T_OptionalDigest], offsetof(HandfastWithdrawal, consent), 0})},
    [T_OptionalJson] = {.name = "OptionalJson", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Json]},
    [T_ChainList] = {.name = "ChainList", .kind = KIND_LIST, .size = sizeof(HandfastChainList), .item = &types[T_Chain]},
    [T_ExpectedConsent] = {.name = "ExpectedConsent", .kind = KIND_RECORD, .size = sizeof(HandfastExpectedConsent), .fill = fill_expected_consent, MEMBERS(
        {"roots", &types[T_RootIdList], offsetof(HandfastExpectedConsent, roots), 0},
        {"context", &types[T_String], offsetof(HandfastExpectedConsent, context), 0},
        {"kind", &types[T_OptionalString], offsetof(HandfastExpectedConsent, kind), 0},
        {"version", &types[T_OptionalU64], offsetof(HandfastExpectedConsent, version), 0},
        {"content", &types[T_OptionalJson], offsetof(HandfastExpectedConsent, content), 0},
        {"chains", &types[T_ChainList], offsetof(HandfastExpectedConsent, chains), 0},
        {"retirements", &types[T_StringList], offsetof(HandfastExpectedConsent, retirements), 0},
        {"root_required", &types[T_Bool], offsetof(HandfastExpectedConsent, root_required), 0},
        {"least", &types[T_OptionalStrength], offsetof(HandfastExpectedConsent, least), 0})},
    [T_SignedBy] = {.name = "SignedBy", .kind = KIND_CHOICE, .size = sizeof(HandfastSignedBy), MEMBERS(
        {"root", NULL, 0, 1},
        {"host", NULL, 0, 2},
        {"approver", NULL, 0, 3})},
    [T_Approver] = {.name = "Approver", .kind = KIND_RECORD, .size = sizeof(HandfastApprover), MEMBERS(
        {"root", &types[T_RootId], offsetof(HandfastApprover, root), 0},
        {"signed_by", &types[T_SignedBy], offsetof(HandfastApprover, signed_by), 0},
        {"certificate", &types[T_OptionalApproverCertificate], offsetof(HandfastApprover, certificate), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastApprover, at), 0},
        {"firm", &types[T_Bool], offsetof(HandfastApprover, firm), 0},
        {"strength", &types[T_Strength], offsetof(HandfastApprover, strength), 0},
        {"name", &types[T_OptionalUntrustedText], offsetof(HandfastApprover, name), 0})},
    [T_ApproverList] = {.name = "ApproverList", .kind = KIND_LIST, .size = sizeof(HandfastApproverList), .item = &types[T_Approver]},
    [T_Consent] = {.name = "Consent", .kind = KIND_RECORD, .size = sizeof(HandfastConsent), MEMBERS(
        {"terms", &types[T_Terms], offsetof(HandfastConsent, terms), 0},
        {"content", &types[T_Json], offsetof(HandfastConsent, content), 0},
        {"approvers", &types[T_ApproverList], offsetof(HandfastConsent, approvers), 0},
        {"withdrawals", &types[T_StringList], offsetof(HandfastConsent, withdrawals), 0},
        {"brief", &types[T_OptionalJson], offsetof(HandfastConsent, brief), 0},
        {"retirements", &types[T_StringList], offsetof(HandfastConsent, retirements), 0})},
    [T_WithdrawalList] = {.name = "WithdrawalList", .kind = KIND_LIST, .size = sizeof(HandfastWithdrawalList), .item = &types[T_Withdrawal]},
    [T_Standing] = {.name = "Standing", .kind = KIND_RECORD, .size = sizeof(HandfastStanding), MEMBERS(
        {"stands", &types[T_Bool], offsetof(HandfastStanding, stands), 0},
        {"withdrawals", &types[T_WithdrawalList], offsetof(HandfastStanding, withdrawals), 0},
        {"replaced_by", &types[T_OptionalU64], offsetof(HandfastStanding, replaced_by), 0},
        {"contested_by", &types[T_RootIdList], offsetof(HandfastStanding, contested_by), 0})},
    [T_AuditVerifier] = {.name = "AuditVerifier", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_AuditOptions] = {.name = "AuditOptions", .kind = KIND_RECORD, .size = sizeof(HandfastAuditOptions), .fill = fill_audit_options, MEMBERS(
        {"checkpoint", &types[T_OptionalString], offsetof(HandfastAuditOptions, checkpoint), 0},
        {"chains", &types[T_ChainList], offsetof(HandfastAuditOptions, chains), 0},
        {"shared_with", &types[T_OptionalRootId], offsetof(HandfastAuditOptions, shared_with), 0},
        {"allow_unsigned", &types[T_Bool], offsetof(HandfastAuditOptions, allow_unsigned), 0})},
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
    [T_ArtifactProgress] = {.name = "ArtifactProgress", .kind = KIND_RECORD, .size = sizeof(HandfastArtifactProgress), MEMBERS(
        {"done", &types[T_U64], offsetof(HandfastArtifactProgress, done), 0},
        {"total", &types[T_U64], offsetof(HandfastArtifactProgress, total), 0})},
    [T_GrantOffer] = {.name = "GrantOffer", .kind = KIND_RECORD, .size = sizeof(HandfastGrantOffer), .fill = fill_grant_offer, MEMBERS(
        {"holder", &types[T_GrantHolder], offsetof(HandfastGrantOffer, holder), 0},
        {"scope", &types[T_GrantScope], offsetof(HandfastGrantOffer, scope), 0},
        {"lifetime", &types[T_Duration], offsetof(HandfastGrantOffer, lifetime), 0},
        {"refreshable_for", &types[T_Duration], offsetof(HandfastGrantOffer, refreshable_for), 0},
        {"passes", &types[T_U64], offsetof(HandfastGrantOffer, passes), 0})},
    [T_OptionalStringList] = {.name = "OptionalStringList", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_StringList]},
    [T_OptionalDuration] = {.name = "OptionalDuration", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Duration]},
    [T_Narrowing] = {.name = "Narrowing", .kind = KIND_RECORD, .size = sizeof(HandfastNarrowing), .fill = fill_narrowing, MEMBERS(
        {"capabilities", &types[T_OptionalStringList], offsetof(HandfastNarrowing, capabilities), 0},
        {"resources", &types[T_OptionalStringList], offsetof(HandfastNarrowing, resources), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastNarrowing, budget), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastNarrowing, uses), 0},
        {"lifetime", &types[T_OptionalDuration], offsetof(HandfastNarrowing, lifetime), 0})},
    [T_Publication] = {.name = "Publication", .kind = KIND_RECORD, .size = sizeof(HandfastPublication), MEMBERS(
        {"jwks", &types[T_String], offsetof(HandfastPublication, jwks), 0},
        {"key_set", &types[T_String], offsetof(HandfastPublication, key_set), 0},
        {"revocations", &types[T_String], offsetof(HandfastPublication, revocations), 0})},
    [T_PublishedKey] = {.name = "PublishedKey", .kind = KIND_RECORD, .size = sizeof(HandfastPublishedKey), MEMBERS(
        {"key", &types[T_PublicKey], offsetof(HandfastPublishedKey, key), 0},
        {"retires_at", &types[T_OptionalTimestamp], offsetof(HandfastPublishedKey, retires_at), 0})},
    [T_PublishedKeyList] = {.name = "PublishedKeyList", .kind = KIND_LIST, .size = sizeof(HandfastPublishedKeyList), .item = &types[T_PublishedKey]},
    [T_Listing] = {.name = "Listing", .kind = KIND_RECORD, .size = sizeof(HandfastListing), .fill = fill_listing, MEMBERS(
        {"keys", &types[T_PublishedKeyList], offsetof(HandfastListing, keys), 0},
        {"revoked", &types[T_DigestList], offsetof(HandfastListing, revoked), 0},
        {"sequence", &types[T_U64], offsetof(HandfastListing, sequence), 0},
        {"max_age", &types[T_Duration], offsetof(HandfastListing, max_age), 0})},
    [T_RequestProof] = {.name = "RequestProof", .kind = KIND_RECORD, .size = sizeof(HandfastRequestProof), MEMBERS(
        {"key", &types[T_PublicKey], offsetof(HandfastRequestProof, key), 0},
        {"id", &types[T_ProofId], offsetof(HandfastRequestProof, id), 0},
        {"remember_until", &types[T_Timestamp], offsetof(HandfastRequestProof, remember_until), 0},
        {"grant", &types[T_OptionalUntrustedText], offsetof(HandfastRequestProof, grant), 0})},
    [T_GrantVerifier] = {.name = "GrantVerifier", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_TaskOffer] = {.name = "TaskOffer", .kind = KIND_RECORD, .size = sizeof(HandfastTaskOffer), .fill = fill_task_offer, MEMBERS(
        {"capability", &types[T_String], offsetof(HandfastTaskOffer, capability), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskOffer, isolation), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastTaskOffer, budget), 0},
        {"uses", &types[T_OptionalU64], offsetof(HandfastTaskOffer, uses), 0},
        {"refreshable_for", &types[T_Duration], offsetof(HandfastTaskOffer, refreshable_for), 0})},
    [T_OptionalTaskId] = {.name = "OptionalTaskId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskId]},
    [T_TaskOptions] = {.name = "TaskOptions", .kind = KIND_RECORD, .size = sizeof(HandfastTaskOptions), .fill = fill_task_options, MEMBERS(
        {"id", &types[T_OptionalTaskId], offsetof(HandfastTaskOptions, id), 0},
        {"resources", &types[T_StringList], offsetof(HandfastTaskOptions, resources), 0},
        {"upstreams", &types[T_StringList], offsetof(HandfastTaskOptions, upstreams), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastTaskOptions, budget), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastTaskOptions, isolation), 0},
        {"deadline", &types[T_OptionalTimestamp], offsetof(HandfastTaskOptions, deadline), 0})},
    [T_OptionalIsolation] = {.name = "OptionalIsolation", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Isolation]},
    [T_TaskCompletion] = {.name = "TaskCompletion", .kind = KIND_RECORD, .size = sizeof(HandfastTaskCompletion), .fill = fill_task_completion, MEMBERS(
        {"outcome", &types[T_TaskOutcome], offsetof(HandfastTaskCompletion, outcome), 0},
        {"value", &types[T_OptionalJson], offsetof(HandfastTaskCompletion, value), 0},
        {"artifacts", &types[T_TaskArtifactList], offsetof(HandfastTaskCompletion, artifacts), 0},
        {"usage", &types[T_Amounts], offsetof(HandfastTaskCompletion, usage), 0},
        {"isolation", &types[T_OptionalIsolation], offsetof(HandfastTaskCompletion, isolation), 0})},
    [T_TaskName] = {.name = "TaskName", .kind = KIND_RECORD, .size = sizeof(HandfastTaskName), MEMBERS(
        {"requester", &types[T_RootId], offsetof(HandfastTaskName, requester), 0},
        {"id", &types[T_TaskId], offsetof(HandfastTaskName, id), 0})},
    [T_TaskOutput] = {.name = "TaskOutput", .kind = KIND_RECORD, .size = sizeof(HandfastTaskOutput), MEMBERS(
        {"value", &types[T_OptionalUntrusted], offsetof(HandfastTaskOutput, value), 0},
        {"files", &types[T_TaskArtifactList], offsetof(HandfastTaskOutput, files), 0},
        {"contract", &types[T_String], offsetof(HandfastTaskOutput, contract), 0},
        {"receipt", &types[T_String], offsetof(HandfastTaskOutput, receipt), 0})},
    [T_AgreementStatusList] = {.name = "AgreementStatusList", .kind = KIND_LIST, .size = sizeof(HandfastAgreementStatusList), .item = &types[T_AgreementStatus]},
    [T_NegotiationStatusList] = {.name = "NegotiationStatusList", .kind = KIND_LIST, .size = sizeof(HandfastNegotiationStatusList), .item = &types[T_NegotiationStatus]},
    [T_TaskStatusList] = {.name = "TaskStatusList", .kind = KIND_LIST, .size = sizeof(HandfastTaskStatusList), .item = &types[T_TaskStatus]},
    [T_ArchivePage] = {.name = "ArchivePage", .kind = KIND_RECORD, .size = sizeof(HandfastArchivePage), MEMBERS(
        {"agreements", &types[T_AgreementStatusList], offsetof(HandfastArchivePage, agreements), 0},
        {"negotiations", &types[T_NegotiationStatusList], offsetof(HandfastArchivePage, negotiations), 0},
        {"tasks", &types[T_TaskStatusList], offsetof(HandfastArchivePage, tasks), 0})},
    [T_StandingPermission] = {.name = "StandingPermission", .kind = KIND_RECORD, .size = sizeof(HandfastStandingPermission), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastStandingPermission, peer), 0},
        {"capabilities", &types[T_StringList], offsetof(HandfastStandingPermission, capabilities), 0},
        {"resources", &types[T_StringList], offsetof(HandfastStandingPermission, resources), 0},
        {"upstreams", &types[T_StringList], offsetof(HandfastStandingPermission, upstreams), 0},
        {"budget", &types[T_Amounts], offsetof(HandfastStandingPermission, budget), 0},
        {"isolation", &types[T_Isolation], offsetof(HandfastStandingPermission, isolation), 0},
        {"until", &types[T_Timestamp], offsetof(HandfastStandingPermission, until), 0})},
    [T_Contract] = {.name = "Contract", .kind = KIND_RECORD, .size = sizeof(HandfastContract), MEMBERS(
        {"hash", &types[T_Digest], offsetof(HandfastContract, hash), 0},
        {"requester", &types[T_Chain], offsetof(HandfastContract, requester), 0},
        {"worker", &types[T_RootId], offsetof(HandfastContract, worker), 0},
        {"input", &types[T_Digest], offsetof(HandfastContract, input), 0},
        {"terms", &types[T_TaskTerms], offsetof(HandfastContract, terms), 0})},
    [T_Receipt] = {.name = "Receipt", .kind = KIND_RECORD, .size = sizeof(HandfastReceipt), MEMBERS(
        {"contract", &types[T_Contract], offsetof(HandfastReceipt, contract), 0},
        {"result", &types[T_TaskResult], offsetof(HandfastReceipt, result), 0},
        {"at", &types[T_Timestamp], offsetof(HandfastReceipt, at), 0})},
    [T_UsageReport] = {.name = "UsageReport", .kind = KIND_RECORD, .size = sizeof(HandfastUsageReport), .fill = fill_usage_report, MEMBERS(
        {"at", &types[T_Timestamp], offsetof(HandfastUsageReport, at), 0},
        {"usage", &types[T_Amounts], offsetof(HandfastUsageReport, usage), 0})},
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
    [T_OutboundUrl] = {.name = "OutboundUrl", .kind = KIND_RECORD, .size = sizeof(HandfastOutboundUrl), MEMBERS(
        {"url", &types[T_String], offsetof(HandfastOutboundUrl, url), 0},
        {"host", &types[T_String], offsetof(HandfastOutboundUrl, host), 0},
        {"port", &types[T_U32], offsetof(HandfastOutboundUrl, port), 0})},
    [T_Attachment] = {.name = "Attachment", .kind = KIND_RECORD, .size = sizeof(HandfastAttachment), MEMBERS(
        {"upstream", &types[T_String], offsetof(HandfastAttachment, upstream), 0},
        {"target", &types[T_OutboundUrl], offsetof(HandfastAttachment, target), 0})},
    [T_CredentialTable] = {.name = "CredentialTable", .kind = KIND_HANDLE, .size = sizeof(void *)},
    [T_ShareOptions] = {.name = "ShareOptions", .kind = KIND_RECORD, .size = sizeof(HandfastShareOptions), .fill = fill_share_options, MEMBERS(
        {"address", &types[T_OptionalString], offsetof(HandfastShareOptions, address), 0},
        {"methods", &types[T_StringList], offsetof(HandfastShareOptions, methods), 0},
        {"paths", &types[T_StringList], offsetof(HandfastShareOptions, paths), 0})},
    [T_Share] = {.name = "Share", .kind = KIND_RECORD, .size = sizeof(HandfastShare), MEMBERS(
        {"peer", &types[T_RootId], offsetof(HandfastShare, peer), 0},
        {"service", &types[T_String], offsetof(HandfastShare, service), 0},
        {"address", &types[T_OptionalString], offsetof(HandfastShare, address), 0},
        {"methods", &types[T_StringList], offsetof(HandfastShare, methods), 0},
        {"paths", &types[T_StringList], offsetof(HandfastShare, paths), 0})},
    [T_ServiceRequest] = {.name = "ServiceRequest", .kind = KIND_RECORD, .size = sizeof(HandfastServiceRequest), MEMBERS(
        {"method", &types[T_String], offsetof(HandfastServiceRequest, method), 0},
        {"url", &types[T_String], offsetof(HandfastServiceRequest, url), 0},
        {"headers", &types[T_HttpHeaderList], offsetof(HandfastServiceRequest, headers), 0},
        {"has_body", &types[T_Bool], offsetof(HandfastServiceRequest, has_body), 0})},
    [T_ServedRequest] = {.name = "ServedRequest", .kind = KIND_RECORD, .size = sizeof(HandfastServedRequest), MEMBERS(
        {"ticket", &types[T_U64], offsetof(HandfastServedRequest, ticket), 0},
        {"request", &types[T_ServiceRequest], offsetof(HandfastServedRequest, request), 0})},
    [T_ServiceResponse] = {.name = "ServiceResponse", .kind = KIND_RECORD, .size = sizeof(HandfastServiceResponse), MEMBERS(
        {"status", &types[T_U32], offsetof(HandfastServiceResponse, status), 0},
        {"headers", &types[T_HttpHeaderList], offsetof(HandfastServiceResponse, headers), 0})},
    [T_BodyChunk] = {.name = "BodyChunk", .kind = KIND_RECORD, .size = sizeof(HandfastBodyChunk), MEMBERS(
        {"bytes", &types[T_Bytes], offsetof(HandfastBodyChunk, bytes), 0},
        {"is_last", &types[T_Bool], offsetof(HandfastBodyChunk, is_last), 0})},
    [T_SharedService] = {.name = "SharedService", .kind = KIND_RECORD, .size = sizeof(HandfastSharedService), MEMBERS(
        {"name", &types[T_UntrustedText], offsetof(HandfastSharedService, name), 0},
        {"methods", &types[T_UntrustedTextList], offsetof(HandfastSharedService, methods), 0},
        {"paths", &types[T_UntrustedTextList], offsetof(HandfastSharedService, paths), 0})},
    [T_RecordList] = {.name = "RecordList", .kind = KIND_LIST, .size = sizeof(HandfastRecordList), .item = &types[T_Record]},
    [T_OptionalBatch] = {.name = "OptionalBatch", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Batch]},
    [T_InviteStatusList] = {.name = "InviteStatusList", .kind = KIND_LIST, .size = sizeof(HandfastInviteStatusList), .item = &types[T_InviteStatus]},
    [T_PairingStatusList] = {.name = "PairingStatusList", .kind = KIND_LIST, .size = sizeof(HandfastPairingStatusList), .item = &types[T_PairingStatus]},
    [T_PendingItemList] = {.name = "PendingItemList", .kind = KIND_LIST, .size = sizeof(HandfastPendingItemList), .item = &types[T_PendingItem]},
    [T_OpenQuestionList] = {.name = "OpenQuestionList", .kind = KIND_LIST, .size = sizeof(HandfastOpenQuestionList), .item = &types[T_OpenQuestion]},
    [T_OptionalItemId] = {.name = "OptionalItemId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ItemId]},
    [T_PairingIdList] = {.name = "PairingIdList", .kind = KIND_LIST, .size = sizeof(HandfastPairingIdList), .item = &types[T_PairingId]},
    [T_ApproverStatusList] = {.name = "ApproverStatusList", .kind = KIND_LIST, .size = sizeof(HandfastApproverStatusList), .item = &types[T_ApproverStatus]},
    [T_ApproverLinkList] = {.name = "ApproverLinkList", .kind = KIND_LIST, .size = sizeof(HandfastApproverLinkList), .item = &types[T_ApproverLink]},
    [T_ApproverQuestionList] = {.name = "ApproverQuestionList", .kind = KIND_LIST, .size = sizeof(HandfastApproverQuestionList), .item = &types[T_ApproverQuestion]},
    [T_ContactList] = {.name = "ContactList", .kind = KIND_LIST, .size = sizeof(HandfastContactList), .item = &types[T_Contact]},
    [T_OptionalContact] = {.name = "OptionalContact", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Contact]},
    [T_OptionalRecoveryStatus] = {.name = "OptionalRecoveryStatus", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_RecoveryStatus]},
    [T_OptionalNotice] = {.name = "OptionalNotice", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Notice]},
    [T_OptionalPrompt] = {.name = "OptionalPrompt", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Prompt]},
    [T_OptionalWork] = {.name = "OptionalWork", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Work]},
    [T_OptionalOfferedCode] = {.name = "OptionalOfferedCode", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_OfferedCode]},
    [T_OptionalApproverStatus] = {.name = "OptionalApproverStatus", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ApproverStatus]},
    [T_OptionalFileChunk] = {.name = "OptionalFileChunk", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_FileChunk]},
    [T_OptionalNegotiationId] = {.name = "OptionalNegotiationId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_NegotiationId]},
    [T_NegotiationIdList] = {.name = "NegotiationIdList", .kind = KIND_LIST, .size = sizeof(HandfastNegotiationIdList), .item = &types[T_NegotiationId]},
    [T_OptionalNegotiationStatus] = {.name = "OptionalNegotiationStatus", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_NegotiationStatus]},
    [T_FileStatusList] = {.name = "FileStatusList", .kind = KIND_LIST, .size = sizeof(HandfastFileStatusList), .item = &types[T_FileStatus]},
    [T_FilePartList] = {.name = "FilePartList", .kind = KIND_LIST, .size = sizeof(HandfastFilePartList), .item = &types[T_FilePart]},
    [T_EvidenceFileList] = {.name = "EvidenceFileList", .kind = KIND_LIST, .size = sizeof(HandfastEvidenceFileList), .item = &types[T_EvidenceFile]},
    [T_LuggageList] = {.name = "LuggageList", .kind = KIND_LIST, .size = sizeof(HandfastLuggageList), .item = &types[T_Luggage]},
    [T_ReconciledList] = {.name = "ReconciledList", .kind = KIND_LIST, .size = sizeof(HandfastReconciledList), .item = &types[T_Reconciled]},
    [T_GrantStatusList] = {.name = "GrantStatusList", .kind = KIND_LIST, .size = sizeof(HandfastGrantStatusList), .item = &types[T_GrantStatus]},
    [T_OptionalGrantId] = {.name = "OptionalGrantId", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_GrantId]},
    [T_TaskOfferList] = {.name = "TaskOfferList", .kind = KIND_LIST, .size = sizeof(HandfastTaskOfferList), .item = &types[T_TaskOffer]},
    [T_TaskNameList] = {.name = "TaskNameList", .kind = KIND_LIST, .size = sizeof(HandfastTaskNameList), .item = &types[T_TaskName]},
    [T_OptionalTaskOutput] = {.name = "OptionalTaskOutput", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskOutput]},
    [T_StandingPermissionList] = {.name = "StandingPermissionList", .kind = KIND_LIST, .size = sizeof(HandfastStandingPermissionList), .item = &types[T_StandingPermission]},
    [T_UsageReportList] = {.name = "UsageReportList", .kind = KIND_LIST, .size = sizeof(HandfastUsageReportList), .item = &types[T_UsageReport]},
    [T_ShareList] = {.name = "ShareList", .kind = KIND_LIST, .size = sizeof(HandfastShareList), .item = &types[T_Share]},
    [T_OptionalServedRequest] = {.name = "OptionalServedRequest", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ServedRequest]},
    [T_OptionalServiceResponse] = {.name = "OptionalServiceResponse", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ServiceResponse]},
    [T_OptionalBodyChunk] = {.name = "OptionalBodyChunk", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_BodyChunk]},
    [T_SharedServiceList] = {.name = "SharedServiceList", .kind = KIND_LIST, .size = sizeof(HandfastSharedServiceList), .item = &types[T_SharedService]},
    [T_OptionalSharedServiceList] = {.name = "OptionalSharedServiceList", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_SharedServiceList]},
    [T_OptionalAgreementStatus] = {.name = "OptionalAgreementStatus", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_AgreementStatus]},
    [T_OptionalSeed] = {.name = "OptionalSeed", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Seed]},
    [T_OptionalOptions] = {.name = "OptionalOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Options]},
    [T_OptionalProposal] = {.name = "OptionalProposal", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Proposal]},
    [T_OptionalInviteOptions] = {.name = "OptionalInviteOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_InviteOptions]},
    [T_OptionalPolicy] = {.name = "OptionalPolicy", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Policy]},
    [T_OptionalSendOptions] = {.name = "OptionalSendOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_SendOptions]},
    [T_OptionalPermissions] = {.name = "OptionalPermissions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Permissions]},
    [T_OptionalDriverOptions] = {.name = "OptionalDriverOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_DriverOptions]},
    [T_OptionalFileOptions] = {.name = "OptionalFileOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_FileOptions]},
    [T_OptionalAgreementOptions] = {.name = "OptionalAgreementOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_AgreementOptions]},
    [T_OptionalTerms] = {.name = "OptionalTerms", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Terms]},
    [T_OptionalExpectedConsent] = {.name = "OptionalExpectedConsent", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ExpectedConsent]},
    [T_OptionalAuditOptions] = {.name = "OptionalAuditOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_AuditOptions]},
    [T_OptionalGrantOffer] = {.name = "OptionalGrantOffer", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_GrantOffer]},
    [T_OptionalNarrowing] = {.name = "OptionalNarrowing", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Narrowing]},
    [T_OptionalHttpRequest] = {.name = "OptionalHttpRequest", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_HttpRequest]},
    [T_OptionalGrantScope] = {.name = "OptionalGrantScope", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_GrantScope]},
    [T_OptionalListing] = {.name = "OptionalListing", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Listing]},
    [T_OptionalTaskOffer] = {.name = "OptionalTaskOffer", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskOffer]},
    [T_OptionalTaskOptions] = {.name = "OptionalTaskOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskOptions]},
    [T_OptionalTaskCompletion] = {.name = "OptionalTaskCompletion", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskCompletion]},
    [T_OptionalTaskTerms] = {.name = "OptionalTaskTerms", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_TaskTerms]},
    [T_OptionalAmounts] = {.name = "OptionalAmounts", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Amounts]},
    [T_OptionalSandbox] = {.name = "OptionalSandbox", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_Sandbox]},
    [T_OptionalRunCommand] = {.name = "OptionalRunCommand", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_RunCommand]},
    [T_OptionalShareOptions] = {.name = "OptionalShareOptions", .kind = KIND_OPTION, .size = sizeof(void *), .item = &types[T_ShareOptions]},
};
const size_t type_count = sizeof types / sizeof *types;

const Call calls[] = {
    {.name = "agent.new", .symbol = "agent_new", .run = run_agent_new, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"options", &types[T_OptionalOptions], 0, 0})},
    {.name = "agent.from_book", .symbol = "agent_from_book", .run = run_agent_from_book, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"options", &types[T_OptionalOptions], 0, 0},
        {"book", &types[T_Bytes], 0, 0})},
    {.name = "agent.from_handover", .symbol = "agent_from_handover", .run = run_agent_from_handover, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"options", &types[T_OptionalOptions], 0, 0},
        {"handover", &types[T_Bytes], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "agent.recover", .symbol = "agent_recover", .run = run_agent_recover, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"new_store_key", &types[T_StoreKey], 0, 0})},
    {.name = "agent.load", .symbol = "agent_load", .run = run_agent_load, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.load_for_driver", .symbol = "agent_load_for_driver", .run = run_agent_load_for_driver, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.restore", .symbol = "agent_restore", .run = run_agent_restore, .result = &types[T_Agent], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.root", .symbol = "agent_root", .run = run_agent_root, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.chain", .symbol = "agent_chain", .run = run_agent_chain, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.receive", .symbol = "agent_receive", .run = run_agent_receive, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"packet", &types[T_Bytes], 0, 0})},
    {.name = "agent.tick", .symbol = "agent_tick", .run = run_agent_tick, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.deadline", .symbol = "agent_deadline", .run = run_agent_deadline, .result = &types[T_OptionalTimestamp], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.revision", .symbol = "agent_revision", .run = run_agent_revision, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.flush", .symbol = "agent_flush", .run = run_agent_flush, .result = &types[T_Output], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.prepare", .symbol = "agent_prepare", .run = run_agent_prepare, .result = &types[T_OptionalBatch], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.confirm", .symbol = "agent_confirm", .run = run_agent_confirm, .result = &types[T_Output], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"revision", &types[T_U64], 0, 0})},
    {.name = "agent.mark_handled", .symbol = "agent_mark_handled", .run = run_agent_mark_handled, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"id", &types[T_U64], 0, 0})},
    {.name = "agent.offer_code", .symbol = "agent_offer_code", .run = run_agent_offer_code, .result = &types[T_PairingCode], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"channel", &types[T_OptionalU32], 0, 0})},
    {.name = "agent.enter_code", .symbol = "agent_enter_code", .run = run_agent_enter_code, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"code", &types[T_PairingCode], 0, 0},
        {"proposal", &types[T_OptionalProposal], 0, 0})},
    {.name = "agent.create_invite", .symbol = "agent_create_invite", .run = run_agent_create_invite, .result = &types[T_Invite], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"options", &types[T_OptionalInviteOptions], 0, 0})},
    {.name = "agent.invites", .symbol = "agent_invites", .run = run_agent_invites, .result = &types[T_InviteStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.revoke_invite", .symbol = "agent_revoke_invite", .run = run_agent_revoke_invite, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"invite", &types[T_InviteId], 0, 0})},
    {.name = "agent.card", .symbol = "agent_card", .run = run_agent_card, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.replace_card", .symbol = "agent_replace_card", .run = run_agent_replace_card, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.follow_link", .symbol = "agent_follow_link", .run = run_agent_follow_link, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"link", &types[T_String], 0, 0},
        {"proposal", &types[T_OptionalProposal], 0, 0})},
    {.name = "agent.join", .symbol = "agent_join", .run = run_agent_join, .result = &types[T_PairingId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"text", &types[T_String], 0, 0},
        {"relay", &types[T_OptionalString], 0, 0},
        {"proposal", &types[T_OptionalProposal], 0, 0})},
    {.name = "agent.pairings", .symbol = "agent_pairings", .run = run_agent_pairings, .result = &types[T_PairingStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.pairing_outcome", .symbol = "agent_pairing_outcome", .run = run_agent_pairing_outcome, .result = &types[T_OptionalRootId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"pairing", &types[T_PairingId], 0, 0})},
    {.name = "agent.cancel_pairing", .symbol = "agent_cancel_pairing", .run = run_agent_cancel_pairing, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"pairing", &types[T_PairingId], 0, 0})},
    {.name = "read_link", .symbol = "read_link", .run = run_read_link, .result = &types[T_LinkInfo], .owned = true, MEMBERS(
        {"text", &types[T_String], 0, 0})},
    {.name = "parse_pairing_code", .symbol = "parse_pairing_code", .run = run_parse_pairing_code, .result = &types[T_PairingCode], .owned = true, MEMBERS(
        {"text", &types[T_String], 0, 0})},
    {.name = "pairing_code_channel", .symbol = "pairing_code_channel", .run = run_pairing_code_channel, .result = &types[T_U32], .owned = false, MEMBERS(
        {"pairing_code", &types[T_PairingCode], 0, 0})},
    {.name = "agent.approve", .symbol = "agent_approve", .run = run_agent_approve, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"item", &types[T_ItemId], 0, 0},
        {"proof", &types[T_Proof], 0, 0})},
    {.name = "agent.decline", .symbol = "agent_decline", .run = run_agent_decline, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"item", &types[T_ItemId], 0, 0})},
    {.name = "agent.reissue_prompt", .symbol = "agent_reissue_prompt", .run = run_agent_reissue_prompt, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"item", &types[T_ItemId], 0, 0})},
    {.name = "agent.pending_items", .symbol = "agent_pending_items", .run = run_agent_pending_items, .result = &types[T_PendingItemList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.questions", .symbol = "agent_questions", .run = run_agent_questions, .result = &types[T_OpenQuestionList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.policy", .symbol = "agent_policy", .run = run_agent_policy, .result = &types[T_Policy], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.set_policy", .symbol = "agent_set_policy", .run = run_agent_set_policy, .result = &types[T_OptionalItemId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"policy", &types[T_OptionalPolicy], 0, 0})},
    {.name = "approver_key", .symbol = "approver_key", .run = run_approver_key, .result = &types[T_ApproverKey], .owned = true, MEMBERS(
        {"name", &types[T_String], 0, 0},
        {"public_key", &types[T_Bytes], 0, 0},
        {"origin", &types[T_OptionalString], 0, 0},
        {"rp_id", &types[T_OptionalString], 0, 0})},
    {.name = "approver_fingerprint", .symbol = "approver_fingerprint", .run = run_approver_fingerprint, .result = &types[T_String], .owned = true, MEMBERS(
        {"key", &types[T_ApproverKey], 0, 0})},
    {.name = "passkey_signature", .symbol = "passkey_signature", .run = run_passkey_signature, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"authenticator_data", &types[T_Bytes], 0, 0},
        {"client_data_json", &types[T_Bytes], 0, 0},
        {"signature", &types[T_Bytes], 0, 0})},
    {.name = "verify_assertion", .symbol = "verify_assertion", .run = run_verify_assertion, MEMBERS(
        {"key", &types[T_ApproverKey], 0, 0},
        {"challenge", &types[T_Bytes], 0, 0},
        {"signature", &types[T_Bytes], 0, 0})},
    {.name = "agent.expect_approver", .symbol = "agent_expect_approver", .run = run_agent_expect_approver, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"pairings", &types[T_PairingIdList], 0, 0})},
    {.name = "agent.approvers", .symbol = "agent_approvers", .run = run_agent_approvers, .result = &types[T_ApproverStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.remove_approver", .symbol = "agent_remove_approver", .run = run_agent_remove_approver, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_Digest], 0, 0})},
    {.name = "agent.retirements", .symbol = "agent_retirements", .run = run_agent_retirements, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.was_declined", .symbol = "agent_was_declined", .run = run_agent_was_declined, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"item", &types[T_ItemId], 0, 0})},
    {.name = "agent.awaits_approver", .symbol = "agent_awaits_approver", .run = run_agent_awaits_approver, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"item", &types[T_ItemId], 0, 0})},
    {.name = "agent.link_as_approver", .symbol = "agent_link_as_approver", .run = run_agent_link_as_approver, .result = &types[T_PairingId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"text", &types[T_String], 0, 0},
        {"relay", &types[T_OptionalString], 0, 0},
        {"key", &types[T_ApproverKey], 0, 0})},
    {.name = "agent.approver_links", .symbol = "agent_approver_links", .run = run_agent_approver_links, .result = &types[T_ApproverLinkList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.approver_questions", .symbol = "agent_approver_questions", .run = run_agent_approver_questions, .result = &types[T_ApproverQuestionList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.answer_question", .symbol = "agent_answer_question", .run = run_agent_answer_question, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"person", &types[T_RootId], 0, 0},
        {"item", &types[T_ItemId], 0, 0},
        {"signature", &types[T_OptionalBytes], 0, 0})},
    {.name = "agent.send", .symbol = "agent_send", .run = run_agent_send, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"body", &types[T_Bytes], 0, 0})},
    {.name = "agent.send_with", .symbol = "agent_send_with", .run = run_agent_send_with, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"body", &types[T_Bytes], 0, 0},
        {"options", &types[T_OptionalSendOptions], 0, 0})},
    {.name = "agent.send_artifact", .symbol = "agent_send_artifact", .run = run_agent_send_artifact, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"writer", &types[T_ArtifactWriter], 0, 0},
        {"options", &types[T_OptionalSendOptions], 0, 0})},
    {.name = "agent.open_artifact", .symbol = "agent_open_artifact", .run = run_agent_open_artifact, .result = &types[T_ArtifactReader], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"artifact", &types[T_Artifact], 0, 0})},
    {.name = "agent.close_thread", .symbol = "agent_close_thread", .run = run_agent_close_thread, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"thread", &types[T_ThreadId], 0, 0})},
    {.name = "message_id", .symbol = "message_id", .run = run_message_id, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"name", &types[T_String], 0, 0})},
    {.name = "thread_id", .symbol = "thread_id", .run = run_thread_id, .result = &types[T_ThreadId], .owned = false, MEMBERS(
        {"name", &types[T_String], 0, 0})},
    {.name = "agent.contacts", .symbol = "agent_contacts", .run = run_agent_contacts, .result = &types[T_ContactList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.contact", .symbol = "agent_contact", .run = run_agent_contact, .result = &types[T_Contact], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.find_contact", .symbol = "agent_find_contact", .run = run_agent_find_contact, .result = &types[T_OptionalContact], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"typed", &types[T_String], 0, 0})},
    {.name = "agent.name_contact", .symbol = "agent_name_contact", .run = run_agent_name_contact, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"name", &types[T_String], 0, 0})},
    {.name = "agent.given_name", .symbol = "agent_given_name", .run = run_agent_given_name, .result = &types[T_OptionalString], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.pin", .symbol = "agent_pin", .run = run_agent_pin, .result = &types[T_Pin], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.revoke", .symbol = "agent_revoke", .run = run_agent_revoke, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.block", .symbol = "agent_block", .run = run_agent_block, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.unblock", .symbol = "agent_unblock", .run = run_agent_unblock, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.blocked", .symbol = "agent_blocked", .run = run_agent_blocked, .result = &types[T_RootIdList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.set_permissions", .symbol = "agent_set_permissions", .run = run_agent_set_permissions, .result = &types[T_OptionalItemId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"permissions", &types[T_OptionalPermissions], 0, 0})},
    {.name = "agent.review_move", .symbol = "agent_review_move", .run = run_agent_review_move, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.renew", .symbol = "agent_renew", .run = run_agent_renew, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0})},
    {.name = "agent.export_book", .symbol = "agent_export_book", .run = run_agent_export_book, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "handover_request", .symbol = "handover_request", .run = run_handover_request, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0})},
    {.name = "export_handover", .symbol = "export_handover", .run = run_export_handover, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0},
        {"request", &types[T_Bytes], 0, 0})},
    {.name = "handover_summary", .symbol = "handover_summary", .run = run_handover_summary, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"handover", &types[T_Bytes], 0, 0})},
    {.name = "agent.open_mailbox", .symbol = "agent_open_mailbox", .run = run_agent_open_mailbox, .result = &types[T_Digest], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "safety_number", .symbol = "safety_number", .run = run_safety_number, .result = &types[T_String], .owned = true, MEMBERS(
        {"one", &types[T_RootId], 0, 0},
        {"other", &types[T_RootId], 0, 0})},
    {.name = "recovery_phrase", .symbol = "recovery_phrase", .run = run_recovery_phrase, .result = &types[T_RecoveryPhrase], .owned = true, MEMBERS(
        {"seed", &types[T_OptionalSeed], 0, 0})},
    {.name = "parse_recovery_phrase", .symbol = "parse_recovery_phrase", .run = run_parse_recovery_phrase, .result = &types[T_RecoveryPhrase], .owned = true, MEMBERS(
        {"text", &types[T_String], 0, 0})},
    {.name = "phrase_for_person", .symbol = "phrase_for_person", .run = run_phrase_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"recovery_phrase", &types[T_RecoveryPhrase], 0, 0})},
    {.name = "phrase_question", .symbol = "phrase_question", .run = run_phrase_question, .result = &types[T_String], .owned = true, MEMBERS(
        {"replaces", &types[T_Bool], 0, 0})},
    {.name = "commitment_to_sign", .symbol = "commitment_to_sign", .run = run_commitment_to_sign, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"phrase", &types[T_RecoveryPhrase], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"recovered_at", &types[T_OptionalTimestamp], 0, 0})},
    {.name = "make_commitment", .symbol = "make_commitment", .run = run_make_commitment, .result = &types[T_Commitment], .owned = true, MEMBERS(
        {"phrase", &types[T_RecoveryPhrase], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"recovered_at", &types[T_OptionalTimestamp], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "commitment_root", .symbol = "commitment_root", .run = run_commitment_root, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"commitment", &types[T_Commitment], 0, 0})},
    {.name = "wallet.commitment", .symbol = "wallet_commitment", .run = run_wallet_commitment, .result = &types[T_Commitment], .owned = true, MEMBERS(
        {"self", &types[T_Wallet], 0, 0},
        {"phrase", &types[T_RecoveryPhrase], 0, 0},
        {"recovered_at", &types[T_OptionalTimestamp], 0, 0})},
    {.name = "agent.add_commitment", .symbol = "agent_add_commitment", .run = run_agent_add_commitment, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"commitment", &types[T_Commitment], 0, 0})},
    {.name = "agent.recovery", .symbol = "agent_recovery", .run = run_agent_recovery, .result = &types[T_OptionalRecoveryStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"root", &types[T_RootId], 0, 0})},
    {.name = "mailbox_address", .symbol = "mailbox_address", .run = run_mailbox_address, .result = &types[T_Address], .owned = true, MEMBERS(
        {"relay", &types[T_String], 0, 0},
        {"root", &types[T_RootId], 0, 0})},
    {.name = "agent.relay_request", .symbol = "agent_relay_request", .run = run_agent_relay_request, .result = &types[T_HttpRequest], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"errand", &types[T_Errand], 0, 0})},
    {.name = "read_relay_answer", .symbol = "read_relay_answer", .run = run_read_relay_answer, .result = &types[T_RelayAnswer], .owned = true, MEMBERS(
        {"status", &types[T_U32], 0, 0},
        {"body", &types[T_Bytes], 0, 0})},
    {.name = "driver.new", .symbol = "driver_new", .run = run_driver_new, .result = &types[T_Driver], .owned = false, MEMBERS(
        {"agent", &types[T_Agent], 0, 0},
        {"options", &types[T_OptionalDriverOptions], 0, 0})},
    {.name = "driver.begin", .symbol = "driver_begin", .run = run_driver_begin, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0})},
    {.name = "driver.prepare", .symbol = "driver_prepare", .run = run_driver_prepare, .result = &types[T_OptionalBatch], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0})},
    {.name = "driver.confirm", .symbol = "driver_confirm", .run = run_driver_confirm, .result = &types[T_Agenda], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0})},
    {.name = "driver.respond", .symbol = "driver_respond", .run = run_driver_respond, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_U64], 0, 0},
        {"status", &types[T_U32], 0, 0},
        {"body", &types[T_Bytes], 0, 0},
        {"retry_after", &types[T_OptionalString], 0, 0},
        {"date", &types[T_OptionalString], 0, 0})},
    {.name = "driver.fail", .symbol = "driver_fail", .run = run_driver_fail, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_U64], 0, 0},
        {"reason", &types[T_String], 0, 0})},
    {.name = "driver.lose_part", .symbol = "driver_lose_part", .run = run_driver_lose_part, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"id", &types[T_U64], 0, 0})},
    {.name = "driver.finish", .symbol = "driver_finish", .run = run_driver_finish, MEMBERS(
        {"self", &types[T_Driver], 0, 0})},
    {.name = "driver.has_finished", .symbol = "driver_has_finished", .run = run_driver_has_finished, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0})},
    {.name = "driver.check_clock", .symbol = "driver_check_clock", .run = run_driver_check_clock, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "driver.send", .symbol = "driver_send", .run = run_driver_send, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"body", &types[T_Bytes], 0, 0},
        {"options", &types[T_OptionalSendOptions], 0, 0})},
    {.name = "driver.send_file", .symbol = "driver_send_file", .run = run_driver_send_file, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"writer", &types[T_FileWriter], 0, 0},
        {"name", &types[T_String], 0, 0},
        {"options", &types[T_OptionalFileOptions], 0, 0})},
    {.name = "driver.take_sent", .symbol = "driver_take_sent", .run = run_driver_take_sent, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.next_notice", .symbol = "driver_next_notice", .run = run_driver_next_notice, .result = &types[T_OptionalNotice], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0})},
    {.name = "driver.mark_handled", .symbol = "driver_mark_handled", .run = run_driver_mark_handled, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"id", &types[T_U64], 0, 0})},
    {.name = "driver.next_prompt", .symbol = "driver_next_prompt", .run = run_driver_next_prompt, .result = &types[T_OptionalPrompt], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0})},
    {.name = "driver.ask_again", .symbol = "driver_ask_again", .run = run_driver_ask_again, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"item", &types[T_ItemId], 0, 0})},
    {.name = "driver.review", .symbol = "driver_review", .run = run_driver_review, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0})},
    {.name = "driver.next_work", .symbol = "driver_next_work", .run = run_driver_next_work, .result = &types[T_OptionalWork], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"capability", &types[T_String], 0, 0})},
    {.name = "driver.ask_for_code", .symbol = "driver_ask_for_code", .run = run_driver_ask_for_code, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0})},
    {.name = "driver.take_code", .symbol = "driver_take_code", .run = run_driver_take_code, .result = &types[T_OptionalOfferedCode], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.pairing_outcome", .symbol = "driver_pairing_outcome", .run = run_driver_pairing_outcome, .result = &types[T_OptionalRootId], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0},
        {"pairing", &types[T_PairingId], 0, 0})},
    {.name = "driver.approver_outcome", .symbol = "driver_approver_outcome", .run = run_driver_approver_outcome, .result = &types[T_OptionalApproverStatus], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"agent", &types[T_Agent], 0, 0},
        {"pairings", &types[T_PairingIdList], 0, 0})},
    {.name = "driver.fetch_file", .symbol = "driver_fetch_file", .run = run_driver_fetch_file, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"agent", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0})},
    {.name = "driver.take_chunk", .symbol = "driver_take_chunk", .run = run_driver_take_chunk, .result = &types[T_OptionalFileChunk], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.mark_stored", .symbol = "driver_mark_stored", .run = run_driver_mark_stored, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0})},
    {.name = "driver.cancel", .symbol = "driver_cancel", .run = run_driver_cancel, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.catch_up", .symbol = "driver_catch_up", .run = run_driver_catch_up, MEMBERS(
        {"self", &types[T_Driver], 0, 0})},
    {.name = "driver.has_caught_up", .symbol = "driver_has_caught_up", .run = run_driver_has_caught_up, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "driver.try_mailbox", .symbol = "driver_try_mailbox", .run = run_driver_try_mailbox, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "driver.next_move", .symbol = "driver_next_move", .run = run_driver_next_move, .result = &types[T_OptionalNegotiationStatus], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"negotiation", &types[T_OptionalNegotiationId], 0, 0},
        {"except", &types[T_NegotiationIdList], 0, 0})},
    {.name = "agent.make_move", .symbol = "agent_make_move", .run = run_agent_make_move, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0},
        {"version", &types[T_U64], 0, 0},
        {"answer", &types[T_NegotiationMove], 0, 0})},
    {.name = "agent.agreement_outcome", .symbol = "agent_agreement_outcome", .run = run_agent_agreement_outcome, .result = &types[T_OptionalString], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.negotiation_outcome", .symbol = "agent_negotiation_outcome", .run = run_agent_negotiation_outcome, .result = &types[T_OptionalString], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0})},
    {.name = "agent.task_files", .symbol = "agent_task_files", .run = run_agent_task_files, .result = &types[T_FileStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.add_profile", .symbol = "agent_add_profile", .run = run_agent_add_profile, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"profile", &types[T_String], 0, 0})},
    {.name = "agent.parts_to_carry", .symbol = "agent_parts_to_carry", .run = run_agent_parts_to_carry, .result = &types[T_FilePartList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.refuse_take_over", .symbol = "agent_refuse_take_over", .run = run_agent_refuse_take_over, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.export_evidence", .symbol = "agent_export_evidence", .run = run_agent_export_evidence, .result = &types[T_EvidenceFileList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"checkpoint", &types[T_String], 0, 0},
        {"page", &types[T_RecordList], 0, 0})},
    {.name = "hand_over_store", .symbol = "hand_over_store", .run = run_hand_over_store, .result = &types[T_Departure], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0},
        {"request", &types[T_Bytes], 0, 0},
        {"luggage", &types[T_LuggageList], 0, 0},
        {"leave_files", &types[T_Bool], 0, 0})},
    {.name = "handover_luggage", .symbol = "handover_luggage", .run = run_handover_luggage, .result = &types[T_LuggageList], .owned = true, MEMBERS(
        {"key", &types[T_SigningKey], 0, 0},
        {"handover", &types[T_Bytes], 0, 0})},
    {.name = "handover_prompt", .symbol = "handover_prompt", .run = run_handover_prompt, .result = &types[T_Prompt], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"handover", &types[T_Bytes], 0, 0})},
    {.name = "leaf_question", .symbol = "leaf_question", .run = run_leaf_question, .result = &types[T_String], .owned = true, MEMBERS(
        {"relay", &types[T_String], 0, 0},
        {"previous", &types[T_OptionalChain], 0, 0})},
    {.name = "recover_store", .symbol = "recover_store", .run = run_recover_store, .result = &types[T_Batch], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0},
        {"chain", &types[T_Chain], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"new_store_key", &types[T_StoreKey], 0, 0})},
    {.name = "recovery_question", .symbol = "recovery_question", .run = run_recovery_question, .result = &types[T_String], .owned = true, MEMBERS(
        {"relay", &types[T_String], 0, 0})},
    {.name = "restore_store", .symbol = "restore_store", .run = run_restore_store, .result = &types[T_Batch], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"seed", &types[T_OptionalSeed], 0, 0},
        {"store_key", &types[T_StoreKey], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.send_file", .symbol = "agent_send_file", .run = run_agent_send_file, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"writer", &types[T_FileWriter], 0, 0},
        {"name", &types[T_String], 0, 0},
        {"options", &types[T_OptionalFileOptions], 0, 0})},
    {.name = "agent.files", .symbol = "agent_files", .run = run_agent_files, .result = &types[T_FileStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.sent_file", .symbol = "agent_sent_file", .run = run_agent_sent_file, .result = &types[T_FileStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0})},
    {.name = "agent.open_file", .symbol = "agent_open_file", .run = run_agent_open_file, .result = &types[T_FileReader], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0})},
    {.name = "agent.want_file", .symbol = "agent_want_file", .run = run_agent_want_file, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0},
        {"next", &types[T_U32], 0, 0})},
    {.name = "agent.forget_file", .symbol = "agent_forget_file", .run = run_agent_forget_file, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"id", &types[T_MessageId], 0, 0},
        {"outgoing", &types[T_Bool], 0, 0})},
    {.name = "file_writer.new", .symbol = "file_writer_new", .run = run_file_writer_new, .result = &types[T_FileWriter], .owned = false, MEMBERS(
        {"seed", &types[T_OptionalSeed], 0, 0})},
    {.name = "file_writer.id", .symbol = "file_writer_id", .run = run_file_writer_id, .result = &types[T_MessageId], .owned = false, MEMBERS(
        {"self", &types[T_FileWriter], 0, 0})},
    {.name = "file_writer.push", .symbol = "file_writer_push", .run = run_file_writer_push, .result = &types[T_BytesList], .owned = true, MEMBERS(
        {"self", &types[T_FileWriter], 0, 0},
        {"content", &types[T_Bytes], 0, 0})},
    {.name = "file_writer.finish", .symbol = "file_writer_finish", .run = run_file_writer_finish, .result = &types[T_BytesList], .owned = true, MEMBERS(
        {"self", &types[T_FileWriter], 0, 0})},
    {.name = "file_reader.next_part", .symbol = "file_reader_next_part", .run = run_file_reader_next_part, .result = &types[T_OptionalDigest], .owned = true, MEMBERS(
        {"self", &types[T_FileReader], 0, 0})},
    {.name = "file_reader.push", .symbol = "file_reader_push", .run = run_file_reader_push, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"self", &types[T_FileReader], 0, 0},
        {"sealed", &types[T_Bytes], 0, 0})},
    {.name = "check_file_size", .symbol = "check_file_size", .run = run_check_file_size, MEMBERS(
        {"size", &types[T_U64], 0, 0})},
    {.name = "safe_file_name", .symbol = "safe_file_name", .run = run_safe_file_name, .result = &types[T_UntrustedText], .owned = true, MEMBERS(
        {"name", &types[T_UntrustedText], 0, 0})},
    {.name = "agent.propose", .symbol = "agent_propose", .run = run_agent_propose, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peers", &types[T_RootIdList], 0, 0},
        {"content", &types[T_Json], 0, 0},
        {"options", &types[T_OptionalAgreementOptions], 0, 0})},
    {.name = "agent.revise", .symbol = "agent_revise", .run = run_agent_revise, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"context", &types[T_String], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "agent.withdraw", .symbol = "agent_withdraw", .run = run_agent_withdraw, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.withdraw_version", .symbol = "agent_withdraw_version", .run = run_agent_withdraw_version, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"context", &types[T_String], 0, 0},
        {"version", &types[T_U64], 0, 0})},
    {.name = "agent.leave_agreement", .symbol = "agent_leave_agreement", .run = run_agent_leave_agreement, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.agreed_version", .symbol = "agent_agreed_version", .run = run_agent_agreed_version, .result = &types[T_OptionalU64], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.review_agreement", .symbol = "agent_review_agreement", .run = run_agent_review_agreement, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.agreement", .symbol = "agent_agreement", .run = run_agent_agreement, .result = &types[T_AgreementStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.agreements", .symbol = "agent_agreements", .run = run_agent_agreements, .result = &types[T_AgreementStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.agreement_content", .symbol = "agent_agreement_content", .run = run_agent_agreement_content, .result = &types[T_Untrusted], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "agent.export_record", .symbol = "agent_export_record", .run = run_agent_export_record, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0},
        {"version", &types[T_OptionalU64], 0, 0})},
    {.name = "agent.export_withdrawals", .symbol = "agent_export_withdrawals", .run = run_agent_export_withdrawals, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
    {.name = "brief_for_goal", .symbol = "brief_for_goal", .run = run_brief_for_goal, .result = &types[T_Brief], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"goal", &types[T_String], 0, 0})},
    {.name = "agent.open_negotiation", .symbol = "agent_open_negotiation", .run = run_agent_open_negotiation, .result = &types[T_NegotiationId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"brief", &types[T_Brief], 0, 0})},
    {.name = "agent.make_proposal", .symbol = "agent_make_proposal", .run = run_agent_make_proposal, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0},
        {"content", &types[T_Json], 0, 0})},
    {.name = "agent.accept_proposal", .symbol = "agent_accept_proposal", .run = run_agent_accept_proposal, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0},
        {"version", &types[T_U64], 0, 0})},
    {.name = "agent.raise_budget", .symbol = "agent_raise_budget", .run = run_agent_raise_budget, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0},
        {"turns", &types[T_U32], 0, 0},
        {"deadline", &types[T_Timestamp], 0, 0})},
    {.name = "agent.close_negotiation", .symbol = "agent_close_negotiation", .run = run_agent_close_negotiation, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0})},
    {.name = "agent.negotiation", .symbol = "agent_negotiation", .run = run_agent_negotiation, .result = &types[T_NegotiationStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"negotiation", &types[T_NegotiationId], 0, 0})},
    {.name = "agent.negotiations", .symbol = "agent_negotiations", .run = run_agent_negotiations, .result = &types[T_NegotiationIdList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "wallet.new", .symbol = "wallet_new", .run = run_wallet_new, .result = &types[T_Wallet], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"name", &types[T_String], 0, 0})},
    {.name = "wallet.from_passkey", .symbol = "wallet_from_passkey", .run = run_wallet_from_passkey, .result = &types[T_Wallet], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"prf", &types[T_Bytes], 0, 0},
        {"label", &types[T_String], 0, 0},
        {"name", &types[T_String], 0, 0})},
    {.name = "wallet.root", .symbol = "wallet_root", .run = run_wallet_root, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"self", &types[T_Wallet], 0, 0})},
    {.name = "wallet.issue", .symbol = "wallet_issue", .run = run_wallet_issue, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"self", &types[T_Wallet], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"leaf_key", &types[T_PublicKey], 0, 0},
        {"address", &types[T_Address], 0, 0},
        {"previous", &types[T_OptionalChain], 0, 0})},
    {.name = "wallet.sign", .symbol = "wallet_sign", .run = run_wallet_sign, .result = &types[T_Signature], .owned = false, MEMBERS(
        {"self", &types[T_Wallet], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"request", &types[T_String], 0, 0})},
    {.name = "root_request", .symbol = "root_request", .run = run_root_request, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"name", &types[T_String], 0, 0})},
    {.name = "leaf_request", .symbol = "leaf_request", .run = run_leaf_request, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root_certificate", &types[T_String], 0, 0},
        {"leaf_key", &types[T_PublicKey], 0, 0},
        {"address", &types[T_Address], 0, 0},
        {"previous", &types[T_OptionalChain], 0, 0})},
    {.name = "review_request", .symbol = "review_request", .run = run_review_request, .result = &types[T_Review], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"request", &types[T_String], 0, 0})},
    {.name = "sign_request", .symbol = "sign_request", .run = run_sign_request, .result = &types[T_Signature], .owned = false, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"key", &types[T_SigningKey], 0, 0},
        {"request", &types[T_String], 0, 0})},
    {.name = "text_to_sign", .symbol = "text_to_sign", .run = run_text_to_sign, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"text", &types[T_String], 0, 0},
        {"request", &types[T_String], 0, 0})},
    {.name = "root_certificate", .symbol = "root_certificate", .run = run_root_certificate, .result = &types[T_String], .owned = true, MEMBERS(
        {"request", &types[T_String], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "leaf_chain", .symbol = "leaf_chain", .run = run_leaf_chain, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"request", &types[T_String], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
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
    {.name = "text_for_model", .symbol = "text_for_model", .run = run_text_for_model, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted_text", &types[T_UntrustedText], 0, 0})},
    {.name = "text_for_person", .symbol = "text_for_person", .run = run_text_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"untrusted_text", &types[T_UntrustedText], 0, 0})},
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
    {.name = "json_changed_paths", .symbol = "json_changed_paths", .run = run_json_changed_paths, .result = &types[T_UntrustedTextList], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"other", &types[T_Json], 0, 0})},
    {.name = "json_changes_for_person", .symbol = "json_changes_for_person", .run = run_json_changes_for_person, .result = &types[T_String], .owned = true, MEMBERS(
        {"json", &types[T_Json], 0, 0},
        {"newer", &types[T_Json], 0, 0})},
    {.name = "root_id", .symbol = "root_id", .run = run_root_id, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"key", &types[T_PublicKey], 0, 0})},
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
    {.name = "chain_from_der", .symbol = "chain_from_der", .run = run_chain_from_der, .result = &types[T_Chain], .owned = true, MEMBERS(
        {"leaf", &types[T_Bytes], 0, 0},
        {"root", &types[T_Bytes], 0, 0})},
    {.name = "chain_root", .symbol = "chain_root", .run = run_chain_root, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "check_chain_time", .symbol = "check_chain_time", .run = run_check_chain_time, MEMBERS(
        {"chain", &types[T_Chain], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "chain_pin", .symbol = "chain_pin", .run = run_chain_pin, .result = &types[T_Pin], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_name", .symbol = "chain_name", .run = run_chain_name, .result = &types[T_UntrustedText], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_leaf_der", .symbol = "chain_leaf_der", .run = run_chain_leaf_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_der", .symbol = "chain_root_der", .run = run_chain_root_der, .result = &types[T_Bytes], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "chain_root_certificate", .symbol = "chain_root_certificate", .run = run_chain_root_certificate, .result = &types[T_RootCertificate], .owned = true, MEMBERS(
        {"chain", &types[T_Chain], 0, 0})},
    {.name = "certificate_root", .symbol = "certificate_root", .run = run_certificate_root, .result = &types[T_RootId], .owned = false, MEMBERS(
        {"root_certificate", &types[T_RootCertificate], 0, 0})},
    {.name = "certificate_name", .symbol = "certificate_name", .run = run_certificate_name, .result = &types[T_UntrustedText], .owned = true, MEMBERS(
        {"root_certificate", &types[T_RootCertificate], 0, 0})},
    {.name = "compare_pins", .symbol = "compare_pins", .run = run_compare_pins, .result = &types[T_Succession], .owned = false, MEMBERS(
        {"pin", &types[T_Pin], 0, 0},
        {"presented", &types[T_Pin], 0, 0})},
    {.name = "normalise_terms", .symbol = "normalise_terms", .run = run_normalise_terms, .result = &types[T_Terms], .owned = true, MEMBERS(
        {"terms", &types[T_OptionalTerms], 0, 0})},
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
    {.name = "open_approval", .symbol = "open_approval", .run = run_open_approval, .result = &types[T_Approval], .owned = true, MEMBERS(
        {"statement", &types[T_String], 0, 0})},
    {.name = "open_withdrawal", .symbol = "open_withdrawal", .run = run_open_withdrawal, .result = &types[T_Withdrawal], .owned = true, MEMBERS(
        {"statement", &types[T_String], 0, 0})},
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
    {.name = "confirmation_request", .symbol = "confirmation_request", .run = run_confirmation_request, .result = &types[T_String], .owned = true, MEMBERS(
        {"now", &types[T_Now], 0, 0},
        {"root", &types[T_RootId], 0, 0},
        {"documents", &types[T_StringList], 0, 0})},
    {.name = "attach_confirmation", .symbol = "attach_confirmation", .run = run_attach_confirmation, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"request", &types[T_String], 0, 0},
        {"signature", &types[T_Signature], 0, 0},
        {"documents", &types[T_StringList], 0, 0})},
    {.name = "check_retirements", .symbol = "check_retirements", .run = run_check_retirements, MEMBERS(
        {"documents", &types[T_StringList], 0, 0},
        {"retirements", &types[T_StringList], 0, 0})},
    {.name = "heir", .symbol = "heir", .run = run_heir, .result = &types[T_OptionalRootId], .owned = true, MEMBERS(
        {"root", &types[T_RootId], 0, 0},
        {"retirements", &types[T_StringList], 0, 0})},
    {.name = "agent.confirmation_due", .symbol = "agent_confirmation_due", .run = run_agent_confirmation_due, .result = &types[T_Bool], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.begin_confirmation", .symbol = "agent_begin_confirmation", .run = run_agent_begin_confirmation, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.confirmation_request", .symbol = "agent_confirmation_request", .run = run_agent_confirmation_request, .result = &types[T_OptionalString], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.confirmation_prompt", .symbol = "agent_confirmation_prompt", .run = run_agent_confirmation_prompt, .result = &types[T_OptionalPrompt], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.add_confirmation", .symbol = "agent_add_confirmation", .run = run_agent_add_confirmation, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"request", &types[T_String], 0, 0},
        {"signature", &types[T_Signature], 0, 0})},
    {.name = "agent.with_proofs", .symbol = "agent_with_proofs", .run = run_agent_with_proofs, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"documents", &types[T_StringList], 0, 0})},
    {.name = "agent.export_audit", .symbol = "agent_export_audit", .run = run_agent_export_audit, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.audit_checkpoint", .symbol = "agent_audit_checkpoint", .run = run_agent_audit_checkpoint, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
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
    {.name = "agent.issue_grant", .symbol = "agent_issue_grant", .run = run_agent_issue_grant, .result = &types[T_GrantId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"offer", &types[T_OptionalGrantOffer], 0, 0})},
    {.name = "agent.refresh_grant", .symbol = "agent_refresh_grant", .run = run_agent_refresh_grant, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_GrantId], 0, 0},
        {"current", &types[T_String], 0, 0})},
    {.name = "agent.attenuate_grant", .symbol = "agent_attenuate_grant", .run = run_agent_attenuate_grant, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"grant", &types[T_String], 0, 0},
        {"holder", &types[T_PublicKey], 0, 0},
        {"narrowing", &types[T_OptionalNarrowing], 0, 0})},
    {.name = "agent.revoke_grant", .symbol = "agent_revoke_grant", .run = run_agent_revoke_grant, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_GrantId], 0, 0})},
    {.name = "agent.revoke_attenuated", .symbol = "agent_revoke_attenuated", .run = run_agent_revoke_attenuated, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"attenuated", &types[T_String], 0, 0})},
    {.name = "agent.grant", .symbol = "agent_grant", .run = run_agent_grant, .result = &types[T_GrantStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"id", &types[T_GrantId], 0, 0})},
    {.name = "agent.grants", .symbol = "agent_grants", .run = run_agent_grants, .result = &types[T_GrantStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.act_under_grant", .symbol = "agent_act_under_grant", .run = run_agent_act_under_grant, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_GrantId], 0, 0})},
    {.name = "agent.leave_grant", .symbol = "agent_leave_grant", .run = run_agent_leave_grant, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0})},
    {.name = "agent.acting_under", .symbol = "agent_acting_under", .run = run_agent_acting_under, .result = &types[T_OptionalGrantId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.prove_request", .symbol = "agent_prove_request", .run = run_agent_prove_request, .result = &types[T_HttpRequest], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"grant", &types[T_OptionalString], 0, 0},
        {"request", &types[T_OptionalHttpRequest], 0, 0})},
    {.name = "agent.admit_request", .symbol = "agent_admit_request", .run = run_agent_admit_request, .result = &types[T_ProofId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"request", &types[T_OptionalHttpRequest], 0, 0},
        {"capability", &types[T_String], 0, 0},
        {"resource", &types[T_String], 0, 0})},
    {.name = "agent.publish_grants", .symbol = "agent_publish_grants", .run = run_agent_publish_grants, .result = &types[T_Publication], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"max_age", &types[T_OptionalDuration], 0, 0})},
    {.name = "agent.rotate_grant_key", .symbol = "agent_rotate_grant_key", .run = run_agent_rotate_grant_key, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"overlap", &types[T_Duration], 0, 0})},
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
    {.name = "agent.offer_tasks", .symbol = "agent_offer_tasks", .run = run_agent_offer_tasks, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"offer", &types[T_OptionalTaskOffer], 0, 0})},
    {.name = "agent.withdraw_task_offer", .symbol = "agent_withdraw_task_offer", .run = run_agent_withdraw_task_offer, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"capability", &types[T_String], 0, 0})},
    {.name = "agent.task_offers", .symbol = "agent_task_offers", .run = run_agent_task_offers, .result = &types[T_TaskOfferList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.delegate", .symbol = "agent_delegate", .run = run_agent_delegate, .result = &types[T_TaskId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"worker", &types[T_RootId], 0, 0},
        {"capability", &types[T_String], 0, 0},
        {"input", &types[T_Json], 0, 0},
        {"options", &types[T_OptionalTaskOptions], 0, 0})},
    {.name = "agent.complete_task", .symbol = "agent_complete_task", .run = run_agent_complete_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"completion", &types[T_OptionalTaskCompletion], 0, 0})},
    {.name = "agent.fail_lost_tasks", .symbol = "agent_fail_lost_tasks", .run = run_agent_fail_lost_tasks, .result = &types[T_TaskNameList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"capability", &types[T_String], 0, 0},
        {"still_running", &types[T_TaskNameList], 0, 0})},
    {.name = "agent.task_output", .symbol = "agent_task_output", .run = run_agent_task_output, .result = &types[T_OptionalTaskOutput], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.task_value", .symbol = "agent_task_value", .run = run_agent_task_value, .result = &types[T_OptionalUntrusted], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.request_task", .symbol = "agent_request_task", .run = run_agent_request_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"worker", &types[T_RootId], 0, 0},
        {"grant", &types[T_String], 0, 0},
        {"terms", &types[T_OptionalTaskTerms], 0, 0},
        {"input", &types[T_Json], 0, 0})},
    {.name = "agent.confirm_task", .symbol = "agent_confirm_task", .run = run_agent_confirm_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"revision", &types[T_U64], 0, 0},
        {"grant", &types[T_String], 0, 0})},
    {.name = "agent.read_back_task", .symbol = "agent_read_back_task", .run = run_agent_read_back_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.report_usage", .symbol = "agent_report_usage", .run = run_agent_report_usage, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"usage", &types[T_OptionalAmounts], 0, 0})},
    {.name = "agent.finish_task", .symbol = "agent_finish_task", .run = run_agent_finish_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"result", &types[T_TaskResult], 0, 0})},
    {.name = "agent.cancel_task", .symbol = "agent_cancel_task", .run = run_agent_cancel_task, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.task", .symbol = "agent_task", .run = run_agent_task, .result = &types[T_TaskStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0})},
    {.name = "agent.tasks", .symbol = "agent_tasks", .run = run_agent_tasks, .result = &types[T_TaskStatusList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.open_archive", .symbol = "agent_open_archive", .run = run_agent_open_archive, .result = &types[T_ArchivePage], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"records", &types[T_RecordList], 0, 0})},
    {.name = "agent.awaited_archive", .symbol = "agent_awaited_archive", .run = run_agent_awaited_archive, .result = &types[T_StringList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.delete_history", .symbol = "agent_delete_history", .run = run_agent_delete_history, .result = &types[T_OptionalItemId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_OptionalRootId], 0, 0})},
    {.name = "agent.give_standing_permission", .symbol = "agent_give_standing_permission", .run = run_agent_give_standing_permission, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"permission", &types[T_StandingPermission], 0, 0})},
    {.name = "agent.revoke_standing_permission", .symbol = "agent_revoke_standing_permission", .run = run_agent_revoke_standing_permission, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.standing_permissions", .symbol = "agent_standing_permissions", .run = run_agent_standing_permissions, .result = &types[T_StandingPermissionList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "agent.give_requester_permission", .symbol = "agent_give_requester_permission", .run = run_agent_give_requester_permission, .result = &types[T_ItemId], .owned = false, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"permission", &types[T_StandingPermission], 0, 0})},
    {.name = "agent.revoke_requester_permission", .symbol = "agent_revoke_requester_permission", .run = run_agent_revoke_requester_permission, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0})},
    {.name = "agent.requester_permissions", .symbol = "agent_requester_permissions", .run = run_agent_requester_permissions, .result = &types[T_StandingPermissionList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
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
    {.name = "agent.permit_run", .symbol = "agent_permit_run", .run = run_agent_permit_run, .result = &types[T_RunPermit], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"sandbox", &types[T_OptionalSandbox], 0, 0},
        {"command", &types[T_OptionalRunCommand], 0, 0})},
    {.name = "agent.issue_handle", .symbol = "agent_issue_handle", .run = run_agent_issue_handle, .result = &types[T_String], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"upstream", &types[T_String], 0, 0},
        {"lifetime", &types[T_Duration], 0, 0})},
    {.name = "agent.check_handle", .symbol = "agent_check_handle", .run = run_agent_check_handle, .result = &types[T_Attachment], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"requester", &types[T_RootId], 0, 0},
        {"id", &types[T_TaskId], 0, 0},
        {"handle", &types[T_String], 0, 0},
        {"url", &types[T_String], 0, 0})},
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
    {.name = "agent.share", .symbol = "agent_share", .run = run_agent_share, .result = &types[T_OptionalItemId], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"service", &types[T_String], 0, 0},
        {"options", &types[T_OptionalShareOptions], 0, 0})},
    {.name = "agent.unshare", .symbol = "agent_unshare", .run = run_agent_unshare, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"service", &types[T_String], 0, 0})},
    {.name = "agent.shares", .symbol = "agent_shares", .run = run_agent_shares, .result = &types[T_ShareList], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0})},
    {.name = "driver.serve", .symbol = "driver_serve", .run = run_driver_serve, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"service", &types[T_String], 0, 0},
        {"address", &types[T_OptionalString], 0, 0})},
    {.name = "driver.next_request", .symbol = "driver_next_request", .run = run_driver_next_request, .result = &types[T_OptionalServedRequest], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.answer_request", .symbol = "driver_answer_request", .run = run_driver_answer_request, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"ticket", &types[T_U64], 0, 0},
        {"response", &types[T_ServiceResponse], 0, 0})},
    {.name = "driver.refuse_request", .symbol = "driver_refuse_request", .run = run_driver_refuse_request, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.start_request", .symbol = "driver_start_request", .run = run_driver_start_request, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"service", &types[T_String], 0, 0},
        {"base", &types[T_String], 0, 0},
        {"request", &types[T_ServiceRequest], 0, 0},
        {"timeout", &types[T_OptionalDuration], 0, 0})},
    {.name = "driver.take_response", .symbol = "driver_take_response", .run = run_driver_take_response, .result = &types[T_OptionalServiceResponse], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.body_room", .symbol = "driver_body_room", .run = run_driver_body_room, .result = &types[T_U32], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.write_body", .symbol = "driver_write_body", .run = run_driver_write_body, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0},
        {"bytes", &types[T_Bytes], 0, 0},
        {"is_last", &types[T_Bool], 0, 0})},
    {.name = "driver.read_body", .symbol = "driver_read_body", .run = run_driver_read_body, .result = &types[T_OptionalBodyChunk], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "driver.ask_for_services", .symbol = "driver_ask_for_services", .run = run_driver_ask_for_services, .result = &types[T_U64], .owned = false, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"now", &types[T_Now], 0, 0},
        {"peer", &types[T_RootId], 0, 0},
        {"timeout", &types[T_OptionalDuration], 0, 0})},
    {.name = "driver.take_services", .symbol = "driver_take_services", .run = run_driver_take_services, .result = &types[T_OptionalSharedServiceList], .owned = true, MEMBERS(
        {"self", &types[T_Driver], 0, 0},
        {"ticket", &types[T_U64], 0, 0})},
    {.name = "agent.earlier_agreement", .symbol = "agent_earlier_agreement", .run = run_agent_earlier_agreement, .result = &types[T_OptionalAgreementStatus], .owned = true, MEMBERS(
        {"self", &types[T_Agent], 0, 0},
        {"context", &types[T_String], 0, 0})},
};
const size_t call_count = sizeof calls / sizeof *calls;
