# On a tag, builds the wheels and the command for every system, and attaches them to a draft release.
# The playground goes to the repository's GitHub Pages, and into the release too.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        # The oldest Ubuntu, since the command needs the glibc that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the command, and try it
        run: |
          cargo install --locked --path crates/carom-cli --root command
          command/bin/carom run --input crates/carom-cli/assets/dusk.input
          cp LICENSE-* command/bin
          mkdir dist
          tar -czf "dist/carom-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C command/bin .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --manifest-path bindings/python/Cargo.toml
          manylinux: "2014"
      - name: Try the wheel
        run: |
          pip install pygame-ce dist/*.whl
          python bindings/python/tools/first_program.py
      - if: matrix.os == 'ubuntu-22.04'
        run: pipx run maturin sdist --out dist --manifest-path bindings/python/Cargo.toml
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  love:
    uses: ./.github/workflows/love.yml

  playground:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - name: Build the page, and play it
        run: |
          web/build playground
          .ci/web-test playground
          mkdir dist
          tar -czf dist/carom-playground.tar.gz playground
      - uses: actions/upload-artifact@v4
        with:
          name: release-playground
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground

  publish-playground:
    needs: release
    runs-on: ubuntu-22.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  release:
    needs: [build, love, playground]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
