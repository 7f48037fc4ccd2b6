# The Python package `handfast`.

CHECKS += lint-python-package test-python test-python-sanitized test-old-sqlite
BENCHES += bench-python bench-relayed

PYTHON_BUILD := $(TARGET)/python
PYTHON_SOURCES := $(wildcard $(addprefix ffi/python/,*.toml setup.py README.md native/* src/handfast/*.* src/handfast/*/*.py) ffi/table/* $(NOTICES))
PYTHON_HEADERS = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
COMPILE_EXTENSION = $(C_COMPILE) -std=c11 -DPy_LIMITED_API=0x030B0000 -isystem $(PYTHON_HEADERS) \
	ffi/python/native/*.c

.PHONY: python-package

# A wheel for this machine, and the same unpacked where the tests import it.
python-package: $(PYTHON_BUILD)/site

$(PYTHON_BUILD)/site: $(RUST_ARCHIVE) $(PYTHON_SOURCES) $(FFI_VENV)/ready
	rm -rf $(PYTHON_BUILD) ffi/python/build
	$(FFI_VENV)/bin/python -m pip wheel --quiet --no-deps --no-build-isolation ./ffi/python -w $(PYTHON_BUILD)
	$(FFI_VENV)/bin/python -m zipfile -e $(PYTHON_BUILD)/*.whl $@

lint-python-package: $(VENV)/ready $(FFI_VENV)/ready
	MYPYPATH=ffi/python/src $(VENV)/bin/mypy --strict --python-executable $(FFI_VENV)/bin/python \
		--exclude 'tests/client/|hosts/interop/(conf)?test' \
		ffi/python/src ffi/python/tests ffi/interop ffi/packaging hosts/packaging ffi/bench docs/samples hosts/interop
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

# Through each client and the relay. ONLY names interfaces.
SLIM_VERSION := 3.3.9
SLIM := $(CACHE)/slim-$(SLIM_VERSION)

bench-relayed: python-package wasm-package $(SLIM)/slim_bindings
	cargo build --locked --release -p handfast-relay -p handfast-client --bins --example relayed
	HANDFAST_TARGET=$(TARGET) PYTHONPATH=$(PYTHON_SITE):$(SLIM):ffi/bench \
		$(FFI_VENV)/bin/python -m relayed $(ONLY) > $(TARGET)/bench-relayed.tsv
	tee -a $(TARGET)/bench.tsv < $(TARGET)/bench-relayed.tsv

$(SLIM)/slim_bindings: | $(FFI_VENV)/ready
	$(FFI_VENV)/bin/python -m pip install --quiet --target $(SLIM) slim-bindings==$(SLIM_VERSION)

# Wheels for any Linux with glibc 2.28 or later, which zig can link for. A name that ends in a
# machine, such as dist-python-aarch64, builds for that one.

MACHINE := $(shell uname -m)
WHEEL_VENV := $(CACHE)/wheel-venv-$(firstword $(shell cksum < ffi/packaging/requirements.txt))
CROSS_RUST_VERSION := 1.94.0
CROSS_RUST := $(CACHE)/cross-rust-$(CROSS_RUST_VERSION)

has-target = $(wildcard $(shell rustc --print target-libdir --target $1-unknown-linux-gnu))
# The compiler for aarch64: the machine's if it has the target, else conda-forge's, else none.
ifeq ($(call has-target,aarch64),)
ifneq ($(shell command -v micromamba),)
TOOLCHAIN_aarch64 := $(CROSS_RUST)/bin/cargo
endif
endif
MACHINES := $(sort $(MACHINE) $(if $(TOOLCHAIN_aarch64)$(call has-target,aarch64),aarch64))

TRIPLE = $*-unknown-linux-gnu
PORTABLE_BUILD = $(TARGET)/$(TRIPLE)/$(subst dev,debug,$(HANDFAST_PROFILE))
PORTABLE_OPTIONS = --locked --profile $(HANDFAST_PROFILE) --target $(TRIPLE).2.28
WHEEL_TOOLS = PATH="$(WHEEL_VENV)/bin:$(if $(TOOLCHAIN_$*),$(CROSS_RUST)/bin:)$$PATH"
WHEEL_STAGE = $(TARGET)/packages/$@
# auditwheel tags a wheel with the oldest C library that it runs on.
ADD_WHEEL = $(WHEEL_TOOLS) auditwheel repair -w $(TARGET)/dist $(WHEEL_STAGE)/dist/*.whl

.PHONY: dist-python dist-sdist

dist: dist-sdist $(addprefix dist-python-,$(MACHINES))

dist-python: dist-python-$(MACHINE)

dist-python-%: wheel-tools-%
	rm -rf $(WHEEL_STAGE) ffi/python/build $(TARGET)/dist/handfast-*_$*.whl
	$(WHEEL_TOOLS) cargo-zigbuild rustc $(PORTABLE_OPTIONS) -p handfast-ffi --lib --crate-type staticlib
	export CC="$(WHEEL_VENV)/bin/python -m ziglang cc -target $*-linux-gnu.2.28" && \
		$(WHEEL_TOOLS) LDSHARED="$$CC -shared -lunwind" _PYTHON_HOST_PLATFORM=linux-$* \
		CARGO_BUILD_TARGET=$(TRIPLE) HANDFAST_ARCHIVE=$(PORTABLE_BUILD)/libhandfast_ffi.a \
		python -m build --wheel ffi/python --outdir $(WHEEL_STAGE)/dist
	$(ADD_WHEEL)

dist-sdist: $(WHEEL_VENV)/ready
	$(WHEEL_VENV)/bin/python -m build --sdist ffi/python --outdir $(TARGET)/dist

$(addprefix wheel-tools-,$(MACHINES)): $(WHEEL_VENV)/ready
wheel-tools-aarch64: $(TOOLCHAIN_aarch64)

$(WHEEL_VENV)/ready:
	$(PYTHON) -m venv $(WHEEL_VENV)
	$(WHEEL_VENV)/bin/python -m pip install --quiet -r ffi/packaging/requirements.txt
	touch $@

$(CROSS_RUST)/bin/cargo:
	micromamba create --yes --quiet -p $(CROSS_RUST) -c conda-forge \
		rust=$(CROSS_RUST_VERSION) rust-std-aarch64-unknown-linux-gnu=$(CROSS_RUST_VERSION)
