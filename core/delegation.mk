# Delegation: the stock libraries, the sandboxed example and the benchmark.

CHECKS += test-delegation
BENCHES += bench-grants

STOCK := core/tests/delegation_stock
BUBBLEWRAP := $(CACHE)/bubblewrap
GRANT_BENCH := --manifest-path core/benches/grants/Cargo.toml

.PHONY: sandbox-tools

test-delegation: $(STOCK)/node_modules/.package-lock.json sandbox-tools
	cargo fmt $(GRANT_BENCH) --check
	cargo build --locked --example verify
	HANDFAST_VERIFY=$(TARGET)/debug/examples/verify \
		cargo test --locked -p handfast --test delegation_stock -- --ignored
	PATH="$$PATH:$(BUBBLEWRAP)/bin" cargo run --locked --quiet --example delegate

bench-grants:
	cargo run --quiet --release $(GRANT_BENCH) --target-dir $(TARGET)/bench-grants >> $(TARGET)/bench.tsv

$(STOCK)/node_modules/.package-lock.json: $(STOCK)/package-lock.json
	cd $(STOCK) && npm ci --silent

# The example runs the system's curl under bubblewrap.
sandbox-tools:
	@test -x /usr/bin/curl || { apt-get update -qq && apt-get install -y -qq curl; }
	@command -v bwrap > /dev/null || test -x $(BUBBLEWRAP)/bin/bwrap \
		|| { command -v micromamba > /dev/null && micromamba create --yes --quiet -p $(BUBBLEWRAP) -c conda-forge bubblewrap; } \
		|| { apt-get update -qq && apt-get install -y -qq bubblewrap; }
