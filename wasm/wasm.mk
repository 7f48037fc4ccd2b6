# The npm package `handfast`.

CHECKS += lint-js test-js test-js-client size-js test-npm
BENCHES += bench-js

WASM_TARGET := wasm32-unknown-unknown
WASM_BINDGEN_VERSION := $(shell sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' wasm/Cargo.toml)
WASM_BINDGEN := $(CACHE)/wasm-bindgen-$(WASM_BINDGEN_VERSION)/bin/wasm-bindgen
WASM_COMPILED := $(TARGET)/$(WASM_TARGET)/wasm/handfast_wasm.wasm
NPM_VERSION = $(shell node -p 'require("./wasm/package.json").version')
NPM_TARBALL = $(TARGET)/dist/handfast-$(NPM_VERSION).tgz
JS_TOOLS := wasm/node_modules/.bin

# The compiler, from conda-forge or else from rustup. Its version is fixed because build.toml uses
# unstable options, which RUSTC_BOOTSTRAP allows.
WASM_RUST_VERSION := 1.96.0
WASM_RUST := $(CACHE)/wasm-rust-$(WASM_RUST_VERSION)
ifneq ($(shell command -v micromamba),)
WASM_TOOLCHAIN := $(WASM_RUST)/bin/wasm-opt
WASM_ENV := PATH="$(WASM_RUST)/bin:$$PATH"
WASM_OPT := $(WASM_RUST)/bin/wasm-opt
else
WASM_TOOLCHAIN := wasm-rustup
WASM_ENV := RUSTUP_TOOLCHAIN=$(WASM_RUST_VERSION)
WASM_OPT := npx --yes --package binaryen@121 wasm-opt
endif

.PHONY: wasm-package dist-npm dist-wallet playground wallet test-approvers size-js test-nextjs chromium firefox wasm-rustup wasm-always

wasm-package: wasm/dist/node.js

wasm/dist/node.js: wasm/build/handfast.wasm wasm/node_modules/.package-lock.json \
		$(NOTICES) wasm/build.mjs wasm/entries.mjs wasm/tsconfig.json wasm/tsconfig.base.json \
		$(filter-out wasm/build/% wasm/dist/% wasm/pages/% wasm/playground/% wasm/wallet/%,$(wildcard wasm/*/*.ts wasm/js/*/*.ts wasm/client/*/*.ts))
	rm -rf wasm/dist && mkdir wasm/dist
	cp wasm/build/handfast.wasm LICENSE-APACHE LICENSE-MIT wasm/dist
	$(WASM_ENV) $(PYTHON) $(NOTICES) handfast-wasm wasm/dist $(WASM_TARGET)
	cd wasm && npx tsc && node build.mjs

# Code compresses best where it repeats. So functions stay whole, the passes that trade a repeat for
# a few bytes are skipped, and every access has the same hint of alignment. The lowest kilobyte of
# memory is the far end of the stack, which only an overflow reaches.
WASM_SKIPPED := code-pushing local-cse memory-packing merge-locals merge-similar-functions rse
wasm/build/handfast.wasm: $(WASM_COMPILED) $(WASM_BINDGEN) $(wildcard wasm/compress/*.mjs)
	$(WASM_BINDGEN) $< --target web --out-dir wasm/build --out-name handfast \
		--omit-default-module-path --experimental-reset-state-function
	$(WASM_OPT) --low-memory-unused -Oz --gufa-optimizing --flatten --rereloop -Oz -Oz \
		--flatten --rereloop -Oz -Oz \
		--one-caller-inline-max-function-size 0 $(addprefix --skip-pass=,$(WASM_SKIPPED)) \
		--dealign --strip-producers wasm/build/handfast_bg.wasm -o wasm/build/optimised.wasm
	node wasm/compress/main.mjs wasm/build/optimised.wasm $@

# Cargo knows what is stale.
$(WASM_COMPILED): wasm-always $(WASM_TOOLCHAIN)
	$(WASM_ENV) RUSTC_BOOTSTRAP=1 cargo build --locked -p handfast-wasm --profile wasm --target $(WASM_TARGET) \
		--config wasm/build.toml

dist: dist-npm dist-wallet

dist-npm: wasm-package
	mkdir -p $(TARGET)/dist
	cd wasm && npm pack --silent --pack-destination $(TARGET)/dist

dist-wallet: wasm-package
	node wasm/pages/build.mjs wallet
	mkdir -p $(TARGET)/dist
	tar -czf $(TARGET)/dist/handfast-wallet-$(NPM_VERSION).tar.gz -C wasm/build wallet

# ESLint reads the MCP server's types.
lint-js: wasm-package mcp
	$(JS_TOOLS)/prettier --check --log-level warn --ignore-path .prettierignore --ignore-path .gitignore wasm hosts/mcp hosts/interop hosts/bridges docs/samples
	$(JS_TOOLS)/eslint --config wasm/eslint.config.mjs wasm hosts/mcp hosts/interop hosts/bridges docs/samples
	$(JS_TOOLS)/tsc -p wasm/pages

playground wallet: wasm-package
	node wasm/pages/build.mjs $@ $(or $(PORT),8417)

test-js: wasm-package chromium firefox
	cd wasm && node --test tests/*.test.mjs stores/tests/*.test.mjs

test-js-client: wasm-package hosts chromium firefox wasm/tests/packaging/node_modules/.package-lock.json
	cd wasm && HANDFAST_BIN=$(TARGET)/debug node --test client/tests/*.test.mjs

# Both pages in real browsers. It leaves pictures of them in target/screenshots.
test-approvers: wasm-package hosts chromium firefox
	cd wasm && HANDFAST_BIN=$(TARGET)/debug SCREENSHOTS=$(TARGET)/screenshots \
		node --test --test-concurrency=1 --test-timeout=900000 pages/tests/*.test.mjs

size-js: wasm-package
	cd wasm && node tests/size.mjs

test-npm: dist-npm chromium firefox wasm/tests/packaging/node_modules/.package-lock.json
	cd wasm && TARBALL=$(NPM_TARBALL) node --test tests/packaging/tarball.test.mjs

# Too slow for `make test`.
test-nextjs: dist-npm chromium firefox
	cd wasm && TARBALL=$(NPM_TARBALL) node --test tests/packaging/nextjs.test.mjs

bench-js: wasm-package chromium wasm/bench/node_modules/.package-lock.json bench-fixtures
	ln -sfn $(BENCH_FIXTURES) wasm/build/fixtures
	node wasm/bench/main.mjs > $(TARGET)/bench-js.tsv
	$(call add-rows,$(TARGET)/bench-js.tsv)

# Tools

$(WASM_RUST)/bin/wasm-opt:
	micromamba create --yes --quiet -p $(WASM_RUST) -c conda-forge \
		rust=$(WASM_RUST_VERSION) rust-src=$(WASM_RUST_VERSION) \
		rust-std-$(WASM_TARGET)=$(WASM_RUST_VERSION) binaryen=121

chromium:
	@test -n "$$CHROMIUM" || test -n "$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" \
		|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -qq -y chromium; } \
		|| { echo "Install Chromium, or set CHROMIUM to its path." >&2; false; }

firefox:
	@test -n "$$FIREFOX" || test -n "$$(command -v firefox-esr || command -v firefox)" \
		|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -qq -y firefox-esr; } \
		|| { echo "Install Firefox, or set FIREFOX to its path." >&2; false; }

wasm-rustup:
	rustup toolchain install $(WASM_RUST_VERSION) --no-self-update --profile minimal --component rust-src --target $(WASM_TARGET)

$(WASM_BINDGEN):
	cargo install --debug --locked wasm-bindgen-cli --version $(WASM_BINDGEN_VERSION) \
		--bin wasm-bindgen --root $(CACHE)/wasm-bindgen-$(WASM_BINDGEN_VERSION)

$(addsuffix /node_modules/.package-lock.json,wasm wasm/tests/packaging wasm/bench): \
		%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
