# `make help` lists the targets. Each topic has a file of its own under make/.

SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

VERSION := $(shell sed -n 's/^ \{1,4\}"version": "\(.*\)",$$/\1/p' schema.json)

# With the same flags, every build here reuses the packages that any other has compiled, in whichever folder.
SHARED_FLAGS := -buildvcs=false -trimpath
export GOFLAGS := $(filter-out $(SHARED_FLAGS),$(shell go env GOFLAGS)) $(SHARED_FLAGS)

# Pinned tools are built once into TOOLS, which several checkouts may share.
TOOLS ?= $(CURDIR)/.cache/tools
export TOOLS

# These come first because the others use their variables.
FIRST := make/tools.mk make/dist.mk make/lint.mk
include $(FIRST) $(filter-out $(FIRST),$(wildcard make/*.mk))

.PHONY: help build demo clean

# Go compiles sooner with a larger heap.
build test $(PULUMI) $(YAML_HOST): export GOGC := 400

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the plugin and the sandbox into bin/
	go build -ldflags '-s -w' -o bin/ ./provider/cmd/pulumi-resource-rancher2 ./provider/cmd/rancher2-sandbox

demo: build $(if $(PULUMI_IF_MISSING),cli) ## Run the main job on the sandbox, or on RANCHER_URL
	@PATH="$$PATH:$(TOOLS)" tools/demo.sh $(VERSION)

clean: ## Remove what was built, pinned tools included
	rm -rf bin dist .cache node_modules
