# The Rust stores and direct delivery. Each is a workspace of its own.

CHECKS += lint-stores test-stores
HOST_CHECKS += test-shared-sqlite test-postgres test-direct

STORES := CARGO_TARGET_DIR=$(TARGET) cargo
DEBIAN_POSTGRES := ls -d /usr/lib/postgresql/*/bin/initdb 2>/dev/null
# Debian keeps the server's programs off PATH.
FIND_INITDB := { command -v initdb || $(DEBIAN_POSTGRES); ls $(CACHE)/postgres/bin/initdb 2>/dev/null; } | grep -m1 .

.PHONY: test-shared-sqlite test-postgres test-direct postgres

lint-stores:
	set -e; for package in core/stores core/examples/direct; do ( cd $$package; \
		cargo fmt --check; \
		$(STORES) clippy --locked --all-features --all-targets -- -D warnings; \
		RUSTDOCFLAGS="-D warnings" $(STORES) doc --locked --all-features --no-deps ); done

test-stores:
	cd core/stores && $(STORES) test --locked --all-features --test sqlite
	cd core/stores && $(STORES) test --locked --all-features --doc

test-shared-sqlite: python-package
	cd core/stores && HANDFAST_PYTHON=$(FFI_VENV)/bin/python PYTHONPATH=$(TARGET)/python/site \
		$(STORES) test --locked --all-features --test python

test-postgres: postgres
	cd core/stores && POSTGRES_BIN="$$(dirname "$$($(FIND_INITDB))")" \
		$(STORES) test --locked --all-features --test postgres -- --nocapture

test-direct:
	cd core/examples/direct && $(STORES) test --locked && $(STORES) run --locked

postgres:
	@$(FIND_INITDB) > /dev/null \
		|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -qq -y postgresql; } \
		|| micromamba create --yes --quiet -p $(CACHE)/postgres -c conda-forge postgresql \
		|| { echo "Install PostgreSQL 15 or later, and put initdb on PATH." >&2; false; }
