# What does I/O: the stores, the relay, the terminal agent, the MCP server and two small hosts.
# `make test-hosts` runs every test that starts a real host.

CHECKS += test-rust-client test-stores test-pkcs11 test-walkthrough test-verify
HOST_CHECKS := test-walkthrough test-terminal test-crashes test-upgrade test-mcp
HOST_CHECKS += test-rust-gibibyte test-shared-sqlite test-postgres test-direct test-js-long
HOST_CHECKS += test-python-long test-clients

# The same packages in each command, so that their dependencies are built once.
PROGRAMS := -p handfast-terminal -p handfast-relay -p handfast-client
HOST_TEST := cargo test --locked $(PROGRAMS) --test hosts --
STORE_TEST := cargo test --locked -p handfast-store --all-features
MCP := hosts/mcp

.PHONY: hosts rust-examples mcp postgres softhsm test-hosts $(HOST_CHECKS)

test-hosts: $(HOST_CHECKS)

# The relay and the terminal agent

# Gives handfast and handfast-relay, in $(TARGET)/debug.
hosts:
	cargo build --locked $(PROGRAMS)

test-walkthrough: hosts
	@command -v curl > /dev/null || { $(APT) update && $(APT) install curl; }
	$(HOST_TEST) walkthrough::

test-verify: hosts
	$(HOST_TEST) verify::

test-terminal: hosts rust-examples
	cargo test --locked $(PROGRAMS) --bins
	$(HOST_TEST) --nocapture abuse:: approver:: approvers:: commands:: cursors:: exporting:: mistakes:: moving:: networks:: protecting:: recovery::

test-crashes: hosts
	$(HOST_TEST) --nocapture crashes::

# Homes that the first release made

RELEASE := 0b9d63e
RELEASED := $(TARGET)/released

.PHONY: faketime test-released

test-upgrade: hosts faketime
	$(HOST_TEST) upgrade::

test-released: hosts faketime
	mkdir -p $(RELEASED) && git archive $(RELEASE) | tar x -C $(RELEASED)
	cd $(RELEASED)/core/examples/terminal && CARGO_TARGET_DIR=$(RELEASED)/target cargo build --locked
	HANDFAST_RELEASED=$(RELEASED)/target/debug $(HOST_TEST) --ignored upgrade::

faketime:
	@ls /usr/lib/*/faketime/libfaketimeMT.so.1 > /dev/null 2>&1 || { $(APT) update && $(APT) install libfaketime; }

# The host in C

CHECKS += test-c-host

test-c-host: $(C_LIBRARY) c-tools hosts $(FFI_VENV)/ready
	$(C_COMPILE) -std=gnu99 $(SANITIZE) hosts/c/*.c $< $$(pkg-config --cflags --libs libcurl) \
		$(SYSTEM_LIBS) -o $(C_BUILD)/echo
	$(PYTEST) hosts/c

# The Rust client

# Gives $(TARGET)/debug/examples/echo, and peer for the tests between languages.
rust-examples:
	cargo build --locked $(PROGRAMS) --examples

test-rust-client: hosts
	cargo test --locked $(PROGRAMS) --lib --bins --test client
	cargo test --locked $(PROGRAMS) --doc

test-rust-gibibyte: hosts
	cargo test --locked $(PROGRAMS) --test client -- --ignored

# The MCP server

mcp: $(MCP)/dist/main.js

$(MCP)/dist/main.js: wasm/dist/node.js $(MCP)/node_modules/.package-lock.json $(wildcard $(MCP)/src/*.ts $(MCP)/src/*/*.ts)
	rm -rf $(MCP)/dist && $(JS_TOOLS)/tsc -p $(MCP)
	chmod +x $@

$(MCP)/node_modules/.package-lock.json: $(MCP)/package-lock.json
	cd $(MCP) && npm ci --no-audit --no-fund

