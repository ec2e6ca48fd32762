# schema.json comes from the Go structs, and the SDKs from schema.json. All are committed.

.PHONY: schema generate check-generated

schema: ## Rewrite schema.json from the resources' structs
	go run ./provider/cmd/rancher2-schema

generate: schema ## Rewrite schema.json and the SDKs
	go run -C tools/languages ./sdkgen $(CURDIR)/schema.json $(CURDIR)/sdk

check-generated: ## Regenerate, and fail if schema.json or an SDK was stale
	@before=$$(mktemp -d); trap 'rm -rf "$$before"' EXIT; \
	cp -R schema.json sdk "$$before"; \
	$(MAKE) generate; \
	diff -q "$$before/schema.json" schema.json && diff -rq "$$before/sdk" sdk || \
		{ echo "Generated files were stale. They are now up to date: commit them." >&2; exit 1; }
