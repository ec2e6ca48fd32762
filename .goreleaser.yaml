# Run through `make dist`, which passes VERSION. Archives have the names that `pulumi plugin install` asks a server for.
version: 2
project_name: pulumi-resource-rancher2
dist: .cache/goreleaser

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - main: ./provider/cmd/pulumi-resource-rancher2
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]

archives:
  - formats: [tar.gz]
    name_template: "{{ .ProjectName }}-v{{ .Version }}-{{ .Os }}-{{ .Arch }}"
    files: [LICENSE]

checksum:
  name_template: "{{ .ProjectName }}-v{{ .Version }}-checksums.txt"
