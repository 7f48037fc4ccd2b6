#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| (handfast_fuzz::streams::TARGET.run)(input));
