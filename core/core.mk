CHECKS += lint-bench test-portable-cipher quickstart
BENCHES += bench-rust
BENCH := --manifest-path core/bench/Cargo.toml

lint-bench:
	cargo fmt $(BENCH) --check
	CARGO_TARGET_DIR=$(TARGET) cargo clippy --locked $(BENCH) -- -D warnings

# Without `ring`, as on WebAssembly.
test-portable-cipher:
	cargo test --locked -p handfast --no-default-features --test agent envelopes

quickstart:
	cargo run --locked --quiet --example quickstart

bench-rust:
	CARGO_TARGET_DIR=$(TARGET) cargo run --locked --release $(BENCH) >> $(TARGET)/bench.tsv
