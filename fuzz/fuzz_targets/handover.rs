#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| (handfast_fuzz::handover::TARGET.run)(input));
