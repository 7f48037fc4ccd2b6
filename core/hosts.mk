# The example relay and the terminal agent, which share a workspace. `make test-hosts` runs every
# test of a real host; other *.mk files add theirs to HOST_CHECKS.

HOSTS := cd core/examples/terminal && CARGO_TARGET_DIR=$(TARGET) cargo
HOST_TEST := $(HOSTS) test --locked --test hosts --
CHECKS += lint-hosts test-walkthrough
HOST_CHECKS += test-walkthrough test-terminal test-crashes

.PHONY: hosts test-hosts test-terminal test-crashes

.SECONDEXPANSION:
test-hosts: $$(HOST_CHECKS)

# Gives handfast and handfast-relay, in $(TARGET)/debug.
hosts:
	$(HOSTS) build --locked

lint-hosts:
	$(HOSTS) fmt --check -p handfast-terminal -p handfast-relay
	$(HOSTS) clippy --locked --all-targets -- -D warnings

test-walkthrough: hosts
	$(HOST_TEST) walkthrough::

# One test holds a socket for each of 1,000 mailboxes.
test-terminal: hosts
	$(HOSTS) test --locked --bin handfast
	ulimit -n 4096 && $(HOST_TEST) --nocapture abuse:: capacity:: commands:: cursors::

test-crashes: hosts
	$(HOST_TEST) --nocapture crashes::
