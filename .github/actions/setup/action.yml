name: setup
description: Install Go, Node.js and Python

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        # The newest patch, not the least that go.mod takes: a release carries the standard library's faults.
        go-version: "1.26"
        check-latest: true
        cache-dependency-path: "**/go.sum"
    - uses: actions/setup-node@v4
      with:
        node-version: 20
        cache: npm
    - uses: actions/setup-python@v5
      with:
        python-version: "3.11"
