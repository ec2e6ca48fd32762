# schema.json comes from the Go structs. The SDKs, the reference and the code in the guides come from
# schema.json and the programs under examples/. All are committed.

GENERATED  := schema.json sdk docs README.md
TRANSLATED := .cache/examples
SDK_MODULE := github.com/pulumi/pulumi-rancher2/sdk/v14

.PHONY: schema generate check-generated lint-examples

schema: ## Rewrite schema.json from the resources' structs
	go run ./provider/cmd/rancher2-schema

generate: schema ## Rewrite schema.json, the SDKs, the reference and the code in the guides
	go run -C tools/languages ./generate $(CURDIR)

check-generated: ## Regenerate, and fail if anything was stale
	@before=$$(mktemp -d); trap 'rm -rf "$$before"' EXIT; \
	cp -R $(GENERATED) "$$before"; \
	$(MAKE) generate; \
	for path in $(GENERATED); do diff -rq "$$before/$$path" $$path || stale=1; done; \
	[ -z "$${stale:-}" ] || { echo "Generated files were stale. They are now up to date: commit them." >&2; exit 1; }

$(TRANSLATED)/go: $(wildcard examples/reference/*/Pulumi.yaml examples/guides/*/Pulumi.yaml)
	$(MAKE) generate

lint: lint-examples

lint-examples: $(TRANSLATED)/go $(NODE_SDK) $(PYTHON_SDK) ## Compile the examples of the docs in Go, TypeScript and Python
	cp sdk/go.mod sdk/go.sum $(TRANSLATED)/go/
	go mod edit -module examples -require $(SDK_MODULE)@v$(VERSION) -replace $(SDK_MODULE)=$(CURDIR)/sdk $(TRANSLATED)/go/go.mod
	go build -C $(TRANSLATED)/go
	@npx tsc --noEmit --strict --skipLibCheck --module nodenext --types node $(TRANSLATED)/typescript/*.ts
	$(VENV_BIN)/mypy $(TRANSLATED)/python
