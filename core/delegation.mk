# Delegation: the stock libraries and the sandboxed example.

CHECKS += test-delegation

STOCK := core/tests/delegation_stock
BUBBLEWRAP := $(CACHE)/bubblewrap

.PHONY: sandbox-tools

test-delegation: $(STOCK)/node_modules/.package-lock.json sandbox-tools
	cargo build --locked --example verify
	HANDFAST_VERIFY=$(TARGET)/debug/examples/verify \
		cargo test --locked -p handfast --test delegation_stock -- --ignored
	PATH="$$PATH:$(BUBBLEWRAP)/bin" cargo run --locked --quiet --example delegate

$(STOCK)/node_modules/.package-lock.json: $(STOCK)/package-lock.json
	cd $(STOCK) && npm ci --silent

# The example runs the system's curl under bubblewrap.
sandbox-tools:
	@test -x /usr/bin/curl || { apt-get update -qq && apt-get install -y -qq curl; }
	@command -v bwrap > /dev/null || test -x $(BUBBLEWRAP)/bin/bwrap \
		|| { command -v micromamba > /dev/null && micromamba create --yes --quiet -p $(BUBBLEWRAP) -c conda-forge bubblewrap; } \
		|| { apt-get update -qq && apt-get install -y -qq bubblewrap; }
