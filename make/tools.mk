# The tools that the go.mod files under tools/ pin. After changing a pin, run `make clean`.

PULUMI        := $(TOOLS)/pulumi
YAML_HOST     := $(TOOLS)/pulumi-language-yaml
GOTESTSUM     := $(TOOLS)/gotestsum
GOLANGCI_LINT := $(TOOLS)/golangci-lint
GOVULNCHECK   := $(TOOLS)/govulncheck

# $(call go-tool,MODULE,PACKAGE[,LINKER FLAGS])
define go-tool
	@echo "Building $(@F) (once; a large tool takes a few minutes)"
	@go build -C $(1) -ldflags "-s -w $(3)" -o $@ $(2)
endef

.PHONY: cli
cli: $(PULUMI) $(YAML_HOST) ## Build the pinned Pulumi CLI and its YAML host

PULUMI_VERSION = $(shell awk '$$1 == "github.com/pulumi/pulumi/pkg/v3" { print $$2 }' tools/go.mod)

$(PULUMI):
	$(call go-tool,tools,github.com/pulumi/pulumi/pkg/v3/cmd/pulumi,-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$(PULUMI_VERSION))

$(YAML_HOST):
	$(call go-tool,tools,github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml)

$(GOTESTSUM):
	$(call go-tool,tools,gotest.tools/gotestsum)

$(GOLANGCI_LINT):
	$(call go-tool,tools/lint,github.com/golangci/golangci-lint/v2/cmd/golangci-lint)

$(GOVULNCHECK):
	$(call go-tool,tools/lint,golang.org/x/vuln/cmd/govulncheck)
