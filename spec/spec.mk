# Each MUST in the spec names its test in requirements.tsv.

CHECKS += requirements types-spec

requirements: $(VENV)/ready
	$(PY) spec/check_requirements.py

types-spec: $(VENV)/ready
	$(VENV)/bin/mypy --strict spec/check_requirements.py
