// Generated from the core's source by `make generate`. Do not edit.

#![allow(unused_imports)]

use handfast::Result;

use crate::Operation::{self, Function, Method};
use crate::get::{Get, Input};
use crate::handles::{self, Lease};
use crate::put::{self, Put};

pub static OPERATIONS: &[Operation] = &[
    Function(agent_new),
    Function(agent_from_book),
    Function(agent_from_handover),
    Function(agent_recover),
    Function(agent_load),
    Function(agent_load_for_driver),
    Function(agent_restore),
    Method(agent_root),
    Method(agent_chain),
    Method(agent_receive),
    Method(agent_tick),
    Method(agent_deadline),
    Method(agent_revision),
    Method(agent_flush),
    Method(agent_prepare),
    Method(agent_confirm),
    Method(agent_mark_handled),
    Method(agent_offer_code),
    Method(agent_enter_code),
    Method(agent_create_invite),
    Method(agent_invites),
    Method(agent_revoke_invite),
    Method(agent_card),
    Method(agent_replace_card),
    Method(agent_follow_link),
    Method(agent_join),
    Method(agent_pairings),
    Method(agent_pairing_outcome),
    Method(agent_cancel_pairing),
    Function(read_link),
    Function(parse_pairing_code),
    Function(pairing_code_channel),
    Method(agent_approve),
    Method(agent_decline),
    Method(agent_reissue_prompt),
    Method(agent_pending_items),
    Method(agent_questions),
    Method(agent_policy),
    Method(agent_set_policy),
    Function(approver_key),
    Function(approver_fingerprint),
    Function(passkey_signature),
    Function(verify_assertion),
    Method(agent_expect_approver),
    Method(agent_approvers),
    Method(agent_remove_approver),
    Method(agent_retirements),
    Method(agent_was_declined),
    Method(agent_awaits_approver),
    Method(agent_link_as_approver),
    Method(agent_approver_links),
    Method(agent_approver_questions),
    Method(agent_answer_question),
    Method(agent_send),
    Method(agent_send_with),
    Method(agent_send_artifact),
    Method(agent_open_artifact),
    Method(agent_close_thread),
    Function(message_id),
    Function(thread_id),
    Method(agent_contacts),
    Method(agent_contact),
    Method(agent_find_contact),
    Method(agent_name_contact),
    Method(agent_given_name),
    Method(agent_pin),
    Method(agent_revoke),
    Method(agent_block),
    Method(agent_unblock),
    Method(agent_blocked),
    Method(agent_set_permissions),
    Method(agent_review_move),
    Method(agent_renew),
    Method(agent_export_book),
    Function(handover_request),
    Function(export_handover),
    Function(handover_summary),
    Method(agent_open_mailbox),
    Function(safety_number),
    Function(recovery_phrase),
    Function(parse_recovery_phrase),
    Function(phrase_for_person),
    Function(phrase_question),
    Function(commitment_to_sign),
    Function(make_commitment),
    Function(commitment_root),
    Method(wallet_commitment),
    Method(agent_add_commitment),
    Method(agent_recovery),
    Function(mailbox_address),
    Method(agent_relay_request),
    Function(read_relay_answer),
    Function(driver_new),
    Method(driver_begin),
    Method(driver_prepare),
    Method(driver_confirm),
    Method(driver_respond),
    Method(driver_fail),
    Method(driver_lose_part),
    Method(driver_finish),
    Method(driver_has_finished),
    Method(driver_check_clock),
    Method(driver_send),
    Method(driver_send_file),
    Method(driver_take_sent),
    Method(driver_next_notice),
    Method(driver_mark_handled),
    Method(driver_next_prompt),
    Method(driver_ask_again),
    Method(driver_review),
    Method(driver_next_work),
    Method(driver_ask_for_code),
    Method(driver_take_code),
    Method(driver_pairing_outcome),
    Method(driver_approver_outcome),
    Method(driver_fetch_file),
    Method(driver_take_chunk),
    Method(driver_mark_stored),
    Method(driver_cancel),
    Method(driver_catch_up),
    Method(driver_has_caught_up),
    Method(driver_try_mailbox),
    Method(driver_next_move),
    Method(agent_make_move),
    Method(agent_agreement_outcome),
    Method(agent_negotiation_outcome),
    Method(agent_task_files),
    Method(agent_add_profile),
    Method(agent_parts_to_carry),
    Method(agent_refuse_take_over),
    Method(agent_export_evidence),
    Function(hand_over_store),
    Function(handover_luggage),
    Function(handover_prompt),
    Function(leaf_question),
    Function(recover_store),
    Function(recovery_question),
    Function(restore_store),
    Method(agent_send_file),
    Method(agent_files),
    Method(agent_sent_file),
    Method(agent_open_file),
    Method(agent_want_file),
    Method(agent_forget_file),
    Function(file_writer_new),
    Method(file_writer_id),
    Method(file_writer_push),
    Method(file_writer_finish),
    Method(file_reader_next_part),
    Method(file_reader_push),
    Function(check_file_size),
    Function(safe_file_name),
    Method(agent_propose),
    Method(agent_revise),
    Method(agent_withdraw),
    Method(agent_withdraw_version),
    Method(agent_leave_agreement),
    Method(agent_agreed_version),
    Method(agent_review_agreement),
    Method(agent_agreement),
    Method(agent_agreements),
    Method(agent_agreement_content),
    Method(agent_export_record),
    Method(agent_export_withdrawals),
    Function(brief_for_goal),
    Method(agent_open_negotiation),
    Method(agent_make_proposal),
    Method(agent_accept_proposal),
    Method(agent_raise_budget),
    Method(agent_close_negotiation),
    Method(agent_negotiation),
    Method(agent_negotiations),
    Function(wallet_new),
    Function(wallet_from_passkey),
    Method(wallet_root),
    Method(wallet_issue),
    Method(wallet_sign),
    Function(root_request),
    Function(leaf_request),
    Function(review_request),
    Function(sign_request),
    Function(text_to_sign),
    Function(root_certificate),
    Function(leaf_chain),
    Function(public_key),
    Function(verify_signature),
    Function(digest),
    Function(untrusted_for_model),
    Function(untrusted_for_person),
    Function(text_for_model),
    Function(text_for_person),
    Function(canonical_json),
    Function(strict_json),
    Function(json_digest),
    Function(json_for_model),
    Function(json_for_person),
    Function(json_changed_paths),
    Function(json_changes_for_person),
    Function(root_id),
    Function(root_public_key),
    Function(parse_address),
    Function(require_public_address),
    Function(passkey_salt),
    Function(read_certificates),
    Function(verify_chain),
    Function(chain_from_der),
    Function(chain_root),
    Function(check_chain_time),
    Function(chain_pin),
    Function(chain_name),
    Function(chain_leaf_der),
    Function(chain_root_der),
    Function(chain_root_certificate),
    Function(certificate_root),
    Function(certificate_name),
    Function(compare_pins),
    Function(normalise_terms),
    Function(consent_subject),
    Function(subject_id),
    Function(sign_approval),
    Function(sign_withdrawal),
    Function(open_approval),
    Function(open_withdrawal),
    Function(consent_record),
    Function(verify_consent),
    Function(consent_standing),
    Function(confirmation_request),
    Function(attach_confirmation),
    Function(check_retirements),
    Function(heir),
    Method(agent_confirmation_due),
    Method(agent_begin_confirmation),
    Method(agent_confirmation_request),
    Method(agent_confirmation_prompt),
    Method(agent_add_confirmation),
    Method(agent_with_proofs),
    Method(agent_export_audit),
    Method(agent_audit_checkpoint),
    Function(audit_verifier_new),
    Method(audit_verifier_push),
    Method(audit_verifier_push_line),
    Method(audit_verifier_finish),
    Function(reconcile_audits),
    Function(artifact_writer_new),
    Method(artifact_writer_push),
    Method(artifact_writer_finish),
    Method(artifact_writer_progress),
    Method(artifact_writer_hash),
    Method(artifact_writer_reader),
    Method(artifact_reader_push),
    Method(artifact_reader_finish),
    Method(artifact_reader_progress),
    Method(artifact_reader_hash),
    Method(agent_issue_grant),
    Method(agent_refresh_grant),
    Method(agent_attenuate_grant),
    Method(agent_revoke_grant),
    Method(agent_revoke_attenuated),
    Method(agent_grant),
    Method(agent_grants),
    Method(agent_act_under_grant),
    Method(agent_leave_grant),
    Method(agent_acting_under),
    Method(agent_prove_request),
    Method(agent_admit_request),
    Method(agent_publish_grants),
    Method(agent_rotate_grant_key),
    Function(issue_grant),
    Function(attenuate_grant),
    Function(sign_publication),
    Function(prove_request),
    Function(verify_request),
    Function(grant_verifier_new),
    Method(grant_verifier_update),
    Method(grant_verifier_verify),
    Method(grant_verifier_authorize),
    Method(agent_offer_tasks),
    Method(agent_withdraw_task_offer),
    Method(agent_task_offers),
    Method(agent_delegate),
    Method(agent_complete_task),
    Method(agent_fail_lost_tasks),
    Method(agent_task_output),
    Method(agent_task_value),
    Method(agent_request_task),
    Method(agent_confirm_task),
    Method(agent_read_back_task),
    Method(agent_report_usage),
    Method(agent_finish_task),
    Method(agent_cancel_task),
    Method(agent_task),
    Method(agent_tasks),
    Method(agent_open_archive),
    Method(agent_awaited_archive),
    Method(agent_delete_history),
    Method(agent_give_standing_permission),
    Method(agent_revoke_standing_permission),
    Method(agent_standing_permissions),
    Method(agent_give_requester_permission),
    Method(agent_revoke_requester_permission),
    Method(agent_requester_permissions),
    Function(sign_contract),
    Function(read_contract),
    Function(sign_receipt),
    Function(verify_receipt),
    Function(runway),
    Method(agent_permit_run),
    Method(agent_issue_handle),
    Method(agent_check_handle),
    Function(check_artifact_path),
    Function(check_outbound_url),
    Function(check_resolved),
    Function(run_permit),
    Function(credential_table_new),
    Method(credential_table_issue),
    Method(credential_table_check),
    Method(credential_table_end),
    Method(agent_share),
    Method(agent_unshare),
    Method(agent_shares),
    Method(driver_serve),
    Method(driver_next_request),
    Method(driver_answer_request),
    Method(driver_refuse_request),
    Method(driver_start_request),
    Method(driver_take_response),
    Method(driver_body_room),
    Method(driver_write_body),
    Method(driver_read_body),
    Method(driver_ask_for_services),
    Method(driver_take_services),
    Method(agent_earlier_agreement),
];

fn agent_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let options: handfast::Options = args.get()?;
    handles::keep(Box::new(handfast::Agent::new(now, seed, chain, key, options)?)).put(out);
    Ok(())
}

fn agent_from_book(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let options: handfast::Options = args.get()?;
    let book = args.bytes();
    handles::keep(Box::new(handfast::Agent::from_book(now, seed, chain, key, options, book)?))
        .put(out);
    Ok(())
}

fn agent_from_handover(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let options: handfast::Options = args.get()?;
    let handover = args.bytes();
    let signature: [u8; 64] = args.get()?;
    handles::keep(Box::new(handfast::Agent::from_handover(
        now, seed, chain, key, options, handover, &signature,
    )?))
    .put(out);
    Ok(())
}

fn agent_recover(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let new_store_key: handfast::StoreKey = args.get()?;
    handles::keep(Box::new(handfast::Agent::recover(
        now,
        seed,
        store_key,
        records,
        chain,
        key,
        new_store_key,
    )?))
    .put(out);
    Ok(())
}

fn agent_load(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    handles::keep(Box::new(handfast::Agent::load(now, seed, store_key, records)?)).put(out);
    Ok(())
}

fn agent_load_for_driver(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    handles::keep(Box::new(handfast::Agent::load_for_driver(now, seed, store_key, records)?))
        .put(out);
    Ok(())
}

fn agent_restore(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    handles::keep(Box::new(handfast::Agent::restore(now, seed, store_key, records)?)).put(out);
    Ok(())
}

