name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - name: Check that the tag is the provider's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version schema.json)"
      - run: make dist
      - name: Tag the SDKs
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          make tags
          git push origin "sdk/$GITHUB_REF_NAME" "nodejs/$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
