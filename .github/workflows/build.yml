# This workflow has never run: actionlint has checked it, and no more. See "Platforms" in docs/releases.md.
#
# It leaves each package as an artifact of the run, once that has split a text. It publishes nothing.
name: build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  TRY_PYTHON: import seams; assert seams.split("Mr. Hale left. We stayed.") == ["Mr. Hale left.", "We stayed."]

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        # On Linux, the oldest image that is kept up, since a binary needs the glibc that it was built with.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NAME: seams-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked --profile dist --no-track --path seams-cli --root "$NAME" --target ${{ matrix.target }}
      - name: Split a text
        run: test "$(echo "Mr. Hale left. We stayed." | "$NAME/bin/seams" split --count)" = 2
      - name: Pack it, since an artifact loses its files' permissions
        run: cp README.md LICENSE-* "$NAME" && tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz
          if-no-files-found: error

  # One wheel a platform serves every Python from 3.10 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Install it, and split a text
        run: python -m pip install dist/*.whl && python -I -c "$TRY_PYTHON"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install --constraint seams-python/requirements-dev.txt maturin
      - run: maturin sdist --out dist
      - name: Install it, and split a text
        run: python -m pip install dist/*.tar.gz && python -I -c "$TRY_PYTHON"
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/build-wasm
      - run: npm pack ./seams-wasm/pkg
      - name: Install it, and split a text
        working-directory: ${{ runner.temp }}
        run: |
          npm install --prefix . "$GITHUB_WORKSPACE"/seams-dfa-*.tgz
          node --input-type=module --eval '
            import assert from "node:assert";
            import { split } from "seams-dfa";
            assert.deepEqual(split("Mr. Hale left. We stayed."), ["Mr. Hale left.", "We stayed."]);'
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: seams-dfa-*.tgz
          if-no-files-found: error