fn agent_root(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::root(this.lend()).put(out);
    Ok(())
}

fn agent_chain(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::chain(this.lend()).put(out);
    Ok(())
}

fn agent_receive(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let packet = args.bytes();
    handfast::Agent::receive(this.lend(), now, packet)?;
    Ok(())
}

fn agent_tick(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::tick(this.lend(), now)?;
    Ok(())
}

fn agent_deadline(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::deadline(this.lend()).put(out);
    Ok(())
}

fn agent_revision(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::revision(this.lend()).put(out);
    Ok(())
}

fn agent_flush(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::flush(this.lend())?.put(out);
    Ok(())
}

fn agent_prepare(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::prepare(this.lend())?.put(out);
    Ok(())
}

fn agent_confirm(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let revision: u64 = args.get()?;
    handfast::Agent::confirm(this.lend(), revision)?.put(out);
    Ok(())
}

fn agent_mark_handled(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let id: u64 = args.get()?;
    handfast::Agent::mark_handled(this.lend(), id)?;
    Ok(())
}

fn agent_offer_code(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let channel: Option<u32> = args.get()?;
    handfast::Agent::offer_code(this.lend(), now, channel)?.put(out);
    Ok(())
}

fn agent_enter_code(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let code: handfast::PairingCode = args.get()?;
    let proposal: handfast::Proposal = args.get()?;
    handfast::Agent::enter_code(this.lend(), now, &code, proposal)?;
    Ok(())
}

fn agent_create_invite(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let options: handfast::InviteOptions = args.get()?;
    handfast::Agent::create_invite(this.lend(), now, options)?.put(out);
    Ok(())
}

fn agent_invites(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::invites(this.lend()).put(out);
    Ok(())
}

fn agent_revoke_invite(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let invite: handfast::InviteId = args.get()?;
    handfast::Agent::revoke_invite(this.lend(), now, invite)?;
    Ok(())
}

fn agent_card(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::card(this.lend()).put(out);
    Ok(())
}

fn agent_replace_card(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::replace_card(this.lend(), now)?.put(out);
    Ok(())
}

fn agent_follow_link(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let link = args.text();
    let proposal: handfast::Proposal = args.get()?;
    handfast::Agent::follow_link(this.lend(), now, link, proposal)?;
    Ok(())
}

fn agent_join(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let text = args.text();
    let relay: Option<String> = args.get()?;
    let proposal: handfast::Proposal = args.get()?;
    handfast::Agent::join(this.lend(), now, text, relay.as_deref(), proposal)?.put(out);
    Ok(())
}

fn agent_pairings(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::pairings(this.lend()).put(out);
    Ok(())
}

fn agent_pairing_outcome(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let pairing: handfast::PairingId = args.get()?;
    handfast::Agent::pairing_outcome(this.lend(), pairing)?.put(out);
    Ok(())
}

fn agent_cancel_pairing(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let pairing: handfast::PairingId = args.get()?;
    handfast::Agent::cancel_pairing(this.lend(), now, pairing)?;
    Ok(())
}

fn read_link(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let text = args.text();
    handfast::read_link(text)?.put(out);
    Ok(())
}

fn parse_pairing_code(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let text = args.text();
    str::parse::<handfast::PairingCode>(text)?.put(out);
    Ok(())
}

fn pairing_code_channel(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let pairing_code: handfast::PairingCode = args.get()?;
    handfast::PairingCode::channel(&pairing_code).put(out);
    Ok(())
}

fn agent_approve(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let item: handfast::ItemId = args.get()?;
    let proof: handfast::Proof = args.get()?;
    handfast::Agent::approve(this.lend(), now, item, proof)?;
    Ok(())
}

fn agent_decline(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let item: handfast::ItemId = args.get()?;
    handfast::Agent::decline(this.lend(), now, item)?;
    Ok(())
}

fn agent_reissue_prompt(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let item: handfast::ItemId = args.get()?;
    handfast::Agent::reissue_prompt(this.lend(), now, item)?;
    Ok(())
}

fn agent_pending_items(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::pending_items(this.lend()).put(out);
    Ok(())
}

fn agent_questions(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::questions(this.lend()).put(out);
    Ok(())
}

fn agent_policy(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::policy(this.lend()).put(out);
    Ok(())
}

fn agent_set_policy(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let policy: handfast::Policy = args.get()?;
    handfast::Agent::set_policy(this.lend(), now, policy)?.put(out);
    Ok(())
}

fn approver_key(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let name = args.text();
    let public_key = args.bytes();
    let origin: Option<String> = args.get()?;
    let rp_id: Option<String> = args.get()?;
    handfast::approver::approver_key(name, public_key, origin.as_deref(), rp_id.as_deref())?
        .put(out);
    Ok(())
}

fn approver_fingerprint(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let key: handfast::approver::ApproverKey = args.get()?;
    handfast::approver::approver_fingerprint(&key).put(out);
    Ok(())
}

fn passkey_signature(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let authenticator_data = args.bytes();
    let client_data_json = args.bytes();
    let signature = args.bytes();
    handfast::approver::passkey_signature(authenticator_data, client_data_json, signature).put(out);
    Ok(())
}

fn verify_assertion(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let key: handfast::approver::ApproverKey = args.get()?;
    let challenge = args.bytes();
    let signature = args.bytes();
    handfast::approver::verify_assertion(&key, challenge, signature)?;
    Ok(())
}

fn agent_expect_approver(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let pairings: Vec<handfast::PairingId> = args.get()?;
    handfast::Agent::expect_approver(this.lend(), now, &pairings)?;
    Ok(())
}

fn agent_approvers(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::approvers(this.lend()).put(out);
    Ok(())
}

fn agent_remove_approver(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::crypto::Digest = args.get()?;
    handfast::Agent::remove_approver(this.lend(), now, id)?.put(out);
    Ok(())
}

fn agent_retirements(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::retirements(this.lend()).put(out);
    Ok(())
}

fn agent_was_declined(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let item: handfast::ItemId = args.get()?;
    handfast::Agent::was_declined(this.lend(), item).put(out);
    Ok(())
}

fn agent_awaits_approver(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let item: handfast::ItemId = args.get()?;
    handfast::Agent::awaits_approver(this.lend(), item).put(out);
    Ok(())
}

fn agent_link_as_approver(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let text = args.text();
    let relay: Option<String> = args.get()?;
    let key: handfast::approver::ApproverKey = args.get()?;
    handfast::Agent::link_as_approver(this.lend(), now, text, relay.as_deref(), &key)?.put(out);
    Ok(())
}

fn agent_approver_links(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::approver_links(this.lend()).put(out);
    Ok(())
}

fn agent_approver_questions(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::approver_questions(this.lend()).put(out);
    Ok(())
}

fn agent_answer_question(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let person: handfast::RootId = args.get()?;
    let item: handfast::ItemId = args.get()?;
    let signature: Option<Vec<u8>> = args.get()?;
    handfast::Agent::answer_question(this.lend(), now, person, item, signature.as_deref())?;
    Ok(())
}

fn agent_send(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let body = args.bytes();
    handfast::Agent::send(this.lend(), now, peer, body)?.put(out);
    Ok(())
}

fn agent_send_with(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let body = args.bytes();
    let options: handfast::SendOptions = args.get()?;
    handfast::Agent::send_with(this.lend(), now, peer, body, options)?.put(out);
    Ok(())
}

fn agent_send_artifact(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let mut writer: Lease = args.get()?;
    let options: handfast::SendOptions = args.get()?;
    handfast::Agent::send_artifact(this.lend(), now, peer, writer.lend(), options)?.put(out);
    Ok(())
}

fn agent_open_artifact(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let artifact: handfast::Artifact = args.get()?;
    handles::keep(Box::new(handfast::Agent::open_artifact(this.lend(), &artifact)?)).put(out);
    Ok(())
}

fn agent_close_thread(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let thread: handfast::ThreadId = args.get()?;
    handfast::Agent::close_thread(this.lend(), now, peer, thread)?;
    Ok(())
}

fn message_id(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let name = args.text();
    handfast::message_id(name).put(out);
    Ok(())
}

fn thread_id(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let name = args.text();
    handfast::thread_id(name).put(out);
    Ok(())
}

fn agent_contacts(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::contacts(this.lend()).put(out);
    Ok(())
}

fn agent_contact(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::contact(this.lend(), peer)?.put(out);
    Ok(())
}

fn agent_find_contact(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let typed = args.text();
    handfast::Agent::find_contact(this.lend(), typed)?.put(out);
    Ok(())
}

fn agent_name_contact(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let name = args.text();
    handfast::Agent::name_contact(this.lend(), now, peer, name)?.put(out);
    Ok(())
}

fn agent_given_name(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::given_name(this.lend(), peer).put(out);
    Ok(())
}

fn agent_pin(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::pin(this.lend(), peer)?.put(out);
    Ok(())
}

fn agent_revoke(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::revoke(this.lend(), now, peer)?;
    Ok(())
}

fn agent_block(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::block(this.lend(), now, peer)?;
    Ok(())
}

fn agent_unblock(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::unblock(this.lend(), now, peer)?.put(out);
    Ok(())
}

fn agent_blocked(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::blocked(this.lend()).put(out);
    Ok(())
}

fn agent_set_permissions(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let permissions: handfast::Permissions = args.get()?;
    handfast::Agent::set_permissions(this.lend(), now, peer, permissions)?.put(out);
    Ok(())
}

fn agent_review_move(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::review_move(this.lend(), now, peer)?.put(out);
    Ok(())
}

fn agent_renew(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    handfast::Agent::renew(this.lend(), now, chain, key)?;
    Ok(())
}

fn agent_export_book(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::export_book(this.lend()).put(out);
    Ok(())
}

fn handover_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    handfast::handover_request(&chain, &key)?.put(out);
    Ok(())
}

fn export_handover(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    let request = args.bytes();
    handfast::export_handover(now, seed, store_key, records, request)?.put(out);
    Ok(())
}

fn handover_summary(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let handover = args.bytes();
    handfast::handover_summary(now, chain, key, handover)?.put(out);
    Ok(())
}

fn agent_open_mailbox(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::open_mailbox(this.lend(), now)?.put(out);
    Ok(())
}

fn safety_number(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let one: handfast::RootId = args.get()?;
    let other: handfast::RootId = args.get()?;
    handfast::safety_number(one, other).put(out);
    Ok(())
}

fn recovery_phrase(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    handfast::RecoveryPhrase::new(seed).put(out);
    Ok(())
}

fn parse_recovery_phrase(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let text = args.text();
    str::parse::<handfast::RecoveryPhrase>(text)?.put(out);
    Ok(())
}

fn phrase_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let recovery_phrase: handfast::RecoveryPhrase = args.get()?;
    handfast::RecoveryPhrase::for_person(&recovery_phrase).put(out);
    Ok(())
}

fn phrase_question(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let replaces: bool = args.get()?;
    handfast::driver::phrase_question(replaces).put(out);
    Ok(())
}

fn commitment_to_sign(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let phrase: handfast::RecoveryPhrase = args.get()?;
    let root: handfast::RootId = args.get()?;
    let recovered_at: Option<handfast::Timestamp> = args.get()?;
    handfast::Commitment::to_sign(&phrase, root, recovered_at).put(out);
    Ok(())
}

fn make_commitment(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let phrase: handfast::RecoveryPhrase = args.get()?;
    let root: handfast::RootId = args.get()?;
    let recovered_at: Option<handfast::Timestamp> = args.get()?;
    let signature: [u8; 64] = args.get()?;
    handfast::Commitment::new(&phrase, root, recovered_at, &signature)?.put(out);
    Ok(())
}

fn commitment_root(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let commitment: handfast::Commitment = args.get()?;
    handfast::Commitment::root(&commitment).put(out);
    Ok(())
}

fn wallet_commitment(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let phrase: handfast::RecoveryPhrase = args.get()?;
    let recovered_at: Option<handfast::Timestamp> = args.get()?;
    handfast::Wallet::commitment(this.lend(), &phrase, recovered_at)?.put(out);
    Ok(())
}

