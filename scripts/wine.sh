# Sourced by the scripts that need Wine, or the programs for Windows that setup.sh puts in the cache.
. scripts/cache.sh
python_version=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')
export WINDOWS_PYTHON="${WINDOWS_PYTHON:-$cache/windows-python-$python_version}"
export WINDOWS_LANGUAGES="$cache/windows-languages"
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
