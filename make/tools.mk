# Pinned tools, each fetched or built when a target first needs it.
# After changing a pin in a go.mod under tools/, run `make clean`.

PULUMI        := $(TOOLS)/pulumi
YAML_HOST     := $(TOOLS)/pulumi-language-yaml
GOTESTSUM     := $(TOOLS)/gotestsum
GOLANGCI_LINT := $(TOOLS)/golangci-lint
GOVULNCHECK   := $(TOOLS)/govulncheck
GORELEASER    := $(TOOLS)/goreleaser
PYTHON_HOST   := $(TOOLS)/pulumi-language-python
NODE_MODULES  := node_modules/.package-lock.json
VENV          := .cache/venv/installed
VENV_BIN      := .cache/venv/bin

# For targets that use the user's own CLI when there is one.
PULUMI_IF_MISSING := $(if $(shell command -v pulumi),,$(PULUMI))

# This leaves out Google Cloud Storage's service mesh, which is a tenth of the CLI's source.
TOOL_TAGS := disable_grpc_modules

# $(call go-tool,MODULE,PACKAGE[,LINKER FLAGS])
define go-tool
	@echo "Building $(@F) (once; a large tool takes a few minutes)"
	@go build -C $(1) -tags $(TOOL_TAGS) -ldflags "-s -w $(3)" -o $@ $(2)
endef

.PHONY: tools downloads tool-sources cli python-host
tools: cli downloads $(GOTESTSUM) ## Get the tools that the checks need

# What can be fetched while Go compiles.
downloads: tool-sources python-host $(GOLANGCI_LINT) $(GORELEASER) $(NODE_MODULES) $(VENV)

# Listing a tool's packages fetches the modules that hold them, and no others.
tool-sources:
	@go list -C tools -tags $(TOOL_TAGS) -deps tool >/dev/null
	@go list -C tools/languages -deps tool >/dev/null

cli: $(PULUMI) $(YAML_HOST) ## Build the pinned Pulumi CLI and its YAML host

# $(call pinned,MODULE,DEPENDENCY) is the version in a go.mod, without its v.
pinned = $(shell sed -n 's|^.*$(2) v\([^ ]*\).*|\1|p' $(1)/go.mod)

PULUMI_VERSION = v$(call pinned,tools,github.com/pulumi/pulumi/pkg/v3)
LINTER_VERSION = $(call pinned,tools/lint,github.com/golangci/golangci-lint/v2)

$(PULUMI):
	$(call go-tool,tools,github.com/pulumi/pulumi/pkg/v3/cmd/pulumi,-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$(PULUMI_VERSION))

# One after the other, so that the packages that they share are compiled once.
$(YAML_HOST): | $(PULUMI)
	$(call go-tool,tools/languages,github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml)

$(GOTESTSUM):
	$(call go-tool,tools,gotest.tools/gotestsum)

$(GOVULNCHECK):
	$(call go-tool,tools/lint,golang.org/x/vuln/cmd/govulncheck)

# $(call conda-tool,PACKAGE,FILES[,NEW NAME]) takes ready-made programs from conda-forge.
define conda-tool
	micromamba create --quiet --yes --no-deps --channel conda-forge --prefix $(CURDIR)/.cache/conda/$(@F) '$(1)'
	mkdir -p $(TOOLS) && cp .cache/conda/$(@F)/bin/$(2) $(TOOLS)/$(3)
endef

# Without micromamba, the linter and goreleaser are compiled, and the tests need a Python host on PATH, as Pulumi's installer gives.
ifneq ($(shell command -v micromamba),)
python-host: $(PYTHON_HOST)

$(PYTHON_HOST):
	$(call conda-tool,pulumi-sdk-python=3.125.0,pulumi-language-python*)

$(GORELEASER):
	$(call conda-tool,goreleaser=2.11.2,goreleaser)

$(GOLANGCI_LINT):
	$(call conda-tool,golangci-lint=$(LINTER_VERSION),golangci-lint)
else
$(GOLANGCI_LINT):
	$(call go-tool,tools/lint,github.com/golangci/golangci-lint/v2/cmd/golangci-lint)

$(GORELEASER):
	$(call go-tool,tools/release,github.com/goreleaser/goreleaser/v2)
endif

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=warn

$(VENV): tools/requirements.txt
	python3 -m venv .cache/venv
	$(VENV_BIN)/pip install --quiet --no-compile --requirement $<
	@touch $@
