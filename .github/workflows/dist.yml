name: Build the app

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  dist:
    strategy:
      fail-fast: false
      matrix:
        # The addon runs on no older a Linux than the one that compiled it.
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Run a study and write its report
        run: npm start -- run new-orleans --report new-orleans-report.pdf
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: highwater-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.AppImage
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
