use handfast::crypto::Digest;
use handfast::relay::{Quota, Relay, RelayLimits};
use handfast::*;
use testkit::*;

use super::*;

const PART: usize = 960 << 10;

fn content(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(size as u64).fill(&mut bytes);
    bytes
}

fn offered(net: &mut Network, client: usize) -> FileStatus {
    net.settle();
    let Some(Event::File { file }) = net[client].take_next() else { panic!("no file") };
    file
}

/// Gives up after a minute of the virtual clock with no progress.
fn fetch(net: &mut Network, client: usize, file: &FileStatus) -> Result<Vec<u8>> {
    let reader = &mut net[client];
    let ticket = reader.driver.fetch_file(&reader.agent, file.peer, file.id)?;
    let (mut bytes, mut moved_at) = (Vec::new(), now());
    loop {
        net[client].turn();
        net.settle();
        let Some(chunk) = net[client].driver.take_chunk(ticket)? else {
            assert!(now().since(moved_at) < MINUTE, "stalled at {}", bytes.len());
            net.run(SECOND / 10);
            continue;
        };
        bytes.extend(chunk.bytes);
        moved_at = now();
        if chunk.is_last {
            net[client].turn();
            net.settle();
            return Ok(bytes);
        }
    }
}

fn bytes_at(net: &Network, relay: usize) -> usize {
    net.relays[relay].records.values().map(Vec::len).sum()
}

#[test]
fn a_file_has_a_name_a_turn_and_the_hash_of_its_content() {
    let (mut net, _, bob) = connected(1);
    for size in [0, 1, PART, PART + 1] {
        net[ALICE].send(bob, "before");
        let id = net[ALICE].send_file(bob, "plan.pdf", &content(size));
        net.settle();
        assert!(matches!(net[BOB].take_next(), Some(Event::Message { .. })));
        let file = offered(&mut net, BOB);
        assert_eq!((file.id, file.size, file.hash), (id, size as u64, Digest::of(&content(size))));
        assert!(file.name == "plan.pdf" && fetch(&mut net, BOB, &file) == Ok(content(size)));
        let sent = net[ALICE].agent.sent_file(bob, id).unwrap();
        assert_eq!((sent.state, sent.transferred), (FileState::Fetched, size as u64));
    }
}

#[test]
fn a_file_larger_than_the_mailbox_passes_and_leaves_nothing() {
    let (mut net, _, bob) = connected(0);
    let large = content(75 * PART);
    net[ALICE].send_file(bob, "large", &large);
    let file = offered(&mut net, BOB);
    net[ALICE].restart();
    assert!(fetch(&mut net, BOB, &file).unwrap() == large);
    assert!(bytes_at(&net, 0) < PART / 10);
    assert_eq!((&net[ALICE].troubles, net[ALICE].requests_to("/artifacts/")), (&vec![], 150));

    net[BOB].driver.mark_stored(file.peer, file.id);
    net[BOB].turn();
    net.settle();
    wait(DAY);
    net.settle();
    assert!(net[ALICE].parts.is_empty() && net[ALICE].agent.files().is_empty());
    assert_eq!(code_of(fetch(&mut net, BOB, &file)), ErrorCode::UNKNOWN_FILE);
}

#[test]
fn a_small_file_arrives_while_its_sender_is_away_and_again_after_a_crash() {
    let (mut net, _, bob) = connected(0);
    net[ALICE].send_file(bob, "small", &content(2 * PART));
    net[ALICE].driver.finish();
    assert_eq!(net[ALICE].driver.has_finished(now(), &net[ALICE].agent), Ok(false));
    net.run(SECOND);
    assert_eq!(net[ALICE].driver.has_finished(now(), &net[ALICE].agent), Ok(true));
    net[ALICE].is_running = false;
    let file = offered(&mut net, BOB);
    assert!(fetch(&mut net, BOB, &file) == Ok(content(2 * PART)));

    net[ALICE].restart();
    net.run(SECOND);
    assert!(bytes_at(&net, 0) < PART / 10);
    net[BOB].restart();
    assert!(fetch(&mut net, BOB, &file) == Ok(content(2 * PART)));
}

