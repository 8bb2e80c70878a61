# Sourced by the scripts that need Wine and a real Python for Windows, which both live in the cache.
cache=${TILEYARD_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tileyard-build}
version=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')
export WINDOWS_PYTHON="${WINDOWS_PYTHON:-$cache/windows-python-$version}"
if [ ! -f "$WINDOWS_PYTHON/python.exe" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, or set WINDOWS_PYTHON to a folder that holds a python.exe." >&2
        exit 1
    fi
    micromamba create -q -y -p "$WINDOWS_PYTHON" --platform win-64 -c conda-forge "python=$version" >&2
fi
# Without the overrides, Wine would offer to download .NET and add itself to the desktop's menus.
export WINEPREFIX="$cache/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
export LC_ALL=C.UTF-8

# Left to itself, Wine would start its services again for each command.
start_wine() {
    mkdir -p "$WINEPREFIX"
    wineserver -p60 </dev/null >/dev/null 2>&1 || true # it may be running already
    env -u DISPLAY wineboot </dev/null >/dev/null 2>&1
    wine winecfg -v win10 </dev/null >/dev/null 2>&1
}

install_for_windows() {
    build/venv/bin/python -m pip install -q --platform win_amd64 --only-binary :all: --no-compile \
        --target "$WINDOWS_PYTHON/Lib/site-packages" "$@"
}
