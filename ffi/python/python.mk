# The Python package `handfast`.

CHECKS += lint-python-package test-python
BENCHES += bench-python

PYTHON_BUILD := $(TARGET)/python
PYTHON_SOURCES := $(wildcard $(addprefix ffi/python/,*.toml setup.py README.md native/* src/handfast/*.* src/handfast/*/*.py) ffi/table/*)
PYTHON_HEADERS = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')

.PHONY: python-package dist-python

# The wheel, and the same unpacked where the tests import it.
python-package: $(PYTHON_BUILD)/site

$(PYTHON_BUILD)/site: $(RUST_ARCHIVE) $(PYTHON_SOURCES) $(FFI_VENV)/ready
	rm -rf $(PYTHON_BUILD) ffi/python/build
	$(FFI_VENV)/bin/python -m pip wheel --quiet --no-build-isolation ./ffi/python -w $(PYTHON_BUILD)
	$(FFI_VENV)/bin/python -m zipfile -e $(PYTHON_BUILD)/*.whl $@

# auditwheel tags the wheel with the oldest C library that it runs on.
dist-python: python-package
	rm -f $(TARGET)/dist/*.whl
	PATH="$(FFI_VENV)/bin:$$PATH" auditwheel repair $(PYTHON_BUILD)/*.whl -w $(TARGET)/dist

lint-python-package: $(VENV)/ready $(FFI_VENV)/ready
	MYPYPATH=ffi/python/src $(VENV)/bin/mypy --strict --python-executable $(FFI_VENV)/bin/python \
		ffi/python/src ffi/python/tests ffi/interop ffi/packaging ffi/bench docs/samples
	$(C_COMPILE) -std=c11 -fsyntax-only -DPy_LIMITED_API=0x030B0000 -isystem $(PYTHON_HEADERS) \
		ffi/python/native/*.c

test-python: python-package
	$(PYTEST) ffi/python/tests

bench-python: python-package bench-fixtures
	PYTHONPATH=$(PYTHON_BUILD)/site:ffi/python/tests $(FFI_VENV)/bin/python ffi/bench/main.py \
		$(BENCH_FIXTURES) > $(TARGET)/bench-python.tsv
	$(call add-rows,$(TARGET)/bench-python.tsv)