#[test]
fn fetched_files_make_room_for_more_than_a_mailbox_holds_and_no_record_outgrows_a_part() {
    let (mut net, _, bob) = connected(0);
    let bytes = content(5_000_000);
    (0..15).for_each(|_| _ = net[ALICE].send_file(bob, "one of many", &bytes));
    net.settle();
    assert_eq!(net.relays[0].records.values().map(Vec::len).max().unwrap() / 1024, PART / 1024);
    for _ in 0..15 {
        let file = offered(&mut net, BOB);
        assert!(fetch(&mut net, BOB, &file).unwrap() == bytes);
    }
    assert!(bytes_at(&net, 0) < PART / 10 && net[ALICE].troubles.is_empty());
}

#[test]
fn a_download_that_breaks_starts_again_while_the_sender_is_away() {
    let (mut net, _, bob) = connected(0);
    let id = net[ALICE].send_file(bob, "broken", &content(10 * PART));
    let (file, reader) = (offered(&mut net, BOB), &mut net[BOB]);
    let ticket = reader.driver.fetch_file(&reader.agent, file.peer, id).unwrap();
    for _ in 0..9 {
        net[BOB].turn();
        net.settle();
        net[BOB].driver.take_chunk(ticket).unwrap().unwrap();
    }
    assert_eq!(net[ALICE].agent.sent_file(bob, id).unwrap().transferred, 8 * PART as u64);
    net[ALICE].is_running = false;
    net[BOB].restart();
    assert!(fetch(&mut net, BOB, &file) == Ok(content(10 * PART)));
}

#[test]
fn a_receiver_that_crashes_before_it_has_stored_a_file_gets_it_weeks_later() {
    let (mut net, _, bob) = connected(0);
    net[ALICE].send_file(bob, "in memory", &content(10));
    for has_crashed in [false, true] {
        net.settle();
        let notice = net[BOB].driver.next_notice().unwrap();
        let Event::File { file } = notice.event else { panic!("no file") };
        assert!(fetch(&mut net, BOB, &file) == Ok(content(10)));
        net[BOB].driver.mark_stored(file.peer, file.id);
        if has_crashed {
            net[BOB].driver.mark_handled(notice.id);
        }
        net[BOB].turn();
        net.settle();
        net[BOB].restart();
        wait(if has_crashed { DAY } else { DAY * 20 });
    }
    net.settle();
    assert!(net[ALICE].parts.is_empty() && net[BOB].agent.files().is_empty());
}

#[test]
fn a_file_waits_for_a_contact_who_is_away_and_then_lasts_30_days_on_both_sides() {
    for days_away in [29, 45] {
        let (mut net, _, bob) = connected(0);
        net[BOB].is_running = false;
        net[ALICE].send_file(bob, "waiting", &content(10));
        let pass_days = |net: &mut Network, days| {
            for _ in 0..days {
                wait(DAY);
                net.run(SECOND * 5);
            }
        };
        pass_days(&mut net, days_away);
        net[BOB].restart();
        pass_days(&mut net, 1);
        let file = offered(&mut net, BOB);
        assert!(net[ALICE].agent.files()[0].expires_at >= file.expires_at);
        pass_days(&mut net, 27);
        assert!(fetch(&mut net, BOB, &file) == Ok(content(10)));
        pass_days(&mut net, 4);
        assert!(net[ALICE].parts.is_empty() && net[BOB].agent.files().is_empty());
    }
}

#[test]
fn one_contacts_fetch_and_a_deletion_leave_the_others_their_copies() {
    let (mut net, _, bob) = connected(0);
    let [carol, dave] = ["Carol", "Dave"].map(|name| net.add(name, 0));
    [carol, dave].into_iter().for_each(|other| net.bond(ALICE, other));
    let roots = [bob, net[carol].root(), net[dave].root()];
    let ids = roots.map(|root| net[ALICE].send_file(root, "for all", &content(PART)));
    let files = [BOB, carol, dave].map(|client| offered(&mut net, client));
    assert!(fetch(&mut net, BOB, &files[0]) == Ok(content(PART)));
    net[ALICE].agent.forget_file(roots[2], ids[2], true);
    net[ALICE].turn();
    net.settle();
    assert_eq!(bytes_at(&net, 0) / PART, 1);
    assert_eq!(code_of(fetch(&mut net, dave, &files[2])), ErrorCode::UNKNOWN_FILE);
    net[ALICE].is_running = false;
    assert!(fetch(&mut net, carol, &files[1]) == Ok(content(PART)));
}