fn agent_add_commitment(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let commitment: handfast::Commitment = args.get()?;
    handfast::Agent::add_commitment(this.lend(), now, commitment)?;
    Ok(())
}

fn agent_recovery(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root: handfast::RootId = args.get()?;
    handfast::Agent::recovery(this.lend(), root).put(out);
    Ok(())
}

fn mailbox_address(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let relay = args.text();
    let root: handfast::RootId = args.get()?;
    handfast::relay::mailbox_address(relay, root)?.put(out);
    Ok(())
}

fn agent_relay_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let errand: handfast::relay::Errand = args.get()?;
    handfast::Agent::relay_request(this.lend(), now, errand)?.put(out);
    Ok(())
}

fn read_relay_answer(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let status: u32 = args.get()?;
    let body = args.bytes();
    handfast::relay::read_relay_answer(status, body)?.put(out);
    Ok(())
}

fn driver_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut agent: Lease = args.get()?;
    let options: handfast::driver::DriverOptions = args.get()?;
    handles::keep(Box::new(handfast::driver::Driver::new(agent.lend(), options)?)).put(out);
    Ok(())
}

fn driver_begin(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    handfast::driver::Driver::begin(this.lend(), now, agent.lend())?.put(out);
    Ok(())
}

fn driver_prepare(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    handfast::driver::Driver::prepare(this.lend(), now, agent.lend())?.put(out);
    Ok(())
}

fn driver_confirm(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    handfast::driver::Driver::confirm(this.lend(), now, agent.lend())?.put(out);
    Ok(())
}

fn driver_respond(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: u64 = args.get()?;
    let status: u32 = args.get()?;
    let body = args.bytes();
    let retry_after: Option<String> = args.get()?;
    let date: Option<String> = args.get()?;
    handfast::driver::Driver::respond(
        this.lend(),
        now,
        id,
        status,
        body,
        retry_after.as_deref(),
        date.as_deref(),
    );
    Ok(())
}

fn driver_fail(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: u64 = args.get()?;
    let reason = args.text();
    handfast::driver::Driver::fail(this.lend(), now, id, reason);
    Ok(())
}

fn driver_lose_part(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let id: u64 = args.get()?;
    handfast::driver::Driver::lose_part(this.lend(), id);
    Ok(())
}

fn driver_finish(this: &mut Lease, _: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    handfast::driver::Driver::finish(this.lend());
    Ok(())
}

fn driver_has_finished(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    handfast::driver::Driver::has_finished(this.lend(), now, agent.lend())?.put(out);
    Ok(())
}

fn driver_check_clock(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::driver::Driver::check_clock(this.lend(), now)?.put(out);
    Ok(())
}

fn driver_send(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let body = args.bytes();
    let options: handfast::SendOptions = args.get()?;
    handfast::driver::Driver::send(this.lend(), peer, body, options)?.put(out);
    Ok(())
}

fn driver_send_file(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let mut writer: Lease = args.get()?;
    let name = args.text();
    let options: handfast::FileOptions = args.get()?;
    handfast::driver::Driver::send_file(this.lend(), peer, writer.lend(), name, options)?.put(out);
    Ok(())
}

fn driver_take_sent(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::take_sent(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_next_notice(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::driver::Driver::next_notice(this.lend()).put(out);
    Ok(())
}

fn driver_mark_handled(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let id: u64 = args.get()?;
    handfast::driver::Driver::mark_handled(this.lend(), id);
    Ok(())
}

fn driver_next_prompt(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::driver::Driver::next_prompt(this.lend()).put(out);
    Ok(())
}

fn driver_ask_again(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let item: handfast::ItemId = args.get()?;
    handfast::driver::Driver::ask_again(this.lend(), item);
    Ok(())
}

fn driver_review(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    handfast::driver::Driver::review(this.lend(), now, agent.lend())?;
    Ok(())
}

fn driver_next_work(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let capability = args.text();
    handfast::driver::Driver::next_work(this.lend(), capability).put(out);
    Ok(())
}

fn driver_ask_for_code(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::driver::Driver::ask_for_code(this.lend()).put(out);
    Ok(())
}

fn driver_take_code(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::take_code(this.lend(), now, ticket)?.put(out);
    Ok(())
}

fn driver_pairing_outcome(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    let pairing: handfast::PairingId = args.get()?;
    handfast::driver::Driver::pairing_outcome(this.lend(), now, agent.lend(), pairing)?.put(out);
    Ok(())
}

fn driver_approver_outcome(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let mut agent: Lease = args.get()?;
    let pairings: Vec<handfast::PairingId> = args.get()?;
    handfast::driver::Driver::approver_outcome(this.lend(), now, agent.lend(), &pairings)?.put(out);
    Ok(())
}

fn driver_fetch_file(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let mut agent: Lease = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    handfast::driver::Driver::fetch_file(this.lend(), agent.lend(), peer, id)?.put(out);
    Ok(())
}

fn driver_take_chunk(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::take_chunk(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_mark_stored(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    handfast::driver::Driver::mark_stored(this.lend(), peer, id);
    Ok(())
}

fn driver_cancel(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::cancel(this.lend(), ticket);
    Ok(())
}

fn driver_catch_up(this: &mut Lease, _: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    handfast::driver::Driver::catch_up(this.lend());
    Ok(())
}

fn driver_has_caught_up(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::driver::Driver::has_caught_up(this.lend(), now)?.put(out);
    Ok(())
}

fn driver_try_mailbox(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::driver::Driver::try_mailbox(this.lend(), now)?.put(out);
    Ok(())
}

fn driver_next_move(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let negotiation: Option<handfast::NegotiationId> = args.get()?;
    let except: Vec<handfast::NegotiationId> = args.get()?;
    handfast::driver::Driver::next_move(this.lend(), negotiation, &except).put(out);
    Ok(())
}

fn agent_make_move(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let negotiation: handfast::NegotiationId = args.get()?;
    let version: u64 = args.get()?;
    let answer: handfast::driver::NegotiationMove = args.get()?;
    handfast::Agent::make_move(this.lend(), now, negotiation, version, &answer)?;
    Ok(())
}

fn agent_agreement_outcome(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::agreement_outcome(this.lend(), context)?.put(out);
    Ok(())
}

fn agent_negotiation_outcome(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let negotiation: handfast::NegotiationId = args.get()?;
    handfast::Agent::negotiation_outcome(this.lend(), negotiation)?.put(out);
    Ok(())
}

fn agent_task_files(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::task_files(this.lend(), id)?.put(out);
    Ok(())
}

fn agent_add_profile(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let profile = args.text();
    handfast::Agent::add_profile(this.lend(), now, profile)?;
    Ok(())
}

fn agent_parts_to_carry(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::parts_to_carry(this.lend()).put(out);
    Ok(())
}

fn agent_refuse_take_over(this: &mut Lease, _: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::refuse_take_over(this.lend())?;
    Ok(())
}

fn agent_export_evidence(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let checkpoint = args.text();
    let page: Vec<handfast::Record> = args.get()?;
    handfast::Agent::export_evidence(this.lend(), now, checkpoint, &page)?.put(out);
    Ok(())
}

fn hand_over_store(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    let request = args.bytes();
    let luggage: Vec<handfast::driver::Luggage> = args.get()?;
    let leave_files: bool = args.get()?;
    handfast::driver::hand_over_store(
        now,
        seed,
        store_key,
        records,
        request,
        luggage,
        leave_files,
    )?
    .put(out);
    Ok(())
}

fn handover_luggage(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let key: handfast::SigningKey = args.get()?;
    let handover = args.bytes();
    handfast::driver::handover_luggage(key, handover)?.put(out);
    Ok(())
}

fn handover_prompt(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let handover = args.bytes();
    handfast::driver::handover_prompt(now, chain, key, handover)?.put(out);
    Ok(())
}

fn leaf_question(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let relay = args.text();
    let previous: Option<handfast::Chain> = args.get()?;
    handfast::driver::leaf_question(relay, previous)?.put(out);
    Ok(())
}

fn recover_store(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let new_store_key: handfast::StoreKey = args.get()?;
    handfast::driver::recover_store(now, seed, store_key, records, chain, key, new_store_key)?
        .put(out);
    Ok(())
}

fn recovery_question(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let relay = args.text();
    handfast::driver::recovery_question(relay)?.put(out);
    Ok(())
}

fn restore_store(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let store_key: handfast::StoreKey = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    handfast::driver::restore_store(now, seed, store_key, records)?.put(out);
    Ok(())
}

fn agent_send_file(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let mut writer: Lease = args.get()?;
    let name = args.text();
    let options: handfast::FileOptions = args.get()?;
    handfast::Agent::send_file(this.lend(), now, peer, writer.lend(), name, options)?.put(out);
    Ok(())
}

fn agent_files(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::files(this.lend()).put(out);
    Ok(())
}

fn agent_sent_file(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    handfast::Agent::sent_file(this.lend(), peer, id)?.put(out);
    Ok(())
}

fn agent_open_file(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    handles::keep(Box::new(handfast::Agent::open_file(this.lend(), peer, id)?)).put(out);
    Ok(())
}

fn agent_want_file(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    let next: u32 = args.get()?;
    handfast::Agent::want_file(this.lend(), now, peer, id, next)?;
    Ok(())
}

fn agent_forget_file(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let id: handfast::MessageId = args.get()?;
    let outgoing: bool = args.get()?;
    handfast::Agent::forget_file(this.lend(), peer, id, outgoing);
    Ok(())
}

fn file_writer_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    handles::keep(Box::new(handfast::FileWriter::new(seed))).put(out);
    Ok(())
}

fn file_writer_id(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::FileWriter::id(this.lend()).put(out);
    Ok(())
}

fn file_writer_push(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let content = args.bytes();
    handfast::FileWriter::push(this.lend(), content)?.put(out);
    Ok(())
}

fn file_writer_finish(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::FileWriter::finish(this.lend())?.put(out);
    Ok(())
}

fn file_reader_next_part(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::FileReader::next_part(this.lend()).put(out);
    Ok(())
}

fn file_reader_push(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let sealed = args.bytes();
    handfast::FileReader::push(this.lend(), sealed)?.put(out);
    Ok(())
}

fn check_file_size(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let size: u64 = args.get()?;
    handfast::check_file_size(size)?;
    Ok(())
}

fn safe_file_name(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let name: handfast::UntrustedText = args.get()?;
    handfast::safe_file_name(&name).put(out);
    Ok(())
}

fn agent_propose(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peers: Vec<handfast::RootId> = args.get()?;
    let content: handfast::Json = args.get()?;
    let options: handfast::AgreementOptions = args.get()?;
    handfast::Agent::propose(this.lend(), now, &peers, &content, options)?.put(out);
    Ok(())
}

fn agent_revise(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let context = args.text();
    let content: handfast::Json = args.get()?;
    handfast::Agent::revise(this.lend(), now, context, &content)?.put(out);
    Ok(())
}

fn agent_withdraw(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let context = args.text();
    handfast::Agent::withdraw(this.lend(), now, context)?;
    Ok(())
}

fn agent_withdraw_version(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let context = args.text();
    let version: u64 = args.get()?;
    handfast::Agent::withdraw_version(this.lend(), now, context, version)?;
    Ok(())
}

fn agent_leave_agreement(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let context = args.text();
    handfast::Agent::leave_agreement(this.lend(), now, context)?;
    Ok(())
}

fn agent_agreed_version(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::agreed_version(this.lend(), context)?.put(out);
    Ok(())
}

fn agent_review_agreement(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let context = args.text();
    handfast::Agent::review_agreement(this.lend(), now, context)?.put(out);
    Ok(())
}

fn agent_agreement(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::agreement(this.lend(), context)?.put(out);
    Ok(())
}

fn agent_agreements(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::agreements(this.lend()).put(out);
    Ok(())
}

fn agent_agreement_content(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::agreement_content(this.lend(), context)?.put(out);
    Ok(())
}

fn agent_export_record(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    let version: Option<u64> = args.get()?;
    handfast::Agent::export_record(this.lend(), context, version)?.put(out);
    Ok(())
}

fn agent_export_withdrawals(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::export_withdrawals(this.lend(), context)?.put(out);
    Ok(())
}

fn brief_for_goal(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let goal = args.text();
    handfast::Brief::for_goal(now, goal).put(out);
    Ok(())
}

fn agent_open_negotiation(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let brief: handfast::Brief = args.get()?;
    handfast::Agent::open_negotiation(this.lend(), now, peer, brief)?.put(out);
    Ok(())
}

fn agent_make_proposal(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let negotiation: handfast::NegotiationId = args.get()?;
    let content: handfast::Json = args.get()?;
    handfast::Agent::make_proposal(this.lend(), now, negotiation, &content)?.put(out);
    Ok(())
}

fn agent_accept_proposal(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let negotiation: handfast::NegotiationId = args.get()?;
    let version: u64 = args.get()?;
    handfast::Agent::accept_proposal(this.lend(), now, negotiation, version)?;
    Ok(())
}

fn agent_raise_budget(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let negotiation: handfast::NegotiationId = args.get()?;
    let turns: u32 = args.get()?;
    let deadline: handfast::Timestamp = args.get()?;
    handfast::Agent::raise_budget(this.lend(), now, negotiation, turns, deadline)?;
    Ok(())
}

fn agent_close_negotiation(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let negotiation: handfast::NegotiationId = args.get()?;
    handfast::Agent::close_negotiation(this.lend(), now, negotiation)?;
    Ok(())
}

fn agent_negotiation(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let negotiation: handfast::NegotiationId = args.get()?;
    handfast::Agent::negotiation(this.lend(), negotiation)?.put(out);
    Ok(())
}

fn agent_negotiations(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::negotiations(this.lend()).put(out);
    Ok(())
}

fn wallet_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let name = args.text();
    handles::keep(Box::new(handfast::Wallet::new(now, key, name)?)).put(out);
    Ok(())
}

fn wallet_from_passkey(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let prf = args.bytes();
    let label = args.text();
    let name = args.text();
    handles::keep(Box::new(handfast::Wallet::from_passkey(now, prf, label, name)?)).put(out);
    Ok(())
}

fn wallet_root(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Wallet::root(this.lend()).put(out);
    Ok(())
}

fn wallet_issue(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let leaf_key: handfast::crypto::PublicKey = args.get()?;
    let address: handfast::Address = args.get()?;
    let previous: Option<handfast::Chain> = args.get()?;
    handfast::Wallet::issue(this.lend(), now, leaf_key, &address, previous)?.put(out);
    Ok(())
}

fn wallet_sign(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let request = args.text();
    handfast::Wallet::sign(this.lend(), now, request)?.put(out);
    Ok(())
}

fn root_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::RootId = args.get()?;
    let name = args.text();
    handfast::wallet::root_request(now, root, name)?.put(out);
    Ok(())
}

fn leaf_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root_certificate = args.text();
    let leaf_key: handfast::crypto::PublicKey = args.get()?;
    let address: handfast::Address = args.get()?;
    let previous: Option<handfast::Chain> = args.get()?;
    handfast::wallet::leaf_request(now, root_certificate, leaf_key, &address, previous)?.put(out);
    Ok(())
}

