# The generator, the C library and the checks that span languages.

CHECKS += check-generated lint-c test-ffi test-c test-vectors test-interop test-installs
CHECKS += types-demonstrations demonstrations
BENCHES += bench-c

PREFIX ?= /usr/local
# `dev` builds sooner.
export HANDFAST_PROFILE ?= release

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# Until 1.0, each minor release may change the ABI.
SONAME := libhandfast.so.$(basename $(VERSION))
RUST_ARCHIVE := $(TARGET)/$(subst dev,debug,$(HANDFAST_PROFILE))/libhandfast_ffi.a
SYSTEM_LIBS := -lpthread -ldl -lm

C_BUILD := $(TARGET)/c
# All that `make install` copies.
C_TREE := $(C_BUILD)/handfast-c-$(VERSION)-$(shell uname -m)-linux
C_LIBRARY := $(C_TREE)/lib/libhandfast.a
C_SOURCES := $(filter-out ffi/table/table.c,$(wildcard ffi/table/* ffi/*/*.c ffi/tests/*.h ffi/bench/*.h ffi/python/native/*.[ch] hosts/c/*.[ch]))
C_WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Werror
C_COMPILE := $(CC) -std=c99 -pedantic $(C_WARNINGS) -g -Iffi/include -Iffi/table
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

FFI_VENV := $(CACHE)/ffi-venv-$(firstword $(shell cat ffi/requirements.txt vectors/requirements.txt | cksum))
PYTHON_SITE := $(TARGET)/python/site
PYTEST = HANDFAST_TARGET=$(TARGET) PYTHONPATH=$(PYTHON_SITE):$(CURDIR)/ffi/python/tests \
	$(FFI_VENV)/bin/python -m pytest -q -p no:cacheprovider

.PHONY: generate install dist dist-c dist-crate c-tools step-hosts rust-always

generate:
	cargo run --quiet --locked -p handfast-generator

install: $(C_LIBRARY)
	mkdir -p "$(DESTDIR)$(PREFIX)"
	cp -RP $(C_TREE)/include $(C_TREE)/lib $(C_TREE)/share "$(DESTDIR)$(PREFIX)"

dist: dist-c dist-crate

dist-c: $(C_LIBRARY)
	mkdir -p $(TARGET)/dist
	tar -czf $(TARGET)/dist/$(notdir $(C_TREE)).tar.gz -C $(C_BUILD) $(notdir $(C_TREE))

dist-crate:
	mkdir -p $(TARGET)/dist
	cargo package --quiet --locked --allow-dirty --no-verify -p handfast-cipher -p handfast
	cp $(TARGET)/package/handfast*-$(VERSION).crate $(TARGET)/dist

# Cargo knows what is stale.
$(RUST_ARCHIVE): rust-always
	cargo rustc --locked -p handfast-ffi --lib --crate-type staticlib --profile $(HANDFAST_PROFILE)

# One object in which only the API is global, so that it links beside other Rust libraries.
$(C_BUILD)/handfast.o: $(RUST_ARCHIVE) ffi/include/handfast.h
	mkdir -p $(@D)
	grep -o '\bhandfast_[a-z0-9_]*(' ffi/include/handfast.h | tr -d '(' | sort -u > $(@D)/exports
	$(LD) -r --gc-sections --force-group-allocation $$(sed 's/^/-u /' $(@D)/exports) $< -o $(@D)/whole.o
	objcopy --keep-global-symbols=$(@D)/exports --strip-unneeded -R .llvmbc -R .llvmcmd $(@D)/whole.o $@

$(C_LIBRARY): $(C_BUILD)/handfast.o ffi/README.md $(NOTICES) $(wildcard ffi/packaging/*.in)
	rm -rf $(C_TREE)
	mkdir -p $(addprefix $(C_TREE)/,include lib/pkgconfig lib/cmake/handfast share/doc/handfast)
	cp ffi/include/handfast.h $(C_TREE)/include
	cp ffi/README.md LICENSE-APACHE LICENSE-MIT $(C_TREE)/share/doc/handfast
	$(PYTHON) $(NOTICES) handfast-ffi $(C_TREE)/share/doc/handfast
	for file in pkgconfig/handfast.pc cmake/handfast/handfast-config.cmake \
			cmake/handfast/handfast-config-version.cmake; do \
		sed 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/; s/@SYSTEM_LIBS@/$(SYSTEM_LIBS)/' \
			ffi/packaging/$${file##*/}.in > $(@D)/$$file || exit; \
	done
	$(CC) -shared -Wl,-soname,$(SONAME),-z,defs,-z,noexecstack $< $(SYSTEM_LIBS) -o $(@D)/$(SONAME)
	ln -s $(SONAME) $(@D)/libhandfast.so
	$(AR) rcs $@ $<

# Checks

check-generated:
	cargo run --quiet --locked -p handfast-generator -- --check

lint-c: $(FFI_VENV)/ready
	$(FFI_VENV)/bin/clang-format --dry-run --Werror $(C_SOURCES)
	$(C_COMPILE) -fsyntax-only ffi/include/handfast.h ffi/bench/main.c
	$(CXX) -std=c++17 -pedantic $(C_WARNINGS) -fsyntax-only -x c++ ffi/include/handfast.h

test-ffi:
	cargo test --locked -p handfast-generator -p handfast-ffi

test-c: $(C_LIBRARY) c-tools
	nm -gj --defined-only $< | sort | diff $(C_BUILD)/exports -
	nm -Dj --defined-only $(<D)/$(SONAME) | sort | diff $(C_BUILD)/exports -
	$(C_COMPILE) $(SANITIZE) ffi/tests/*.c $< $(SYSTEM_LIBS) -o $(C_BUILD)/tests-sanitized
	$(C_BUILD)/tests-sanitized
	$(C_COMPILE) -Wl,-rpath,$(<D) ffi/tests/*.c $(<D)/$(SONAME) $(SYSTEM_LIBS) -o $(C_BUILD)/tests
	valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite,indirect \
		--errors-for-leak-kinds=definite,indirect $(C_BUILD)/tests

$(C_BUILD)/step-host: ffi/interop/step_host.c $(wildcard ffi/table/*) $(C_LIBRARY) | c-tools
	$(C_COMPILE) -std=gnu99 $(SANITIZE) $(filter %.c %.a,$^) $$(pkg-config --cflags --libs json-c) \
		$(SYSTEM_LIBS) -o $@

test-vectors: $(C_BUILD)/step-host python-package
	cargo test --locked -p handfast $(WITHOUT_RING) --test vectors
	$(PYTEST) ffi/interop/test_vectors.py

step-hosts: $(C_BUILD)/step-host python-package wasm-package
	cargo build --locked -p handfast --example step_host

test-interop: step-hosts
	$(PYTEST) ffi/interop/test_interop.py

demonstrations: step-hosts
	$(PYTEST) -v ffi/demonstrations

types-demonstrations: $(VENV)/ready $(FFI_VENV)/ready
	MYPYPATH=ffi/interop $(VENV)/bin/mypy --config-file vectors/mypy.ini \
		--python-executable $(FFI_VENV)/bin/python ffi/demonstrations

test-installs: dist-c dist-crate python-package c-tools
	$(PYTEST) ffi/packaging

# Benchmarks. `make bench QUICK=1` is a smoke run: one short round, and no 100,000 bonds.

export QUICK
RUST_BENCH := CARGO_TARGET_DIR=$(TARGET) cargo run --quiet --locked --release \
	--manifest-path core/bench/Cargo.toml --
BENCH_FIXTURES := $(TARGET)/bench-fixtures
# Adds the rows in a file to bench.tsv. Those with no peer get the time of the same job in our Rust.
add-rows = touch $(TARGET)/bench.tsv && \
	awk -F '\t' -v OFS='\t' '$$2 == "rust" { rust[$$1, $$3] = $$4 } FILENAME != "$1" { next } \
	NF == 4 { $$5 = "handfast-rust"; $$6 = ($$1, $$3) in rust ? rust[$$1, $$3] : "-" } 1' \
	$(TARGET)/bench.tsv $1 > $1.whole && cat $1.whole >> $(TARGET)/bench.tsv

.PHONY: bench-fixtures

bench-fixtures:
	$(RUST_BENCH) fixtures $(BENCH_FIXTURES)

bench-c: $(C_LIBRARY) bench-fixtures
	$(C_COMPILE) -O2 ffi/bench/main.c ffi/tests/party.c $< $(SYSTEM_LIBS) -o $(C_BUILD)/bench
	$(RUST_BENCH) peer > $(C_BUILD)/peer.tsv
	$(C_BUILD)/bench $(BENCH_FIXTURES) > $(C_BUILD)/ours.tsv
	awk -v OFS='\t' 'NR == FNR { peer[$$1] = $$2; next } $$1 == "stream" { $$5 = "vodozemac"; $$6 = peer[$$3] } 1' \
		$(C_BUILD)/peer.tsv $(C_BUILD)/ours.tsv > $(C_BUILD)/rows.tsv
	$(call add-rows,$(C_BUILD)/rows.tsv)

# Tools

# The demonstrations' attacker is the second implementation, so they need its libraries.
$(FFI_VENV)/ready:
	$(PYTHON) -m venv $(FFI_VENV)
	$(FFI_VENV)/bin/python -m pip install --quiet -r ffi/requirements.txt \
		-c vectors/requirements.txt cryptography kyber-py regex rfc8785 spake2
	touch $@

APT := $(if $(filter 0,$(shell id -u)),,sudo) apt-get --quiet --yes

c-tools:
	@{ command -v cmake && command -v valgrind && pkg-config --exists json-c libcurl; } > /dev/null || \
		{ $(APT) update && $(APT) install cmake libcurl4-openssl-dev libjson-c-dev pkg-config valgrind; }