test-mcp: mcp hosts faketime
	cd $(MCP) && HANDFAST_BIN=$(TARGET)/debug node --test --test-reporter=spec tests/*.test.mjs

# The JavaScript client, with crashes, a slow link and a large file

test-js-long: wasm-package hosts chromium
	cd wasm && HANDFAST_BIN=$(TARGET)/debug node --test --test-reporter=spec client/tests/long.mjs

# The Python client, with a slow link and a large file

test-python-long: python-package hosts
	$(PYTEST) -m slow ffi/python/tests/client

# The clients against each other

CHECKS += test-first-program

test-first-program: python-package dist-npm hosts
	$(PYTEST) hosts/interop/test_first_program.py

test-clients: python-package wasm-package hosts rust-examples chromium
	$(PYTEST) hosts/interop/test_clients.py

# Shared services, with other projects' SDKs

BENCHES += bench-bridges
BRIDGES := hosts/bridges
BRIDGE_VENV := $(CACHE)/bridge-venv-$(firstword $(shell cksum < $(BRIDGES)/requirements.txt))
BRIDGE_PYTHON = HANDFAST_TARGET=$(TARGET) PYTHONPATH=$(PYTHON_SITE):$(CURDIR)/ffi/python/tests \
	$(BRIDGE_VENV)/bin/python
# MCP's conformance suite needs Node 22.
NEW_NODE := $(if $(shell node -e 'fs.globSync.name' 2>/dev/null && echo yes),,$(CACHE)/node-22/bin/node)

.PHONY: test-bridges

test-bridges: hosts python-package wasm-package $(VENV)/ready $(BRIDGE_VENV)/ready $(NEW_NODE) \
		$(BRIDGES)/node_modules/.package-lock.json
	NEW_NODE=$(or $(NEW_NODE),node) $(BRIDGE_PYTHON) -m pytest -v -p no:cacheprovider $(BRIDGES) -k '$(ONLY)'
	MYPYPATH=ffi/python/src:ffi/python/tests $(VENV)/bin/mypy --strict --follow-imports=silent \
		--python-executable $(BRIDGE_VENV)/bin/python --exclude '/(conf)?test' $(BRIDGES)

bench-bridges: python-package $(BRIDGE_VENV)/ready
	cargo build --locked --profile $(HANDFAST_PROFILE) $(PROGRAMS) --bins --example relayed
	$(BRIDGE_PYTHON) $(BRIDGES)/bench.py > $(TARGET)/bench-bridges.tsv
	tee -a $(TARGET)/bench.tsv < $(TARGET)/bench-bridges.tsv

$(BRIDGE_VENV)/ready:
	$(PYTHON) -m venv $(BRIDGE_VENV)
	$(BRIDGE_VENV)/bin/python -m pip install --quiet -r $(BRIDGES)/requirements.txt
	touch $@

$(BRIDGES)/node_modules/.package-lock.json: $(BRIDGES)/package-lock.json
	cd $(BRIDGES) && npm ci --no-audit --no-fund

$(CACHE)/node-22/bin/node:
	micromamba create --yes --quiet -p $(CACHE)/node-22 -c conda-forge nodejs=22 \
		|| { echo "Install Node 22 or later." >&2; false; }

# The stores

DEBIAN_POSTGRES := ls -d /usr/lib/postgresql/*/bin/initdb 2>/dev/null
# Debian keeps the server's programs off PATH.
FIND_INITDB := { command -v initdb || $(DEBIAN_POSTGRES); ls $(CACHE)/postgres/bin/initdb 2>/dev/null; } | grep -m1 .
WITH_POSTGRES := POSTGRES_BIN="$$(dirname "$$(realpath "$$($(FIND_INITDB))")")"

test-stores:
	$(STORE_TEST) --test stores sqlite::

test-shared-sqlite: python-package
	HANDFAST_PYTHON=$(FFI_VENV)/bin/python PYTHONPATH=$(TARGET)/python/site $(STORE_TEST) --test stores python::

test-postgres: postgres
	$(WITH_POSTGRES) $(STORE_TEST) --test stores postgres:: -- --nocapture

postgres:
	@$(FIND_INITDB) > /dev/null \
		|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -qq -y postgresql; } \
		|| micromamba create --yes --quiet -p $(CACHE)/postgres -c conda-forge postgresql \
		|| { echo "Install PostgreSQL 15 or later, and put initdb on PATH." >&2; false; }

# Operating the relay

