# The crate `handfast`: its tests, examples, long runs and benchmarks.

CHECKS += lint-bench test-portable-cipher test-features quickstart
BENCHES += bench-rust
BENCH := --manifest-path core/bench/Cargo.toml

lint-bench:
	cargo fmt $(BENCH) --check
	CARGO_TARGET_DIR=$(TARGET) cargo clippy --locked $(BENCH) -- -D warnings

# As on WebAssembly.
WITHOUT_RING := --no-default-features --features negotiation,delegation,bridge,relay-server

test-portable-cipher:
	cargo test --locked -p handfast $(WITHOUT_RING) --test protocol bonds::envelopes::

# Builds without each feature, and passes one folder of stores from build to build.
FEATURE_STORES := $(TARGET)/feature-stores
ALL_FEATURES := negotiation,delegation,bridge,relay-server

test-features:
	rm -rf $(FEATURE_STORES) && mkdir -p $(FEATURE_STORES)
	set -e; for on in $(ALL_FEATURES) delegation,bridge,relay-server negotiation,relay-server \
		negotiation,delegation '' $(ALL_FEATURES); do echo "features: $$on"; \
		cargo clippy --locked --quiet -p handfast-features --features "$$on" -- -D warnings; \
		cargo run --locked --quiet -p handfast-features --features "$$on" -- $(FEATURE_STORES); done

quickstart:
	cargo run --locked --quiet --example quickstart

bench-rust:
	CARGO_TARGET_DIR=$(TARGET) cargo run --locked --release $(BENCH) >> $(TARGET)/bench.tsv

# Agreements: the two examples, and the long runs of what `test-rust` runs in small

CHECKS += negotiate-examples

.PHONY: explore moves agreeing-long

# Both tell the same story, word for word. `lint-js` lints the TypeScript.
negotiate-examples: wasm-package
	cargo run --locked --quiet --example negotiate > $(TARGET)/negotiate.txt
	tail -n 1 $(TARGET)/negotiate.txt | grep -F 'version 3: {"fields":["email","etag","id"]}'
	cd wasm && npx tsc -p examples/negotiate
	cd wasm && npx esbuild examples/negotiate/main.ts --log-level=warning \
		| node --input-type=module | diff $(TARGET)/negotiate.txt -

DEEPER ?= 2
OPTIMISED_TEST := cargo test --locked -p handfast --config profile.dev.package.handfast.opt-level=2

explore:
	HANDFAST_DEEPER=$(DEEPER) $(OPTIMISED_TEST) --test protocol explore:: -- --include-ignored --nocapture

moves:
	$(OPTIMISED_TEST) --test protocol driver::moving -- --ignored --nocapture

agreeing-long:
	HANDFAST_SEEDS=1000 $(OPTIMISED_TEST) --test protocol \
		-- --include-ignored agreements:: negotiation:: audit::

# Delegation: the stock libraries and the sandboxed example

CHECKS += test-delegation

STOCK := core/tests/delegation/stock
BUBBLEWRAP := $(CACHE)/bubblewrap

.PHONY: sandbox-tools

test-delegation: $(STOCK)/node_modules/.package-lock.json sandbox-tools
	cargo test --locked -p handfast --test protocol delegation::stock:: -- --ignored
	PATH="$$PATH:$(BUBBLEWRAP)/bin" cargo run --locked --quiet --example delegate

$(STOCK)/node_modules/.package-lock.json: $(STOCK)/package-lock.json
	cd $(STOCK) && npm ci --silent

# The example runs the system's curl under bubblewrap.
sandbox-tools:
	@test -x /usr/bin/curl || { apt-get update -qq && apt-get install -y -qq curl; }
	@command -v bwrap > /dev/null || test -x $(BUBBLEWRAP)/bin/bwrap \
		|| { command -v micromamba > /dev/null && micromamba create --yes --quiet -p $(BUBBLEWRAP) -c conda-forge bubblewrap; } \
		|| { apt-get update -qq && apt-get install -y -qq bubblewrap; }