#[test]
fn at_a_full_mailbox_the_sender_is_told_why_and_waits_and_a_reader_goes_first() {
    let (mut net, _, bob) = connected(0);
    let artifacts = Quota { count: 256, bytes: 3 << 20 };
    let limits = RelayLimits { artifacts, ..Default::default() };
    net.relays[0].relay = Relay::new(net.relays[0].url, limits).unwrap();
    let carol = net.add("Carol", 0);
    net.bond(ALICE, carol);
    net[ALICE].send_file(bob, "fetched last", &content(4 * PART));
    net.run(MINUTE);
    let [trouble] = &net[ALICE].troubles[..] else { panic!("{:?}", net[ALICE].troubles) };
    assert!(trouble.message.as_str().contains("wait until contacts fetch what you sent"));

    let root = net[carol].root();
    net[ALICE].send_file(root, "fetched first", &content(5 * PART));
    for (client, parts) in [(carol, 5), (BOB, 4)] {
        let file = offered(&mut net, client);
        assert!(fetch(&mut net, client, &file) == Ok(content(parts * PART)));
    }
    assert!(bytes_at(&net, 0) < PART / 10);
}

#[test]
fn a_contact_who_sleeps_does_not_hold_up_one_who_reads() {
    let (mut net, _, bob) = connected(0);
    let carol = net.add("Carol", 0);
    net.bond(ALICE, carol);
    net[ALICE].send_file(bob, "never fetched", &content(61 * PART));
    net.settle();
    let root = net[carol].root();
    net[ALICE].send_file(root, "wanted", &content(3 * PART));
    let file = offered(&mut net, carol);
    assert!(fetch(&mut net, carol, &file) == Ok(content(3 * PART)));
}

#[test]
fn the_parts_that_the_relay_lost_are_uploaded_again_after_one_wait() {
    let (mut net, _, bob) = connected(0);
    net[ALICE].send_file(bob, "lost", &content(8 * PART));
    let (file, start) = (offered(&mut net, BOB), now());
    net.relays[0].records.retain(|_, value| value.len() < PART);
    assert!(fetch(&mut net, BOB, &file) == Ok(content(8 * PART)));
    assert!(now() < start + MINUTE);
    assert_eq!(net[ALICE].log.iter().filter(|request| request.part.is_some()).count(), 16);
}

#[test]
fn a_file_that_cannot_arrive_fails_on_both_sides() {
    let (mut net, alice, bob) = connected(0);
    let id = net[ALICE].send_file(bob, "deleted", &content(10));
    net[ALICE].parts.clear();
    let file = offered(&mut net, BOB);
    assert_eq!(code_of(net[ALICE].agent.sent_file(bob, id)), ErrorCode::UNKNOWN_FILE);
    assert_eq!(code_of(fetch(&mut net, BOB, &file)), ErrorCode::UNKNOWN_FILE);

    let none = Permissions { artifacts: false, ..Permissions::default() };
    net[BOB].call(|agent, now| agent.set_permissions(now, alice, none)).unwrap();
    let id = net[ALICE].send_file(bob, "unwanted", &content(PART));
    net.run(SECOND);
    assert_eq!(net[ALICE].agent.sent_file(bob, id).unwrap().state, FileState::Failed);
    assert!(net[BOB].take_next().is_none() && net[ALICE].parts.is_empty());
    assert!(bytes_at(&net, 0) < PART / 10);
}

#[test]
fn a_fetched_file_ends_with_its_bond_and_one_that_is_only_offered_fails() {
    let (mut net, alice, bob) = connected(0);
    net[ALICE].send_file(bob, "menu", &content(10));
    let file = offered(&mut net, BOB);
    assert!(fetch(&mut net, BOB, &file) == Ok(content(10)));
    net[ALICE].is_running = false;
    let id = net[BOB].send_file(alice, "unacknowledged", &content(10));
    let listed = net[BOB].call(|agent, now| agent.revoke(now, alice).map(|()| agent.files()));
    let states = Vec::from_iter(listed.unwrap().iter().map(|it| (it.id, it.state)));
    assert_eq!(states, [(id, FileState::Failed)]);
}

