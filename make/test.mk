# Tests. Those under tests/ run programs that Go's test cache cannot see, hence -count=1. The linter runs vet.

RACE_PACKAGES := $(addprefix ./provider/internal/,engine/... rancher/... await/...)
# These hold tests that use a real server when there is one.
SERVER_PACKAGES := ./tests/acceptance ./tests/examples $(addprefix ./provider/internal/,providertest/cases resources/...)
TEST_FLAGS := -count=1 -vet=off -ldflags='-s -w'

.PHONY: test acceptance

# MADE tells tests/harness what it need not make again. tests/ goes first, so that its waits overlap with other work.
test: build cli python-host dist-host $(NPM_TARBALL) $(NODE_MODULES) $(PYTHON_SDK) $(GOTESTSUM) ## Run every test that needs no server
	$(GOTESTSUM) --format pkgname -- $(TEST_FLAGS) -race $(RACE_PACKAGES)
	MADE='$^' $(GOTESTSUM) --format pkgname -- $(TEST_FLAGS) -parallel 4 -timeout 30m $$(go list ./tests/... ./... | grep -vxFf <(go list $(RACE_PACKAGES)))

# With RANCHER_FIRST_PASSWORD, the server is new and has no token yet: only the main job can run, from Bootstrap on.
acceptance: build cli $(GOTESTSUM) ## Run the tests on the Rancher at RANCHER_URL, as RANCHER_TOKEN_KEY
	@: "$${RANCHER_URL:?set it to the server to test on; make test uses the sandbox}"
	MADE='$^' RANCHER_ACCEPTANCE=true $(GOTESTSUM) --format testname -- $(TEST_FLAGS) -timeout 60m -p 1 -parallel 1 \
		$(if $(RANCHER_FIRST_PASSWORD),-run TestMainJob ./tests/acceptance,$(SERVER_PACKAGES))
