# The Rust stores, which are a workspace of their own.

STORES := CARGO_TARGET_DIR=$(TARGET) cargo
CHECKS += lint-stores test-stores

lint-stores:
	cd core/stores && cargo fmt --check
	cd core/stores && $(STORES) clippy --locked --all-features --all-targets -- -D warnings
	cd core/stores && RUSTDOCFLAGS="-D warnings" $(STORES) doc --locked --all-features --no-deps

test-stores:
	cd core/stores && $(STORES) test --locked --all-features --test sqlite