fn review_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::RootId = args.get()?;
    let request = args.text();
    handfast::wallet::review(now, root, request)?.put(out);
    Ok(())
}

fn sign_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let request = args.text();
    handfast::wallet::sign(now, &key, request)?.put(out);
    Ok(())
}

fn text_to_sign(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::RootId = args.get()?;
    let text = args.text();
    let request = args.text();
    handfast::wallet::text_to_sign(now, root, text, request)?.put(out);
    Ok(())
}

fn root_certificate(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let request = args.text();
    let signature: [u8; 64] = args.get()?;
    handfast::wallet::root_certificate(request, &signature)?.put(out);
    Ok(())
}

fn leaf_chain(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let request = args.text();
    let signature: [u8; 64] = args.get()?;
    handfast::wallet::chain(request, &signature)?.put(out);
    Ok(())
}

fn public_key(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let signing_key: handfast::SigningKey = args.get()?;
    handfast::SigningKey::public_key(&signing_key).put(out);
    Ok(())
}

fn verify_signature(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let public_key: handfast::crypto::PublicKey = args.get()?;
    let message = args.bytes();
    let signature: [u8; 64] = args.get()?;
    handfast::crypto::PublicKey::verify(&public_key, message, &signature)?;
    Ok(())
}

fn digest(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes();
    handfast::crypto::Digest::of(bytes).put(out);
    Ok(())
}

fn untrusted_for_model(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted: handfast::Untrusted = args.get()?;
    handfast::Untrusted::for_model(&untrusted).put(out);
    Ok(())
}

fn untrusted_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted: handfast::Untrusted = args.get()?;
    handfast::Untrusted::for_person(&untrusted).put(out);
    Ok(())
}

fn text_for_model(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted_text: handfast::UntrustedText = args.get()?;
    handfast::UntrustedText::for_model(&untrusted_text).put(out);
    Ok(())
}

fn text_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let untrusted_text: handfast::UntrustedText = args.get()?;
    handfast::UntrustedText::for_person(&untrusted_text).put(out);
    Ok(())
}

fn canonical_json(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes();
    handfast::Json::from_slice(bytes)?.put(out);
    Ok(())
}

fn strict_json(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes();
    handfast::Json::from_canonical(bytes)?.put(out);
    Ok(())
}

fn json_digest(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::Json = args.get()?;
    handfast::Json::digest(&json).put(out);
    Ok(())
}

fn json_for_model(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::Json = args.get()?;
    handfast::Json::for_model(&json).put(out);
    Ok(())
}

fn json_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::Json = args.get()?;
    handfast::Json::for_person(&json).put(out);
    Ok(())
}

fn json_changed_paths(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::Json = args.get()?;
    let other: handfast::Json = args.get()?;
    handfast::Json::changed_paths(&json, &other).put(out);
    Ok(())
}

fn json_changes_for_person(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let json: handfast::Json = args.get()?;
    let newer: handfast::Json = args.get()?;
    handfast::Json::changes_for_person(&json, &newer).put(out);
    Ok(())
}

fn root_id(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let key: handfast::crypto::PublicKey = args.get()?;
    handfast::RootId::from(key).put(out);
    Ok(())
}

fn root_public_key(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root_id: handfast::RootId = args.get()?;
    handfast::RootId::public_key(&root_id).put(out);
    Ok(())
}

fn parse_address(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let text = args.text();
    str::parse::<handfast::Address>(text)?.put(out);
    Ok(())
}

fn require_public_address(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let address: handfast::Address = args.get()?;
    handfast::Address::require_public(&address)?;
    Ok(())
}

fn passkey_salt(_: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::identity::passkey_salt().put(out);
    Ok(())
}

fn read_certificates(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let file = args.bytes();
    handfast::identity::read_certificates(file)?.put(out);
    Ok(())
}

fn verify_chain(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let certificates: Vec<Vec<u8>> = args.get()?;
    let root: Option<handfast::RootId> = args.get()?;
    let address: Option<String> = args.get()?;
    handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?.put(out);
    Ok(())
}

fn chain_from_der(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let leaf = args.bytes();
    let root = args.bytes();
    handfast::Chain::from_der(leaf, root)?.put(out);
    Ok(())
}

fn chain_root(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::root(&chain).put(out);
    Ok(())
}

fn check_chain_time(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    let now: handfast::Timestamp = args.get()?;
    handfast::Chain::check_time(&chain, now)?;
    Ok(())
}

fn chain_pin(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::pin(&chain).put(out);
    Ok(())
}

fn chain_name(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::name(&chain).put(out);
    Ok(())
}

fn chain_leaf_der(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::leaf_der(&chain).put(out);
    Ok(())
}

fn chain_root_der(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::root_der(&chain).put(out);
    Ok(())
}

fn chain_root_certificate(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let chain: handfast::Chain = args.get()?;
    handfast::Chain::root_certificate(&chain).put(out);
    Ok(())
}

fn certificate_root(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root_certificate: handfast::identity::RootCertificate = args.get()?;
    handfast::identity::RootCertificate::root(&root_certificate).put(out);
    Ok(())
}

fn certificate_name(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root_certificate: handfast::identity::RootCertificate = args.get()?;
    handfast::identity::RootCertificate::name(&root_certificate).put(out);
    Ok(())
}

fn compare_pins(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let pin: handfast::identity::Pin = args.get()?;
    let presented: handfast::identity::Pin = args.get()?;
    handfast::identity::Pin::compare(&pin, &presented)?.put(out);
    Ok(())
}

fn normalise_terms(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let terms: handfast::consent::Terms = args.get()?;
    handfast::consent::Terms::normalised(&terms)?.put(out);
    Ok(())
}

fn consent_subject(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::Json = args.get()?;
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
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::Json = args.get()?;
    handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?.put(out);
    Ok(())
}

fn sign_withdrawal(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let context = args.text();
    let version: u64 = args.get()?;
    handfast::consent::sign_withdrawal(now, &chain, &key, context, version)?.put(out);
    Ok(())
}

fn open_approval(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let statement = args.text();
    handfast::consent::Approval::open(statement)?.put(out);
    Ok(())
}

fn open_withdrawal(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let statement = args.text();
    handfast::consent::Withdrawal::open(statement)?.put(out);
    Ok(())
}

fn consent_record(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let terms: handfast::consent::Terms = args.get()?;
    let content: handfast::Json = args.get()?;
    let approvals: Vec<String> = args.get()?;
    handfast::consent::consent_record(now, &terms, &content, &approvals)?.put(out);
    Ok(())
}

fn verify_consent(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let record = args.text();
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

fn confirmation_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::RootId = args.get()?;
    let documents: Vec<String> = args.get()?;
    handfast::evidence::confirmation_request(now, root, &documents)?.put(out);
    Ok(())
}

fn attach_confirmation(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let request = args.text();
    let signature: [u8; 64] = args.get()?;
    let documents: Vec<String> = args.get()?;
    handfast::evidence::attach_confirmation(request, &signature, &documents)?.put(out);
    Ok(())
}

fn check_retirements(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let documents: Vec<String> = args.get()?;
    let retirements: Vec<String> = args.get()?;
    handfast::evidence::check_retirements(&documents, &retirements)?;
    Ok(())
}

fn heir(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let root: handfast::RootId = args.get()?;
    let retirements: Vec<String> = args.get()?;
    handfast::evidence::heir(root, &retirements)?.put(out);
    Ok(())
}

fn agent_confirmation_due(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::confirmation_due(this.lend()).put(out);
    Ok(())
}

fn agent_begin_confirmation(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::begin_confirmation(this.lend(), now)?;
    Ok(())
}

fn agent_confirmation_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::confirmation_request(this.lend(), now)?.put(out);
    Ok(())
}

fn agent_confirmation_prompt(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::confirmation_prompt(this.lend(), now)?.put(out);
    Ok(())
}

fn agent_add_confirmation(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let request = args.text();
    let signature: [u8; 64] = args.get()?;
    handfast::Agent::add_confirmation(this.lend(), now, request, &signature)?;
    Ok(())
}

fn agent_with_proofs(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let documents: Vec<String> = args.get()?;
    handfast::Agent::with_proofs(this.lend(), &documents)?.put(out);
    Ok(())
}

fn agent_export_audit(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let records: Vec<handfast::Record> = args.get()?;
    handfast::Agent::export_audit(this.lend(), &records)?.put(out);
    Ok(())
}

fn agent_audit_checkpoint(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::audit_checkpoint(this.lend(), now)?.put(out);
    Ok(())
}

fn audit_verifier_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let root: handfast::RootId = args.get()?;
    let options: handfast::audit::AuditOptions = args.get()?;
    handles::keep(Box::new(handfast::audit::AuditVerifier::new(now, root, &options)?)).put(out);
    Ok(())
}

fn audit_verifier_push(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let bytes = args.bytes();
    handfast::audit::AuditVerifier::push(this.lend(), bytes)?;
    Ok(())
}

fn audit_verifier_push_line(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let line = args.text();
    handfast::audit::AuditVerifier::push_line(this.lend(), line)?;
    Ok(())
}

