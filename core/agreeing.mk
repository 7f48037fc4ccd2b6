# Agreements: the two examples, and the long runs of the tests that `test-rust` runs in small.

CHECKS += negotiate-examples

.PHONY: explore agreeing-long

# Both tell the same story, word for word. `lint-js` lints the TypeScript.
negotiate-examples: wasm-package
	cargo run --locked --quiet --example negotiate > $(TARGET)/negotiate.txt
	tail -n 1 $(TARGET)/negotiate.txt | grep -F 'version 3: {"fields":["email","etag","id"]}'
	cd wasm && npx tsc -p examples/negotiate
	cd wasm && npx esbuild examples/negotiate/main.ts --log-level=warning \
		| node --input-type=module | diff $(TARGET)/negotiate.txt -

DEEPER ?= 2
OPTIMISED_TEST := cargo test --locked -p handfast --config profile.dev.package.handfast.opt-level=2

explore:
	HANDFAST_DEEPER=$(DEEPER) $(OPTIMISED_TEST) --test explore -- --include-ignored --nocapture

agreeing-long:
	HANDFAST_SEEDS=1000 $(OPTIMISED_TEST) --test agreeing -- --include-ignored
	$(OPTIMISED_TEST) --test audit_memory -- --ignored
