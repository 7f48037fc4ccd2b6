# The limits of spec/limits.md, and the time that comparing secrets takes.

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
		-- --include-ignored --nocapture --test-threads 1
	$(OPTIMISED_TEST) $(CAPPED) --lib -- --ignored
	$(OPTIMISED_TEST) $(COUNT_INSTRUCTIONS)
