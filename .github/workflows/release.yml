# Tests and builds on each system, and keeps the builds. A version's tag also gets a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs on systems as new as the one that built it, so that is an old one.
        system: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        working-directory: scripts
        run: sudo "$(which python)" -B -c "import environment; environment.ensure_qt_libraries(window=True)"
      - name: Test
        run: python scripts/check_versions.py newest
      - name: Build, and try the build
        run: python scripts/build_standalone.py
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error

  versions:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", libraries: lowest }
          - { python: "3.x", libraries: newest }
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's libraries
        working-directory: scripts
        run: sudo "$(which python)" -B -c "import environment; environment.ensure_qt_libraries(window=True)"
      - run: python scripts/check_install.py --git
      - run: python scripts/check_versions.py ${{ matrix.libraries }}

  draft:
    if: github.ref_type == 'tag'
    needs: [build, versions]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: builds
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" builds/* --draft --verify-tag --title "Combat Tracker $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