CHECKS += test-relay-node
RELAY_TEST := cargo test --locked $(PROGRAMS) --test relay --
FIND_NGINX := { command -v nginx; ls /usr/sbin/nginx $(CACHE)/nginx/*bin/nginx 2>/dev/null; } | grep -m1 .

.PHONY: test-relay bench-relay nginx

test-relay-node: hosts
	$(RELAY_TEST) node::

# The agents trust the authority that the test writes to SSL_CERT_FILE. Cargo drops that setting
# unless the file exists.
test-relay: test-relay-node test-upgrade test-packages postgres nginx
	touch $(TARGET)/relay-authority.pem
	$(WITH_POSTGRES) NGINX_PROGRAM="$$($(FIND_NGINX))" SSL_CERT_FILE=$(TARGET)/relay-authority.pem \
		$(RELAY_TEST) --nocapture nodes:: deployed:: disk::

# Prints the tables of docs/relay.md.
bench-relay: postgres
	$(WITH_POSTGRES) cargo bench --locked -p handfast-relay --bench load -- $(ONLY)

nginx:
	@$(FIND_NGINX) > /dev/null \
		|| micromamba create --yes --quiet -p $(CACHE)/nginx -c conda-forge nginx \
		|| { $(APT) update && $(APT) install --no-install-recommends nginx; }

# Direct delivery, and a root in a token

SOFTHSM := $(TARGET)/softhsm

test-direct:
	cargo test --locked -p handfast-direct
	cargo run --locked -p handfast-direct

test-pkcs11: export SOFTHSM2_CONF := $(SOFTHSM)/softhsm2.conf
test-pkcs11: export PKCS11_MODULE ?= /usr/lib/softhsm/libsofthsm2.so
test-pkcs11: softhsm hosts
	rm -rf $(SOFTHSM) && mkdir -p $(SOFTHSM)/tokens
	echo 'directories.tokendir = $(SOFTHSM)/tokens' > $$SOFTHSM2_CONF
	softhsm2-util --init-token --free --label example --pin 1234 --so-pin 5678
	PKCS11_TOKEN=example PKCS11_PIN=1234 cargo run --locked --quiet -p handfast-pkcs11
	$(HOST_TEST) --ignored approvers::a_token

softhsm:
	@command -v softhsm2-util > /dev/null || { $(APT) update && $(APT) install softhsm2; }

# The programs as packages, for people with no Rust

OLD_LINUX := $(CACHE)/glibc-2.28

.PHONY: dist-cli dist-mcp test-packages old-linux

dist: $(addprefix dist-cli-,$(MACHINES)) dist-mcp

dist-cli: dist-cli-$(MACHINE)

dist-cli-%: wheel-tools-%
	rm -rf $(WHEEL_STAGE) $(TARGET)/dist/handfast_cli-*_$*.whl && mkdir -p $(WHEEL_STAGE)/bin
	$(WHEEL_TOOLS) cargo-zigbuild build $(PORTABLE_OPTIONS) --config 'profile.release.strip = true' \
		-p handfast-terminal -p handfast-relay
	cp $(PORTABLE_BUILD)/handfast $(PORTABLE_BUILD)/handfast-relay $(WHEEL_STAGE)/bin
	cp LICENSE-APACHE LICENSE-MIT $(WHEEL_STAGE)
	sed 's/@VERSION@/$(VERSION)/' hosts/packaging/pyproject.toml.in > $(WHEEL_STAGE)/pyproject.toml
	$(WHEEL_TOOLS) python $(NOTICES) handfast-terminal,handfast-relay $(WHEEL_STAGE) $(TRIPLE)
	$(WHEEL_TOOLS) python -m build --wheel $(WHEEL_STAGE)
	$(ADD_WHEEL)

# The npm package `handfast` travels inside, so that npm does not look for it in a registry.
MCP_STAGE := $(TARGET)/packages/mcp

dist-mcp: mcp dist-npm
	rm -rf $(MCP_STAGE) && mkdir -p $(MCP_STAGE)/node_modules/handfast
	cp -R $(addprefix $(MCP)/,package.json README.md dist) LICENSE-APACHE LICENSE-MIT $(MCP_STAGE)
	tar -xf $(NPM_TARBALL) --strip-components=1 -C $(MCP_STAGE)/node_modules/handfast
	cd $(MCP_STAGE) && npm pkg delete devDependencies \
		&& npm pkg set dependencies.handfast=$(VERSION) 'bundleDependencies[]=handfast' \
		&& npm pack --silent --pack-destination $(TARGET)/dist

test-packages: dist old-linux $(FFI_VENV)/ready
	HANDFAST_MACHINES="$(MACHINES)" HANDFAST_OLD_LINUX=$(OLD_LINUX) \
		$(PYTEST) -o pythonpath=$(CURDIR)/ffi/packaging hosts/packaging

# For each machine: an emulator, glibc 2.28, and a Python that runs on it.
old-linux: $(foreach it,$(MACHINES),$(OLD_LINUX)-$(it)/bin/python3)
	@command -v qemu-aarch64 > /dev/null || { $(APT) update && $(APT) install --no-install-recommends qemu-user; }

$(OLD_LINUX)-%/bin/python3:
	micromamba create --yes --quiet -p $(OLD_LINUX)-$* -c conda-forge --platform linux-$(*:x86_64=64) \
		python=3.11 sysroot_linux-$(*:x86_64=64)=2.28
