# Bonds that last: the long simulation, the scale figures and a root in a token.

CHECKS += test-pkcs11

PKCS11 := --manifest-path core/examples/pkcs11/Cargo.toml
SOFTHSM := $(TARGET)/softhsm

.PHONY: simulate scale softhsm

simulate:
	cargo test --locked --release -p handfast --test simulator -- --ignored --nocapture --test-threads 1

scale:
	cargo test --locked --release -p handfast --test scale -- --ignored --nocapture

test-pkcs11: export SOFTHSM2_CONF := $(SOFTHSM)/softhsm2.conf
test-pkcs11: export PKCS11_MODULE ?= /usr/lib/softhsm/libsofthsm2.so
test-pkcs11: softhsm
	cargo fmt $(PKCS11) --check
	cargo clippy --locked $(PKCS11) --target-dir $(TARGET) -- -D warnings
	rm -rf $(SOFTHSM) && mkdir -p $(SOFTHSM)/tokens
	echo 'directories.tokendir = $(SOFTHSM)/tokens' > $$SOFTHSM2_CONF
	softhsm2-util --init-token --free --label example --pin 1234 --so-pin 5678
	PKCS11_TOKEN=example PKCS11_PIN=1234 cargo run --locked --quiet $(PKCS11) --target-dir $(TARGET)

softhsm:
	@command -v softhsm2-util > /dev/null || { $(APT) update && $(APT) install softhsm2; }