#[test]
fn a_changed_or_misplaced_part_is_refused_and_loses_nothing() {
    let (mut net, alice, bob) = connected(0);
    let id = net[ALICE].send_file(bob, "two parts", &content(PART + 5));
    net.settle();
    let parts: Vec<_> = net[ALICE].parts.values().cloned().collect();
    let mut reader = net[BOB].agent.open_file(alice, id).unwrap();
    for wrong in [&parts[1], &flipped(&parts[0], 7), &Vec::new()] {
        let error = reader.push(wrong).unwrap_err();
        assert_eq!((error.code(), error.details().position), (ErrorCode::ARTIFACT_CHUNK, Some(1)));
        assert_eq!(reader.next_part(), Some(Digest::of(&parts[0])));
    }
    let opened: Vec<_> = parts.iter().flat_map(|part| reader.push(part).unwrap()).collect();
    assert!(opened == content(PART + 5));
    assert_eq!(code_of(reader.push(&parts[1])), ErrorCode::ARTIFACT_TOO_LONG);
}

#[test]
fn a_contact_has_room_for_1024_files_that_are_not_fetched() {
    let (mut net, _, bob) = connected(0);
    for count in 1..=1025 {
        let mut writer = FileWriter::new(fresh());
        writer.finish().unwrap();
        net[ALICE].driver.send_file(bob, &writer, "empty", FileOptions::default()).unwrap();
        if count % 500 == 0 || count == 1025 {
            net[ALICE].turn();
            net.settle();
        }
    }
    assert_eq!(code_of(net[ALICE].sent.pop().unwrap()), ErrorCode::TABLE_FULL);
    assert_eq!(net[BOB].agent.files().len(), 1024);
    let first = offered(&mut net, BOB);
    fetch(&mut net, BOB, &first).unwrap();
    let id = net[ALICE].send_file(bob, "one more", b"");
    net.settle();
    let files = net[BOB].agent.files();
    assert!(files.iter().any(|it| it.id == id) && files.iter().all(|it| it.id != first.id));
}

#[test]
fn a_file_has_at_most_16_gib_and_a_name_of_1024_bytes() {
    assert_eq!(check_file_size(16 << 30), Ok(()));
    assert_eq!(code_of(check_file_size((16 << 30) + 1)), ErrorCode::TOO_LARGE);
    let (mut net, _, bob) = connected(0);
    let mut writer = FileWriter::new(fresh());
    let mut send = |writer: &FileWriter, length| {
        net[ALICE].driver.send_file(bob, writer, &"n".repeat(length), FileOptions::default())
    };
    assert_eq!(code_of(send(&writer, 1)), ErrorCode::ARTIFACT_UNFINISHED);
    writer.finish().unwrap();
    assert_eq!([0, 1025].map(|length| code_of(send(&writer, length))), [ErrorCode::MALFORMED; 2]);
    send(&writer, 1024).unwrap();
}

#[test]
fn a_safe_name_stays_in_its_folder_and_in_sight() {
    for (name, safe) in [
        ("Q&A (final), 2027.pdf", "Q&A (final), 2027.pdf"),
        ("résumé 履歴.txt", "résumé 履歴.txt"),
        ("../../.bashrc", "_.bashrc"),
        (r"C:\Users\a:b.exe. ", "a_b.exe"),
        ("..", "_"),
        ("a.pdf\u{3164}.exe", "a.pdf_.exe"),
        ("folder/", "_"),
        ("-rf", "_-rf"),
        ("COM1.txt", "_COM1.txt"),
        ("photo\u{202e}gpj.exe\n", "photo_gpj.exe_"),
    ] {
        assert_eq!(safe_file_name(&name.into()).as_str(), safe);
    }
    let long = safe_file_name(&("é".repeat(98) + ".exe.txt").into());
    assert_eq!(long.as_str(), "é".repeat(96) + ".exe.txt");
}

#[test]
fn a_writer_sent_again_must_keep_its_thread() {
    let (mut alice, bob) = bonded();
    let mut writer = FileWriter::new(fresh());
    writer.finish().unwrap();
    let send = |thread| {
        let (writer, peer) = (&writer, bob.root());
        let options = FileOptions { thread, ..FileOptions::default() };
        move |agent: &mut Agent, now| agent.send_file(now, peer, writer, "empty", options)
    };
    assert_eq!(alice.does(send(None)), alice.does(send(None)));
    alice.refuses(ErrorCode::ID_REUSED, send(Some(thread_id("other"))));
}
