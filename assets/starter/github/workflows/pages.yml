# Publishes the book on each push to main. In the repository's settings:
#   Pages: set the source to "GitHub Actions".
#   Actions variables: set TABLEWRIGHT_GIT to the address that you installed Tablewright from.
#   To pin or upgrade it, set TABLEWRIGHT_REV to a tag or a commit.
name: Publish
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      # The tool is compiled once, and taken from the cache after that.
      - id: tool
        uses: actions/cache@v6
        with:
          path: ~/.cargo/bin/tablewright
          key: tablewright-{version}-${{ vars.TABLEWRIGHT_REV }}-${{ runner.os }}
      - if: steps.tool.outputs.cache-hit != 'true'
        env:
          SOURCE: ${{ vars.TABLEWRIGHT_GIT }}
          REVISION: ${{ vars.TABLEWRIGHT_REV }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "${SOURCE:?set the variable TABLEWRIGHT_GIT}" ${REVISION:+--rev "$REVISION"} tablewright
      - run: tablewright check
      - run: tablewright build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
