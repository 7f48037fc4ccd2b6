# `make test` fetches its own tools and runs every check. Each part of the
# project adds its targets to CHECKS and BENCHES from its own *.mk file.

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/handfast
PYTHON ?= python3

# Named by its requirements, so that checkouts can share it.
VENV := $(CACHE)/venv-$(firstword $(shell cksum < vectors/requirements.txt))
PY := $(VENV)/bin/python

CHECKS := lint-rust lint-python test-rust
BENCHES :=

.DEFAULT_GOAL := test
.NOTPARALLEL:
-include $(wildcard */*.mk ffi/python/*.mk)

.PHONY: test bench $(CHECKS) $(BENCHES)

test: $(CHECKS)

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet -r vectors/requirements.txt
	touch $@

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps -p handfast

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .

test-rust: $(VENV)/ready
	HANDFAST_PYTHON=$(PY) cargo test --locked -p handfast $(CAPPED)

# Each bench target appends its rows to bench.tsv.
bench: bench-header $(BENCHES)
	@cat $(TARGET)/bench.tsv

.PHONY: bench-header
bench-header:
	@mkdir -p $(TARGET)
	@printf 'job\tinterface\tsize\tours_ns\tpeer\tpeer_ns\n' > $(TARGET)/bench.tsv
