name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs the glibc that it was built with, so this one is built on the oldest that we support.
          - { name: linux-x86_64, runner: ubuntu-latest, container: "ubuntu:22.04" }
          - { name: windows-x86_64, runner: windows-latest }
          - { name: macos-apple-silicon, runner: macos-latest }
          - { name: macos-intel, runner: macos-26-intel }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends binutils ca-certificates git \
            libegl1 libgl1 libglib2.0-0 libdbus-1-3 libxkbcommon-x11-0 libfontconfig1 fonts-dejavu-core \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.12"
      - run: uv run pytest
      - if: github.ref_type == 'tag'
        run: |
          bash .ci/bundle bundle
          bundle/inkling/inkling evaluate mnist
          mkdir downloads && cd bundle
          name="../downloads/inkling-$GITHUB_REF_NAME-${{ matrix.name }}"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$name.zip" inkling; else tar czf "$name.tar.gz" ./*; fi
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: downloads

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: downloads
          merge-multiple: true
      - run: |
          help="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/README.md#without-python"
          gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --generate-notes \
            --notes "The downloads are not signed. [Which one to take, and how to open it]($help)"
        env:
          GH_TOKEN: ${{ github.token }}
