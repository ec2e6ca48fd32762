# What users install: the plugin, an npm tarball and a Python wheel.

NPM_TARBALL := dist/pulumi-rancher2-$(VERSION).tgz
WHEEL       := dist/pulumi_rancher2-$(VERSION)-py3-none-any.whl

.PHONY: install packages dist dist-host tags

install: build $(PULUMI_IF_MISSING) ## Install the plugin for the current user
	@PATH="$$PATH:$(TOOLS)" pulumi plugin install resource rancher2 $(VERSION) --reinstall --file bin/pulumi-resource-rancher2
	@echo "Installed the rancher2 plugin $(VERSION) in $${PULUMI_HOME:-~/.pulumi}/plugins"

packages: $(NPM_TARBALL) $(WHEEL) ## Build the npm tarball and the Python wheel into dist/

dist: packages $(GORELEASER) ## Build the packages, and plugin archives for every platform, into dist/
	$(call archives,cat)

# Leaving cgo as it is lets this build reuse all that `make build` compiled.
dist-host: packages $(GORELEASER) ## The same, with this machine's archive only
	$(call archives,sed -e "s/goos: .*/goos: [$$(go env GOOS)]/" -e "s/goarch: .*/goarch: [$$(go env GOARCH)]/" -e /CGO_ENABLED/d)

# npm cannot install from a folder of a repository, so its tag is on a commit that holds sdk/nodejs alone.
tags: ## Tag HEAD so that Go and npm can install the SDKs from this repository's URL
	git tag --force sdk/v$(VERSION)
	git tag --force nodejs/v$(VERSION) $$(git commit-tree -m "Node.js SDK $(VERSION)" HEAD:sdk/nodejs)

# $(call archives,FILTER) runs goreleaser on its configuration as FILTER prints it.
define archives
	@$(1) .goreleaser.yaml > .cache/goreleaser.yaml
	VERSION=$(VERSION) $(GORELEASER) release --snapshot --clean --config .cache/goreleaser.yaml
	cp .cache/goreleaser/*.tar.gz .cache/goreleaser/*checksums.txt dist/
endef

# Packages are built from a copy, so that sdk/ holds only what is generated.
define copy-sdk
	@rm -rf .cache/$(1) && mkdir -p .cache dist && cp -R sdk/$(1) .cache/ && cp LICENSE .cache/$(1)/
endef

$(NPM_TARBALL): $(shell find sdk/nodejs -type f) | $(NODE_MODULES)
	$(call copy-sdk,nodejs)
	cd .cache/nodejs && npm pack --loglevel=warn --pack-destination ../../dist

$(WHEEL): $(shell find sdk/python -type f) | $(VENV)
	$(call copy-sdk,python)
	$(VENV_BIN)/pip wheel --quiet --no-deps --wheel-dir dist .cache/python
