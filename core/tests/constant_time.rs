//! Counts instructions with callgrind. A comparison of secrets takes as many when the first byte is
//! wrong as when the last is. This sees no cache or branch predictor. Run `make constant-time`.

use std::hint::black_box;
use std::process::Command;

use handfast::*;
use testkit::*;

const SECRET: [u8; 32] = [7; 32];

/// The first is the control, which must differ.
const CASES: [&str; 5] =
    ["an early exit", "keys", "approval codes", "an envelope's tag", "a code's words"];

#[test]
#[ignore = "needs valgrind: make constant-time"]
fn the_place_of_a_wrong_byte_costs_nothing() {
    let file = format!("{}/callgrind", env!("CARGO_TARGET_TMPDIR"));
    let status = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", &format!("--callgrind-out-file={file}")])
        .args(["--toggle-collect=constant_time::counted", "--dump-after=constant_time::counted"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", "each_case_with_each_wrong_byte", "--ignored"])
        .status();
    assert!(status.unwrap().success());

    let count = |dump: usize| -> u64 {
        let text = std::fs::read_to_string(format!("{file}.{dump}")).unwrap();
        text.lines().find_map(|line| line.strip_prefix("totals: ")).unwrap().parse().unwrap()
    };
    for (index, case) in CASES.into_iter().enumerate() {
        let [first, last] = [3, 4].map(|run| count(4 * index + run));
        println!("{case}: {first} and {last} instructions");
        assert_eq!(first == last, index > 0, "{case}");
    }
}

#[test]
#[ignore = "the other test runs it"]
fn each_case_with_each_wrong_byte() {
    let wrong = [0, 31].map(|index| <[u8; 32]>::try_from(flipped(&SECRET, index)).unwrap());
    count_both(wrong, |guess| assert!(!guess.iter().zip(SECRET).all(|(a, b)| black_box(*a) == b)));

    let key = StoreKey::from(SECRET);
    count_both(wrong.map(StoreKey::from), |guess| assert!(*guess != key));

    let parse = |code: &str| code.parse::<ApprovalCode>().unwrap();
    let code = parse("2345-6789");
    count_both(["1345-6789", "2345-6781"].map(parse), |guess| assert!(*guess != code));

    let (mut alice, mut bob) = bonded();
    bob.send(&alice, "sealed");
    let packet = bob.packet();
    // Both on the stack, since a debug build's check of a copy compares addresses.
    let mut forged = [[0; 256]; 2];
    for (forged, back) in forged.iter_mut().zip([16, 1]) {
        forged[..packet.len()].copy_from_slice(&flipped(&packet, packet.len() - back));
    }
    count_both(forged, |forged| {
        let result = alice.agent.receive(now(), &forged[..packet.len()]);
        assert_eq!(code_of(result), ErrorCode::BAD_TAG);
    });

    // Early and late in the list, and of the same length.
    let codes = ["1-absurd-adviser-absurd-adviser", "1-wallet-wyoming-wallet-wyoming"];
    count_both(codes.map(|code| code.parse::<PairingCode>().unwrap()), |code| {
        std::io::Write::write_fmt(&mut &mut [0; 64][..], format_args!("{code}")).unwrap();
    });
}

/// The first round settles the allocator and whatever is made on first use.
fn count_both<T>(inputs: [T; 2], mut call: impl FnMut(&T)) {
    for input in inputs.iter().chain(&inputs) {
        counted(&mut || call(black_box(input)));
    }
}

#[inline(never)]
fn counted(call: &mut dyn FnMut()) {
    call();
    black_box(());
}
