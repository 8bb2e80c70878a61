#!/bin/sh
# setup.sh [--if-able] GROUP...: installs what scripts/packages.txt lists for those groups and is
# missing. With --if-able, having no right to install is only a notice, as long as there is a
# compiler and CMake: the build then leaves out the parts that lack their libraries.
set -eu
cd "$(dirname "$0")/.."
exec >&2

optional=false
if [ "${1:-}" = --if-able ]; then optional=true; shift; fi
groups=" base $* "

wanted() { case $groups in *" $1 "*) return 0 ;; *) return 1 ;; esac; }
has() { command -v "$1" >/dev/null 2>&1; }

present() {
    rest=$1
    while [ -n "$rest" ]; do
        probe=${rest%%|*}
        case $rest in *'|'*) rest=${rest#*|} ;; *) rest= ;; esac
        case $probe in
        pc:*) has pkg-config && pkg-config --exists "${probe#pc:}" && return 0 ;;
        py:*) has python3 && python3 -c "import ${probe#py:}" 2>/dev/null && return 0 ;;
        file:*) for path in ${probe#file:}; do [ -e "$path" ] && return 0; done ;;
        *) has "$probe" && return 0 ;;
        esac
    done
    return 1
}

add() { # add LIST NAMES: the list with those of the comma-joined names that it lacks
    list=$1
    for name in $(echo "$2" | tr ',' ' '); do
        case "$list - " in *" $name "*) ;; *) list="$list $name" ;; esac
    done
    echo "$list"
}

for_apt= for_dnf= for_brew=
while read -r group probes apt dnf brew; do
    if [ -n "$group" ] && wanted "$group" && ! present "$probes"; then
        for_apt=$(add "$for_apt" "$apt")
        for_dnf=$(add "$for_dnf" "$dnf")
        for_brew=$(add "$for_brew" "$brew")
    fi
done <scripts/packages.txt

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

may_install() {
    has apt-get && [ -z "${TILEYARD_NO_INSTALL:-}" ] || return 1
    [ "$(id -u)" = 0 ] && return 0
    has sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }
}

install_with_apt() {
    as_root apt-get -qq update </dev/null || echo "The package lists could not all be updated."
    # shellcheck disable=SC2086 # one word a package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 \
        --no-install-recommends install $for_apt </dev/null
}

if [ -n "$for_apt" ]; then
    echo "Tileyard needs these packages, and will install them if it may:$for_apt"
    if ! { may_install && install_with_apt; }; then
        echo "They were not installed. To do it yourself, use one of:"
        echo "  sudo apt-get install$for_apt"
        [ -z "$for_dnf" ] || echo "  sudo dnf install$for_dnf"
        [ -z "$for_brew" ] || echo "  brew install$for_brew"
        # Elsewhere than on Debian a probe may miss what is there, so let the build decide.
        if ! has cc || ! has cmake || { ! $optional && has apt-get; }; then exit 1; fi
        echo "Building the parts that can be built without them."
    fi
fi

# The rest goes into the checkout, and needs no rights. A copy of each list says what is there.
mkdir -p build
if { wanted check || wanted docs || wanted wheel || wanted wine; } && [ ! -x build/venv/bin/pip ]; then
    echo "Making a Python environment in build/venv."
    python3 -m venv build/venv
fi
if wanted check && [ ! -x build/venv/bin/ruff ]; then
    build/venv/bin/python -m pip install -q "$(grep '^ruff' tests/requirements.txt)"
fi
if wanted docs && ! build/venv/bin/python -c 'import material, mkdocs' 2>/dev/null; then
    grep '^mkdocs' tests/requirements.txt | xargs build/venv/bin/python -m pip install -q
fi
if wanted wheel && [ ! -x build/venv/bin/patchelf ]; then
    build/venv/bin/python -m pip install -q auditwheel build numpy patchelf scikit-build-core
fi

# Programs for other systems go into the cache. Those for Windows are conda-forge's.
install_for_windows() { # install_for_windows FOLDER PACKAGE...
    [ ! -d "$1" ] || return 0
    echo "Installing programs for Windows: $*."
    build/venv/bin/python -m pip install -q "$(grep '^py-rattler' tests/requirements.txt)"
    build/venv/bin/python scripts/windows_packages.py "$@"
}
if wanted wine || wanted windows-wheel; then
    . scripts/wine.sh
    install_for_windows "$WINDOWS_PYTHON" "python=$python_version"
fi
if wanted windows-wheel && [ ! -d "$WINDOWS_PYTHON/Lib/site-packages/numpy" ]; then
    build/venv/bin/python -m pip install -q --platform win_amd64 --only-binary :all: --no-compile \
        --target "$WINDOWS_PYTHON/Lib/site-packages" numpy
fi
if wanted ports; then
    . scripts/wine.sh
    install_for_windows "$WINDOWS_LANGUAGES" m2w64-gcc nodejs=22 openjdk=21
    [ -d "$cache/ziglang" ] || build/venv/bin/python -m pip install -q --target "$cache" 'ziglang==0.17.*'
fi

wanted test || exit 0
if ! cmp -s tests/requirements.txt build/venv/requirements.txt; then
    echo "Installing tests/requirements.txt into build/venv."
    build/venv/bin/python -m pip install -q -r tests/requirements.txt
    cp tests/requirements.txt build/venv/
fi
if ! cmp -s web/package-lock.json web/node_modules/.installed; then
    echo "Installing ESLint and TypeScript into web/node_modules."
    (cd web && npm ci --no-audit --no-fund --loglevel=error)
    cp web/package-lock.json web/node_modules/.installed
fi
