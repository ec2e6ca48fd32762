# Benchmarks. docs/performance.md has the method and the figures.

# Flags for tests/bench, such as BENCH='-sizes 10,100 -peer /path/to/plugin/folder'. BENCH=-help lists them.
BENCH ?=

.PHONY: bench bench-engine bench-go bench-programs

bench: bench-engine bench-go ## Run every benchmark; with RANCHER_URL set, on that server too

bench-engine: build cli bench-programs ## Time a stack through the Pulumi engine, beside a provider with no logic
	bin/bench/bench -pulumi $(PULUMI) $(BENCH)

bench-go: build ## Time the provider without the engine
	go test -run '^$$' -bench . -benchmem -count 5 -timeout 30m ./provider/internal/providertest/cost

bench-programs:
	go build -ldflags '-s -w' -o bin/bench/ ./tests/bench/...