fn audit_verifier_finish(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::audit::AuditVerifier::finish(this.lend())?.put(out);
    Ok(())
}

fn reconcile_audits(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let first: handfast::audit::AuditSummary = args.get()?;
    let second: handfast::audit::AuditSummary = args.get()?;
    handfast::audit::reconcile_audits(&first, &second)?.put(out);
    Ok(())
}

fn artifact_writer_new(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    handles::keep(Box::new(handfast::artifact::ArtifactWriter::new(seed))).put(out);
    Ok(())
}

fn artifact_writer_push(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let content = args.bytes();
    handfast::artifact::ArtifactWriter::push(this.lend(), content)?.put(out);
    Ok(())
}

fn artifact_writer_finish(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactWriter::finish(this.lend())?.put(out);
    Ok(())
}

fn artifact_writer_progress(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactWriter::progress(this.lend()).put(out);
    Ok(())
}

fn artifact_writer_hash(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactWriter::hash(this.lend())?.put(out);
    Ok(())
}

fn artifact_writer_reader(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handles::keep(Box::new(handfast::artifact::ArtifactWriter::reader(this.lend())?)).put(out);
    Ok(())
}

fn artifact_reader_push(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let sealed = args.bytes();
    handfast::artifact::ArtifactReader::push(this.lend(), sealed)?.put(out);
    Ok(())
}

fn artifact_reader_finish(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactReader::finish(this.lend())?.put(out);
    Ok(())
}

fn artifact_reader_progress(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactReader::progress(this.lend()).put(out);
    Ok(())
}

fn artifact_reader_hash(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::artifact::ArtifactReader::hash(this.lend()).put(out);
    Ok(())
}

fn agent_issue_grant(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let offer: handfast::grant::GrantOffer = args.get()?;
    handfast::Agent::issue_grant(this.lend(), now, &offer)?.put(out);
    Ok(())
}

fn agent_refresh_grant(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::grant::GrantId = args.get()?;
    let current = args.text();
    handfast::Agent::refresh_grant(this.lend(), now, id, current)?;
    Ok(())
}

fn agent_attenuate_grant(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let grant = args.text();
    let holder: handfast::crypto::PublicKey = args.get()?;
    let narrowing: handfast::grant::Narrowing = args.get()?;
    handfast::Agent::attenuate_grant(this.lend(), now, grant, holder, &narrowing)?.put(out);
    Ok(())
}

fn agent_revoke_grant(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::grant::GrantId = args.get()?;
    handfast::Agent::revoke_grant(this.lend(), now, id)?;
    Ok(())
}

fn agent_revoke_attenuated(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let attenuated = args.text();
    handfast::Agent::revoke_attenuated(this.lend(), now, attenuated)?;
    Ok(())
}

fn agent_grant(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let id: handfast::grant::GrantId = args.get()?;
    handfast::Agent::grant(this.lend(), id)?.put(out);
    Ok(())
}

fn agent_grants(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::grants(this.lend()).put(out);
    Ok(())
}

fn agent_act_under_grant(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::grant::GrantId = args.get()?;
    handfast::Agent::act_under_grant(this.lend(), now, id)?;
    Ok(())
}

fn agent_leave_grant(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    handfast::Agent::leave_grant(this.lend(), now)?.put(out);
    Ok(())
}

fn agent_acting_under(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::acting_under(this.lend()).put(out);
    Ok(())
}

fn agent_prove_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let grant: Option<String> = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    handfast::Agent::prove_request(this.lend(), now, grant.as_deref(), request)?.put(out);
    Ok(())
}

fn agent_admit_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    let capability = args.text();
    let resource = args.text();
    handfast::Agent::admit_request(this.lend(), now, &request, capability, resource)?.put(out);
    Ok(())
}

fn agent_publish_grants(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let max_age: Option<std::time::Duration> = args.get()?;
    handfast::Agent::publish_grants(this.lend(), now, max_age)?.put(out);
    Ok(())
}

fn agent_rotate_grant_key(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let overlap: std::time::Duration = args.get()?;
    handfast::Agent::rotate_grant_key(this.lend(), now, overlap)?;
    Ok(())
}

fn issue_grant(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let key: handfast::SigningKey = args.get()?;
    let principal: handfast::RootId = args.get()?;
    let holder: handfast::crypto::PublicKey = args.get()?;
    let scope: handfast::grant::GrantScope = args.get()?;
    let lifetime: std::time::Duration = args.get()?;
    handfast::grant::issue_grant(now, seed, &key, principal, holder, &scope, lifetime)?.put(out);
    Ok(())
}

fn attenuate_grant(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let key: handfast::SigningKey = args.get()?;
    let grant = args.text();
    let holder: handfast::crypto::PublicKey = args.get()?;
    let narrowing: handfast::grant::Narrowing = args.get()?;
    handfast::grant::attenuate_grant(now, seed, &key, grant, holder, &narrowing)?.put(out);
    Ok(())
}

fn sign_publication(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let listing: handfast::grant::Listing = args.get()?;
    handfast::grant::sign_publication(now, &chain, &key, &listing)?.put(out);
    Ok(())
}

fn prove_request(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let key: handfast::SigningKey = args.get()?;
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
    let principal: handfast::RootId = args.get()?;
    let key_set = args.text();
    let revocations = args.text();
    handles::keep(Box::new(handfast::grant::GrantVerifier::new(
        now,
        principal,
        key_set,
        revocations,
    )?))
    .put(out);
    Ok(())
}

fn grant_verifier_update(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let key_set = args.text();
    let revocations = args.text();
    handfast::grant::GrantVerifier::update(this.lend(), now, key_set, revocations)?;
    Ok(())
}

fn grant_verifier_verify(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let grant = args.text();
    handfast::grant::GrantVerifier::verify(this.lend(), now, grant)?.put(out);
    Ok(())
}

fn grant_verifier_authorize(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let request: handfast::grant::HttpRequest = args.get()?;
    let capability = args.text();
    let resource = args.text();
    handfast::grant::GrantVerifier::authorize(this.lend(), now, &request, capability, resource)?
        .put(out);
    Ok(())
}

fn agent_offer_tasks(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let offer: handfast::task::TaskOffer = args.get()?;
    handfast::Agent::offer_tasks(this.lend(), now, &offer)?;
    Ok(())
}

fn agent_withdraw_task_offer(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let capability = args.text();
    handfast::Agent::withdraw_task_offer(this.lend(), now, capability)?;
    Ok(())
}

fn agent_task_offers(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::task_offers(this.lend()).put(out);
    Ok(())
}

fn agent_delegate(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let worker: handfast::RootId = args.get()?;
    let capability = args.text();
    let input: handfast::Json = args.get()?;
    let options: handfast::task::TaskOptions = args.get()?;
    handfast::Agent::delegate(this.lend(), now, worker, capability, &input, &options)?.put(out);
    Ok(())
}

fn agent_complete_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let completion: handfast::task::TaskCompletion = args.get()?;
    handfast::Agent::complete_task(this.lend(), now, requester, id, &completion)?;
    Ok(())
}

fn agent_fail_lost_tasks(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let capability = args.text();
    let still_running: Vec<handfast::task::TaskName> = args.get()?;
    handfast::Agent::fail_lost_tasks(this.lend(), now, capability, &still_running)?.put(out);
    Ok(())
}

fn agent_task_output(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::task_output(this.lend(), requester, id)?.put(out);
    Ok(())
}

fn agent_task_value(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::task_value(this.lend(), requester, id)?.put(out);
    Ok(())
}

fn agent_request_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let worker: handfast::RootId = args.get()?;
    let grant = args.text();
    let terms: handfast::task::TaskTerms = args.get()?;
    let input: handfast::Json = args.get()?;
    handfast::Agent::request_task(this.lend(), now, worker, grant, &terms, &input)?;
    Ok(())
}

fn agent_confirm_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let revision: u64 = args.get()?;
    let grant = args.text();
    handfast::Agent::confirm_task(this.lend(), now, id, revision, grant)?;
    Ok(())
}

fn agent_read_back_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::read_back_task(this.lend(), now, id)?;
    Ok(())
}

fn agent_report_usage(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let usage: handfast::grant::Amounts = args.get()?;
    handfast::Agent::report_usage(this.lend(), now, requester, id, &usage)?;
    Ok(())
}

fn agent_finish_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let result: handfast::task::TaskResult = args.get()?;
    handfast::Agent::finish_task(this.lend(), now, requester, id, &result)?;
    Ok(())
}

fn agent_cancel_task(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::cancel_task(this.lend(), now, requester, id)?;
    Ok(())
}

fn agent_task(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    handfast::Agent::task(this.lend(), requester, id)?.put(out);
    Ok(())
}

fn agent_tasks(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::tasks(this.lend()).put(out);
    Ok(())
}

fn agent_open_archive(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let records: Vec<handfast::Record> = args.get()?;
    handfast::Agent::open_archive(this.lend(), now, &records)?.put(out);
    Ok(())
}

fn agent_awaited_archive(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::awaited_archive(this.lend()).put(out);
    Ok(())
}

fn agent_delete_history(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: Option<handfast::RootId> = args.get()?;
    handfast::Agent::delete_history(this.lend(), now, peer)?.put(out);
    Ok(())
}

fn agent_give_standing_permission(
    this: &mut Lease,
    args: &mut Input,
    out: &mut Vec<u8>,
) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let permission: handfast::task::StandingPermission = args.get()?;
    handfast::Agent::give_standing_permission(this.lend(), now, &permission)?.put(out);
    Ok(())
}

fn agent_revoke_standing_permission(
    this: &mut Lease,
    args: &mut Input,
    _: &mut Vec<u8>,
) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::revoke_standing_permission(this.lend(), now, peer)?;
    Ok(())
}

fn agent_standing_permissions(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::standing_permissions(this.lend()).put(out);
    Ok(())
}

fn agent_give_requester_permission(
    this: &mut Lease,
    args: &mut Input,
    out: &mut Vec<u8>,
) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let permission: handfast::task::StandingPermission = args.get()?;
    handfast::Agent::give_requester_permission(this.lend(), now, &permission)?.put(out);
    Ok(())
}

fn agent_revoke_requester_permission(
    this: &mut Lease,
    args: &mut Input,
    _: &mut Vec<u8>,
) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    handfast::Agent::revoke_requester_permission(this.lend(), now, peer)?;
    Ok(())
}

fn agent_requester_permissions(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::requester_permissions(this.lend()).put(out);
    Ok(())
}

fn sign_contract(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let worker: handfast::RootId = args.get()?;
    let terms: handfast::task::TaskTerms = args.get()?;
    let input: handfast::Json = args.get()?;
    handfast::task::sign_contract(now, &chain, &key, worker, &terms, &input)?.put(out);
    Ok(())
}

fn read_contract(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let contract = args.text();
    handfast::task::read_contract(contract)?.put(out);
    Ok(())
}

fn sign_receipt(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let chain: handfast::Chain = args.get()?;
    let key: handfast::SigningKey = args.get()?;
    let contract = args.text();
    let result: handfast::task::TaskResult = args.get()?;
    handfast::task::sign_receipt(now, &chain, &key, contract, &result)?.put(out);
    Ok(())
}

