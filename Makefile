# `make test` fetches its own tools and runs every check. Each part of the
# project adds its targets to CHECKS and BENCHES from its own *.mk file.

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/handfast
PYTHON ?= python3

# Named by its requirements, so that checkouts can share it.
VENV := $(CACHE)/venv-$(firstword $(shell cksum < vectors/requirements.txt))
PY := $(VENV)/bin/python

# Writes the licence notices into each binary package.
NOTICES := ffi/packaging/notices.py

CHECKS := lint-rust lint-python test-rust
BENCHES :=

.DEFAULT_GOAL := test
.NOTPARALLEL:
-include $(sort $(wildcard */*.mk ffi/python/*.mk))

CHECKS += test-samples requirements stock-verifier types-spec dependencies

.PHONY: test bench $(CHECKS) $(BENCHES)

# Each row keeps one core busy and writes nothing that the other reads, so the two run side by side,
# once the other checks have built what they share.
ONE_CORE := test-vectors test-interop test-installs demonstrations types-vectors fresh-vectors live-peer
OTHER_CORE := lint-js test-js test-js-client test-npm

test: $(filter-out $(ONE_CORE) $(OTHER_CORE),$(CHECKS))
	$(MAKE) $(ONE_CORE) & $(MAKE) $(OTHER_CORE); other=$$?; wait $$! && exit $$other

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet -r vectors/requirements.txt
	touch $@

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-features --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --all-features -p handfast -p handfast-store -p handfast-direct

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .

test-rust: $(VENV)/ready
	HANDFAST_PYTHON=$(PY) cargo test --locked -p handfast $(CAPPED)

# Each bench target appends its rows to bench.tsv.
bench: bench-header $(BENCHES)
	@cat $(TARGET)/bench.tsv

# After `make bench`: each peer's time there, its time when Handfast does not run, and their ratio.
bench-alone:
	cp $(TARGET)/bench.tsv $(TARGET)/together.tsv
	ALONE=1 $(MAKE) bench-header bench-rust bench-python bench-js > /dev/null
	mv $(TARGET)/bench.tsv $(TARGET)/alone.tsv && mv $(TARGET)/together.tsv $(TARGET)/bench.tsv
	@awk -F '\t' -v OFS='\t' 'NR == FNR { beside[$$1, $$2, $$3] = $$6; next } $$4 == 0 && $$5 != "handfast-rust" \
		{ print $$1, $$2, $$3, $$5, beside[$$1, $$2, $$3], $$6, beside[$$1, $$2, $$3] / $$6 }' \
		$(TARGET)/bench.tsv $(TARGET)/alone.tsv

.PHONY: bench-header bench-alone
bench-header:
	@mkdir -p $(TARGET)
	@printf 'job\tinterface\tsize\tours_ns\tpeer\tpeer_ns\n' > $(TARGET)/bench.tsv

# Every sample in a guide or README

test-samples: python-package wasm-package hosts $(C_LIBRARY)
	cargo test --locked -p handfast-samples
	C_COMPILE="$(CC) -I$(C_TREE)/include" C_LINK="$(C_LIBRARY) $(SYSTEM_LIBS)" $(PYTEST) --tb=short docs/samples

# Each MUST in the spec names its test in requirements.tsv, and its one script agrees with the vectors

requirements: $(VENV)/ready
	$(PY) spec/check_requirements.py

stock-verifier: $(VENV)/ready
	$(PY) spec/check_stock_verifier.py

types-spec: $(VENV)/ready
	$(VENV)/bin/mypy --strict spec/check_requirements.py spec/check_stock_verifier.py hosts/released/make_homes.py

# What the crates are built from: licences, duplicates, sources, and the oldest Rust

DENY_VERSION := 0.19.0
DENY := $(CACHE)/cargo-deny-$(DENY_VERSION)
MINIMUM_RUST := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
OLD_RUST ?= $(CACHE)/rust-$(MINIMUM_RUST)

.PHONY: advisories minimum-rust

# One file serves every workspace, so each leaves some of its exceptions unused.
deny = set -e; for lock in $$(git ls-files '*Cargo.lock'); do echo "$$lock"; \
	$(DENY)/bin/cargo-deny --manifest-path "$${lock%lock}toml" --workspace --locked check --config deny.toml \
		-A license-not-encountered -A license-exception-not-encountered \
		-A unmatched-skip -A unmatched-skip-root -A unnecessary-skip $(1); done

dependencies: $(DENY)/bin/cargo-deny
	@$(call deny,licenses bans sources)

# Fetches the advisory database, so its result changes with no commit.
advisories: $(DENY)/bin/cargo-deny
	@$(call deny,advisories)

$(DENY)/bin/cargo-deny:
ifneq ($(shell command -v micromamba),)
	micromamba create --yes --quiet -p $(DENY) -c conda-forge cargo-deny=$(DENY_VERSION)
else
	cargo install --debug --locked --root $(DENY) cargo-deny@$(DENY_VERSION)
endif

OLD_CHECK := cargo check --locked --target-dir $(TARGET)/minimum-rust -p handfast -p handfast-ffi

minimum-rust:
ifneq ($(shell command -v micromamba),)
	test -x $(OLD_RUST)/bin/cargo || micromamba create --yes --quiet -p $(OLD_RUST) -c conda-forge rust=$(MINIMUM_RUST)
	PATH="$(OLD_RUST)/bin:$$PATH" $(OLD_CHECK)
else
	rustup run --install $(MINIMUM_RUST) $(OLD_CHECK)
endif
