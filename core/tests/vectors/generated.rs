// Generated from the core's source by `make generate`. Do not edit.

#![allow(unreachable_patterns, unused, clippy::all)]

use handfast::Result;
use serde_json::{Value, json};

use super::step::{Fields, FromJson, Host, Step, ToJson, bytes, text};

pub fn dispatch(host: &mut Host, step: &Step) -> Result<Value> {
    match step.call {
        "agent.new" => call_agent_new(host, step),
        "agent.from_book" => call_agent_from_book(host, step),
        "agent.from_handover" => call_agent_from_handover(host, step),
        "agent.recover" => call_agent_recover(host, step),
        "agent.load" => call_agent_load(host, step),
        "agent.load_for_driver" => call_agent_load_for_driver(host, step),
        "agent.restore" => call_agent_restore(host, step),
        "agent.root" => call_agent_root(host, step),
        "agent.chain" => call_agent_chain(host, step),
        "agent.receive" => call_agent_receive(host, step),
        "agent.tick" => call_agent_tick(host, step),
        "agent.deadline" => call_agent_deadline(host, step),
        "agent.revision" => call_agent_revision(host, step),
        "agent.flush" => call_agent_flush(host, step),
        "agent.prepare" => call_agent_prepare(host, step),
        "agent.confirm" => call_agent_confirm(host, step),
        "agent.mark_handled" => call_agent_mark_handled(host, step),
        "agent.offer_code" => call_agent_offer_code(host, step),
        "agent.enter_code" => call_agent_enter_code(host, step),
        "agent.create_invite" => call_agent_create_invite(host, step),
        "agent.invites" => call_agent_invites(host, step),
        "agent.revoke_invite" => call_agent_revoke_invite(host, step),
        "agent.card" => call_agent_card(host, step),
        "agent.replace_card" => call_agent_replace_card(host, step),
        "agent.follow_link" => call_agent_follow_link(host, step),
        "agent.join" => call_agent_join(host, step),
        "agent.pairings" => call_agent_pairings(host, step),
        "agent.pairing_outcome" => call_agent_pairing_outcome(host, step),
        "agent.cancel_pairing" => call_agent_cancel_pairing(host, step),
        "read_link" => call_read_link(host, step),
        "parse_pairing_code" => call_parse_pairing_code(host, step),
        "pairing_code_channel" => call_pairing_code_channel(host, step),
        "agent.approve" => call_agent_approve(host, step),
        "agent.decline" => call_agent_decline(host, step),
        "agent.reissue_prompt" => call_agent_reissue_prompt(host, step),
        "agent.pending_items" => call_agent_pending_items(host, step),
        "agent.questions" => call_agent_questions(host, step),
        "agent.policy" => call_agent_policy(host, step),
        "agent.set_policy" => call_agent_set_policy(host, step),
        "approver_key" => call_approver_key(host, step),
        "approver_fingerprint" => call_approver_fingerprint(host, step),
        "passkey_signature" => call_passkey_signature(host, step),
        "verify_assertion" => call_verify_assertion(host, step),
        "agent.expect_approver" => call_agent_expect_approver(host, step),
        "agent.approvers" => call_agent_approvers(host, step),
        "agent.remove_approver" => call_agent_remove_approver(host, step),
        "agent.retirements" => call_agent_retirements(host, step),
        "agent.was_declined" => call_agent_was_declined(host, step),
        "agent.awaits_approver" => call_agent_awaits_approver(host, step),
        "agent.link_as_approver" => call_agent_link_as_approver(host, step),
        "agent.approver_links" => call_agent_approver_links(host, step),
        "agent.approver_questions" => call_agent_approver_questions(host, step),
        "agent.answer_question" => call_agent_answer_question(host, step),
        "agent.send" => call_agent_send(host, step),
        "agent.send_with" => call_agent_send_with(host, step),
        "agent.send_artifact" => call_agent_send_artifact(host, step),
        "agent.open_artifact" => call_agent_open_artifact(host, step),
        "agent.close_thread" => call_agent_close_thread(host, step),
        "message_id" => call_message_id(host, step),
        "thread_id" => call_thread_id(host, step),
        "agent.contacts" => call_agent_contacts(host, step),
        "agent.contact" => call_agent_contact(host, step),
        "agent.find_contact" => call_agent_find_contact(host, step),
        "agent.name_contact" => call_agent_name_contact(host, step),
        "agent.given_name" => call_agent_given_name(host, step),
        "agent.pin" => call_agent_pin(host, step),
        "agent.revoke" => call_agent_revoke(host, step),
        "agent.block" => call_agent_block(host, step),
        "agent.unblock" => call_agent_unblock(host, step),
        "agent.blocked" => call_agent_blocked(host, step),
        "agent.set_permissions" => call_agent_set_permissions(host, step),
        "agent.review_move" => call_agent_review_move(host, step),
        "agent.renew" => call_agent_renew(host, step),
        "agent.export_book" => call_agent_export_book(host, step),
        "handover_request" => call_handover_request(host, step),
        "export_handover" => call_export_handover(host, step),
        "handover_summary" => call_handover_summary(host, step),
        "agent.open_mailbox" => call_agent_open_mailbox(host, step),
        "safety_number" => call_safety_number(host, step),
        "recovery_phrase" => call_recovery_phrase(host, step),
        "parse_recovery_phrase" => call_parse_recovery_phrase(host, step),
        "phrase_for_person" => call_phrase_for_person(host, step),
        "phrase_question" => call_phrase_question(host, step),
        "commitment_to_sign" => call_commitment_to_sign(host, step),
        "make_commitment" => call_make_commitment(host, step),
        "commitment_root" => call_commitment_root(host, step),
        "wallet.commitment" => call_wallet_commitment(host, step),
        "agent.add_commitment" => call_agent_add_commitment(host, step),
        "agent.recovery" => call_agent_recovery(host, step),
        "mailbox_address" => call_mailbox_address(host, step),
        "agent.relay_request" => call_agent_relay_request(host, step),
        "read_relay_answer" => call_read_relay_answer(host, step),
        "driver.new" => call_driver_new(host, step),
        "driver.begin" => call_driver_begin(host, step),
        "driver.prepare" => call_driver_prepare(host, step),
        "driver.confirm" => call_driver_confirm(host, step),
        "driver.respond" => call_driver_respond(host, step),
        "driver.fail" => call_driver_fail(host, step),
        "driver.lose_part" => call_driver_lose_part(host, step),
        "driver.finish" => call_driver_finish(host, step),
        "driver.has_finished" => call_driver_has_finished(host, step),
        "driver.check_clock" => call_driver_check_clock(host, step),
        "driver.send" => call_driver_send(host, step),
        "driver.send_file" => call_driver_send_file(host, step),
        "driver.take_sent" => call_driver_take_sent(host, step),
        "driver.next_notice" => call_driver_next_notice(host, step),
        "driver.mark_handled" => call_driver_mark_handled(host, step),
        "driver.next_prompt" => call_driver_next_prompt(host, step),
        "driver.ask_again" => call_driver_ask_again(host, step),
        "driver.review" => call_driver_review(host, step),
        "driver.next_work" => call_driver_next_work(host, step),
        "driver.ask_for_code" => call_driver_ask_for_code(host, step),
        "driver.take_code" => call_driver_take_code(host, step),
        "driver.pairing_outcome" => call_driver_pairing_outcome(host, step),
        "driver.approver_outcome" => call_driver_approver_outcome(host, step),
        "driver.fetch_file" => call_driver_fetch_file(host, step),
        "driver.take_chunk" => call_driver_take_chunk(host, step),
        "driver.mark_stored" => call_driver_mark_stored(host, step),
        "driver.cancel" => call_driver_cancel(host, step),
        "driver.catch_up" => call_driver_catch_up(host, step),
        "driver.has_caught_up" => call_driver_has_caught_up(host, step),
        "driver.try_mailbox" => call_driver_try_mailbox(host, step),
        "driver.next_move" => call_driver_next_move(host, step),
        "agent.make_move" => call_agent_make_move(host, step),
        "agent.agreement_outcome" => call_agent_agreement_outcome(host, step),
        "agent.negotiation_outcome" => call_agent_negotiation_outcome(host, step),
        "agent.task_files" => call_agent_task_files(host, step),
        "agent.add_profile" => call_agent_add_profile(host, step),
        "agent.parts_to_carry" => call_agent_parts_to_carry(host, step),
        "agent.refuse_take_over" => call_agent_refuse_take_over(host, step),
        "agent.export_evidence" => call_agent_export_evidence(host, step),
        "hand_over_store" => call_hand_over_store(host, step),
        "handover_luggage" => call_handover_luggage(host, step),
        "handover_prompt" => call_handover_prompt(host, step),
        "leaf_question" => call_leaf_question(host, step),
        "recover_store" => call_recover_store(host, step),
        "recovery_question" => call_recovery_question(host, step),
        "restore_store" => call_restore_store(host, step),
        "agent.send_file" => call_agent_send_file(host, step),
        "agent.files" => call_agent_files(host, step),
        "agent.sent_file" => call_agent_sent_file(host, step),
        "agent.open_file" => call_agent_open_file(host, step),
        "agent.want_file" => call_agent_want_file(host, step),
        "agent.forget_file" => call_agent_forget_file(host, step),
        "file_writer.new" => call_file_writer_new(host, step),
        "file_writer.id" => call_file_writer_id(host, step),
        "file_writer.push" => call_file_writer_push(host, step),
        "file_writer.finish" => call_file_writer_finish(host, step),
        "file_reader.next_part" => call_file_reader_next_part(host, step),
        "file_reader.push" => call_file_reader_push(host, step),
        "check_file_size" => call_check_file_size(host, step),
        "safe_file_name" => call_safe_file_name(host, step),
        "agent.propose" => call_agent_propose(host, step),
        "agent.revise" => call_agent_revise(host, step),
        "agent.withdraw" => call_agent_withdraw(host, step),
        "agent.withdraw_version" => call_agent_withdraw_version(host, step),
        "agent.leave_agreement" => call_agent_leave_agreement(host, step),
        "agent.agreed_version" => call_agent_agreed_version(host, step),
        "agent.review_agreement" => call_agent_review_agreement(host, step),
        "agent.agreement" => call_agent_agreement(host, step),
        "agent.agreements" => call_agent_agreements(host, step),
        "agent.agreement_content" => call_agent_agreement_content(host, step),
        "agent.export_record" => call_agent_export_record(host, step),
        "agent.export_withdrawals" => call_agent_export_withdrawals(host, step),
        "brief_for_goal" => call_brief_for_goal(host, step),
        "agent.open_negotiation" => call_agent_open_negotiation(host, step),
        "agent.make_proposal" => call_agent_make_proposal(host, step),
        "agent.accept_proposal" => call_agent_accept_proposal(host, step),
        "agent.raise_budget" => call_agent_raise_budget(host, step),
        "agent.close_negotiation" => call_agent_close_negotiation(host, step),
        "agent.negotiation" => call_agent_negotiation(host, step),
        "agent.negotiations" => call_agent_negotiations(host, step),
        "wallet.new" => call_wallet_new(host, step),
        "wallet.from_passkey" => call_wallet_from_passkey(host, step),
        "wallet.root" => call_wallet_root(host, step),
        "wallet.issue" => call_wallet_issue(host, step),
        "wallet.sign" => call_wallet_sign(host, step),
        "root_request" => call_root_request(host, step),
        "leaf_request" => call_leaf_request(host, step),
        "review_request" => call_review_request(host, step),
        "sign_request" => call_sign_request(host, step),
        "text_to_sign" => call_text_to_sign(host, step),
        "root_certificate" => call_root_certificate(host, step),
        "leaf_chain" => call_leaf_chain(host, step),
        "public_key" => call_public_key(host, step),
        "verify_signature" => call_verify_signature(host, step),
        "digest" => call_digest(host, step),
        "untrusted_for_model" => call_untrusted_for_model(host, step),
        "untrusted_for_person" => call_untrusted_for_person(host, step),
        "text_for_model" => call_text_for_model(host, step),
        "text_for_person" => call_text_for_person(host, step),
        "canonical_json" => call_canonical_json(host, step),
        "strict_json" => call_strict_json(host, step),
        "json_digest" => call_json_digest(host, step),
        "json_for_model" => call_json_for_model(host, step),
        "json_for_person" => call_json_for_person(host, step),
        "json_changed_paths" => call_json_changed_paths(host, step),
        "json_changes_for_person" => call_json_changes_for_person(host, step),
        "root_id" => call_root_id(host, step),
        "root_public_key" => call_root_public_key(host, step),
        "parse_address" => call_parse_address(host, step),
        "require_public_address" => call_require_public_address(host, step),
        "passkey_salt" => call_passkey_salt(host, step),
        "read_certificates" => call_read_certificates(host, step),
        "verify_chain" => call_verify_chain(host, step),
        "chain_from_der" => call_chain_from_der(host, step),
        "chain_root" => call_chain_root(host, step),
        "check_chain_time" => call_check_chain_time(host, step),
        "chain_pin" => call_chain_pin(host, step),
        "chain_name" => call_chain_name(host, step),
        "chain_leaf_der" => call_chain_leaf_der(host, step),
        "chain_root_der" => call_chain_root_der(host, step),
        "chain_root_certificate" => call_chain_root_certificate(host, step),
        "certificate_root" => call_certificate_root(host, step),
        "certificate_name" => call_certificate_name(host, step),
        "compare_pins" => call_compare_pins(host, step),
        "normalise_terms" => call_normalise_terms(host, step),
        "consent_subject" => call_consent_subject(host, step),
        "subject_id" => call_subject_id(host, step),
        "sign_approval" => call_sign_approval(host, step),
        "sign_withdrawal" => call_sign_withdrawal(host, step),
        "open_approval" => call_open_approval(host, step),
        "open_withdrawal" => call_open_withdrawal(host, step),
        "consent_record" => call_consent_record(host, step),
        "verify_consent" => call_verify_consent(host, step),
        "consent_standing" => call_consent_standing(host, step),
        "confirmation_request" => call_confirmation_request(host, step),
        "attach_confirmation" => call_attach_confirmation(host, step),
        "check_retirements" => call_check_retirements(host, step),
        "heir" => call_heir(host, step),
        "agent.confirmation_due" => call_agent_confirmation_due(host, step),
        "agent.begin_confirmation" => call_agent_begin_confirmation(host, step),
        "agent.confirmation_request" => call_agent_confirmation_request(host, step),
        "agent.confirmation_prompt" => call_agent_confirmation_prompt(host, step),
        "agent.add_confirmation" => call_agent_add_confirmation(host, step),
        "agent.with_proofs" => call_agent_with_proofs(host, step),
        "agent.export_audit" => call_agent_export_audit(host, step),
        "agent.audit_checkpoint" => call_agent_audit_checkpoint(host, step),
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
        "agent.issue_grant" => call_agent_issue_grant(host, step),
        "agent.refresh_grant" => call_agent_refresh_grant(host, step),
        "agent.attenuate_grant" => call_agent_attenuate_grant(host, step),
        "agent.revoke_grant" => call_agent_revoke_grant(host, step),
        "agent.revoke_attenuated" => call_agent_revoke_attenuated(host, step),
        "agent.grant" => call_agent_grant(host, step),
        "agent.grants" => call_agent_grants(host, step),
        "agent.act_under_grant" => call_agent_act_under_grant(host, step),
        "agent.leave_grant" => call_agent_leave_grant(host, step),
        "agent.acting_under" => call_agent_acting_under(host, step),
        "agent.prove_request" => call_agent_prove_request(host, step),
        "agent.admit_request" => call_agent_admit_request(host, step),
        "agent.publish_grants" => call_agent_publish_grants(host, step),
        "agent.rotate_grant_key" => call_agent_rotate_grant_key(host, step),
        "issue_grant" => call_issue_grant(host, step),
        "attenuate_grant" => call_attenuate_grant(host, step),
        "sign_publication" => call_sign_publication(host, step),
        "prove_request" => call_prove_request(host, step),
        "verify_request" => call_verify_request(host, step),
        "grant_verifier.new" => call_grant_verifier_new(host, step),
        "grant_verifier.update" => call_grant_verifier_update(host, step),
        "grant_verifier.verify" => call_grant_verifier_verify(host, step),
        "grant_verifier.authorize" => call_grant_verifier_authorize(host, step),
        "agent.offer_tasks" => call_agent_offer_tasks(host, step),
        "agent.withdraw_task_offer" => call_agent_withdraw_task_offer(host, step),
        "agent.task_offers" => call_agent_task_offers(host, step),
        "agent.delegate" => call_agent_delegate(host, step),
        "agent.complete_task" => call_agent_complete_task(host, step),
        "agent.fail_lost_tasks" => call_agent_fail_lost_tasks(host, step),
        "agent.task_output" => call_agent_task_output(host, step),
        "agent.task_value" => call_agent_task_value(host, step),
        "agent.request_task" => call_agent_request_task(host, step),
        "agent.confirm_task" => call_agent_confirm_task(host, step),
        "agent.read_back_task" => call_agent_read_back_task(host, step),
        "agent.report_usage" => call_agent_report_usage(host, step),
        "agent.finish_task" => call_agent_finish_task(host, step),
        "agent.cancel_task" => call_agent_cancel_task(host, step),
        "agent.task" => call_agent_task(host, step),
        "agent.tasks" => call_agent_tasks(host, step),
        "agent.open_archive" => call_agent_open_archive(host, step),
        "agent.awaited_archive" => call_agent_awaited_archive(host, step),
        "agent.delete_history" => call_agent_delete_history(host, step),
        "agent.give_standing_permission" => call_agent_give_standing_permission(host, step),
        "agent.revoke_standing_permission" => call_agent_revoke_standing_permission(host, step),
        "agent.standing_permissions" => call_agent_standing_permissions(host, step),
        "agent.give_requester_permission" => call_agent_give_requester_permission(host, step),
        "agent.revoke_requester_permission" => call_agent_revoke_requester_permission(host, step),
        "agent.requester_permissions" => call_agent_requester_permissions(host, step),
        "sign_contract" => call_sign_contract(host, step),
        "read_contract" => call_read_contract(host, step),
        "sign_receipt" => call_sign_receipt(host, step),
        "verify_receipt" => call_verify_receipt(host, step),
        "runway" => call_runway(host, step),
        "agent.permit_run" => call_agent_permit_run(host, step),
        "agent.issue_handle" => call_agent_issue_handle(host, step),
        "agent.check_handle" => call_agent_check_handle(host, step),
        "check_artifact_path" => call_check_artifact_path(host, step),
        "check_outbound_url" => call_check_outbound_url(host, step),
        "check_resolved" => call_check_resolved(host, step),
        "run_permit" => call_run_permit(host, step),
        "credential_table.new" => call_credential_table_new(host, step),
        "credential_table.issue" => call_credential_table_issue(host, step),
        "credential_table.check" => call_credential_table_check(host, step),
        "credential_table.end" => call_credential_table_end(host, step),
        "agent.share" => call_agent_share(host, step),
        "agent.unshare" => call_agent_unshare(host, step),
        "agent.shares" => call_agent_shares(host, step),
        "driver.serve" => call_driver_serve(host, step),
        "driver.next_request" => call_driver_next_request(host, step),
        "driver.answer_request" => call_driver_answer_request(host, step),
        "driver.refuse_request" => call_driver_refuse_request(host, step),
        "driver.start_request" => call_driver_start_request(host, step),
        "driver.take_response" => call_driver_take_response(host, step),
        "driver.body_room" => call_driver_body_room(host, step),
        "driver.write_body" => call_driver_write_body(host, step),
        "driver.read_body" => call_driver_read_body(host, step),
        "driver.ask_for_services" => call_driver_ask_for_services(host, step),
        "driver.take_services" => call_driver_take_services(host, step),
        "agent.earlier_agreement" => call_agent_earlier_agreement(host, step),
        unknown => panic!("there is no call named {unknown}"),
    }
}

