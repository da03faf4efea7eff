name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - run: npm run setup
      - run: npm run lint

      - if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy tmux
      - if: runner.os == 'macOS'
        run: brew install tmux
      - name: All tests
        if: runner.os == 'Linux'
        run: npm test
      - name: The tests that need neither /proc nor prlimit
        if: runner.os == 'macOS'
        run: npm test -- --exclude 'test/slow/chaos/**' --exclude test/programs/recovery/store.test.ts
        env:
          # macOS's own is too long for the tests' sockets.
          TMPDIR: /tmp
      # The scenarios start their fake agents from shell scripts.
      - name: The tests that need no POSIX system
        if: runner.os == 'Windows'
        run: npm test -- test/programs/platform/platform.test.ts test/rules/text/lines.test.ts test/rules/mail/addressing.test.ts
        shell: bash

      - name: The installed package and its demo
        if: runner.os != 'Linux'
        run: node scripts/test-package.mjs commands
      - name: The web page, the installed package and the real agent CLIs
        if: runner.os == 'Linux'
        run: |
          npm run test:page
          npm run test:package
          npm run test:real