# Bonds: the long simulation and the scale figures

.PHONY: simulate scale history

SEEDS ?= 0..10000

# Uses every core that it may: `taskset -c 0 make simulate` keeps it to one. Most of the time goes to
# curve arithmetic, so it is built for this very processor.
simulate:
	RUSTFLAGS=-Ctarget-cpu=native HANDFAST_RANGE=$(SEEDS) $(SEED:%=HANDFAST_SEED=%) \
		cargo test --locked --profile long -p handfast --test simulator -- --ignored --nocapture

scale:
	cargo test --locked --release -p handfast --test limits scale:: -- --ignored --nocapture

history:
	cargo test --locked --profile long -p handfast --test limits history:: -- --ignored --nocapture

# The limits of spec/limits.md, and the time that comparing secrets takes

CHECKS += limits-table constant-time

# Runs each test program, and no compiler, under the caps of capped.sh.
CAPPED := --config 'target."cfg(unix)".runner = ["$(CURDIR)/core/tests/capped.sh"]'
COUNT_INSTRUCTIONS := --test constant_time -- --ignored --nocapture the_place

.PHONY: limits

limits-table: $(VENV)/ready
	$(VENV)/bin/mypy --strict spec/check_limits.py
	$(PY) spec/check_limits.py

constant-time: c-tools
	cargo test --locked -p handfast $(COUNT_INSTRUCTIONS)

# An optimiser is what would shorten a comparison, so that is counted again here.
limits: c-tools
	CPU_SECONDS=1800 HANDFAST_NEAR_LIMITS=1 $(OPTIMISED_TEST) $(CAPPED) --test limits \
		-- --include-ignored --nocapture --test-threads 1 --skip scale:: --skip history::
	$(OPTIMISED_TEST) $(CAPPED) --lib -- --ignored
	$(OPTIMISED_TEST) $(COUNT_INSTRUCTIONS)

# See core/tests/stored/README.md.

.PHONY: stored-fixture
stored-fixture:
	cargo test --locked -p handfast --test protocol -- --ignored --exact stored::write::a_new_fixture

# Mutation testing. Each mutant is a build and a test run, so the whole takes days of one core:
# `make mutants SHARD=3/64` runs a part, and MUTANTS_FLAGS goes to cargo-mutants, as in
# `make mutants MUTANTS_FLAGS='--re src/gate/'`. It fails on a survivor that is not in the list.

SHARD ?= 0/1
MUTANTS_TOOL := $(CACHE)/cargo-mutants
MUTANTS_OUT := $(TARGET)/mutants.out

.PHONY: mutants

# The tool's statuses 2 and 3 say only that something survived or timed out. The limit on memory
# is for mutants that allocate without end, and a shared target folder would keep a mutant's build.
mutants: $(VENV)/ready
	cargo install --quiet --locked --debug cargo-mutants@27.1.0 --root $(MUTANTS_TOOL)
	mkdir -p $(TARGET)
	ulimit -v 8388608; unset CARGO_TARGET_DIR; HANDFAST_PYTHON=$(PY) \
		$(MUTANTS_TOOL)/bin/cargo-mutants mutants --package handfast --config core/mutants.toml \
		--shard $(SHARD) --output $(TARGET) $(MUTANTS_FLAGS) || case $$? in 2|3) ;; *) false;; esac
	cut -f 1 core/mutants.tsv | sort > $(MUTANTS_OUT)/listed.txt
	sed -E 's/^core\/src\///; s/:[0-9]+:[0-9]+:/:/' $(MUTANTS_OUT)/missed.txt | sort \
		| comm -23 - $(MUTANTS_OUT)/listed.txt > $(MUTANTS_OUT)/unlisted.txt
	@! grep . $(MUTANTS_OUT)/unlisted.txt
