# Builds tileyard.html, publishes it to GitHub Pages from main, and attaches it to each release.
name: Page

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git cmake make gcc \
            libc6-dev clang lld wasi-libc libclang-rt-dev-wasm32 esbuild fonts-inter
      - uses: actions/checkout@v4
      - name: Build the page
        run: |
          cmake --preset release
          cmake --build build --target web --parallel "$(nproc)"
          test "$(wc -c < build/tileyard.html)" -lt 1500000
          mkdir site
          cp build/tileyard.html site/tileyard.html
          cp build/tileyard.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: build/tileyard.html

  publish:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: page
      - name: Attach the page to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" tileyard.html --clobber
