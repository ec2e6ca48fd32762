# Linters and type checkers. Generated code is compiled, not linted.

# Most linters that follow calls analyse every dependency first, which for these small modules takes minutes.
SMALL_MODULES := examples/go tools/languages
QUICK_LINTERS := depguard,errcheck,gocritic,ineffassign,misspell,revive,unconvert

# Cached findings name the files of the checkout that made them, where their nolint comments are then looked for.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/golangci-lint

# The built SDKs, installed where the type checkers look for them.
NODE_SDK   := node_modules/@pulumi/rancher2/package.json
PYTHON_SDK := .cache/venv/sdk-installed

.PHONY: lint lint-go lint-typescript lint-python vulncheck

lint: lint-go lint-typescript lint-python ## Run the linters and type checkers

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run
	for module in $(SMALL_MODULES); do (cd $$module && $(GOLANGCI_LINT) run --enable-only $(QUICK_LINTERS)); done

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
