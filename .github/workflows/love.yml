# Builds the LÖVE package for every system, into one archive that needs no Rust.
name: LÖVE

on: workflow_call

permissions:
  contents: read

jobs:
  library:
    strategy:
      matrix:
        # The oldest Ubuntu, since a library needs the glibc that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    env:
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: mkdir game && bindings/love/build game
      - uses: actions/upload-artifact@v4
        with:
          name: love-${{ matrix.os }}
          path: game/carom
          if-no-files-found: error

  archive:
    needs: library
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: love-*
          path: parts
      - name: Put the libraries in one package, and try it
        run: |
          mkdir carom
          for part in parts/*; do cp "$part"/* carom; done
          cp bindings/love/carom.lua .
          cp docs/love.md carom/README.md
          sudo apt-get update -qq && sudo apt-get install -y -qq luajit
          luajit -e 'print(require "carom".newWorld():stateHash())'
          zip -r carom-love.zip carom carom.lua
      - uses: actions/upload-artifact@v4
        with:
          name: release-love
          path: carom-love.zip
          if-no-files-found: error
