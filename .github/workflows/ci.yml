name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    # Debian, because its Chromium is a plain package.
    container: node:${{ matrix.node }}-bookworm
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
      # Node 20 is the one that dependencies drop first, and the one where SQLite has to be built.
      - if: matrix.node == 20
        run: npm run package-test -- --as-built --with yarn && npm run package-test -- --as-built --with pnpm
