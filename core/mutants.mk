# Mutation testing. Each mutant is a build and a test run, so the whole takes days of one core:
# `make mutants SHARD=3/64` runs a part, and MUTANTS_FLAGS goes to cargo-mutants, as in
# `make mutants MUTANTS_FLAGS='--re src/gate/'`. It fails on a survivor that is not in the list.

SHARD ?= 0/1
MUTANTS_TOOL := $(CACHE)/cargo-mutants
MUTANTS_OUT := $(TARGET)/mutants.out

.PHONY: mutants

# The tool's statuses 2 and 3 say only that something survived or timed out. The limit on memory
# is for mutants that allocate without end, and a shared target folder would keep a mutant's build.
mutants: $(VENV)/ready
	cargo install --quiet --locked --debug cargo-mutants@27.1.0 --root $(MUTANTS_TOOL)
	mkdir -p $(TARGET)
	ulimit -v 8388608; unset CARGO_TARGET_DIR; HANDFAST_PYTHON=$(PY) \
		$(MUTANTS_TOOL)/bin/cargo-mutants mutants --package handfast --config core/mutants.toml \
		--shard $(SHARD) --output $(TARGET) $(MUTANTS_FLAGS) || case $$? in 2|3) ;; *) false;; esac
	cut -f 1 core/mutants.tsv | sort > $(MUTANTS_OUT)/listed.txt
	sed -E 's/^core\/src\///; s/:[0-9]+:[0-9]+:/:/' $(MUTANTS_OUT)/missed.txt | sort \
		| comm -23 - $(MUTANTS_OUT)/listed.txt > $(MUTANTS_OUT)/unlisted.txt
	@! grep . $(MUTANTS_OUT)/unlisted.txt