fn call_agent_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let options: handfast::Options = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::new(now, seed, chain, key, options)?;
    Ok(host.keep(step, result))
}

fn call_agent_from_book(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let options: handfast::Options = fields.get_or("options", Default::default())?;
    let book: Vec<u8> = fields.get("book")?;
    fields.finish();
    let result = handfast::Agent::from_book(now, seed, chain, key, options, &book)?;
    Ok(host.keep(step, result))
}

fn call_agent_from_handover(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let options: handfast::Options = fields.get_or("options", Default::default())?;
    let handover: Vec<u8> = fields.get("handover")?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result =
        handfast::Agent::from_handover(now, seed, chain, key, options, &handover, &signature)?;
    Ok(host.keep(step, result))
}

fn call_agent_recover(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let new_store_key: handfast::StoreKey = fields.get("new_store_key")?;
    fields.finish();
    let result =
        handfast::Agent::recover(now, seed, store_key, records, chain, key, new_store_key)?;
    Ok(host.keep(step, result))
}

fn call_agent_load(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::Agent::load(now, seed, store_key, records)?;
    Ok(host.keep(step, result))
}

fn call_agent_load_for_driver(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::Agent::load_for_driver(now, seed, store_key, records)?;
    Ok(host.keep(step, result))
}

fn call_agent_restore(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::Agent::restore(now, seed, store_key, records)?;
    Ok(host.keep(step, result))
}

