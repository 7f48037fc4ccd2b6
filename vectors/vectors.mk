CHECKS += types-vectors fresh-vectors live-peer

.PHONY: vectors
vectors: $(VENV)/ready
	$(PY) -m vectors.generate vectors/cases

types-vectors: $(VENV)/ready
	$(VENV)/bin/mypy --config-file vectors/mypy.ini -p vectors

fresh-vectors: $(VENV)/ready
	$(PY) -m vectors.generate $(TARGET)/vectors
	@diff -rq vectors/cases $(TARGET)/vectors || { echo 'Run `make vectors`.'; exit 1; }

# STEP_HOST is the command of a ready step host. LIVE holds the options of `python -m vectors.live`.
LIVE ?= --seed 1 --walks 12

live-peer: $(VENV)/ready
	$(if $(STEP_HOST),,cargo build --locked -p handfast --example step_host)
	$(PY) -m vectors.live $(LIVE) -- $(or $(STEP_HOST),$(TARGET)/debug/examples/step_host)
