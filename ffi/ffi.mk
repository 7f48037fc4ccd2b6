CHECKS += check-generated

.PHONY: generate
generate:
	cargo run --quiet --locked -p handfast-generator

check-generated:
	cargo run --quiet --locked -p handfast-generator -- --check