fn verify_receipt(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let receipt = args.text();
    let contract = args.text();
    let requester: handfast::RootId = args.get()?;
    let worker: handfast::RootId = args.get()?;
    let known: Vec<handfast::Chain> = args.get()?;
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

fn agent_permit_run(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let sandbox: handfast::guard::Sandbox = args.get()?;
    let command: handfast::guard::RunCommand = args.get()?;
    handfast::Agent::permit_run(this.lend(), now, requester, id, &sandbox, &command)?.put(out);
    Ok(())
}

fn agent_issue_handle(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let upstream = args.text();
    let lifetime: std::time::Duration = args.get()?;
    handfast::Agent::issue_handle(this.lend(), now, requester, id, upstream, lifetime)?.put(out);
    Ok(())
}

fn agent_check_handle(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let requester: handfast::RootId = args.get()?;
    let id: handfast::task::TaskId = args.get()?;
    let handle = args.text();
    let url = args.text();
    handfast::Agent::check_handle(this.lend(), now, requester, id, handle, url)?.put(out);
    Ok(())
}

fn check_artifact_path(args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let path = args.text();
    handfast::guard::check_artifact_path(path)?;
    Ok(())
}

fn check_outbound_url(args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let url = args.text();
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

fn credential_table_issue(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let seed = args.get::<Option<handfast::Seed>>()?.unwrap_or_else(crate::entropy::live_seed);
    let upstream = args.text();
    let lifetime: std::time::Duration = args.get()?;
    handfast::guard::CredentialTable::issue(this.lend(), now, seed, upstream, lifetime)?.put(out);
    Ok(())
}

fn credential_table_check(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let handle = args.text();
    let url = args.text();
    handfast::guard::CredentialTable::check(this.lend(), now, handle, url)?.put(out);
    Ok(())
}

fn credential_table_end(this: &mut Lease, _: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    handfast::guard::CredentialTable::end(this.lend());
    Ok(())
}

fn agent_share(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let service = args.text();
    let options: handfast::ShareOptions = args.get()?;
    handfast::Agent::share(this.lend(), now, peer, service, options)?.put(out);
    Ok(())
}

fn agent_unshare(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let service = args.text();
    handfast::Agent::unshare(this.lend(), now, peer, service)?;
    Ok(())
}

fn agent_shares(this: &mut Lease, _: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    handfast::Agent::shares(this.lend()).put(out);
    Ok(())
}

fn driver_serve(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let peer: handfast::RootId = args.get()?;
    let service = args.text();
    let address: Option<String> = args.get()?;
    handfast::driver::Driver::serve(this.lend(), peer, service, address)?.put(out);
    Ok(())
}

fn driver_next_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::next_request(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_answer_request(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let ticket: u64 = args.get()?;
    let response: handfast::ServiceResponse = args.get()?;
    handfast::driver::Driver::answer_request(this.lend(), now, ticket, response)?;
    Ok(())
}

fn driver_refuse_request(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::refuse_request(this.lend(), ticket);
    Ok(())
}

fn driver_start_request(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let service = args.text();
    let base = args.text();
    let request: handfast::driver::ServiceRequest = args.get()?;
    let timeout: Option<std::time::Duration> = args.get()?;
    handfast::driver::Driver::start_request(
        this.lend(),
        now,
        peer,
        service,
        base,
        request,
        timeout,
    )?
    .put(out);
    Ok(())
}

fn driver_take_response(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::take_response(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_body_room(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::body_room(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_write_body(this: &mut Lease, args: &mut Input, _: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    let bytes = args.bytes();
    let is_last: bool = args.get()?;
    handfast::driver::Driver::write_body(this.lend(), ticket, bytes, is_last)?;
    Ok(())
}

fn driver_read_body(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::read_body(this.lend(), ticket)?.put(out);
    Ok(())
}

fn driver_ask_for_services(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let now: handfast::Timestamp = args.get()?;
    let peer: handfast::RootId = args.get()?;
    let timeout: Option<std::time::Duration> = args.get()?;
    handfast::driver::Driver::ask_for_services(this.lend(), now, peer, timeout)?.put(out);
    Ok(())
}

fn driver_take_services(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let ticket: u64 = args.get()?;
    handfast::driver::Driver::take_services(this.lend(), ticket)?.put(out);
    Ok(())
}

fn agent_earlier_agreement(this: &mut Lease, args: &mut Input, out: &mut Vec<u8>) -> Result<()> {
    let context = args.text();
    handfast::Agent::earlier_agreement(this.lend(), context)?.put(out);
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

impl Get for handfast::UntrustedText {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(input.text().into())
    }
}

impl Put for handfast::UntrustedText {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_str().put(out);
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
        self.key.put(out);
    }
}

impl Get for handfast::Seed {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(input.array::<32>().into())
    }
}

impl Get for handfast::Chain {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::Chain {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::SigningKey {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(input.array::<32>().into())
    }
}

impl Get for handfast::StoreKey {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(input.array::<32>().into())
    }
}

impl Get for handfast::Budget {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.burst)?;
        input.update(&mut value.refill)?;
        Ok(value)
    }
}

impl Put for handfast::Budget {
    fn put(&self, out: &mut Vec<u8>) {
        self.burst.put(out);
        self.refill.put(out);
    }
}

impl Get for handfast::Policy {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.root_only)?;
        input.update(&mut value.auto_accept_moves)?;
        input.update(&mut value.accept_requests)?;
        input.update(&mut value.guest_budget)?;
        Ok(value)
    }
}

impl Put for handfast::Policy {
    fn put(&self, out: &mut Vec<u8>) {
        self.root_only.put(out);
        self.auto_accept_moves.put(out);
        self.accept_requests.put(out);
        self.guest_budget.put(out);
    }
}

impl Get for handfast::Options {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.store_key)?;
        input.update(&mut value.profiles)?;
        input.update(&mut value.allow_local_addresses)?;
        input.update(&mut value.trust_own_relay)?;
        input.update(&mut value.policy)?;
        Ok(value)
    }
}

impl Get for handfast::Record {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { key: input.get()?, value: input.get()? })
    }
}

impl Get for handfast::Address {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::Address {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::DepositToken {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::DepositToken {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::Destination {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Mailbox { address: input.get()?, token: input.get()? }),
            1 => Ok(Self::CodeMaker { channel: input.get()? }),
            2 => Ok(Self::CodeUser { channel: input.get()? }),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::Destination {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Mailbox { address, token } => {
                0_u32.put(out);
                address.put(out);
                token.put(out);
            }
            Self::CodeMaker { channel } => {
                1_u32.put(out);
                channel.put(out);
            }
            Self::CodeUser { channel } => {
                2_u32.put(out);
                channel.put(out);
            }
        }
    }
}

impl Get for handfast::Packet {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { to: input.get()?, bytes: input.get()? })
    }
}

impl Put for handfast::Packet {
    fn put(&self, out: &mut Vec<u8>) {
        self.to.put(out);
        self.bytes.put(out);
    }
}

impl Get for handfast::ItemId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::ItemId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::Topic {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Pairing => 0_u32.put(out),
            Self::Move => 1_u32.put(out),
            Self::Unblock => 2_u32.put(out),
            Self::Policy => 3_u32.put(out),
            Self::Permissions => 4_u32.put(out),
            Self::Consent => 5_u32.put(out),
            Self::Negotiation => 6_u32.put(out),
            Self::Budget => 7_u32.put(out),
            Self::Delegation => 8_u32.put(out),
            Self::Name => 9_u32.put(out),
            Self::History => 10_u32.put(out),
            Self::Withdrawal => 11_u32.put(out),
            Self::Approvers => 12_u32.put(out),
            Self::Share => 13_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::PairingFailure {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Refused => 0_u32.put(out),
            Self::Declined => 1_u32.put(out),
            Self::DeclinedByPeer => 2_u32.put(out),
            Self::Expired => 3_u32.put(out),
            Self::Cancelled => 4_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Get for handfast::MessageId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::MessageId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::ThreadId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::ThreadId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::Untrusted {
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(Self::new)
    }
}

impl Put for handfast::Untrusted {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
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

impl Get for handfast::Artifact {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { hash: input.get()?, size: input.get()?, ticket: input.get()? })
    }
}

impl Put for handfast::Artifact {
    fn put(&self, out: &mut Vec<u8>) {
        self.hash.put(out);
        self.size.put(out);
        self.ticket.put(out);
    }
}

impl Put for handfast::FileState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Offered => 0_u32.put(out),
            Self::Fetched => 1_u32.put(out),
            Self::Failed => 2_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::FileStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.peer.put(out);
        self.id.put(out);
        self.outgoing.put(out);
        self.thread.put(out);
        self.name.put(out);
        self.size.put(out);
        self.hash.put(out);
        self.state.put(out);
        self.transferred.put(out);
        self.expires_at.put(out);
    }
}

impl Put for handfast::DeliveryFailure {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Refused => 0_u32.put(out),
            Self::BondEnded => 1_u32.put(out),
            Self::OutboxFull => 2_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::AgreementState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Open => 0_u32.put(out),
            Self::Agreed => 1_u32.put(out),
            Self::Withdrawn => 2_u32.put(out),
            Self::Contested => 3_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::AgreementStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.kind.put(out);
        self.version.put(out);
        self.state.put(out);
        self.roots.put(out);
        self.approved.put(out);
        self.withdrawn.put(out);
        self.from.put(out);
        self.unreached.put(out);
    }
}

impl Get for handfast::NegotiationId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::NegotiationId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::NegotiationState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Opening => 0_u32.put(out),
            Self::Open => 1_u32.put(out),
            Self::Ratifying => 2_u32.put(out),
            Self::Agreed => 3_u32.put(out),
            Self::Closed => 4_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::CloseReason {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Abandoned => 0_u32.put(out),
            Self::Declined => 1_u32.put(out),
            Self::Expired => 2_u32.put(out),
            Self::Withdrawn => 3_u32.put(out),
            Self::Refused => 4_u32.put(out),
            Self::BondEnded => 5_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::Turn {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Mine => 0_u32.put(out),
            Self::Theirs => 1_u32.put(out),
            Self::Either => 2_u32.put(out),
            Self::Nobody => 3_u32.put(out),
        }
    }
}

impl Put for handfast::NegotiationStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.peer.put(out);
        self.state.put(out);
        self.close_reason.put(out);
        self.turn.put(out);
        self.turns_left.put(out);
        self.deadline.put(out);
        self.version.put(out);
        self.proposal.put(out);
        self.waiting_here.put(out);
        self.waiting_there.put(out);
        self.context.put(out);
        self.goal.put(out);
        self.criteria.put(out);
        self.discretion.put(out);
    }
}

impl Get for handfast::grant::GrantId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::grant::GrantId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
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

impl Get for handfast::grant::GrantHolder {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::ThisAgent),
            1 => Ok(Self::Contact { peer: input.get()? }),
            2 => Ok(Self::Key { key: input.get()? }),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::grant::GrantHolder {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::ThisAgent => 0_u32.put(out),
            Self::Contact { peer } => {
                1_u32.put(out);
                peer.put(out);
            }
            Self::Key { key } => {
                2_u32.put(out);
                key.put(out);
            }
        }
    }
}

impl Put for handfast::grant::GrantState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::AwaitingApproval => 0_u32.put(out),
            Self::Declined => 1_u32.put(out),
            Self::Live => 2_u32.put(out),
            Self::Revoked => 3_u32.put(out),
            Self::Ended => 4_u32.put(out),
            _ => unreachable!(),
        }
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

impl Put for handfast::grant::GrantStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.principal.put(out);
        self.holder.put(out);
        self.state.put(out);
        self.scope.put(out);
        self.grant.put(out);
        self.expires_at.put(out);
        self.ends_at.put(out);
        self.uses.put(out);
        self.spent.put(out);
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

impl Put for handfast::task::TaskState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Requested => 0_u32.put(out),
            Self::AwaitingConsent => 1_u32.put(out),
            Self::Ready => 2_u32.put(out),
            Self::Unknown => 3_u32.put(out),
            Self::Running => 4_u32.put(out),
            Self::Stopping => 5_u32.put(out),
            Self::Finished => 6_u32.put(out),
            Self::Refused => 7_u32.put(out),
            Self::Cancelled => 8_u32.put(out),
            Self::Expired => 9_u32.put(out),
            Self::AwaitingGrant => 10_u32.put(out),
            _ => unreachable!(),
        }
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

impl Get for handfast::task::TaskOutcome {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Succeeded),
            1 => Ok(Self::Failed),
            2 => Ok(Self::Cancelled),
            _ => unreachable!(),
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

impl Get for handfast::task::Isolation {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Unconfined),
            1 => Ok(Self::Sandbox),
            2 => Ok(Self::Vm),
            _ => unreachable!(),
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

impl Put for handfast::task::TaskStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.requester.put(out);
        self.worker.put(out);
        self.id.put(out);
        self.revision.put(out);
        self.state.put(out);
        self.contract.put(out);
        self.context.put(out);
        self.runway.put(out);
        self.receipt.put(out);
        self.result.put(out);
        self.fault.put(out);
        self.capabilities.put(out);
        self.is_final.put(out);
        self.succeeded.put(out);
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

