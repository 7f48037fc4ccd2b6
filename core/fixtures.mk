# See core/tests/stored/README.md.

.PHONY: stored-fixture
stored-fixture:
	cargo test --locked -p handfast --test stored -- --ignored --exact write::a_new_fixture
