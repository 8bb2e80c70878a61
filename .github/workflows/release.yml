# Builds the wheels, the Windows zip and the .deb, and attaches them to the release. page.yml
# attaches the page.
name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The libraries' sources, the page and the Windows program all come from Debian's tools.
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      TILEYARD_BUILD_CACHE: build/cache
    steps:
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git make zip
      - uses: actions/checkout@v4
      - name: Build
        run: |
          make deb windows
          mkdir release tileyard
          cp build/*.deb release
          cp -r build/windows/tileyard.exe build/windows/licences tileyard
          zip -r release/tileyard-windows-x64.zip tileyard
          tar -czf for-wheels.tar.gz build/tileyard.html build/generated/fonts build/cache/sources \
            build/windows/tileyard.exe build/windows/licences
      - uses: actions/upload-artifact@v4
        with:
          name: release-debian
          path: release
      - uses: actions/upload-artifact@v4
        with:
          name: for-wheels
          path: for-wheels.tar.gz

  wheels:
    needs: debian
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: for-wheels
      - name: Unpack it; the sources have links, which Windows can't make and doesn't need
        run: tar -xzf for-wheels.tar.gz ${{ runner.os == 'Windows' && 'build/windows' || 'build' }}
      - name: Build and try each wheel, as pyproject.toml says
        uses: pypa/cibuildwheel@v3.2
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.runner }}
          path: wheelhouse/*.whl

  attach:
    if: github.event_name == 'release'
    needs: wheels
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - name: Attach everything to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" ./* --clobber
