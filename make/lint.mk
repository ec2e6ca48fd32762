# Linters and type checkers. Generated code is compiled, not linted.

GO_MODULES = . $(patsubst %/go.mod,%,$(shell find examples tests tools -name go.mod -not -path '*/node_modules/*'))

# The built SDKs, installed where the type checkers look for them.
NODE_SDK   := node_modules/@pulumi/rancher2/package.json
PYTHON_SDK := .cache/venv/sdk-installed

.PHONY: lint lint-go lint-typescript lint-python vulncheck

lint: lint-go lint-typescript lint-python ## Run the linters and type checkers

# A module that only pins tools has no package to lint.
lint-go: $(GOLANGCI_LINT)
	@for module in $(GO_MODULES); do \
		packages=$$(go list -C $$module -e -find ./... 2>/dev/null); \
		if [ -n "$$packages" ]; then echo "golangci-lint in $$module"; (cd $$module && $(GOLANGCI_LINT) run); fi; \
	done

lint-typescript: $(NODE_SDK)
	npx eslint
	npx tsc

lint-python: $(PYTHON_SDK)
	$(VENV_BIN)/ruff check
	$(VENV_BIN)/ruff format --check
	$(VENV_BIN)/mypy

vulncheck: $(GOVULNCHECK) ## Look for known vulnerabilities in what the plugin and the sandbox call
	$(GOVULNCHECK) ./provider/...

$(NODE_SDK): $(NPM_TARBALL) $(NODE_MODULES)
	rm -rf $(@D) && mkdir -p $(@D)
	tar -xzmf $< -C $(@D) --strip-components=1

$(PYTHON_SDK): $(WHEEL) $(VENV)
	$(VENV_BIN)/pip install --quiet --force-reinstall --no-deps $<
	@touch $@
