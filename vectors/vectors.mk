CHECKS += types-vectors fresh-vectors

.PHONY: vectors
vectors: $(VENV)/ready
	$(PY) -m vectors.generate vectors/cases

types-vectors: $(VENV)/ready
	$(VENV)/bin/mypy --config-file vectors/mypy.ini -p vectors

fresh-vectors: $(VENV)/ready
	$(PY) -m vectors.generate $(TARGET)/vectors
	@diff -rq vectors/cases $(TARGET)/vectors || { echo 'Run `make vectors`.'; exit 1; }
