# Tests. Those under tests/ run programs that Go's test cache cannot see, hence -count=1.

RACE_PACKAGES := $(addprefix ./provider/internal/,engine/... rancher/... await/...)
GO_TEST       := $(GOTESTSUM) --format pkgname -- -count=1 -timeout 30m

.PHONY: test acceptance

test: build cli python-host packages $(GOTESTSUM) ## Run every test, with no server needed
	$(GO_TEST) -race $(RACE_PACKAGES)
	$(GO_TEST) $$(go list ./... | grep -vxFf <(go list $(RACE_PACKAGES)))

acceptance: build cli $(GOTESTSUM) ## Run the acceptance suite on RANCHER_URL, as RANCHER_TOKEN_KEY
	@: "$${RANCHER_URL:?set it to the server to test on; make test uses the sandbox}"
	RANCHER_ACCEPTANCE=true $(GOTESTSUM) --format testname -- -count=1 -timeout 60m ./tests/acceptance
