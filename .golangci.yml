version: "2"

run:
  allow-parallel-runners: true
  build-tags: [real]

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way: provider → resources → engine → shape, await, rancher.
    depguard:
      rules:
        everywhere:
          deny:
            - { pkg: github.com/rancher/rancher, desc: it would dominate build time and size }
            - { pkg: k8s.io/client-go, desc: it would dominate build time and size }
            - { pkg: github.com/hashicorp/terraform, desc: the provider is native }
        edge:
          files: ["**/provider/**", "!**/internal/protocol/**"]
          deny:
            - { pkg: github.com/pulumi/pulumi-go-provider, desc: only the package protocol speaks to Pulumi }
        plugin:
          files:
            - "**/provider/*.go"
            - "**/cmd/pulumi-resource-rancher2/**"
            - "**/internal/resources/**"
            - "!$test"
          deny:
            - &sandbox
              pkg: github.com/pulumi/pulumi-rancher2/provider/internal/sandbox
              desc: the sandbox is never linked into the plugin
        engine:
          files: ["**/internal/engine/**", "!$test"]
          deny:
            - *sandbox
            - &resources
              pkg: github.com/pulumi/pulumi-rancher2/provider/internal/resources
              desc: resources stand on the layers below, never the reverse
        foundations:
          files: ["**/internal/shape/**", "**/internal/await/**", "**/internal/rancher/**", "**/internal/redact/**", "!$test"]
          deny:
            - *sandbox
            - *resources
            - &engine
              pkg: github.com/pulumi/pulumi-rancher2/provider/internal/engine
              desc: the engine stands on shape, await and rancher, never the reverse
        shape:
          files: ["**/internal/shape/**", "!$test"]
          deny:
            - { pkg: net/http, desc: shape does no I/O }
            - { pkg: github.com/pulumi/pulumi-rancher2/provider/internal/rancher, desc: shape does no I/O }
        rancher:
          files: ["**/internal/rancher/**", "!$test"]
          deny:
            - { pkg: github.com/pulumi/pulumi/, desc: the client knows nothing of Pulumi }
            - { pkg: github.com/pulumi/pulumi-go-provider, desc: the client knows nothing of Pulumi }
        sandbox:
          files: ["**/internal/sandbox/**", "!$test"]
          deny:
            - *resources
            - *engine
            - pkg: github.com/pulumi/pulumi-rancher2/provider/internal/shape
              desc: the sandbox shares no mapping code with the provider

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
