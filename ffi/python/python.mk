# The Python package `handfast`.

CHECKS += lint-python-package test-python test-python-sanitized test-old-sqlite
BENCHES += bench-python

PYTHON_BUILD := $(TARGET)/python
PYTHON_SOURCES := $(wildcard $(addprefix ffi/python/,*.toml setup.py README.md native/* src/handfast/*.* src/handfast/*/*.py) ffi/table/* $(NOTICES))
PYTHON_HEADERS = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
COMPILE_EXTENSION = $(C_COMPILE) -std=c11 -DPy_LIMITED_API=0x030B0000 -isystem $(PYTHON_HEADERS) \
	ffi/python/native/*.c

.PHONY: python-package dist-python

# The wheel, and the same unpacked where the tests import it.
python-package: $(PYTHON_BUILD)/site

$(PYTHON_BUILD)/site: $(RUST_ARCHIVE) $(PYTHON_SOURCES) $(FFI_VENV)/ready
	rm -rf $(PYTHON_BUILD) ffi/python/build
	$(FFI_VENV)/bin/python -m pip wheel --quiet --no-deps --no-build-isolation ./ffi/python -w $(PYTHON_BUILD)
	$(FFI_VENV)/bin/python -m zipfile -e $(PYTHON_BUILD)/*.whl $@

# auditwheel tags the wheel with the oldest C library that it runs on.
dist-python: python-package
	rm -f $(TARGET)/dist/*.whl
	PATH="$(FFI_VENV)/bin:$$PATH" auditwheel repair $(PYTHON_BUILD)/*.whl -w $(TARGET)/dist

lint-python-package: $(VENV)/ready $(FFI_VENV)/ready
	MYPYPATH=ffi/python/src $(VENV)/bin/mypy --strict --python-executable $(FFI_VENV)/bin/python \
		--exclude 'tests/client/|hosts/interop/(conf)?test' \
		ffi/python/src ffi/python/tests ffi/interop ffi/packaging ffi/bench docs/samples hosts/interop
	$(COMPILE_EXTENSION) -fsyntax-only

test-python: python-package hosts
	$(PYTEST) -m "not slow" ffi/python/tests

# The same package, with its hand-written C under the sanitizers.
$(PYTHON_BUILD)/sanitized: $(PYTHON_BUILD)/site
	rm -rf $@ $@.new && cp -R $< $@.new
	$(COMPILE_EXTENSION) $(SANITIZE) -shared -fPIC $(RUST_ARCHIVE) $(SYSTEM_LIBS) \
		-Wl,--exclude-libs,ALL,--gc-sections -o $@.new/handfast/_native.abi3.so
	mv $@.new $@

# Python's own allocator would hide its objects from the sanitizer, and Python frees little at exit.
WITH_ASAN = LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0

# One table drives every conversion, so a few varied files of vectors are enough.
test-python-sanitized: PYTHON_SITE := $(PYTHON_BUILD)/sanitized
test-python-sanitized: $(PYTHON_BUILD)/sanitized
	$(WITH_ASAN) $(PYTEST) --capture=sys ffi/python/tests/test_package.py
	$(WITH_ASAN) $(PYTEST) --capture=sys \
		$(foreach file,artifacts consent-records delegation relay-answers,'ffi/interop/test_vectors.py::test_vectors_pass[$(file)-python]')

# The version in RHEL 9, which has neither the newer upsert nor the fix for the WAL-reset bug.
OLD_SQLITE := $(CACHE)/sqlite-3.34
WITH_OLD_SQLITE := LD_PRELOAD=$(OLD_SQLITE)/preload.so
HAS_OLD_SQLITE := $(FFI_VENV)/bin/python -c 'import sqlite3; exit(sqlite3.sqlite_version_info[1] != 34)'

test-old-sqlite: python-package $(if $(shell command -v micromamba),$(OLD_SQLITE)/preload.so)
	@if $(WITH_OLD_SQLITE) $(HAS_OLD_SQLITE); \
	then $(WITH_OLD_SQLITE) $(PYTEST) ffi/python/tests/test_sqlite.py ffi/python/tests/test_stores.py; \
	else echo 'Skipped: this needs micromamba, and a Python with SQLite as a shared library.'; fi

# Under another name, so that the system's library still supplies the functions that it lacks.
$(OLD_SQLITE)/preload.so: | $(FFI_VENV)/ready
	micromamba create --yes --quiet -p $(OLD_SQLITE) -c conda-forge sqlite=3.34
	$(FFI_VENV)/bin/patchelf --set-soname preload.so --output $@ $(OLD_SQLITE)/lib/libsqlite3.so

bench-python: python-package bench-fixtures
	PYTHONPATH=$(PYTHON_BUILD)/site:ffi/python/tests $(FFI_VENV)/bin/python ffi/bench/main.py \
		$(BENCH_FIXTURES) > $(TARGET)/bench-python.tsv
	$(call add-rows,$(TARGET)/bench-python.tsv)

.PHONY: bench-python-client
bench-python-client: python-package
	cargo build --locked --release -p handfast-relay
	HANDFAST_TARGET=$(TARGET) PYTHONPATH=$(PYTHON_BUILD)/site:ffi/python/tests \
		$(FFI_VENV)/bin/python ffi/bench/client.py
