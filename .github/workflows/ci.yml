name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - name: Allow the sandbox its namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  all:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The upgrade tests build the last release from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      # It fetches Node 24 and actionlint.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the sandbox its namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run check:all

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The upgrade tests build the last release from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - run: npm run setup
      - run: npm run lint

      - name: The tests that do not need Linux
        if: runner.os == 'macOS'
        run: |
          brew install tmux git-lfs
          npm test -- --project slow --exclude 'test/slow/chaos/**' --exclude '**/store.test.ts' --exclude '**/no-sandbox.test.ts'
        env:
          # macOS's own is too long for the tests' sockets.
          TMPDIR: /tmp
      # The scenarios start their fake agents from shell scripts.
      - name: The tests that need no POSIX system
        if: runner.os == 'Windows'
        run: npm test -- test/programs/platform test/rules/text test/rules/mail/addressing.test.ts
        shell: bash

      - name: The installed package and its demo
        run: node scripts/test-package.mjs test/package/cli