impl Put for handfast::task::Work {
    fn put(&self, out: &mut Vec<u8>) {
        self.requester.put(out);
        self.terms.put(out);
        self.input.put(out);
    }
}

impl Put for handfast::grant::ProofId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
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

impl Put for handfast::Awaited {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Delivery => 0_u32.put(out),
            Self::Confirmation => 1_u32.put(out),
            Self::Keys => 2_u32.put(out),
            Self::Upgrade => 3_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::Event {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::ApprovalNeeded { item, topic, peer } => {
                0_u32.put(out);
                item.put(out);
                topic.put(out);
                peer.put(out);
            }
            Self::ApprovalLapsed { item } => {
                1_u32.put(out);
                item.put(out);
            }
            Self::Bonded { peer } => {
                2_u32.put(out);
                peer.put(out);
            }
            Self::BondConfirmed { peer } => {
                3_u32.put(out);
                peer.put(out);
            }
            Self::PairingFailed { peer, reason } => {
                4_u32.put(out);
                peer.put(out);
                reason.put(out);
            }
            Self::Message { peer, id, thread, body } => {
                5_u32.put(out);
                peer.put(out);
                id.put(out);
                thread.put(out);
                body.put(out);
            }
            Self::Artifact { peer, id, thread, artifact } => {
                6_u32.put(out);
                peer.put(out);
                id.put(out);
                thread.put(out);
                artifact.put(out);
            }
            Self::File { file } => {
                7_u32.put(out);
                file.put(out);
            }
            Self::Delivered { peer, ids } => {
                8_u32.put(out);
                peer.put(out);
                ids.put(out);
            }
            Self::Undelivered { peer, ids, reason } => {
                9_u32.put(out);
                peer.put(out);
                ids.put(out);
                reason.put(out);
            }
            Self::Refused { peer, error } => {
                10_u32.put(out);
                peer.put(out);
                error.put(out);
            }
            Self::ThreadClosed { peer, thread } => {
                11_u32.put(out);
                peer.put(out);
                thread.put(out);
            }
            Self::Gap { peer, count } => {
                12_u32.put(out);
                peer.put(out);
                count.put(out);
            }
            Self::Forked { peer, here } => {
                13_u32.put(out);
                peer.put(out);
                here.put(out);
            }
            Self::BondEnded { peer, by_peer } => {
                14_u32.put(out);
                peer.put(out);
                by_peer.put(out);
            }
            Self::PeerRenewed { peer, leaf } => {
                15_u32.put(out);
                peer.put(out);
                leaf.put(out);
            }
            Self::PeerMoved { peer, address } => {
                16_u32.put(out);
                peer.put(out);
                address.put(out);
            }
            Self::Reached { peer } => {
                17_u32.put(out);
                peer.put(out);
            }
            Self::LeafExpiring { at } => {
                18_u32.put(out);
                at.put(out);
            }
            Self::LeafNotStarted { at } => {
                19_u32.put(out);
                at.put(out);
            }
            Self::Restored => 20_u32.put(out),
            Self::AgreementChanged { status } => {
                21_u32.put(out);
                status.put(out);
            }
            Self::Agreed { context, version } => {
                22_u32.put(out);
                context.put(out);
                version.put(out);
            }
            Self::NegotiationChanged { status } => {
                23_u32.put(out);
                status.put(out);
            }
            Self::MailboxChanged { token_hash } => {
                24_u32.put(out);
                token_hash.put(out);
            }
            Self::GrantChanged { status } => {
                25_u32.put(out);
                status.put(out);
            }
            Self::TaskChanged { status } => {
                26_u32.put(out);
                status.put(out);
            }
            Self::TaskStarted { work } => {
                27_u32.put(out);
                work.put(out);
            }
            Self::RequestAdmitted { caller } => {
                28_u32.put(out);
                caller.put(out);
            }
            Self::AgreementUndelivered { context, version, peer, reason } => {
                29_u32.put(out);
                context.put(out);
                version.put(out);
                peer.put(out);
                reason.put(out);
            }
            Self::OutboxOverflowed { peer } => {
                30_u32.put(out);
                peer.put(out);
            }
            Self::Silent { peer, awaited, since } => {
                31_u32.put(out);
                peer.put(out);
                awaited.put(out);
                since.put(out);
            }
            Self::PeerOutdated { peer } => {
                32_u32.put(out);
                peer.put(out);
            }
            Self::Replaced { peer } => {
                33_u32.put(out);
                peer.put(out);
            }
            Self::ArchiveNeeded { key } => {
                34_u32.put(out);
                key.put(out);
            }
            Self::Recovered { peer, former } => {
                35_u32.put(out);
                peer.put(out);
                former.put(out);
            }
            Self::CommitmentConflict { peer } => {
                36_u32.put(out);
                peer.put(out);
            }
            Self::ApprovalsChanged => 37_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::Notice {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.stored.put(out);
        self.event.put(out);
    }
}

impl Put for handfast::ApprovalCode {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::Prompt {
    fn put(&self, out: &mut Vec<u8>) {
        self.item.put(out);
        self.text.put(out);
        self.code.put(out);
        self.request.put(out);
        self.expires_at.put(out);
    }
}

impl Put for handfast::Output {
    fn put(&self, out: &mut Vec<u8>) {
        self.packets.put(out);
        self.events.put(out);
        self.prompts.put(out);
        self.deadline.put(out);
    }
}

impl Put for handfast::Change {
    fn put(&self, out: &mut Vec<u8>) {
        self.key.put(out);
        self.value.put(out);
    }
}

impl Put for handfast::Batch {
    fn put(&self, out: &mut Vec<u8>) {
        self.revision.put(out);
        self.changes.put(out);
    }
}

impl Get for handfast::PairingCode {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::PairingCode {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::Proposal {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.scope)?;
        input.update(&mut value.single_negotiation)?;
        input.update(&mut value.note)?;
        Ok(value)
    }
}

impl Get for handfast::InviteOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.lifetime)?;
        input.update(&mut value.uses)?;
        Ok(value)
    }
}

impl Get for handfast::InviteId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::InviteId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::Invite {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.link.put(out);
        self.expires_at.put(out);
    }
}

impl Put for handfast::InviteStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.expires_at.put(out);
        self.uses_left.put(out);
    }
}

impl Get for handfast::PairingId {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::PairingId {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::PairingState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::CodeOffered => 0_u32.put(out),
            Self::InviteOffered => 1_u32.put(out),
            Self::Calling => 2_u32.put(out),
            Self::CodeUsed => 3_u32.put(out),
            Self::WaitingForYou => 4_u32.put(out),
            Self::WaitingForPeer => 5_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::PairingStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.state.put(out);
        self.peer.put(out);
        self.name.put(out);
        self.expires_at.put(out);
    }
}

impl Put for handfast::LinkInfo {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.address.put(out);
        self.expires_at.put(out);
    }
}

impl Get for handfast::Proof {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Code { code: input.get()? }),
            1 => Ok(Self::Root { signature: input.get()? }),
            2 => Ok(Self::Approver { approver: input.get()?, signature: input.get()? }),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::PendingItem {
    fn put(&self, out: &mut Vec<u8>) {
        self.item.put(out);
        self.topic.put(out);
        self.peer.put(out);
        self.expires_at.put(out);
    }
}

impl Put for handfast::OpenQuestion {
    fn put(&self, out: &mut Vec<u8>) {
        self.item.put(out);
        self.topic.put(out);
        self.peer.put(out);
        self.text.put(out);
        self.expires_at.put(out);
    }
}

impl Get for handfast::approver::ApproverKey {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            name: input.get()?,
            public_key: input.get()?,
            origin: input.get()?,
            rp_id: input.get()?,
        })
    }
}

impl Put for handfast::approver::ApproverKey {
    fn put(&self, out: &mut Vec<u8>) {
        self.name.put(out);
        self.public_key.put(out);
        self.origin.put(out);
        self.rp_id.put(out);
    }
}

impl Get for handfast::approver::ApproverCertificate {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            id: input.get()?,
            root: input.get()?,
            number: input.get()?,
            device: input.get()?,
            key: input.get()?,
        })
    }
}

impl Put for handfast::approver::ApproverCertificate {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.root.put(out);
        self.number.put(out);
        self.device.put(out);
        self.key.put(out);
    }
}

impl Put for handfast::ApproverStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.certificate.put(out);
        self.is_removed.put(out);
        self.is_suspended.put(out);
        self.is_linked.put(out);
        self.last_heard.put(out);
    }
}

impl Put for handfast::ApproverLink {
    fn put(&self, out: &mut Vec<u8>) {
        self.person.put(out);
        self.name.put(out);
        self.certificate.put(out);
        self.is_open.put(out);
    }
}

impl Put for handfast::ApproverQuestion {
    fn put(&self, out: &mut Vec<u8>) {
        self.person.put(out);
        self.item.put(out);
        self.peer.put(out);
        self.asker.put(out);
        self.text.put(out);
        self.changes.put(out);
        self.to_sign.put(out);
        self.challenge.put(out);
        self.needs_root.put(out);
        self.expires_at.put(out);
        self.is_answered.put(out);
        self.refusal.put(out);
    }
}

impl Get for handfast::SendOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.id)?;
        input.update(&mut value.thread)?;
        Ok(value)
    }
}

impl Put for handfast::BondState {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Unconfirmed => 0_u32.put(out),
            Self::Active => 1_u32.put(out),
            Self::Moving => 2_u32.put(out),
            Self::Closed => 3_u32.put(out),
            Self::Revoked => 4_u32.put(out),
            Self::Blocked => 5_u32.put(out),
            _ => unreachable!(),
        }
    }
}

impl Get for handfast::Permissions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.messages)?;
        input.update(&mut value.artifacts)?;
        input.update(&mut value.agreements)?;
        input.update(&mut value.tasks)?;
        input.update(&mut value.budget)?;
        Ok(value)
    }
}

impl Put for handfast::Permissions {
    fn put(&self, out: &mut Vec<u8>) {
        self.messages.put(out);
        self.artifacts.put(out);
        self.agreements.put(out);
        self.tasks.put(out);
        self.budget.put(out);
    }
}

impl Put for handfast::Contact {
    fn put(&self, out: &mut Vec<u8>) {
        self.peer.put(out);
        self.name.put(out);
        self.address.put(out);
        self.leaf_expires_at.put(out);
        self.state.put(out);
        self.profiles.put(out);
        self.scope.put(out);
        self.single_negotiation.put(out);
        self.permissions.put(out);
        self.reached.put(out);
        self.unacknowledged.put(out);
        self.last_heard.put(out);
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
            rank: input.get()?,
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
        self.rank.put(out);
    }
}

impl Get for handfast::RecoveryPhrase {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::RecoveryPhrase {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::Commitment {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::Commitment {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Put for handfast::RecoveryStatus {
    fn put(&self, out: &mut Vec<u8>) {
        self.since.put(out);
        self.contested_since.put(out);
        self.former.put(out);
        self.successor.put(out);
        self.commitments.put(out);
    }
}

impl Get for handfast::relay::Errand {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Poll { cursor: input.get()?, wait: input.get()? }),
            1 => Ok(Self::TakeChannel),
            2 => Ok(Self::Deposit { packet: input.get()?, code_relay: input.get()? }),
            3 => Ok(Self::Upload { sealed: input.get()? }),
            4 => Ok(Self::Download { peer: input.get()?, hash: input.get()? }),
            5 => Ok(Self::DeleteArtifact { hash: input.get()? }),
            _ => unreachable!(),
        }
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

impl Put for handfast::relay::RelayAnswer {
    fn put(&self, out: &mut Vec<u8>) {
        self.packets.put(out);
        self.cursor.put(out);
        self.channel.put(out);
        self.artifact.put(out);
    }
}

impl Get for handfast::driver::DriverOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.relay)?;
        input.update(&mut value.keep_events)?;
        input.update(&mut value.leave_prompts)?;
        input.update(&mut value.shared_store)?;
        Ok(value)
    }
}

