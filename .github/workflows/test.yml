name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The scripts install Debian's packages, and Mesa's lavapipe stands in for the GPU.
  linux:
    name: Linux, ${{ matrix.script }}
    strategy:
      fail-fast: false
      matrix:
        script: [scripts/test, scripts/web test, scripts/check-install]
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      # Ended processes must be reaped, and Chromium needs shared memory.
      options: --init --shm-size 1g
    timeout-minutes: 90
    steps:
      # Cargo cannot install from a shallow clone.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: |
          git config --global --add safe.directory "$PWD"
          git config --global --add safe.directory "$PWD/.git"
      # scripts/test builds actionlint with it.
      - if: matrix.script == 'scripts/test'
        uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      # Playwright needs a newer Node than Debian's.
      - if: matrix.script == 'scripts/web test'
        uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ strategy.job-index }}
      - run: ${{ matrix.script }}

  # Windows has WARP, a software adapter, and the macOS machines a virtual Metal device.
  # The tests that need Xvfb, bgolly or ffmpeg run on Linux alone.
  desktop:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --release --locked --all-targets -- -D warnings
      - run: source scripts/packages.sh && checked test --no-fail-fast
