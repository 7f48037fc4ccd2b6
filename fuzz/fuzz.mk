# Fuzzing. `make test` replays the seeds with no fuzzer, and `make fuzz` searches from them.

CHECKS += lint-fuzz test-fuzz

FUZZ_CARGO := cd fuzz && CARGO_TARGET_DIR=$(TARGET) cargo
CARGO_FUZZ := $(CACHE)/cargo-fuzz/bin/cargo-fuzz
FUZZ_RUNS := $(patsubst fuzz/fuzz_targets/%.rs,fuzz-%,$(wildcard fuzz/fuzz_targets/*.rs))
FUZZ_SECONDS ?= 300

# The core has no `unsafe`, so only the C ABI needs a sanitizer, which stable Rust hides.
SANITIZER := none
FUZZ_FEATURES := libfuzzer
fuzz-abi: SANITIZER := address
fuzz-abi: FUZZ_FEATURES := libfuzzer,abi
fuzz-abi: export RUSTC_BOOTSTRAP := 1

.PHONY: fuzz fuzz-seeds $(FUZZ_RUNS)

lint-fuzz:
	$(FUZZ_CARGO) fmt --check
	$(FUZZ_CARGO) clippy --locked --all-targets -- -D warnings

test-fuzz:
	$(FUZZ_CARGO) test --locked --test replay

# Numbered seeds follow a store's records or a handshake's packets, so old ones would name others.
fuzz-seeds:
	rm -f fuzz/seeds/*/[0-9]*
	$(FUZZ_CARGO) run --locked --example seeds

fuzz: $(FUZZ_RUNS)

$(FUZZ_RUNS): fuzz-%: $(CARGO_FUZZ)
	mkdir -p $(TARGET)/fuzz/corpus/$*
	RUSTC_WRAPPER=$(CURDIR)/fuzz/rustc-wrapper $(CARGO_FUZZ) run --debug-assertions \
		--sanitizer $(SANITIZER) --no-default-features --features $(FUZZ_FEATURES) \
		--codegen-units 4 --target-dir $(TARGET)/fuzz/$(SANITIZER) \
		$* $(TARGET)/fuzz/corpus/$* fuzz/seeds/$* -- -dict=fuzz/words.dict -max_len=16384 \
		-timeout=60 -max_total_time=$(FUZZ_SECONDS) -print_final_stats=1

$(CARGO_FUZZ):
	cargo install --locked --debug --root $(CACHE)/cargo-fuzz cargo-fuzz@0.13.2
