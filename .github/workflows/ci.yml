name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable test --locked --no-fail-fast

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/package
      - name: Attach the archives
        env:
          GH_TOKEN: ${{ github.token }}
        # The pattern matches nothing, and the step fails, if the tag is not the crate's version.
        run: >-
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md
          target/dist/scacco-"${GITHUB_REF_NAME#v}"-* target/dist/SHA256SUMS
