# Pushing a tag such as v0.1.0 publishes a release with a binary for each system.
name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.100"
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary needs a C library at least as new as the one it was built with.
          - {os: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu}
          - {os: macos-15, target: aarch64-apple-darwin}
          - {os: macos-15-intel, target: x86_64-apple-darwin}
          # With the C runtime linked in, users need not install Visual C++'s.
          - {os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe, flags: -C target-feature=+crt-static}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/dist/tablewright${{ matrix.suffix }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Start and build a book with the binary
        run: |
          "$BINARY" init "$RUNNER_TEMP/book"
          "$BINARY" build --root "$RUNNER_TEMP/book"
      - name: Pack
        run: |
          name=tablewright-$GITHUB_REF_NAME-$TARGET
          mkdir -p dist "$name/assets/fonts"
          cp "$BINARY" LICENSE NOTICES.md README.md "$name"
          cp assets/fonts/*OFL.txt "$name/assets/fonts"
          python3 .ci/notices.py > "$name/THIRD-PARTY.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum tablewright-* > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes tablewright-* SHA256SUMS
