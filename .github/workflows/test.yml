name: test

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - uses: mamba-org/setup-micromamba@v2 # for Kubernetes, Helm, the linter and Pulumi's Python host
        with:
          init-shell: none
      - run: .ci/run
      - run: make vulncheck
