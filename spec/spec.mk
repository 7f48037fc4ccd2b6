# `make requirements` fails while a MUST of the spec has no test, so it is not yet among the CHECKS.

CHECKS += types-spec

.PHONY: requirements
requirements: $(VENV)/ready
	$(PY) spec/check_requirements.py

types-spec: $(VENV)/ready
	$(VENV)/bin/mypy --strict spec/check_requirements.py