impl Put for handfast::FilePart {
    fn put(&self, out: &mut Vec<u8>) {
        self.file.put(out);
        self.number.put(out);
        self.hash.put(out);
    }
}

impl Put for handfast::driver::RelayRequest {
    fn put(&self, out: &mut Vec<u8>) {
        self.id.put(out);
        self.http.put(out);
        self.part.put(out);
        self.must_be_public.put(out);
        self.stall.put(out);
        self.max_response.put(out);
    }
}

impl Put for handfast::driver::EventWarning {
    fn put(&self, out: &mut Vec<u8>) {
        self.event.put(out);
        self.message.put(out);
    }
}

impl Put for handfast::driver::Trouble {
    fn put(&self, out: &mut Vec<u8>) {
        self.relay.put(out);
        self.error.put(out);
        self.status.put(out);
        self.message.put(out);
    }
}

impl Put for handfast::driver::Agenda {
    fn put(&self, out: &mut Vec<u8>) {
        self.requests.put(out);
        self.abandoned.put(out);
        self.sent.put(out);
        self.events.put(out);
        self.warnings.put(out);
        self.troubles.put(out);
        self.discard.put(out);
        self.renewal_due.put(out);
        self.wait.put(out);
    }
}

impl Get for handfast::FileOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.thread)?;
        input.update(&mut value.attachment)?;
        Ok(value)
    }
}

impl Put for handfast::driver::OfferedCode {
    fn put(&self, out: &mut Vec<u8>) {
        self.code.put(out);
        self.pairing.put(out);
    }
}

impl Put for handfast::driver::FileChunk {
    fn put(&self, out: &mut Vec<u8>) {
        self.bytes.put(out);
        self.is_last.put(out);
    }
}

impl Get for handfast::Json {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
    }
}

impl Put for handfast::Json {
    fn put(&self, out: &mut Vec<u8>) {
        put::text(self, out);
    }
}

impl Get for handfast::driver::NegotiationMove {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Propose { content: input.get()? }),
            1 => Ok(Self::Accept),
            2 => Ok(Self::Close),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::driver::EvidenceFile {
    fn put(&self, out: &mut Vec<u8>) {
        self.name.put(out);
        self.text.put(out);
        self.appends.put(out);
    }
}

impl Get for handfast::driver::Luggage {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { key: input.get()?, value: input.get()? })
    }
}

impl Put for handfast::driver::Luggage {
    fn put(&self, out: &mut Vec<u8>) {
        self.key.put(out);
        self.value.put(out);
    }
}

impl Put for handfast::driver::Departure {
    fn put(&self, out: &mut Vec<u8>) {
        self.handover.put(out);
        self.batch.put(out);
    }
}

impl Get for handfast::consent::Strength {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Host),
            1 => Ok(Self::Confirmed),
            2 => Ok(Self::Person),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::consent::Strength {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Host => 0_u32.put(out),
            Self::Confirmed => 1_u32.put(out),
            Self::Person => 2_u32.put(out),
        }
    }
}

impl Get for handfast::AgreementOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.kind)?;
        input.update(&mut value.root_required)?;
        input.update(&mut value.least)?;
        Ok(value)
    }
}

impl Get for handfast::Brief {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            goal: input.get()?,
            criteria: input.get()?,
            discretion: input.get()?,
            turns: input.get()?,
            deadline: input.get()?,
            root_required: input.get()?,
            least: input.get()?,
        })
    }
}

impl Put for handfast::Brief {
    fn put(&self, out: &mut Vec<u8>) {
        self.goal.put(out);
        self.criteria.put(out);
        self.discretion.put(out);
        self.turns.put(out);
        self.deadline.put(out);
        self.root_required.put(out);
        self.least.put(out);
    }
}

impl Put for handfast::wallet::Review {
    fn put(&self, out: &mut Vec<u8>) {
        self.text.put(out);
        self.to_sign.put(out);
    }
}

impl Get for handfast::identity::RootCertificate {
    fn get(input: &mut Input) -> Result<Self> {
        input.parse()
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
        input.update(&mut value.least)?;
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
        self.least.put(out);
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
            least: input.get()?,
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
        self.least.put(out);
        self.content.put(out);
    }
}

impl Put for handfast::consent::Approval {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.subject.put(out);
        self.at.put(out);
        self.chain.put(out);
        self.certificate.put(out);
        self.firm.put(out);
        self.amends.put(out);
    }
}

impl Put for handfast::consent::Withdrawal {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.context.put(out);
        self.version.put(out);
        self.at.put(out);
        self.chain.put(out);
        self.certificate.put(out);
        self.consent.put(out);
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
        input.update(&mut value.retirements)?;
        input.update(&mut value.root_required)?;
        input.update(&mut value.least)?;
        Ok(value)
    }
}

impl Get for handfast::consent::SignedBy {
    fn get(input: &mut Input) -> Result<Self> {
        match input.count() {
            0 => Ok(Self::Root),
            1 => Ok(Self::Host),
            2 => Ok(Self::Approver),
            _ => unreachable!(),
        }
    }
}

impl Put for handfast::consent::SignedBy {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Root => 0_u32.put(out),
            Self::Host => 1_u32.put(out),
            Self::Approver => 2_u32.put(out),
        }
    }
}

impl Get for handfast::consent::Approver {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            root: input.get()?,
            signed_by: input.get()?,
            certificate: input.get()?,
            at: input.get()?,
            firm: input.get()?,
            strength: input.get()?,
            name: input.get()?,
        })
    }
}

impl Put for handfast::consent::Approver {
    fn put(&self, out: &mut Vec<u8>) {
        self.root.put(out);
        self.signed_by.put(out);
        self.certificate.put(out);
        self.at.put(out);
        self.firm.put(out);
        self.strength.put(out);
        self.name.put(out);
    }
}

impl Get for handfast::consent::Consent {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            terms: input.get()?,
            content: input.get()?,
            approvers: input.get()?,
            withdrawals: input.get()?,
            brief: input.get()?,
            retirements: input.get()?,
        })
    }
}

impl Put for handfast::consent::Consent {
    fn put(&self, out: &mut Vec<u8>) {
        self.terms.put(out);
        self.content.put(out);
        self.approvers.put(out);
        self.withdrawals.put(out);
        self.brief.put(out);
        self.retirements.put(out);
    }
}

impl Put for handfast::consent::Standing {
    fn put(&self, out: &mut Vec<u8>) {
        self.stands.put(out);
        self.withdrawals.put(out);
        self.replaced_by.put(out);
        self.contested_by.put(out);
    }
}

impl Get for handfast::audit::AuditOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.checkpoint)?;
        input.update(&mut value.chains)?;
        input.update(&mut value.shared_with)?;
        input.update(&mut value.allow_unsigned)?;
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

impl Put for handfast::artifact::ArtifactProgress {
    fn put(&self, out: &mut Vec<u8>) {
        self.done.put(out);
        self.total.put(out);
    }
}

impl Get for handfast::grant::GrantOffer {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.holder)?;
        input.update(&mut value.scope)?;
        input.update(&mut value.lifetime)?;
        input.update(&mut value.refreshable_for)?;
        input.update(&mut value.passes)?;
        Ok(value)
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

impl Put for handfast::grant::Publication {
    fn put(&self, out: &mut Vec<u8>) {
        self.jwks.put(out);
        self.key_set.put(out);
        self.revocations.put(out);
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

impl Put for handfast::grant::RequestProof {
    fn put(&self, out: &mut Vec<u8>) {
        self.key.put(out);
        self.id.put(out);
        self.remember_until.put(out);
        self.grant.put(out);
    }
}

impl Get for handfast::task::TaskOffer {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.capability)?;
        input.update(&mut value.isolation)?;
        input.update(&mut value.budget)?;
        input.update(&mut value.uses)?;
        input.update(&mut value.refreshable_for)?;
        Ok(value)
    }
}

impl Put for handfast::task::TaskOffer {
    fn put(&self, out: &mut Vec<u8>) {
        self.capability.put(out);
        self.isolation.put(out);
        self.budget.put(out);
        self.uses.put(out);
        self.refreshable_for.put(out);
    }
}

impl Get for handfast::task::TaskOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.id)?;
        input.update(&mut value.resources)?;
        input.update(&mut value.upstreams)?;
        input.update(&mut value.budget)?;
        input.update(&mut value.isolation)?;
        input.update(&mut value.deadline)?;
        Ok(value)
    }
}

impl Get for handfast::task::TaskCompletion {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.outcome)?;
        input.update(&mut value.value)?;
        input.update(&mut value.artifacts)?;
        input.update(&mut value.usage)?;
        input.update(&mut value.isolation)?;
        Ok(value)
    }
}

impl Get for handfast::task::TaskName {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { requester: input.get()?, id: input.get()? })
    }
}

impl Put for handfast::task::TaskName {
    fn put(&self, out: &mut Vec<u8>) {
        self.requester.put(out);
        self.id.put(out);
    }
}

impl Put for handfast::task::TaskOutput {
    fn put(&self, out: &mut Vec<u8>) {
        self.value.put(out);
        self.files.put(out);
        self.contract.put(out);
        self.receipt.put(out);
    }
}

impl Put for handfast::ArchivePage {
    fn put(&self, out: &mut Vec<u8>) {
        self.agreements.put(out);
        self.negotiations.put(out);
        self.tasks.put(out);
    }
}

impl Get for handfast::task::StandingPermission {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            peer: input.get()?,
            capabilities: input.get()?,
            resources: input.get()?,
            upstreams: input.get()?,
            budget: input.get()?,
            isolation: input.get()?,
            until: input.get()?,
        })
    }
}

impl Put for handfast::task::StandingPermission {
    fn put(&self, out: &mut Vec<u8>) {
        self.peer.put(out);
        self.capabilities.put(out);
        self.resources.put(out);
        self.upstreams.put(out);
        self.budget.put(out);
        self.isolation.put(out);
        self.until.put(out);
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

impl Put for handfast::guard::OutboundUrl {
    fn put(&self, out: &mut Vec<u8>) {
        self.url.put(out);
        self.host.put(out);
        self.port.put(out);
    }
}

impl Put for handfast::guard::Attachment {
    fn put(&self, out: &mut Vec<u8>) {
        self.upstream.put(out);
        self.target.put(out);
    }
}

impl Get for handfast::ShareOptions {
    fn get(input: &mut Input) -> Result<Self> {
        let mut value = Self::default();
        input.update(&mut value.address)?;
        input.update(&mut value.methods)?;
        input.update(&mut value.paths)?;
        Ok(value)
    }
}

impl Put for handfast::Share {
    fn put(&self, out: &mut Vec<u8>) {
        self.peer.put(out);
        self.service.put(out);
        self.address.put(out);
        self.methods.put(out);
        self.paths.put(out);
    }
}

impl Get for handfast::driver::ServiceRequest {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self {
            method: input.get()?,
            url: input.get()?,
            headers: input.get()?,
            has_body: input.get()?,
        })
    }
}

impl Put for handfast::driver::ServiceRequest {
    fn put(&self, out: &mut Vec<u8>) {
        self.method.put(out);
        self.url.put(out);
        self.headers.put(out);
        self.has_body.put(out);
    }
}

impl Put for handfast::driver::ServedRequest {
    fn put(&self, out: &mut Vec<u8>) {
        self.ticket.put(out);
        self.request.put(out);
    }
}

impl Get for handfast::ServiceResponse {
    fn get(input: &mut Input) -> Result<Self> {
        Ok(Self { status: input.get()?, headers: input.get()? })
    }
}

impl Put for handfast::ServiceResponse {
    fn put(&self, out: &mut Vec<u8>) {
        self.status.put(out);
        self.headers.put(out);
    }
}

impl Put for handfast::driver::BodyChunk {
    fn put(&self, out: &mut Vec<u8>) {
        self.bytes.put(out);
        self.is_last.put(out);
    }
}

impl Put for handfast::SharedService {
    fn put(&self, out: &mut Vec<u8>) {
        self.name.put(out);
        self.methods.put(out);
        self.paths.put(out);
    }
}
