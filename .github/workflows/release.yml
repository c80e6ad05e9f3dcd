# A tag such as v0.1.0 publishes a release. A run by hand builds the same archives, and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_PROFILE_RELEASE_STRIP: symbols

jobs:
  linux:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: x86_64 }
          - { runner: ubuntu-24.04-arm, arch: aarch64 }
    runs-on: ${{ matrix.runner }}
    # Its glibc is 2.28, so the program starts on distributions from 2019 on.
    container: almalinux:8
    timeout-minutes: 60
    steps:
      - run: dnf install -y gcc git-core gzip tar
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --profile minimal --default-toolchain "$RUSTUP_TOOLCHAIN"
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: cargo build --release --locked
      - run: scripts/archive target/release/lifescope linux-${{ matrix.arch }}
      - uses: actions/upload-artifact@v7
        with:
          name: linux-${{ matrix.arch }}
          path: target/archives/
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
      - run: cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
      # Apple's processors run only signed code. This signature names nobody.
      - name: Join both kinds of Mac into one program
        run: |
          lipo -create -output target/lifescope target/{aarch64,x86_64}-apple-darwin/release/lifescope
          codesign --force --sign - target/lifescope
      - run: scripts/archive target/lifescope macos
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: target/archives/
          if-no-files-found: error

  windows:
    runs-on: windows-2025
    timeout-minutes: 90
    env:
      # The Visual C++ runtime would need an administrator to install it.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - run: scripts/archive target/release/lifescope.exe windows-x86_64
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: target/archives/
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [linux, macos, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: |
          if [[ ! -e lifescope-${GITHUB_REF_NAME#v}-macos.tar.gz ]]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in Cargo.toml"
            exit 1
          fi
      - name: Publish
        run: |
          sha256sum lifescope-* >SHA256SUMS
          page=$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/docs/install.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "Lifescope ${GITHUB_REF_NAME#v}" \
            --notes "Unpack the archive for your system, and [start the program in it]($page)." \
            --generate-notes lifescope-* SHA256SUMS