fn call_agent_root(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::root(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_chain(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::chain(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_receive(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let packet: Vec<u8> = fields.get("packet")?;
    fields.finish();
    let result = handfast::Agent::receive(&mut *host.get(step.on()), now, &packet)?;
    Ok(result.to_json())
}

fn call_agent_tick(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::tick(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_deadline(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::deadline(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_revision(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::revision(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_flush(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::flush(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_agent_prepare(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::prepare(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_agent_confirm(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let revision: u64 = fields.get("revision")?;
    fields.finish();
    let result = handfast::Agent::confirm(&mut *host.get(step.on()), revision)?;
    Ok(result.to_json())
}

fn call_agent_mark_handled(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let id: u64 = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::mark_handled(&mut *host.get(step.on()), id)?;
    Ok(result.to_json())
}

fn call_agent_offer_code(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let channel: Option<u32> = fields.get_or("channel", Default::default())?;
    fields.finish();
    let result = handfast::Agent::offer_code(&mut *host.get(step.on()), now, channel)?;
    Ok(result.to_json())
}

fn call_agent_enter_code(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let code: handfast::PairingCode = fields.get("code")?;
    let proposal: handfast::Proposal = fields.get_or("proposal", Default::default())?;
    fields.finish();
    let result = handfast::Agent::enter_code(&mut *host.get(step.on()), now, &code, proposal)?;
    Ok(result.to_json())
}

fn call_agent_create_invite(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let options: handfast::InviteOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::create_invite(&mut *host.get(step.on()), now, options)?;
    Ok(result.to_json())
}

fn call_agent_invites(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::invites(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_revoke_invite(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let invite: handfast::InviteId = fields.get("invite")?;
    fields.finish();
    let result = handfast::Agent::revoke_invite(&mut *host.get(step.on()), now, invite)?;
    Ok(result.to_json())
}

fn call_agent_card(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::card(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_replace_card(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::replace_card(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_follow_link(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let link: String = fields.get("link")?;
    let proposal: handfast::Proposal = fields.get_or("proposal", Default::default())?;
    fields.finish();
    let result = handfast::Agent::follow_link(&mut *host.get(step.on()), now, &link, proposal)?;
    Ok(result.to_json())
}

fn call_agent_join(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let text: String = fields.get("text")?;
    let relay: Option<String> = fields.get_or("relay", Default::default())?;
    let proposal: handfast::Proposal = fields.get_or("proposal", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::join(&mut *host.get(step.on()), now, &text, relay.as_deref(), proposal)?;
    Ok(result.to_json())
}

fn call_agent_pairings(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::pairings(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_pairing_outcome(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let pairing: handfast::PairingId = fields.get("pairing")?;
    fields.finish();
    let result = handfast::Agent::pairing_outcome(&mut *host.get(step.on()), pairing)?;
    Ok(result.to_json())
}

fn call_agent_cancel_pairing(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let pairing: handfast::PairingId = fields.get("pairing")?;
    fields.finish();
    let result = handfast::Agent::cancel_pairing(&mut *host.get(step.on()), now, pairing)?;
    Ok(result.to_json())
}

fn call_read_link(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let text: String = fields.get("text")?;
    fields.finish();
    let result = handfast::read_link(&text)?;
    Ok(result.to_json())
}

fn call_parse_pairing_code(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let text: String = fields.get("text")?;
    fields.finish();
    let result = str::parse::<handfast::PairingCode>(&text)?;
    Ok(result.to_json())
}

fn call_pairing_code_channel(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let pairing_code: handfast::PairingCode = fields.get("pairing_code")?;
    fields.finish();
    let result = handfast::PairingCode::channel(&pairing_code);
    Ok(result.to_json())
}

fn call_agent_approve(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let item: handfast::ItemId = fields.get("item")?;
    let proof: handfast::Proof = fields.get("proof")?;
    fields.finish();
    let result = handfast::Agent::approve(&mut *host.get(step.on()), now, item, proof)?;
    Ok(result.to_json())
}

fn call_agent_decline(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let item: handfast::ItemId = fields.get("item")?;
    fields.finish();
    let result = handfast::Agent::decline(&mut *host.get(step.on()), now, item)?;
    Ok(result.to_json())
}

fn call_agent_reissue_prompt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let item: handfast::ItemId = fields.get("item")?;
    fields.finish();
    let result = handfast::Agent::reissue_prompt(&mut *host.get(step.on()), now, item)?;
    Ok(result.to_json())
}

fn call_agent_pending_items(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::pending_items(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_questions(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::questions(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_policy(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::policy(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_set_policy(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let policy: handfast::Policy = fields.get_or("policy", Default::default())?;
    fields.finish();
    let result = handfast::Agent::set_policy(&mut *host.get(step.on()), now, policy)?;
    Ok(result.to_json())
}

fn call_approver_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let name: String = fields.get("name")?;
    let public_key: Vec<u8> = fields.get("public_key")?;
    let origin: Option<String> = fields.get_or("origin", Default::default())?;
    let rp_id: Option<String> = fields.get_or("rp_id", Default::default())?;
    fields.finish();
    let result =
        handfast::approver::approver_key(&name, &public_key, origin.as_deref(), rp_id.as_deref())?;
    Ok(result.to_json())
}

fn call_approver_fingerprint(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let key: handfast::approver::ApproverKey = fields.get("key")?;
    fields.finish();
    let result = handfast::approver::approver_fingerprint(&key);
    Ok(result.to_json())
}

fn call_passkey_signature(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let authenticator_data: Vec<u8> = fields.get("authenticator_data")?;
    let client_data_json: Vec<u8> = fields.get("client_data_json")?;
    let signature: Vec<u8> = fields.get("signature")?;
    fields.finish();
    let result =
        handfast::approver::passkey_signature(&authenticator_data, &client_data_json, &signature);
    Ok(result.to_json())
}

fn call_verify_assertion(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let key: handfast::approver::ApproverKey = fields.get("key")?;
    let challenge: Vec<u8> = fields.get("challenge")?;
    let signature: Vec<u8> = fields.get("signature")?;
    fields.finish();
    let result = handfast::approver::verify_assertion(&key, &challenge, &signature)?;
    Ok(result.to_json())
}

fn call_agent_expect_approver(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let pairings: Vec<handfast::PairingId> = fields.get("pairings")?;
    fields.finish();
    let result = handfast::Agent::expect_approver(&mut *host.get(step.on()), now, &pairings)?;
    Ok(result.to_json())
}

fn call_agent_approvers(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::approvers(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_remove_approver(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::crypto::Digest = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::remove_approver(&mut *host.get(step.on()), now, id)?;
    Ok(result.to_json())
}

fn call_agent_retirements(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::retirements(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_was_declined(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let item: handfast::ItemId = fields.get("item")?;
    fields.finish();
    let result = handfast::Agent::was_declined(&mut *host.get(step.on()), item);
    Ok(result.to_json())
}

fn call_agent_awaits_approver(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let item: handfast::ItemId = fields.get("item")?;
    fields.finish();
    let result = handfast::Agent::awaits_approver(&mut *host.get(step.on()), item);
    Ok(result.to_json())
}

fn call_agent_link_as_approver(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let text: String = fields.get("text")?;
    let relay: Option<String> = fields.get_or("relay", Default::default())?;
    let key: handfast::approver::ApproverKey = fields.get("key")?;
    fields.finish();
    let result = handfast::Agent::link_as_approver(
        &mut *host.get(step.on()),
        now,
        &text,
        relay.as_deref(),
        &key,
    )?;
    Ok(result.to_json())
}

fn call_agent_approver_links(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::approver_links(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_approver_questions(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::approver_questions(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_answer_question(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let person: handfast::RootId = fields.get("person")?;
    let item: handfast::ItemId = fields.get("item")?;
    let signature: Option<Vec<u8>> = fields.get_or("signature", Default::default())?;
    fields.finish();
    let result = handfast::Agent::answer_question(
        &mut *host.get(step.on()),
        now,
        person,
        item,
        signature.as_deref(),
    )?;
    Ok(result.to_json())
}

fn call_agent_send(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let body: Vec<u8> = fields.get("body")?;
    fields.finish();
    let result = handfast::Agent::send(&mut *host.get(step.on()), now, peer, &body)?;
    Ok(result.to_json())
}

fn call_agent_send_with(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let body: Vec<u8> = fields.get("body")?;
    let options: handfast::SendOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::send_with(&mut *host.get(step.on()), now, peer, &body, options)?;
    Ok(result.to_json())
}

fn call_agent_send_artifact(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let writer: String = fields.get("writer")?;
    let options: handfast::SendOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::send_artifact(
        &mut *host.get(step.on()),
        now,
        peer,
        &mut *host.get(&writer),
        options,
    )?;
    Ok(result.to_json())
}

fn call_agent_open_artifact(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let artifact: handfast::Artifact = fields.get("artifact")?;
    fields.finish();
    let result = handfast::Agent::open_artifact(&mut *host.get(step.on()), &artifact)?;
    Ok(host.keep(step, result))
}

fn call_agent_close_thread(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let thread: handfast::ThreadId = fields.get("thread")?;
    fields.finish();
    let result = handfast::Agent::close_thread(&mut *host.get(step.on()), now, peer, thread)?;
    Ok(result.to_json())
}

fn call_message_id(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::message_id(&name);
    Ok(result.to_json())
}

fn call_thread_id(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::thread_id(&name);
    Ok(result.to_json())
}

fn call_agent_contacts(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::contacts(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_contact(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::contact(&mut *host.get(step.on()), peer)?;
    Ok(result.to_json())
}

fn call_agent_find_contact(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let typed: String = fields.get("typed")?;
    fields.finish();
    let result = handfast::Agent::find_contact(&mut *host.get(step.on()), &typed)?;
    Ok(result.to_json())
}

fn call_agent_name_contact(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::Agent::name_contact(&mut *host.get(step.on()), now, peer, &name)?;
    Ok(result.to_json())
}

fn call_agent_given_name(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::given_name(&mut *host.get(step.on()), peer);
    Ok(result.to_json())
}

fn call_agent_pin(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::pin(&mut *host.get(step.on()), peer)?;
    Ok(result.to_json())
}

fn call_agent_revoke(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::revoke(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_block(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::block(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_unblock(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::unblock(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_blocked(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::blocked(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_set_permissions(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let permissions: handfast::Permissions = fields.get_or("permissions", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::set_permissions(&mut *host.get(step.on()), now, peer, permissions)?;
    Ok(result.to_json())
}

fn call_agent_review_move(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::review_move(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_renew(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    fields.finish();
    let result = handfast::Agent::renew(&mut *host.get(step.on()), now, chain, key)?;
    Ok(result.to_json())
}

fn call_agent_export_book(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::export_book(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_handover_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    fields.finish();
    let result = handfast::handover_request(&chain, &key)?;
    Ok(result.to_json())
}

fn call_export_handover(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    let request: Vec<u8> = fields.get("request")?;
    fields.finish();
    let result = handfast::export_handover(now, seed, store_key, records, &request)?;
    Ok(result.to_json())
}

fn call_handover_summary(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let handover: Vec<u8> = fields.get("handover")?;
    fields.finish();
    let result = handfast::handover_summary(now, chain, key, &handover)?;
    Ok(result.to_json())
}

fn call_agent_open_mailbox(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::open_mailbox(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_safety_number(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let one: handfast::RootId = fields.get("one")?;
    let other: handfast::RootId = fields.get("other")?;
    fields.finish();
    let result = handfast::safety_number(one, other);
    Ok(result.to_json())
}

fn call_recovery_phrase(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    fields.finish();
    let result = handfast::RecoveryPhrase::new(seed);
    Ok(result.to_json())
}

fn call_parse_recovery_phrase(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let text: String = fields.get("text")?;
    fields.finish();
    let result = str::parse::<handfast::RecoveryPhrase>(&text)?;
    Ok(result.to_json())
}

fn call_phrase_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let recovery_phrase: handfast::RecoveryPhrase = fields.get("recovery_phrase")?;
    fields.finish();
    let result = handfast::RecoveryPhrase::for_person(&recovery_phrase);
    Ok(result.to_json())
}

fn call_phrase_question(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let replaces: bool = fields.get("replaces")?;
    fields.finish();
    let result = handfast::driver::phrase_question(replaces);
    Ok(result.to_json())
}

fn call_commitment_to_sign(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let phrase: handfast::RecoveryPhrase = fields.get("phrase")?;
    let root: handfast::RootId = fields.get("root")?;
    let recovered_at: Option<handfast::Timestamp> =
        fields.get_or("recovered_at", Default::default())?;
    fields.finish();
    let result = handfast::Commitment::to_sign(&phrase, root, recovered_at);
    Ok(result.to_json())
}

fn call_make_commitment(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let phrase: handfast::RecoveryPhrase = fields.get("phrase")?;
    let root: handfast::RootId = fields.get("root")?;
    let recovered_at: Option<handfast::Timestamp> =
        fields.get_or("recovered_at", Default::default())?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result = handfast::Commitment::new(&phrase, root, recovered_at, &signature)?;
    Ok(result.to_json())
}

fn call_commitment_root(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let commitment: handfast::Commitment = fields.get("commitment")?;
    fields.finish();
    let result = handfast::Commitment::root(&commitment);
    Ok(result.to_json())
}

fn call_wallet_commitment(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let phrase: handfast::RecoveryPhrase = fields.get("phrase")?;
    let recovered_at: Option<handfast::Timestamp> =
        fields.get_or("recovered_at", Default::default())?;
    fields.finish();
    let result = handfast::Wallet::commitment(&mut *host.get(step.on()), &phrase, recovered_at)?;
    Ok(result.to_json())
}

fn call_agent_add_commitment(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let commitment: handfast::Commitment = fields.get("commitment")?;
    fields.finish();
    let result = handfast::Agent::add_commitment(&mut *host.get(step.on()), now, commitment)?;
    Ok(result.to_json())
}

fn call_agent_recovery(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root: handfast::RootId = fields.get("root")?;
    fields.finish();
    let result = handfast::Agent::recovery(&mut *host.get(step.on()), root);
    Ok(result.to_json())
}

fn call_mailbox_address(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let relay: String = fields.get("relay")?;
    let root: handfast::RootId = fields.get("root")?;
    fields.finish();
    let result = handfast::relay::mailbox_address(&relay, root)?;
    Ok(result.to_json())
}

fn call_agent_relay_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let errand: handfast::relay::Errand = fields.get("errand")?;
    fields.finish();
    let result = handfast::Agent::relay_request(&mut *host.get(step.on()), now, errand)?;
    Ok(result.to_json())
}

fn call_read_relay_answer(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let status: u32 = fields.get("status")?;
    let body: Vec<u8> = fields.get("body")?;
    fields.finish();
    let result = handfast::relay::read_relay_answer(status, &body)?;
    Ok(result.to_json())
}

fn call_driver_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let agent: String = fields.get("agent")?;
    let options: handfast::driver::DriverOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::driver::Driver::new(&mut *host.get(&agent), options)?;
    Ok(host.keep(step, result))
}

fn call_driver_begin(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    fields.finish();
    let result =
        handfast::driver::Driver::begin(&mut *host.get(step.on()), now, &mut *host.get(&agent))?;
    Ok(result.to_json())
}

fn call_driver_prepare(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    fields.finish();
    let result =
        handfast::driver::Driver::prepare(&mut *host.get(step.on()), now, &mut *host.get(&agent))?;
    Ok(result.to_json())
}

fn call_driver_confirm(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    fields.finish();
    let result =
        handfast::driver::Driver::confirm(&mut *host.get(step.on()), now, &mut *host.get(&agent))?;
    Ok(result.to_json())
}

fn call_driver_respond(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: u64 = fields.get("id")?;
    let status: u32 = fields.get("status")?;
    let body: Vec<u8> = fields.get("body")?;
    let retry_after: Option<String> = fields.get_or("retry_after", Default::default())?;
    let date: Option<String> = fields.get_or("date", Default::default())?;
    fields.finish();
    let result = handfast::driver::Driver::respond(
        &mut *host.get(step.on()),
        now,
        id,
        status,
        &body,
        retry_after.as_deref(),
        date.as_deref(),
    );
    Ok(result.to_json())
}

fn call_driver_fail(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: u64 = fields.get("id")?;
    let reason: String = fields.get("reason")?;
    fields.finish();
    let result = handfast::driver::Driver::fail(&mut *host.get(step.on()), now, id, &reason);
    Ok(result.to_json())
}

fn call_driver_lose_part(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let id: u64 = fields.get("id")?;
    fields.finish();
    let result = handfast::driver::Driver::lose_part(&mut *host.get(step.on()), id);
    Ok(result.to_json())
}

fn call_driver_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::driver::Driver::finish(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_has_finished(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    fields.finish();
    let result = handfast::driver::Driver::has_finished(
        &mut *host.get(step.on()),
        now,
        &mut *host.get(&agent),
    )?;
    Ok(result.to_json())
}

fn call_driver_check_clock(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::driver::Driver::check_clock(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_driver_send(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let body: Vec<u8> = fields.get("body")?;
    let options: handfast::SendOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::driver::Driver::send(&mut *host.get(step.on()), peer, &body, options)?;
    Ok(result.to_json())
}

fn call_driver_send_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let writer: String = fields.get("writer")?;
    let name: String = fields.get("name")?;
    let options: handfast::FileOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::driver::Driver::send_file(
        &mut *host.get(step.on()),
        peer,
        &mut *host.get(&writer),
        &name,
        options,
    )?;
    Ok(result.to_json())
}

fn call_driver_take_sent(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::take_sent(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_next_notice(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::driver::Driver::next_notice(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_mark_handled(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let id: u64 = fields.get("id")?;
    fields.finish();
    let result = handfast::driver::Driver::mark_handled(&mut *host.get(step.on()), id);
    Ok(result.to_json())
}

fn call_driver_next_prompt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::driver::Driver::next_prompt(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_ask_again(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let item: handfast::ItemId = fields.get("item")?;
    fields.finish();
    let result = handfast::driver::Driver::ask_again(&mut *host.get(step.on()), item);
    Ok(result.to_json())
}

fn call_driver_review(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    fields.finish();
    let result =
        handfast::driver::Driver::review(&mut *host.get(step.on()), now, &mut *host.get(&agent))?;
    Ok(result.to_json())
}

fn call_driver_next_work(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let capability: String = fields.get("capability")?;
    fields.finish();
    let result = handfast::driver::Driver::next_work(&mut *host.get(step.on()), &capability);
    Ok(result.to_json())
}

fn call_driver_ask_for_code(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::driver::Driver::ask_for_code(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_take_code(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::take_code(&mut *host.get(step.on()), now, ticket)?;
    Ok(result.to_json())
}

fn call_driver_pairing_outcome(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    let pairing: handfast::PairingId = fields.get("pairing")?;
    fields.finish();
    let result = handfast::driver::Driver::pairing_outcome(
        &mut *host.get(step.on()),
        now,
        &mut *host.get(&agent),
        pairing,
    )?;
    Ok(result.to_json())
}

fn call_driver_approver_outcome(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let agent: String = fields.get("agent")?;
    let pairings: Vec<handfast::PairingId> = fields.get("pairings")?;
    fields.finish();
    let result = handfast::driver::Driver::approver_outcome(
        &mut *host.get(step.on()),
        now,
        &mut *host.get(&agent),
        &pairings,
    )?;
    Ok(result.to_json())
}

fn call_driver_fetch_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let agent: String = fields.get("agent")?;
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    fields.finish();
    let result = handfast::driver::Driver::fetch_file(
        &mut *host.get(step.on()),
        &mut *host.get(&agent),
        peer,
        id,
    )?;
    Ok(result.to_json())
}

fn call_driver_take_chunk(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::take_chunk(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_mark_stored(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    fields.finish();
    let result = handfast::driver::Driver::mark_stored(&mut *host.get(step.on()), peer, id);
    Ok(result.to_json())
}

fn call_driver_cancel(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::cancel(&mut *host.get(step.on()), ticket);
    Ok(result.to_json())
}

fn call_driver_catch_up(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::driver::Driver::catch_up(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_has_caught_up(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::driver::Driver::has_caught_up(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_driver_try_mailbox(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::driver::Driver::try_mailbox(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_driver_next_move(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let negotiation: Option<handfast::NegotiationId> =
        fields.get_or("negotiation", Default::default())?;
    let except: Vec<handfast::NegotiationId> = fields.get("except")?;
    fields.finish();
    let result =
        handfast::driver::Driver::next_move(&mut *host.get(step.on()), negotiation, &except);
    Ok(result.to_json())
}

fn call_agent_make_move(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    let version: u64 = fields.get("version")?;
    let answer: handfast::driver::NegotiationMove = fields.get("answer")?;
    fields.finish();
    let result =
        handfast::Agent::make_move(&mut *host.get(step.on()), now, negotiation, version, &answer)?;
    Ok(result.to_json())
}

fn call_agent_agreement_outcome(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::agreement_outcome(&mut *host.get(step.on()), &context)?;
    Ok(result.to_json())
}

fn call_agent_negotiation_outcome(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    fields.finish();
    let result = handfast::Agent::negotiation_outcome(&mut *host.get(step.on()), negotiation)?;
    Ok(result.to_json())
}

fn call_agent_task_files(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::task_files(&mut *host.get(step.on()), id)?;
    Ok(result.to_json())
}

fn call_agent_add_profile(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let profile: String = fields.get("profile")?;
    fields.finish();
    let result = handfast::Agent::add_profile(&mut *host.get(step.on()), now, &profile)?;
    Ok(result.to_json())
}

fn call_agent_parts_to_carry(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::parts_to_carry(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_refuse_take_over(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::refuse_take_over(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_agent_export_evidence(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let checkpoint: String = fields.get("checkpoint")?;
    let page: Vec<handfast::Record> = fields.get("page")?;
    fields.finish();
    let result =
        handfast::Agent::export_evidence(&mut *host.get(step.on()), now, &checkpoint, &page)?;
    Ok(result.to_json())
}

fn call_hand_over_store(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    let request: Vec<u8> = fields.get("request")?;
    let luggage: Vec<handfast::driver::Luggage> = fields.get("luggage")?;
    let leave_files: bool = fields.get("leave_files")?;
    fields.finish();
    let result = handfast::driver::hand_over_store(
        now,
        seed,
        store_key,
        records,
        &request,
        luggage,
        leave_files,
    )?;
    Ok(result.to_json())
}

fn call_handover_luggage(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let key: handfast::SigningKey = fields.get("key")?;
    let handover: Vec<u8> = fields.get("handover")?;
    fields.finish();
    let result = handfast::driver::handover_luggage(key, &handover)?;
    Ok(result.to_json())
}

fn call_handover_prompt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let handover: Vec<u8> = fields.get("handover")?;
    fields.finish();
    let result = handfast::driver::handover_prompt(now, chain, key, &handover)?;
    Ok(result.to_json())
}

fn call_leaf_question(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let relay: String = fields.get("relay")?;
    let previous: Option<handfast::Chain> = fields.get_or("previous", Default::default())?;
    fields.finish();
    let result = handfast::driver::leaf_question(&relay, previous)?;
    Ok(result.to_json())
}

fn call_recover_store(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let new_store_key: handfast::StoreKey = fields.get("new_store_key")?;
    fields.finish();
    let result =
        handfast::driver::recover_store(now, seed, store_key, records, chain, key, new_store_key)?;
    Ok(result.to_json())
}

fn call_recovery_question(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let relay: String = fields.get("relay")?;
    fields.finish();
    let result = handfast::driver::recovery_question(&relay)?;
    Ok(result.to_json())
}

fn call_restore_store(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let store_key: handfast::StoreKey = fields.get("store_key")?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::driver::restore_store(now, seed, store_key, records)?;
    Ok(result.to_json())
}

fn call_agent_send_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let writer: String = fields.get("writer")?;
    let name: String = fields.get("name")?;
    let options: handfast::FileOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::send_file(
        &mut *host.get(step.on()),
        now,
        peer,
        &mut *host.get(&writer),
        &name,
        options,
    )?;
    Ok(result.to_json())
}

fn call_agent_files(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::files(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_sent_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::sent_file(&mut *host.get(step.on()), peer, id)?;
    Ok(result.to_json())
}

fn call_agent_open_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::open_file(&mut *host.get(step.on()), peer, id)?;
    Ok(host.keep(step, result))
}

fn call_agent_want_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    let next: u32 = fields.get("next")?;
    fields.finish();
    let result = handfast::Agent::want_file(&mut *host.get(step.on()), now, peer, id, next)?;
    Ok(result.to_json())
}

fn call_agent_forget_file(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let id: handfast::MessageId = fields.get("id")?;
    let outgoing: bool = fields.get("outgoing")?;
    fields.finish();
    let result = handfast::Agent::forget_file(&mut *host.get(step.on()), peer, id, outgoing);
    Ok(result.to_json())
}

fn call_file_writer_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    fields.finish();
    let result = handfast::FileWriter::new(seed);
    Ok(host.keep(step, result))
}

fn call_file_writer_id(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::FileWriter::id(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_file_writer_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let content: Vec<u8> = fields.get("content")?;
    fields.finish();
    let result = handfast::FileWriter::push(&mut *host.get(step.on()), &content)?;
    Ok(result.to_json())
}

fn call_file_writer_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::FileWriter::finish(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_file_reader_next_part(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::FileReader::next_part(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_file_reader_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let sealed: Vec<u8> = fields.get("sealed")?;
    fields.finish();
    let result = handfast::FileReader::push(&mut *host.get(step.on()), &sealed)?;
    Ok(result.to_json())
}

fn call_check_file_size(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let size: u64 = fields.get("size")?;
    fields.finish();
    let result = handfast::check_file_size(size)?;
    Ok(result.to_json())
}

fn call_safe_file_name(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let name: handfast::UntrustedText = fields.get("name")?;
    fields.finish();
    let result = handfast::safe_file_name(&name);
    Ok(result.to_json())
}

fn call_agent_propose(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peers: Vec<handfast::RootId> = fields.get("peers")?;
    let content: handfast::Json = fields.get("content")?;
    let options: handfast::AgreementOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::propose(&mut *host.get(step.on()), now, &peers, &content, options)?;
    Ok(result.to_json())
}

fn call_agent_revise(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let context: String = fields.get("context")?;
    let content: handfast::Json = fields.get("content")?;
    fields.finish();
    let result = handfast::Agent::revise(&mut *host.get(step.on()), now, &context, &content)?;
    Ok(result.to_json())
}

fn call_agent_withdraw(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::withdraw(&mut *host.get(step.on()), now, &context)?;
    Ok(result.to_json())
}

fn call_agent_withdraw_version(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let context: String = fields.get("context")?;
    let version: u64 = fields.get("version")?;
    fields.finish();
    let result =
        handfast::Agent::withdraw_version(&mut *host.get(step.on()), now, &context, version)?;
    Ok(result.to_json())
}

fn call_agent_leave_agreement(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::leave_agreement(&mut *host.get(step.on()), now, &context)?;
    Ok(result.to_json())
}

fn call_agent_agreed_version(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::agreed_version(&mut *host.get(step.on()), &context)?;
    Ok(result.to_json())
}

fn call_agent_review_agreement(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::review_agreement(&mut *host.get(step.on()), now, &context)?;
    Ok(result.to_json())
}

fn call_agent_agreement(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::agreement(&mut *host.get(step.on()), &context)?;
    Ok(result.to_json())
}

fn call_agent_agreements(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::agreements(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_agreement_content(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::agreement_content(&mut *host.get(step.on()), &context)?;
    Ok(result.to_json())
}

fn call_agent_export_record(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    let version: Option<u64> = fields.get_or("version", Default::default())?;
    fields.finish();
    let result = handfast::Agent::export_record(&mut *host.get(step.on()), &context, version)?;
    Ok(result.to_json())
}

fn call_agent_export_withdrawals(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::export_withdrawals(&mut *host.get(step.on()), &context)?;
    Ok(result.to_json())
}

fn call_brief_for_goal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let goal: String = fields.get("goal")?;
    fields.finish();
    let result = handfast::Brief::for_goal(now, &goal);
    Ok(result.to_json())
}

fn call_agent_open_negotiation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let brief: handfast::Brief = fields.get("brief")?;
    fields.finish();
    let result = handfast::Agent::open_negotiation(&mut *host.get(step.on()), now, peer, brief)?;
    Ok(result.to_json())
}

fn call_agent_make_proposal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    let content: handfast::Json = fields.get("content")?;
    fields.finish();
    let result =
        handfast::Agent::make_proposal(&mut *host.get(step.on()), now, negotiation, &content)?;
    Ok(result.to_json())
}

fn call_agent_accept_proposal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    let version: u64 = fields.get("version")?;
    fields.finish();
    let result =
        handfast::Agent::accept_proposal(&mut *host.get(step.on()), now, negotiation, version)?;
    Ok(result.to_json())
}

fn call_agent_raise_budget(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    let turns: u32 = fields.get("turns")?;
    let deadline: handfast::Timestamp = fields.get("deadline")?;
    fields.finish();
    let result = handfast::Agent::raise_budget(
        &mut *host.get(step.on()),
        now,
        negotiation,
        turns,
        deadline,
    )?;
    Ok(result.to_json())
}

fn call_agent_close_negotiation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    fields.finish();
    let result = handfast::Agent::close_negotiation(&mut *host.get(step.on()), now, negotiation)?;
    Ok(result.to_json())
}

fn call_agent_negotiation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let negotiation: handfast::NegotiationId = fields.get("negotiation")?;
    fields.finish();
    let result = handfast::Agent::negotiation(&mut *host.get(step.on()), negotiation)?;
    Ok(result.to_json())
}

fn call_agent_negotiations(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::negotiations(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_wallet_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let key: handfast::SigningKey = fields.get("key")?;
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::Wallet::new(now, key, &name)?;
    Ok(host.keep(step, result))
}

fn call_wallet_from_passkey(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let prf: Vec<u8> = fields.get("prf")?;
    let label: String = fields.get("label")?;
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::Wallet::from_passkey(now, &prf, &label, &name)?;
    Ok(host.keep(step, result))
}

fn call_wallet_root(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Wallet::root(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_wallet_issue(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let leaf_key: handfast::crypto::PublicKey = fields.get("leaf_key")?;
    let address: handfast::Address = fields.get("address")?;
    let previous: Option<handfast::Chain> = fields.get_or("previous", Default::default())?;
    fields.finish();
    let result =
        handfast::Wallet::issue(&mut *host.get(step.on()), now, leaf_key, &address, previous)?;
    Ok(result.to_json())
}

fn call_wallet_sign(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let request: String = fields.get("request")?;
    fields.finish();
    let result = handfast::Wallet::sign(&mut *host.get(step.on()), now, &request)?;
    Ok(result.to_json())
}

fn call_root_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::RootId = fields.get("root")?;
    let name: String = fields.get("name")?;
    fields.finish();
    let result = handfast::wallet::root_request(now, root, &name)?;
    Ok(result.to_json())
}

fn call_leaf_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root_certificate: String = fields.get("root_certificate")?;
    let leaf_key: handfast::crypto::PublicKey = fields.get("leaf_key")?;
    let address: handfast::Address = fields.get("address")?;
    let previous: Option<handfast::Chain> = fields.get_or("previous", Default::default())?;
    fields.finish();
    let result =
        handfast::wallet::leaf_request(now, &root_certificate, leaf_key, &address, previous)?;
    Ok(result.to_json())
}

fn call_review_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::RootId = fields.get("root")?;
    let request: String = fields.get("request")?;
    fields.finish();
    let result = handfast::wallet::review(now, root, &request)?;
    Ok(result.to_json())
}

fn call_sign_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let key: handfast::SigningKey = fields.get("key")?;
    let request: String = fields.get("request")?;
    fields.finish();
    let result = handfast::wallet::sign(now, &key, &request)?;
    Ok(result.to_json())
}

fn call_text_to_sign(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::RootId = fields.get("root")?;
    let text: String = fields.get("text")?;
    let request: String = fields.get("request")?;
    fields.finish();
    let result = handfast::wallet::text_to_sign(now, root, &text, &request)?;
    Ok(result.to_json())
}

fn call_root_certificate(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let request: String = fields.get("request")?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result = handfast::wallet::root_certificate(&request, &signature)?;
    Ok(result.to_json())
}

fn call_leaf_chain(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let request: String = fields.get("request")?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result = handfast::wallet::chain(&request, &signature)?;
    Ok(result.to_json())
}

fn call_public_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let signing_key: handfast::SigningKey = fields.get("signing_key")?;
    fields.finish();
    let result = handfast::SigningKey::public_key(&signing_key);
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
    let untrusted: handfast::Untrusted = fields.get("untrusted")?;
    fields.finish();
    let result = handfast::Untrusted::for_model(&untrusted);
    Ok(result.to_json())
}

fn call_untrusted_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let untrusted: handfast::Untrusted = fields.get("untrusted")?;
    fields.finish();
    let result = handfast::Untrusted::for_person(&untrusted);
    Ok(result.to_json())
}

fn call_text_for_model(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let untrusted_text: handfast::UntrustedText = fields.get("untrusted_text")?;
    fields.finish();
    let result = handfast::UntrustedText::for_model(&untrusted_text);
    Ok(result.to_json())
}

fn call_text_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let untrusted_text: handfast::UntrustedText = fields.get("untrusted_text")?;
    fields.finish();
    let result = handfast::UntrustedText::for_person(&untrusted_text);
    Ok(result.to_json())
}

fn call_canonical_json(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::Json::from_slice(&bytes)?;
    Ok(result.to_json())
}

fn call_strict_json(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::Json::from_canonical(&bytes)?;
    Ok(result.to_json())
}

fn call_json_digest(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::Json::digest(&json);
    Ok(result.to_json())
}

fn call_json_for_model(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::Json::for_model(&json);
    Ok(result.to_json())
}

fn call_json_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::Json = fields.get("json")?;
    fields.finish();
    let result = handfast::Json::for_person(&json);
    Ok(result.to_json())
}

fn call_json_changed_paths(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::Json = fields.get("json")?;
    let other: handfast::Json = fields.get("other")?;
    fields.finish();
    let result = handfast::Json::changed_paths(&json, &other);
    Ok(result.to_json())
}

fn call_json_changes_for_person(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let json: handfast::Json = fields.get("json")?;
    let newer: handfast::Json = fields.get("newer")?;
    fields.finish();
    let result = handfast::Json::changes_for_person(&json, &newer);
    Ok(result.to_json())
}

fn call_root_id(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let key: handfast::crypto::PublicKey = fields.get("key")?;
    fields.finish();
    let result = handfast::RootId::from(key);
    Ok(result.to_json())
}

fn call_root_public_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root_id: handfast::RootId = fields.get("root_id")?;
    fields.finish();
    let result = handfast::RootId::public_key(&root_id);
    Ok(result.to_json())
}

fn call_parse_address(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let text: String = fields.get("text")?;
    fields.finish();
    let result = str::parse::<handfast::Address>(&text)?;
    Ok(result.to_json())
}

fn call_require_public_address(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let address: handfast::Address = fields.get("address")?;
    fields.finish();
    let result = handfast::Address::require_public(&address)?;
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
    let root: Option<handfast::RootId> = fields.get_or("root", Default::default())?;
    let address: Option<String> = fields.get_or("address", Default::default())?;
    fields.finish();
    let result = handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?;
    Ok(result.to_json())
}

fn call_chain_from_der(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let leaf: Vec<u8> = fields.get("leaf")?;
    let root: Vec<u8> = fields.get("root")?;
    fields.finish();
    let result = handfast::Chain::from_der(&leaf, &root)?;
    Ok(result.to_json())
}

fn call_chain_root(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::root(&chain);
    Ok(result.to_json())
}

fn call_check_chain_time(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Chain::check_time(&chain, now)?;
    Ok(result.to_json())
}

fn call_chain_pin(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::pin(&chain);
    Ok(result.to_json())
}

fn call_chain_name(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::name(&chain);
    Ok(result.to_json())
}

fn call_chain_leaf_der(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::leaf_der(&chain).to_owned();
    Ok(result.to_json())
}

fn call_chain_root_der(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::root_der(&chain).to_owned();
    Ok(result.to_json())
}

fn call_chain_root_certificate(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let chain: handfast::Chain = fields.get("chain")?;
    fields.finish();
    let result = handfast::Chain::root_certificate(&chain);
    Ok(result.to_json())
}

fn call_certificate_root(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root_certificate: handfast::identity::RootCertificate = fields.get("root_certificate")?;
    fields.finish();
    let result = handfast::identity::RootCertificate::root(&root_certificate);
    Ok(result.to_json())
}

fn call_certificate_name(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root_certificate: handfast::identity::RootCertificate = fields.get("root_certificate")?;
    fields.finish();
    let result = handfast::identity::RootCertificate::name(&root_certificate);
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

fn call_normalise_terms(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    fields.finish();
    let result = handfast::consent::Terms::normalised(&terms)?;
    Ok(result.to_json())
}

fn call_consent_subject(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::Json = fields.get("content")?;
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
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::Json = fields.get("content")?;
    fields.finish();
    let result = handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?;
    Ok(result.to_json())
}

fn call_sign_withdrawal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let context: String = fields.get("context")?;
    let version: u64 = fields.get("version")?;
    fields.finish();
    let result = handfast::consent::sign_withdrawal(now, &chain, &key, &context, version)?;
    Ok(result.to_json())
}

fn call_open_approval(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let statement: String = fields.get("statement")?;
    fields.finish();
    let result = handfast::consent::Approval::open(&statement)?;
    Ok(result.to_json())
}

fn call_open_withdrawal(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let statement: String = fields.get("statement")?;
    fields.finish();
    let result = handfast::consent::Withdrawal::open(&statement)?;
    Ok(result.to_json())
}

fn call_consent_record(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let terms: handfast::consent::Terms = fields.get_or("terms", Default::default())?;
    let content: handfast::Json = fields.get("content")?;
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

fn call_confirmation_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::RootId = fields.get("root")?;
    let documents: Vec<String> = fields.get("documents")?;
    fields.finish();
    let result = handfast::evidence::confirmation_request(now, root, &documents)?;
    Ok(result.to_json())
}

fn call_attach_confirmation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let request: String = fields.get("request")?;
    let signature: [u8; 64] = fields.get("signature")?;
    let documents: Vec<String> = fields.get("documents")?;
    fields.finish();
    let result = handfast::evidence::attach_confirmation(&request, &signature, &documents)?;
    Ok(result.to_json())
}

fn call_check_retirements(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let documents: Vec<String> = fields.get("documents")?;
    let retirements: Vec<String> = fields.get("retirements")?;
    fields.finish();
    let result = handfast::evidence::check_retirements(&documents, &retirements)?;
    Ok(result.to_json())
}

fn call_heir(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let root: handfast::RootId = fields.get("root")?;
    let retirements: Vec<String> = fields.get("retirements")?;
    fields.finish();
    let result = handfast::evidence::heir(root, &retirements)?;
    Ok(result.to_json())
}

fn call_agent_confirmation_due(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::confirmation_due(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_begin_confirmation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::begin_confirmation(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_confirmation_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::confirmation_request(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_confirmation_prompt(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::confirmation_prompt(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_add_confirmation(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let request: String = fields.get("request")?;
    let signature: [u8; 64] = fields.get("signature")?;
    fields.finish();
    let result =
        handfast::Agent::add_confirmation(&mut *host.get(step.on()), now, &request, &signature)?;
    Ok(result.to_json())
}

fn call_agent_with_proofs(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let documents: Vec<String> = fields.get("documents")?;
    fields.finish();
    let result = handfast::Agent::with_proofs(&mut *host.get(step.on()), &documents)?;
    Ok(result.to_json())
}

fn call_agent_export_audit(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::Agent::export_audit(&mut *host.get(step.on()), &records)?;
    Ok(result.to_json())
}

fn call_agent_audit_checkpoint(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::audit_checkpoint(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_audit_verifier_new(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let root: handfast::RootId = fields.get("root")?;
    let options: handfast::audit::AuditOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::new(now, root, &options)?;
    Ok(host.keep(step, result))
}

fn call_audit_verifier_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let bytes: Vec<u8> = fields.get("bytes")?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::push(&mut *host.get(step.on()), &bytes)?;
    Ok(result.to_json())
}

fn call_audit_verifier_push_line(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let line: String = fields.get("line")?;
    fields.finish();
    let result = handfast::audit::AuditVerifier::push_line(&mut *host.get(step.on()), &line)?;
    Ok(result.to_json())
}

fn call_audit_verifier_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::audit::AuditVerifier::finish(&mut *host.get(step.on()))?;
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
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::new(seed);
    Ok(host.keep(step, result))
}

fn call_artifact_writer_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let content: Vec<u8> = fields.get("content")?;
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::push(&mut *host.get(step.on()), &content)?;
    Ok(result.to_json())
}

fn call_artifact_writer_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::finish(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_writer_progress(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::progress(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_artifact_writer_hash(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::hash(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_writer_reader(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactWriter::reader(&mut *host.get(step.on()))?;
    Ok(host.keep(step, result))
}

fn call_artifact_reader_push(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let sealed: Vec<u8> = fields.get("sealed")?;
    fields.finish();
    let result = handfast::artifact::ArtifactReader::push(&mut *host.get(step.on()), &sealed)?;
    Ok(result.to_json())
}

fn call_artifact_reader_finish(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::finish(&mut *host.get(step.on()))?;
    Ok(result.to_json())
}

fn call_artifact_reader_progress(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::progress(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_artifact_reader_hash(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::artifact::ArtifactReader::hash(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_issue_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let offer: handfast::grant::GrantOffer = fields.get_or("offer", Default::default())?;
    fields.finish();
    let result = handfast::Agent::issue_grant(&mut *host.get(step.on()), now, &offer)?;
    Ok(result.to_json())
}

fn call_agent_refresh_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::grant::GrantId = fields.get("id")?;
    let current: String = fields.get("current")?;
    fields.finish();
    let result = handfast::Agent::refresh_grant(&mut *host.get(step.on()), now, id, &current)?;
    Ok(result.to_json())
}

fn call_agent_attenuate_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let grant: String = fields.get("grant")?;
    let holder: handfast::crypto::PublicKey = fields.get("holder")?;
    let narrowing: handfast::grant::Narrowing = fields.get_or("narrowing", Default::default())?;
    fields.finish();
    let result = handfast::Agent::attenuate_grant(
        &mut *host.get(step.on()),
        now,
        &grant,
        holder,
        &narrowing,
    )?;
    Ok(result.to_json())
}

fn call_agent_revoke_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::grant::GrantId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::revoke_grant(&mut *host.get(step.on()), now, id)?;
    Ok(result.to_json())
}

fn call_agent_revoke_attenuated(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let attenuated: String = fields.get("attenuated")?;
    fields.finish();
    let result = handfast::Agent::revoke_attenuated(&mut *host.get(step.on()), now, &attenuated)?;
    Ok(result.to_json())
}

fn call_agent_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let id: handfast::grant::GrantId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::grant(&mut *host.get(step.on()), id)?;
    Ok(result.to_json())
}

fn call_agent_grants(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::grants(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_act_under_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::grant::GrantId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::act_under_grant(&mut *host.get(step.on()), now, id)?;
    Ok(result.to_json())
}

fn call_agent_leave_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    fields.finish();
    let result = handfast::Agent::leave_grant(&mut *host.get(step.on()), now)?;
    Ok(result.to_json())
}

fn call_agent_acting_under(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::acting_under(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_prove_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let grant: Option<String> = fields.get_or("grant", Default::default())?;
    let request: handfast::grant::HttpRequest = fields.get_or("request", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::prove_request(&mut *host.get(step.on()), now, grant.as_deref(), request)?;
    Ok(result.to_json())
}

fn call_agent_admit_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let request: handfast::grant::HttpRequest = fields.get_or("request", Default::default())?;
    let capability: String = fields.get("capability")?;
    let resource: String = fields.get("resource")?;
    fields.finish();
    let result = handfast::Agent::admit_request(
        &mut *host.get(step.on()),
        now,
        &request,
        &capability,
        &resource,
    )?;
    Ok(result.to_json())
}

fn call_agent_publish_grants(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let max_age: Option<std::time::Duration> = fields.get_or("max_age", Default::default())?;
    fields.finish();
    let result = handfast::Agent::publish_grants(&mut *host.get(step.on()), now, max_age)?;
    Ok(result.to_json())
}

fn call_agent_rotate_grant_key(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let overlap: std::time::Duration = fields.get("overlap")?;
    fields.finish();
    let result = handfast::Agent::rotate_grant_key(&mut *host.get(step.on()), now, overlap)?;
    Ok(result.to_json())
}

fn call_issue_grant(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::SigningKey = fields.get("key")?;
    let principal: handfast::RootId = fields.get("principal")?;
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
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::SigningKey = fields.get("key")?;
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
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let listing: handfast::grant::Listing = fields.get_or("listing", Default::default())?;
    fields.finish();
    let result = handfast::grant::sign_publication(now, &chain, &key, &listing)?;
    Ok(result.to_json())
}

fn call_prove_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let key: handfast::SigningKey = fields.get("key")?;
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
    let principal: handfast::RootId = fields.get("principal")?;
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
    let result = handfast::grant::GrantVerifier::update(
        &mut *host.get(step.on()),
        now,
        &key_set,
        &revocations,
    )?;
    Ok(result.to_json())
}

fn call_grant_verifier_verify(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let grant: String = fields.get("grant")?;
    fields.finish();
    let result = handfast::grant::GrantVerifier::verify(&mut *host.get(step.on()), now, &grant)?;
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
        &mut *host.get(step.on()),
        now,
        &request,
        &capability,
        &resource,
    )?;
    Ok(result.to_json())
}

fn call_agent_offer_tasks(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let offer: handfast::task::TaskOffer = fields.get_or("offer", Default::default())?;
    fields.finish();
    let result = handfast::Agent::offer_tasks(&mut *host.get(step.on()), now, &offer)?;
    Ok(result.to_json())
}

fn call_agent_withdraw_task_offer(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let capability: String = fields.get("capability")?;
    fields.finish();
    let result = handfast::Agent::withdraw_task_offer(&mut *host.get(step.on()), now, &capability)?;
    Ok(result.to_json())
}

fn call_agent_task_offers(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::task_offers(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_delegate(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let worker: handfast::RootId = fields.get("worker")?;
    let capability: String = fields.get("capability")?;
    let input: handfast::Json = fields.get("input")?;
    let options: handfast::task::TaskOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::delegate(
        &mut *host.get(step.on()),
        now,
        worker,
        &capability,
        &input,
        &options,
    )?;
    Ok(result.to_json())
}

fn call_agent_complete_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let completion: handfast::task::TaskCompletion =
        fields.get_or("completion", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::complete_task(&mut *host.get(step.on()), now, requester, id, &completion)?;
    Ok(result.to_json())
}

fn call_agent_fail_lost_tasks(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let capability: String = fields.get("capability")?;
    let still_running: Vec<handfast::task::TaskName> = fields.get("still_running")?;
    fields.finish();
    let result = handfast::Agent::fail_lost_tasks(
        &mut *host.get(step.on()),
        now,
        &capability,
        &still_running,
    )?;
    Ok(result.to_json())
}

fn call_agent_task_output(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::task_output(&mut *host.get(step.on()), requester, id)?;
    Ok(result.to_json())
}

fn call_agent_task_value(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::task_value(&mut *host.get(step.on()), requester, id)?;
    Ok(result.to_json())
}

fn call_agent_request_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let worker: handfast::RootId = fields.get("worker")?;
    let grant: String = fields.get("grant")?;
    let terms: handfast::task::TaskTerms = fields.get_or("terms", Default::default())?;
    let input: handfast::Json = fields.get("input")?;
    fields.finish();
    let result = handfast::Agent::request_task(
        &mut *host.get(step.on()),
        now,
        worker,
        &grant,
        &terms,
        &input,
    )?;
    Ok(result.to_json())
}

fn call_agent_confirm_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let revision: u64 = fields.get("revision")?;
    let grant: String = fields.get("grant")?;
    fields.finish();
    let result =
        handfast::Agent::confirm_task(&mut *host.get(step.on()), now, id, revision, &grant)?;
    Ok(result.to_json())
}

fn call_agent_read_back_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::read_back_task(&mut *host.get(step.on()), now, id)?;
    Ok(result.to_json())
}

fn call_agent_report_usage(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let usage: handfast::grant::Amounts = fields.get_or("usage", Default::default())?;
    fields.finish();
    let result =
        handfast::Agent::report_usage(&mut *host.get(step.on()), now, requester, id, &usage)?;
    Ok(result.to_json())
}

fn call_agent_finish_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let result: handfast::task::TaskResult = fields.get("result")?;
    fields.finish();
    let result =
        handfast::Agent::finish_task(&mut *host.get(step.on()), now, requester, id, &result)?;
    Ok(result.to_json())
}

fn call_agent_cancel_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::cancel_task(&mut *host.get(step.on()), now, requester, id)?;
    Ok(result.to_json())
}

fn call_agent_task(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    fields.finish();
    let result = handfast::Agent::task(&mut *host.get(step.on()), requester, id)?;
    Ok(result.to_json())
}

fn call_agent_tasks(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::tasks(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_open_archive(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let records: Vec<handfast::Record> = fields.get("records")?;
    fields.finish();
    let result = handfast::Agent::open_archive(&mut *host.get(step.on()), now, &records)?;
    Ok(result.to_json())
}

fn call_agent_awaited_archive(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::awaited_archive(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_delete_history(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: Option<handfast::RootId> = fields.get_or("peer", Default::default())?;
    fields.finish();
    let result = handfast::Agent::delete_history(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_give_standing_permission(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let permission: handfast::task::StandingPermission = fields.get("permission")?;
    fields.finish();
    let result =
        handfast::Agent::give_standing_permission(&mut *host.get(step.on()), now, &permission)?;
    Ok(result.to_json())
}

fn call_agent_revoke_standing_permission(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result = handfast::Agent::revoke_standing_permission(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_standing_permissions(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::standing_permissions(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_give_requester_permission(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let permission: handfast::task::StandingPermission = fields.get("permission")?;
    fields.finish();
    let result =
        handfast::Agent::give_requester_permission(&mut *host.get(step.on()), now, &permission)?;
    Ok(result.to_json())
}

fn call_agent_revoke_requester_permission(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    fields.finish();
    let result =
        handfast::Agent::revoke_requester_permission(&mut *host.get(step.on()), now, peer)?;
    Ok(result.to_json())
}

fn call_agent_requester_permissions(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::requester_permissions(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_sign_contract(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
    let worker: handfast::RootId = fields.get("worker")?;
    let terms: handfast::task::TaskTerms = fields.get_or("terms", Default::default())?;
    let input: handfast::Json = fields.get("input")?;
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
    let chain: handfast::Chain = fields.get("chain")?;
    let key: handfast::SigningKey = fields.get("key")?;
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
    let requester: handfast::RootId = fields.get("requester")?;
    let worker: handfast::RootId = fields.get("worker")?;
    let known: Vec<handfast::Chain> = fields.get("known")?;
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

fn call_agent_permit_run(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let sandbox: handfast::guard::Sandbox = fields.get_or("sandbox", Default::default())?;
    let command: handfast::guard::RunCommand = fields.get_or("command", Default::default())?;
    fields.finish();
    let result = handfast::Agent::permit_run(
        &mut *host.get(step.on()),
        now,
        requester,
        id,
        &sandbox,
        &command,
    )?;
    Ok(result.to_json())
}

fn call_agent_issue_handle(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let upstream: String = fields.get("upstream")?;
    let lifetime: std::time::Duration = fields.get("lifetime")?;
    fields.finish();
    let result = handfast::Agent::issue_handle(
        &mut *host.get(step.on()),
        now,
        requester,
        id,
        &upstream,
        lifetime,
    )?;
    Ok(result.to_json())
}

fn call_agent_check_handle(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let requester: handfast::RootId = fields.get("requester")?;
    let id: handfast::task::TaskId = fields.get("id")?;
    let handle: String = fields.get("handle")?;
    let url: String = fields.get("url")?;
    fields.finish();
    let result = handfast::Agent::check_handle(
        &mut *host.get(step.on()),
        now,
        requester,
        id,
        &handle,
        &url,
    )?;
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
    let seed: handfast::Seed = fields.get_or("seed", super::step::random().into())?;
    let upstream: String = fields.get("upstream")?;
    let lifetime: std::time::Duration = fields.get("lifetime")?;
    fields.finish();
    let result = handfast::guard::CredentialTable::issue(
        &mut *host.get(step.on()),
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
    let result =
        handfast::guard::CredentialTable::check(&mut *host.get(step.on()), now, &handle, &url)?;
    Ok(result.to_json())
}

fn call_credential_table_end(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::guard::CredentialTable::end(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_agent_share(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let service: String = fields.get("service")?;
    let options: handfast::ShareOptions = fields.get_or("options", Default::default())?;
    fields.finish();
    let result = handfast::Agent::share(&mut *host.get(step.on()), now, peer, &service, options)?;
    Ok(result.to_json())
}

fn call_agent_unshare(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let service: String = fields.get("service")?;
    fields.finish();
    let result = handfast::Agent::unshare(&mut *host.get(step.on()), now, peer, &service)?;
    Ok(result.to_json())
}

fn call_agent_shares(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    fields.finish();
    let result = handfast::Agent::shares(&mut *host.get(step.on()));
    Ok(result.to_json())
}

fn call_driver_serve(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let peer: handfast::RootId = fields.get("peer")?;
    let service: String = fields.get("service")?;
    let address: Option<String> = fields.get_or("address", Default::default())?;
    fields.finish();
    let result =
        handfast::driver::Driver::serve(&mut *host.get(step.on()), peer, &service, address)?;
    Ok(result.to_json())
}

fn call_driver_next_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::next_request(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_answer_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let ticket: u64 = fields.get("ticket")?;
    let response: handfast::ServiceResponse = fields.get("response")?;
    fields.finish();
    let result =
        handfast::driver::Driver::answer_request(&mut *host.get(step.on()), now, ticket, response)?;
    Ok(result.to_json())
}

fn call_driver_refuse_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::refuse_request(&mut *host.get(step.on()), ticket);
    Ok(result.to_json())
}

fn call_driver_start_request(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let service: String = fields.get("service")?;
    let base: String = fields.get("base")?;
    let request: handfast::driver::ServiceRequest = fields.get("request")?;
    let timeout: Option<std::time::Duration> = fields.get_or("timeout", Default::default())?;
    fields.finish();
    let result = handfast::driver::Driver::start_request(
        &mut *host.get(step.on()),
        now,
        peer,
        &service,
        &base,
        request,
        timeout,
    )?;
    Ok(result.to_json())
}

fn call_driver_take_response(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::take_response(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_body_room(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::body_room(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_write_body(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    let bytes: Vec<u8> = fields.get("bytes")?;
    let is_last: bool = fields.get("is_last")?;
    fields.finish();
    let result =
        handfast::driver::Driver::write_body(&mut *host.get(step.on()), ticket, &bytes, is_last)?;
    Ok(result.to_json())
}

fn call_driver_read_body(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::read_body(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_driver_ask_for_services(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let now: handfast::Timestamp = fields.get_or("now", std::time::SystemTime::now().into())?;
    let peer: handfast::RootId = fields.get("peer")?;
    let timeout: Option<std::time::Duration> = fields.get_or("timeout", Default::default())?;
    fields.finish();
    let result =
        handfast::driver::Driver::ask_for_services(&mut *host.get(step.on()), now, peer, timeout)?;
    Ok(result.to_json())
}

fn call_driver_take_services(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let ticket: u64 = fields.get("ticket")?;
    fields.finish();
    let result = handfast::driver::Driver::take_services(&mut *host.get(step.on()), ticket)?;
    Ok(result.to_json())
}

fn call_agent_earlier_agreement(host: &mut Host, step: &Step) -> Result<Value> {
    let mut fields = Fields::of(step.args);
    let context: String = fields.get("context")?;
    fields.finish();
    let result = handfast::Agent::earlier_agreement(&mut *host.get(step.on()), &context)?;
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

impl FromJson for handfast::UntrustedText {
    fn from_json(value: &Value) -> Result<Self> {
        Ok(text(value).into())
    }
}

impl ToJson for handfast::UntrustedText {
    fn to_json(&self) -> Value {
        json!(self.as_str())
    }
}

impl ToJson for handfast::Details {
    fn to_json(&self) -> Value {
        json!({ "reason": self.reason.to_json(), "position": self.position.to_json(), "suggestion": self.suggestion.to_json(), "limit": self.limit.to_json(), "retry_after_ms": self.retry_after_ms.to_json(), "version": self.version.to_json(), "paths": self.paths.to_json(), "key": self.key.to_json() })
    }
}

impl FromJson for handfast::Seed {
    fn from_json(value: &Value) -> Result<Self> {
        bytes::<32>(value).map(Self::from)
    }
}

impl FromJson for handfast::Chain {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::Chain {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::SigningKey {
    fn from_json(value: &Value) -> Result<Self> {
        bytes::<32>(value).map(Self::from)
    }
}

impl FromJson for handfast::StoreKey {
    fn from_json(value: &Value) -> Result<Self> {
        bytes::<32>(value).map(Self::from)
    }
}

impl FromJson for handfast::Budget {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                burst: fields.get_or("burst", default.burst)?,
                refill: fields.get_or("refill", default.refill)?,
            })
        })
    }
}

impl ToJson for handfast::Budget {
    fn to_json(&self) -> Value {
        json!({ "burst": self.burst.to_json(), "refill": self.refill.to_json() })
    }
}

impl FromJson for handfast::Policy {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                root_only: fields.get_or("root_only", default.root_only)?,
                auto_accept_moves: fields.get_or("auto_accept_moves", default.auto_accept_moves)?,
                accept_requests: fields.get_or("accept_requests", default.accept_requests)?,
                guest_budget: fields.get_or("guest_budget", default.guest_budget)?,
            })
        })
    }
}

impl ToJson for handfast::Policy {
    fn to_json(&self) -> Value {
        json!({ "root_only": self.root_only.to_json(), "auto_accept_moves": self.auto_accept_moves.to_json(), "accept_requests": self.accept_requests.to_json(), "guest_budget": self.guest_budget.to_json() })
    }
}

impl FromJson for handfast::Options {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                store_key: fields.get_or("store_key", default.store_key)?,
                profiles: fields.get_or("profiles", default.profiles)?,
                allow_local_addresses: fields
                    .get_or("allow_local_addresses", default.allow_local_addresses)?,
                trust_own_relay: fields.get_or("trust_own_relay", default.trust_own_relay)?,
                policy: fields.get_or("policy", default.policy)?,
            })
        })
    }
}

impl FromJson for handfast::Record {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { key: fields.get("key")?, value: fields.get("value")? })
        })
    }
}

impl FromJson for handfast::RootId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::RootId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::Address {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::Address {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::DepositToken {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::DepositToken {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::Destination {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| match fields.get::<String>("type")?.as_str() {
            "mailbox" => {
                Ok(Self::Mailbox { address: fields.get("address")?, token: fields.get("token")? })
            }
            "code_maker" => Ok(Self::CodeMaker { channel: fields.get("channel")? }),
            "code_user" => Ok(Self::CodeUser { channel: fields.get("channel")? }),
            other => panic!("there is no variant named {other}"),
        })
    }
}

impl ToJson for handfast::Destination {
    fn to_json(&self) -> Value {
        match self {
            Self::Mailbox { address, token } => {
                json!({ "type": "mailbox", "address": address.to_json(), "token": token.to_json() })
            }
            Self::CodeMaker { channel } => {
                json!({ "type": "code_maker", "channel": channel.to_json() })
            }
            Self::CodeUser { channel } => {
                json!({ "type": "code_user", "channel": channel.to_json() })
            }
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::Packet {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { to: fields.get("to")?, bytes: fields.get("bytes")? })
        })
    }
}

impl ToJson for handfast::Packet {
    fn to_json(&self) -> Value {
        json!({ "to": self.to.to_json(), "bytes": self.bytes.to_json() })
    }
}

impl FromJson for handfast::ItemId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::ItemId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::Topic {
    fn to_json(&self) -> Value {
        match self {
            Self::Pairing {} => json!("pairing"),
            Self::Move {} => json!("move"),
            Self::Unblock {} => json!("unblock"),
            Self::Policy {} => json!("policy"),
            Self::Permissions {} => json!("permissions"),
            Self::Consent {} => json!("consent"),
            Self::Negotiation {} => json!("negotiation"),
            Self::Budget {} => json!("budget"),
            Self::Delegation {} => json!("delegation"),
            Self::Name {} => json!("name"),
            Self::History {} => json!("history"),
            Self::Withdrawal {} => json!("withdrawal"),
            Self::Approvers {} => json!("approvers"),
            Self::Share {} => json!("share"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::PairingFailure {
    fn to_json(&self) -> Value {
        match self {
            Self::Refused {} => json!("refused"),
            Self::Declined {} => json!("declined"),
            Self::DeclinedByPeer {} => json!("declined_by_peer"),
            Self::Expired {} => json!("expired"),
            Self::Cancelled {} => json!("cancelled"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::MessageId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::MessageId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::ThreadId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::ThreadId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::Untrusted {
    fn from_json(value: &Value) -> Result<Self> {
        Vec::from_json(value).map(Self::new)
    }
}

impl ToJson for handfast::Untrusted {
    fn to_json(&self) -> Value {
        self.as_bytes().to_vec().to_json()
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

impl FromJson for handfast::Artifact {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                hash: fields.get("hash")?,
                size: fields.get("size")?,
                ticket: fields.get("ticket")?,
            })
        })
    }
}

impl ToJson for handfast::Artifact {
    fn to_json(&self) -> Value {
        json!({ "hash": self.hash.to_json(), "size": self.size.to_json(), "ticket": self.ticket.to_json() })
    }
}

impl ToJson for handfast::FileState {
    fn to_json(&self) -> Value {
        match self {
            Self::Offered {} => json!("offered"),
            Self::Fetched {} => json!("fetched"),
            Self::Failed {} => json!("failed"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::FileStatus {
    fn to_json(&self) -> Value {
        json!({ "peer": self.peer.to_json(), "id": self.id.to_json(), "outgoing": self.outgoing.to_json(), "thread": self.thread.to_json(), "name": self.name.to_json(), "size": self.size.to_json(), "hash": self.hash.to_json(), "state": self.state.to_json(), "transferred": self.transferred.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl ToJson for handfast::DeliveryFailure {
    fn to_json(&self) -> Value {
        match self {
            Self::Refused {} => json!("refused"),
            Self::BondEnded {} => json!("bond_ended"),
            Self::OutboxFull {} => json!("outbox_full"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::AgreementState {
    fn to_json(&self) -> Value {
        match self {
            Self::Open {} => json!("open"),
            Self::Agreed {} => json!("agreed"),
            Self::Withdrawn {} => json!("withdrawn"),
            Self::Contested {} => json!("contested"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::AgreementStatus {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "kind": self.kind.to_json(), "version": self.version.to_json(), "state": self.state.to_json(), "roots": self.roots.to_json(), "approved": self.approved.to_json(), "withdrawn": self.withdrawn.to_json(), "from": self.from.to_json(), "unreached": self.unreached.to_json() })
    }
}

impl FromJson for handfast::NegotiationId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::NegotiationId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::NegotiationState {
    fn to_json(&self) -> Value {
        match self {
            Self::Opening {} => json!("opening"),
            Self::Open {} => json!("open"),
            Self::Ratifying {} => json!("ratifying"),
            Self::Agreed {} => json!("agreed"),
            Self::Closed {} => json!("closed"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::CloseReason {
    fn to_json(&self) -> Value {
        match self {
            Self::Abandoned {} => json!("abandoned"),
            Self::Declined {} => json!("declined"),
            Self::Expired {} => json!("expired"),
            Self::Withdrawn {} => json!("withdrawn"),
            Self::Refused {} => json!("refused"),
            Self::BondEnded {} => json!("bond_ended"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::Turn {
    fn to_json(&self) -> Value {
        match self {
            Self::Mine {} => json!("mine"),
            Self::Theirs {} => json!("theirs"),
            Self::Either {} => json!("either"),
            Self::Nobody {} => json!("nobody"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::NegotiationStatus {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "peer": self.peer.to_json(), "state": self.state.to_json(), "close_reason": self.close_reason.to_json(), "turn": self.turn.to_json(), "turns_left": self.turns_left.to_json(), "deadline": self.deadline.to_json(), "version": self.version.to_json(), "proposal": self.proposal.to_json(), "waiting_here": self.waiting_here.to_json(), "waiting_there": self.waiting_there.to_json(), "context": self.context.to_json(), "goal": self.goal.to_json(), "criteria": self.criteria.to_json(), "discretion": self.discretion.to_json() })
    }
}

impl FromJson for handfast::grant::GrantId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::grant::GrantId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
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

impl FromJson for handfast::grant::GrantHolder {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| match fields.get::<String>("type")?.as_str() {
            "this_agent" => Ok(Self::ThisAgent {}),
            "contact" => Ok(Self::Contact { peer: fields.get("peer")? }),
            "key" => Ok(Self::Key { key: fields.get("key")? }),
            other => panic!("there is no variant named {other}"),
        })
    }
}

impl ToJson for handfast::grant::GrantHolder {
    fn to_json(&self) -> Value {
        match self {
            Self::ThisAgent {} => json!({ "type": "this_agent",  }),
            Self::Contact { peer } => json!({ "type": "contact", "peer": peer.to_json() }),
            Self::Key { key } => json!({ "type": "key", "key": key.to_json() }),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::grant::GrantState {
    fn to_json(&self) -> Value {
        match self {
            Self::AwaitingApproval {} => json!("awaiting_approval"),
            Self::Declined {} => json!("declined"),
            Self::Live {} => json!("live"),
            Self::Revoked {} => json!("revoked"),
            Self::Ended {} => json!("ended"),
            _ => unreachable!("the dispatch is stale"),
        }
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

impl ToJson for handfast::grant::GrantStatus {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "principal": self.principal.to_json(), "holder": self.holder.to_json(), "state": self.state.to_json(), "scope": self.scope.to_json(), "grant": self.grant.to_json(), "expires_at": self.expires_at.to_json(), "ends_at": self.ends_at.to_json(), "uses": self.uses.to_json(), "spent": self.spent.to_json() })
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

impl ToJson for handfast::task::TaskState {
    fn to_json(&self) -> Value {
        match self {
            Self::Requested {} => json!("requested"),
            Self::AwaitingConsent {} => json!("awaiting_consent"),
            Self::Ready {} => json!("ready"),
            Self::Unknown {} => json!("unknown"),
            Self::Running {} => json!("running"),
            Self::Stopping {} => json!("stopping"),
            Self::Finished {} => json!("finished"),
            Self::Refused {} => json!("refused"),
            Self::Cancelled {} => json!("cancelled"),
            Self::Expired {} => json!("expired"),
            Self::AwaitingGrant {} => json!("awaiting_grant"),
            _ => unreachable!("the dispatch is stale"),
        }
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

impl ToJson for handfast::task::TaskStatus {
    fn to_json(&self) -> Value {
        json!({ "requester": self.requester.to_json(), "worker": self.worker.to_json(), "id": self.id.to_json(), "revision": self.revision.to_json(), "state": self.state.to_json(), "contract": self.contract.to_json(), "context": self.context.to_json(), "runway": self.runway.to_json(), "receipt": self.receipt.to_json(), "result": self.result.to_json(), "fault": self.fault.to_json(), "capabilities": self.capabilities.to_json(), "is_final": self.is_final.to_json(), "succeeded": self.succeeded.to_json() })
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

impl ToJson for handfast::task::Work {
    fn to_json(&self) -> Value {
        json!({ "requester": self.requester.to_json(), "terms": self.terms.to_json(), "input": self.input.to_json() })
    }
}

impl ToJson for handfast::grant::ProofId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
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

impl ToJson for handfast::Awaited {
    fn to_json(&self) -> Value {
        match self {
            Self::Delivery {} => json!("delivery"),
            Self::Confirmation {} => json!("confirmation"),
            Self::Keys {} => json!("keys"),
            Self::Upgrade {} => json!("upgrade"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::Event {
    fn to_json(&self) -> Value {
        match self {
            Self::ApprovalNeeded { item, topic, peer } => {
                json!({ "type": "approval_needed", "item": item.to_json(), "topic": topic.to_json(), "peer": peer.to_json() })
            }
            Self::ApprovalLapsed { item } => {
                json!({ "type": "approval_lapsed", "item": item.to_json() })
            }
            Self::Bonded { peer } => json!({ "type": "bonded", "peer": peer.to_json() }),
            Self::BondConfirmed { peer } => {
                json!({ "type": "bond_confirmed", "peer": peer.to_json() })
            }
            Self::PairingFailed { peer, reason } => {
                json!({ "type": "pairing_failed", "peer": peer.to_json(), "reason": reason.to_json() })
            }
            Self::Message { peer, id, thread, body } => {
                json!({ "type": "message", "peer": peer.to_json(), "id": id.to_json(), "thread": thread.to_json(), "body": body.to_json() })
            }
            Self::Artifact { peer, id, thread, artifact } => {
                json!({ "type": "artifact", "peer": peer.to_json(), "id": id.to_json(), "thread": thread.to_json(), "artifact": artifact.to_json() })
            }
            Self::File { file } => json!({ "type": "file", "file": file.to_json() }),
            Self::Delivered { peer, ids } => {
                json!({ "type": "delivered", "peer": peer.to_json(), "ids": ids.to_json() })
            }
            Self::Undelivered { peer, ids, reason } => {
                json!({ "type": "undelivered", "peer": peer.to_json(), "ids": ids.to_json(), "reason": reason.to_json() })
            }
            Self::Refused { peer, error } => {
                json!({ "type": "refused", "peer": peer.to_json(), "error": error.to_json() })
            }
            Self::ThreadClosed { peer, thread } => {
                json!({ "type": "thread_closed", "peer": peer.to_json(), "thread": thread.to_json() })
            }
            Self::Gap { peer, count } => {
                json!({ "type": "gap", "peer": peer.to_json(), "count": count.to_json() })
            }
            Self::Forked { peer, here } => {
                json!({ "type": "forked", "peer": peer.to_json(), "here": here.to_json() })
            }
            Self::BondEnded { peer, by_peer } => {
                json!({ "type": "bond_ended", "peer": peer.to_json(), "by_peer": by_peer.to_json() })
            }
            Self::PeerRenewed { peer, leaf } => {
                json!({ "type": "peer_renewed", "peer": peer.to_json(), "leaf": leaf.to_json() })
            }
            Self::PeerMoved { peer, address } => {
                json!({ "type": "peer_moved", "peer": peer.to_json(), "address": address.to_json() })
            }
            Self::Reached { peer } => json!({ "type": "reached", "peer": peer.to_json() }),
            Self::LeafExpiring { at } => json!({ "type": "leaf_expiring", "at": at.to_json() }),
            Self::LeafNotStarted { at } => {
                json!({ "type": "leaf_not_started", "at": at.to_json() })
            }
            Self::Restored {} => json!({ "type": "restored",  }),
            Self::AgreementChanged { status } => {
                json!({ "type": "agreement_changed", "status": status.to_json() })
            }
            Self::Agreed { context, version } => {
                json!({ "type": "agreed", "context": context.to_json(), "version": version.to_json() })
            }
            Self::NegotiationChanged { status } => {
                json!({ "type": "negotiation_changed", "status": status.to_json() })
            }
            Self::MailboxChanged { token_hash } => {
                json!({ "type": "mailbox_changed", "token_hash": token_hash.to_json() })
            }
            Self::GrantChanged { status } => {
                json!({ "type": "grant_changed", "status": status.to_json() })
            }
            Self::TaskChanged { status } => {
                json!({ "type": "task_changed", "status": status.to_json() })
            }
            Self::TaskStarted { work } => json!({ "type": "task_started", "work": work.to_json() }),
            Self::RequestAdmitted { caller } => {
                json!({ "type": "request_admitted", "caller": caller.to_json() })
            }
            Self::AgreementUndelivered { context, version, peer, reason } => {
                json!({ "type": "agreement_undelivered", "context": context.to_json(), "version": version.to_json(), "peer": peer.to_json(), "reason": reason.to_json() })
            }
            Self::OutboxOverflowed { peer } => {
                json!({ "type": "outbox_overflowed", "peer": peer.to_json() })
            }
            Self::Silent { peer, awaited, since } => {
                json!({ "type": "silent", "peer": peer.to_json(), "awaited": awaited.to_json(), "since": since.to_json() })
            }
            Self::PeerOutdated { peer } => {
                json!({ "type": "peer_outdated", "peer": peer.to_json() })
            }
            Self::Replaced { peer } => json!({ "type": "replaced", "peer": peer.to_json() }),
            Self::ArchiveNeeded { key } => {
                json!({ "type": "archive_needed", "key": key.to_json() })
            }
            Self::Recovered { peer, former } => {
                json!({ "type": "recovered", "peer": peer.to_json(), "former": former.to_json() })
            }
            Self::CommitmentConflict { peer } => {
                json!({ "type": "commitment_conflict", "peer": peer.to_json() })
            }
            Self::ApprovalsChanged {} => json!({ "type": "approvals_changed",  }),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::Notice {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "stored": self.stored.to_json(), "event": self.event.to_json() })
    }
}

impl ToJson for handfast::ApprovalCode {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::Prompt {
    fn to_json(&self) -> Value {
        json!({ "item": self.item.to_json(), "text": self.text.to_json(), "code": self.code.to_json(), "request": self.request.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl ToJson for handfast::Output {
    fn to_json(&self) -> Value {
        json!({ "packets": self.packets.to_json(), "events": self.events.to_json(), "prompts": self.prompts.to_json(), "deadline": self.deadline.to_json() })
    }
}

impl ToJson for handfast::Change {
    fn to_json(&self) -> Value {
        json!({ "key": self.key.to_json(), "value": self.value.to_json() })
    }
}

impl ToJson for handfast::Batch {
    fn to_json(&self) -> Value {
        json!({ "revision": self.revision.to_json(), "changes": self.changes.to_json() })
    }
}

impl FromJson for handfast::PairingCode {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::PairingCode {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::Proposal {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                scope: fields.get_or("scope", default.scope)?,
                single_negotiation: fields
                    .get_or("single_negotiation", default.single_negotiation)?,
                note: fields.get_or("note", default.note)?,
            })
        })
    }
}

impl FromJson for handfast::InviteOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                lifetime: fields.get_or("lifetime", default.lifetime)?,
                uses: fields.get_or("uses", default.uses)?,
            })
        })
    }
}

impl FromJson for handfast::InviteId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::InviteId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::Invite {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "link": self.link.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl ToJson for handfast::InviteStatus {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "expires_at": self.expires_at.to_json(), "uses_left": self.uses_left.to_json() })
    }
}

impl FromJson for handfast::PairingId {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::PairingId {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::PairingState {
    fn to_json(&self) -> Value {
        match self {
            Self::CodeOffered {} => json!("code_offered"),
            Self::InviteOffered {} => json!("invite_offered"),
            Self::Calling {} => json!("calling"),
            Self::CodeUsed {} => json!("code_used"),
            Self::WaitingForYou {} => json!("waiting_for_you"),
            Self::WaitingForPeer {} => json!("waiting_for_peer"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl ToJson for handfast::PairingStatus {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "state": self.state.to_json(), "peer": self.peer.to_json(), "name": self.name.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl ToJson for handfast::LinkInfo {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "address": self.address.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl FromJson for handfast::Proof {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| match fields.get::<String>("type")?.as_str() {
            "code" => Ok(Self::Code { code: fields.get("code")? }),
            "root" => Ok(Self::Root { signature: fields.get("signature")? }),
            "approver" => Ok(Self::Approver {
                approver: fields.get("approver")?,
                signature: fields.get("signature")?,
            }),
            other => panic!("there is no variant named {other}"),
        })
    }
}

impl ToJson for handfast::PendingItem {
    fn to_json(&self) -> Value {
        json!({ "item": self.item.to_json(), "topic": self.topic.to_json(), "peer": self.peer.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl ToJson for handfast::OpenQuestion {
    fn to_json(&self) -> Value {
        json!({ "item": self.item.to_json(), "topic": self.topic.to_json(), "peer": self.peer.to_json(), "text": self.text.to_json(), "expires_at": self.expires_at.to_json() })
    }
}

impl FromJson for handfast::approver::ApproverKey {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                name: fields.get("name")?,
                public_key: fields.get("public_key")?,
                origin: fields.get("origin")?,
                rp_id: fields.get("rp_id")?,
            })
        })
    }
}

impl ToJson for handfast::approver::ApproverKey {
    fn to_json(&self) -> Value {
        json!({ "name": self.name.to_json(), "public_key": self.public_key.to_json(), "origin": self.origin.to_json(), "rp_id": self.rp_id.to_json() })
    }
}

impl FromJson for handfast::approver::ApproverCertificate {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                id: fields.get("id")?,
                root: fields.get("root")?,
                number: fields.get("number")?,
                device: fields.get("device")?,
                key: fields.get("key")?,
            })
        })
    }
}

impl ToJson for handfast::approver::ApproverCertificate {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "root": self.root.to_json(), "number": self.number.to_json(), "device": self.device.to_json(), "key": self.key.to_json() })
    }
}

impl ToJson for handfast::ApproverStatus {
    fn to_json(&self) -> Value {
        json!({ "certificate": self.certificate.to_json(), "is_removed": self.is_removed.to_json(), "is_suspended": self.is_suspended.to_json(), "is_linked": self.is_linked.to_json(), "last_heard": self.last_heard.to_json() })
    }
}

impl ToJson for handfast::ApproverLink {
    fn to_json(&self) -> Value {
        json!({ "person": self.person.to_json(), "name": self.name.to_json(), "certificate": self.certificate.to_json(), "is_open": self.is_open.to_json() })
    }
}

impl ToJson for handfast::ApproverQuestion {
    fn to_json(&self) -> Value {
        json!({ "person": self.person.to_json(), "item": self.item.to_json(), "peer": self.peer.to_json(), "asker": self.asker.to_json(), "text": self.text.to_json(), "changes": self.changes.to_json(), "to_sign": self.to_sign.to_json(), "challenge": self.challenge.to_json(), "needs_root": self.needs_root.to_json(), "expires_at": self.expires_at.to_json(), "is_answered": self.is_answered.to_json(), "refusal": self.refusal.to_json() })
    }
}

impl FromJson for handfast::SendOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                id: fields.get_or("id", default.id)?,
                thread: fields.get_or("thread", default.thread)?,
            })
        })
    }
}

impl ToJson for handfast::BondState {
    fn to_json(&self) -> Value {
        match self {
            Self::Unconfirmed {} => json!("unconfirmed"),
            Self::Active {} => json!("active"),
            Self::Moving {} => json!("moving"),
            Self::Closed {} => json!("closed"),
            Self::Revoked {} => json!("revoked"),
            Self::Blocked {} => json!("blocked"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::Permissions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                messages: fields.get_or("messages", default.messages)?,
                artifacts: fields.get_or("artifacts", default.artifacts)?,
                agreements: fields.get_or("agreements", default.agreements)?,
                tasks: fields.get_or("tasks", default.tasks)?,
                budget: fields.get_or("budget", default.budget)?,
            })
        })
    }
}

impl ToJson for handfast::Permissions {
    fn to_json(&self) -> Value {
        json!({ "messages": self.messages.to_json(), "artifacts": self.artifacts.to_json(), "agreements": self.agreements.to_json(), "tasks": self.tasks.to_json(), "budget": self.budget.to_json() })
    }
}

impl ToJson for handfast::Contact {
    fn to_json(&self) -> Value {
        json!({ "peer": self.peer.to_json(), "name": self.name.to_json(), "address": self.address.to_json(), "leaf_expires_at": self.leaf_expires_at.to_json(), "state": self.state.to_json(), "profiles": self.profiles.to_json(), "scope": self.scope.to_json(), "single_negotiation": self.single_negotiation.to_json(), "permissions": self.permissions.to_json(), "reached": self.reached.to_json(), "unacknowledged": self.unacknowledged.to_json(), "last_heard": self.last_heard.to_json() })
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
                rank: fields.get("rank")?,
            })
        })
    }
}

impl ToJson for handfast::identity::Pin {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "leaf_key": self.leaf_key.to_json(), "leaf_hash": self.leaf_hash.to_json(), "address": self.address.to_json(), "not_before": self.not_before.to_json(), "not_after": self.not_after.to_json(), "rank": self.rank.to_json() })
    }
}

impl FromJson for handfast::RecoveryPhrase {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::RecoveryPhrase {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::Commitment {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::Commitment {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl ToJson for handfast::RecoveryStatus {
    fn to_json(&self) -> Value {
        json!({ "since": self.since.to_json(), "contested_since": self.contested_since.to_json(), "former": self.former.to_json(), "successor": self.successor.to_json(), "commitments": self.commitments.to_json() })
    }
}

impl FromJson for handfast::relay::Errand {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| match fields.get::<String>("type")?.as_str() {
            "poll" => Ok(Self::Poll { cursor: fields.get("cursor")?, wait: fields.get("wait")? }),
            "take_channel" => Ok(Self::TakeChannel {}),
            "deposit" => Ok(Self::Deposit {
                packet: fields.get("packet")?,
                code_relay: fields.get("code_relay")?,
            }),
            "upload" => Ok(Self::Upload { sealed: fields.get("sealed")? }),
            "download" => {
                Ok(Self::Download { peer: fields.get("peer")?, hash: fields.get("hash")? })
            }
            "delete_artifact" => Ok(Self::DeleteArtifact { hash: fields.get("hash")? }),
            other => panic!("there is no variant named {other}"),
        })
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

impl ToJson for handfast::relay::RelayAnswer {
    fn to_json(&self) -> Value {
        json!({ "packets": self.packets.to_json(), "cursor": self.cursor.to_json(), "channel": self.channel.to_json(), "artifact": self.artifact.to_json() })
    }
}

impl FromJson for handfast::driver::DriverOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                relay: fields.get_or("relay", default.relay)?,
                keep_events: fields.get_or("keep_events", default.keep_events)?,
                leave_prompts: fields.get_or("leave_prompts", default.leave_prompts)?,
                shared_store: fields.get_or("shared_store", default.shared_store)?,
            })
        })
    }
}

impl ToJson for handfast::FilePart {
    fn to_json(&self) -> Value {
        json!({ "file": self.file.to_json(), "number": self.number.to_json(), "hash": self.hash.to_json() })
    }
}

impl ToJson for handfast::driver::RelayRequest {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.to_json(), "http": self.http.to_json(), "part": self.part.to_json(), "must_be_public": self.must_be_public.to_json(), "stall": self.stall.to_json(), "max_response": self.max_response.to_json() })
    }
}

impl ToJson for handfast::driver::EventWarning {
    fn to_json(&self) -> Value {
        json!({ "event": self.event.to_json(), "message": self.message.to_json() })
    }
}

impl ToJson for handfast::driver::Trouble {
    fn to_json(&self) -> Value {
        json!({ "relay": self.relay.to_json(), "error": self.error.to_json(), "status": self.status.to_json(), "message": self.message.to_json() })
    }
}

impl ToJson for handfast::driver::Agenda {
    fn to_json(&self) -> Value {
        json!({ "requests": self.requests.to_json(), "abandoned": self.abandoned.to_json(), "sent": self.sent.to_json(), "events": self.events.to_json(), "warnings": self.warnings.to_json(), "troubles": self.troubles.to_json(), "discard": self.discard.to_json(), "renewal_due": self.renewal_due.to_json(), "wait": self.wait.to_json() })
    }
}

impl FromJson for handfast::FileOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                thread: fields.get_or("thread", default.thread)?,
                attachment: fields.get_or("attachment", default.attachment)?,
            })
        })
    }
}

impl ToJson for handfast::driver::OfferedCode {
    fn to_json(&self) -> Value {
        json!({ "code": self.code.to_json(), "pairing": self.pairing.to_json() })
    }
}

impl ToJson for handfast::driver::FileChunk {
    fn to_json(&self) -> Value {
        json!({ "bytes": self.bytes.to_json(), "is_last": self.is_last.to_json() })
    }
}

impl FromJson for handfast::Json {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
    }
}

impl ToJson for handfast::Json {
    fn to_json(&self) -> Value {
        json!(self.to_string())
    }
}

impl FromJson for handfast::driver::NegotiationMove {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| match fields.get::<String>("type")?.as_str() {
            "propose" => Ok(Self::Propose { content: fields.get("content")? }),
            "accept" => Ok(Self::Accept {}),
            "close" => Ok(Self::Close {}),
            other => panic!("there is no variant named {other}"),
        })
    }
}

impl ToJson for handfast::driver::EvidenceFile {
    fn to_json(&self) -> Value {
        json!({ "name": self.name.to_json(), "text": self.text.to_json(), "appends": self.appends.to_json() })
    }
}

impl FromJson for handfast::driver::Luggage {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { key: fields.get("key")?, value: fields.get("value")? })
        })
    }
}

impl ToJson for handfast::driver::Luggage {
    fn to_json(&self) -> Value {
        json!({ "key": self.key.to_json(), "value": self.value.to_json() })
    }
}

impl ToJson for handfast::driver::Departure {
    fn to_json(&self) -> Value {
        json!({ "handover": self.handover.to_json(), "batch": self.batch.to_json() })
    }
}

impl FromJson for handfast::consent::Strength {
    fn from_json(value: &Value) -> Result<Self> {
        match text(value) {
            "host" => Ok(Self::Host {}),
            "confirmed" => Ok(Self::Confirmed {}),
            "person" => Ok(Self::Person {}),
            other => panic!("there is no variant named {other}"),
        }
    }
}

impl ToJson for handfast::consent::Strength {
    fn to_json(&self) -> Value {
        match self {
            Self::Host {} => json!("host"),
            Self::Confirmed {} => json!("confirmed"),
            Self::Person {} => json!("person"),
            _ => unreachable!("the dispatch is stale"),
        }
    }
}

impl FromJson for handfast::AgreementOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                kind: fields.get_or("kind", default.kind)?,
                root_required: fields.get_or("root_required", default.root_required)?,
                least: fields.get_or("least", default.least)?,
            })
        })
    }
}

impl FromJson for handfast::Brief {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                goal: fields.get("goal")?,
                criteria: fields.get("criteria")?,
                discretion: fields.get("discretion")?,
                turns: fields.get("turns")?,
                deadline: fields.get("deadline")?,
                root_required: fields.get("root_required")?,
                least: fields.get("least")?,
            })
        })
    }
}

impl ToJson for handfast::Brief {
    fn to_json(&self) -> Value {
        json!({ "goal": self.goal.to_json(), "criteria": self.criteria.to_json(), "discretion": self.discretion.to_json(), "turns": self.turns.to_json(), "deadline": self.deadline.to_json(), "root_required": self.root_required.to_json(), "least": self.least.to_json() })
    }
}

impl ToJson for handfast::wallet::Review {
    fn to_json(&self) -> Value {
        json!({ "text": self.text.to_json(), "to_sign": self.to_sign.to_json() })
    }
}

impl FromJson for handfast::identity::RootCertificate {
    fn from_json(value: &Value) -> Result<Self> {
        text(value).parse()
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
                least: fields.get_or("least", default.least)?,
            })
        })
    }
}

impl ToJson for handfast::consent::Terms {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "kind": self.kind.to_json(), "version": self.version.to_json(), "roots": self.roots.to_json(), "root_required": self.root_required.to_json(), "least": self.least.to_json() })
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
                least: fields.get("least")?,
                content: fields.get("content")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Subject {
    fn to_json(&self) -> Value {
        json!({ "context": self.context.to_json(), "kind": self.kind.to_json(), "version": self.version.to_json(), "roots": self.roots.to_json(), "root_required": self.root_required.to_json(), "least": self.least.to_json(), "content": self.content.to_json() })
    }
}

impl ToJson for handfast::consent::Approval {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "subject": self.subject.to_json(), "at": self.at.to_json(), "chain": self.chain.to_json(), "certificate": self.certificate.to_json(), "firm": self.firm.to_json(), "amends": self.amends.to_json() })
    }
}

impl ToJson for handfast::consent::Withdrawal {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "context": self.context.to_json(), "version": self.version.to_json(), "at": self.at.to_json(), "chain": self.chain.to_json(), "certificate": self.certificate.to_json(), "consent": self.consent.to_json() })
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
                retirements: fields.get_or("retirements", default.retirements)?,
                root_required: fields.get_or("root_required", default.root_required)?,
                least: fields.get_or("least", default.least)?,
            })
        })
    }
}

impl FromJson for handfast::consent::SignedBy {
    fn from_json(value: &Value) -> Result<Self> {
        match text(value) {
            "root" => Ok(Self::Root {}),
            "host" => Ok(Self::Host {}),
            "approver" => Ok(Self::Approver {}),
            other => panic!("there is no variant named {other}"),
        }
    }
}

impl ToJson for handfast::consent::SignedBy {
    fn to_json(&self) -> Value {
        match self {
            Self::Root {} => json!("root"),
            Self::Host {} => json!("host"),
            Self::Approver {} => json!("approver"),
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
                certificate: fields.get("certificate")?,
                at: fields.get("at")?,
                firm: fields.get("firm")?,
                strength: fields.get("strength")?,
                name: fields.get("name")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Approver {
    fn to_json(&self) -> Value {
        json!({ "root": self.root.to_json(), "signed_by": self.signed_by.to_json(), "certificate": self.certificate.to_json(), "at": self.at.to_json(), "firm": self.firm.to_json(), "strength": self.strength.to_json(), "name": self.name.to_json() })
    }
}

impl FromJson for handfast::consent::Consent {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                terms: fields.get("terms")?,
                content: fields.get("content")?,
                approvers: fields.get("approvers")?,
                withdrawals: fields.get("withdrawals")?,
                brief: fields.get("brief")?,
                retirements: fields.get("retirements")?,
            })
        })
    }
}

impl ToJson for handfast::consent::Consent {
    fn to_json(&self) -> Value {
        json!({ "terms": self.terms.to_json(), "content": self.content.to_json(), "approvers": self.approvers.to_json(), "withdrawals": self.withdrawals.to_json(), "brief": self.brief.to_json(), "retirements": self.retirements.to_json() })
    }
}

impl ToJson for handfast::consent::Standing {
    fn to_json(&self) -> Value {
        json!({ "stands": self.stands.to_json(), "withdrawals": self.withdrawals.to_json(), "replaced_by": self.replaced_by.to_json(), "contested_by": self.contested_by.to_json() })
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
                allow_unsigned: fields.get_or("allow_unsigned", default.allow_unsigned)?,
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

impl ToJson for handfast::artifact::ArtifactProgress {
    fn to_json(&self) -> Value {
        json!({ "done": self.done.to_json(), "total": self.total.to_json() })
    }
}

impl FromJson for handfast::grant::GrantOffer {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                holder: fields.get_or("holder", default.holder)?,
                scope: fields.get_or("scope", default.scope)?,
                lifetime: fields.get_or("lifetime", default.lifetime)?,
                refreshable_for: fields.get_or("refreshable_for", default.refreshable_for)?,
                passes: fields.get_or("passes", default.passes)?,
            })
        })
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

impl ToJson for handfast::grant::Publication {
    fn to_json(&self) -> Value {
        json!({ "jwks": self.jwks.to_json(), "key_set": self.key_set.to_json(), "revocations": self.revocations.to_json() })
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

impl ToJson for handfast::grant::RequestProof {
    fn to_json(&self) -> Value {
        json!({ "key": self.key.to_json(), "id": self.id.to_json(), "remember_until": self.remember_until.to_json(), "grant": self.grant.to_json() })
    }
}

impl FromJson for handfast::task::TaskOffer {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                capability: fields.get_or("capability", default.capability)?,
                isolation: fields.get_or("isolation", default.isolation)?,
                budget: fields.get_or("budget", default.budget)?,
                uses: fields.get_or("uses", default.uses)?,
                refreshable_for: fields.get_or("refreshable_for", default.refreshable_for)?,
            })
        })
    }
}

impl ToJson for handfast::task::TaskOffer {
    fn to_json(&self) -> Value {
        json!({ "capability": self.capability.to_json(), "isolation": self.isolation.to_json(), "budget": self.budget.to_json(), "uses": self.uses.to_json(), "refreshable_for": self.refreshable_for.to_json() })
    }
}

impl FromJson for handfast::task::TaskOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                id: fields.get_or("id", default.id)?,
                resources: fields.get_or("resources", default.resources)?,
                upstreams: fields.get_or("upstreams", default.upstreams)?,
                budget: fields.get_or("budget", default.budget)?,
                isolation: fields.get_or("isolation", default.isolation)?,
                deadline: fields.get_or("deadline", default.deadline)?,
            })
        })
    }
}

impl FromJson for handfast::task::TaskCompletion {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                outcome: fields.get_or("outcome", default.outcome)?,
                value: fields.get_or("value", default.value)?,
                artifacts: fields.get_or("artifacts", default.artifacts)?,
                usage: fields.get_or("usage", default.usage)?,
                isolation: fields.get_or("isolation", default.isolation)?,
            })
        })
    }
}

impl FromJson for handfast::task::TaskName {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { requester: fields.get("requester")?, id: fields.get("id")? })
        })
    }
}

impl ToJson for handfast::task::TaskName {
    fn to_json(&self) -> Value {
        json!({ "requester": self.requester.to_json(), "id": self.id.to_json() })
    }
}

impl ToJson for handfast::task::TaskOutput {
    fn to_json(&self) -> Value {
        json!({ "value": self.value.to_json(), "files": self.files.to_json(), "contract": self.contract.to_json(), "receipt": self.receipt.to_json() })
    }
}

impl ToJson for handfast::ArchivePage {
    fn to_json(&self) -> Value {
        json!({ "agreements": self.agreements.to_json(), "negotiations": self.negotiations.to_json(), "tasks": self.tasks.to_json() })
    }
}

impl FromJson for handfast::task::StandingPermission {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                peer: fields.get("peer")?,
                capabilities: fields.get("capabilities")?,
                resources: fields.get("resources")?,
                upstreams: fields.get("upstreams")?,
                budget: fields.get("budget")?,
                isolation: fields.get("isolation")?,
                until: fields.get("until")?,
            })
        })
    }
}

impl ToJson for handfast::task::StandingPermission {
    fn to_json(&self) -> Value {
        json!({ "peer": self.peer.to_json(), "capabilities": self.capabilities.to_json(), "resources": self.resources.to_json(), "upstreams": self.upstreams.to_json(), "budget": self.budget.to_json(), "isolation": self.isolation.to_json(), "until": self.until.to_json() })
    }
}

impl ToJson for handfast::task::Contract {
    fn to_json(&self) -> Value {
        json!({ "hash": self.hash.to_json(), "requester": self.requester.to_json(), "worker": self.worker.to_json(), "input": self.input.to_json(), "terms": self.terms.to_json() })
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

impl ToJson for handfast::guard::OutboundUrl {
    fn to_json(&self) -> Value {
        json!({ "url": self.url.to_json(), "host": self.host.to_json(), "port": self.port.to_json() })
    }
}

impl ToJson for handfast::guard::Attachment {
    fn to_json(&self) -> Value {
        json!({ "upstream": self.upstream.to_json(), "target": self.target.to_json() })
    }
}

impl FromJson for handfast::ShareOptions {
    fn from_json(value: &Value) -> Result<Self> {
        let default = Self::default();
        Fields::read(value, |fields| {
            Ok(Self {
                address: fields.get_or("address", default.address)?,
                methods: fields.get_or("methods", default.methods)?,
                paths: fields.get_or("paths", default.paths)?,
            })
        })
    }
}

impl ToJson for handfast::Share {
    fn to_json(&self) -> Value {
        json!({ "peer": self.peer.to_json(), "service": self.service.to_json(), "address": self.address.to_json(), "methods": self.methods.to_json(), "paths": self.paths.to_json() })
    }
}

impl FromJson for handfast::driver::ServiceRequest {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self {
                method: fields.get("method")?,
                url: fields.get("url")?,
                headers: fields.get("headers")?,
                has_body: fields.get("has_body")?,
            })
        })
    }
}

impl ToJson for handfast::driver::ServiceRequest {
    fn to_json(&self) -> Value {
        json!({ "method": self.method.to_json(), "url": self.url.to_json(), "headers": self.headers.to_json(), "has_body": self.has_body.to_json() })
    }
}

impl ToJson for handfast::driver::ServedRequest {
    fn to_json(&self) -> Value {
        json!({ "ticket": self.ticket.to_json(), "request": self.request.to_json() })
    }
}

impl FromJson for handfast::ServiceResponse {
    fn from_json(value: &Value) -> Result<Self> {
        Fields::read(value, |fields| {
            Ok(Self { status: fields.get("status")?, headers: fields.get("headers")? })
        })
    }
}

impl ToJson for handfast::ServiceResponse {
    fn to_json(&self) -> Value {
        json!({ "status": self.status.to_json(), "headers": self.headers.to_json() })
    }
}

impl ToJson for handfast::driver::BodyChunk {
    fn to_json(&self) -> Value {
        json!({ "bytes": self.bytes.to_json(), "is_last": self.is_last.to_json() })
    }
}

impl ToJson for handfast::SharedService {
    fn to_json(&self) -> Value {
        json!({ "name": self.name.to_json(), "methods": self.methods.to_json(), "paths": self.paths.to_json() })
    }
}
