name: setup
description: Install Go, Node.js and Python

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: go.mod
        cache-dependency-path: "**/go.sum"
    - uses: actions/setup-node@v4
      with:
        node-version: 20
        cache: npm
    - uses: actions/setup-python@v5
      with:
        python-version: "3.11"
