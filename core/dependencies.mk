# What the crates are built from: licences, duplicates, sources, and the oldest Rust.

CHECKS += dependencies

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
