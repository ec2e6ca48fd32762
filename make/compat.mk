# What a later release must stay compatible with.

.PHONY: baseline

baseline: ## At a release, record its schema and the state that it writes, for the next ones to be tested against
	go test -count=1 -vet=off -ldflags='-s -w' ./provider/internal/compat -run TestRecordThisRelease -record
