#!/bin/sh
# libraries.sh TARGET: builds the libraries that a stand-alone program carries inside it, and prints
# the folder to give CMake as TILEYARD_LIBRARIES. TARGET is `native` or a file's name in
# cmake/toolchains/. With `sources` it only fetches them, which needs Debian's apt.
# Everything is kept in $TILEYARD_BUILD_CACHE, so each library is built once for each target.
set -eu
cd "$(dirname "$0")/.."
target=${1:?usage: $0 sources|native|TOOLCHAIN}
. scripts/cache.sh
mkdir -p "$cache/sources"
sources=$cache/sources
[ "$target" = sources ] || [ "$target" = native ] || [ -f "cmake/toolchains/$target.cmake" ] ||
    { echo "cmake/toolchains has no $target.cmake." >&2; exit 1; }
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}

# apt works in a folder of its own, so this needs no rights and changes nothing on the machine.
private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)" \
        -o Dir::State::status=/dev/null "$@" </dev/null
}

list_debian_sources() { # list_debian_sources RELEASE
    scratch=${scratch:-$(mktemp -d "$cache/fetching-XXXXXX")}
    trap 'rm -rf "$scratch"' EXIT
    work=$scratch/$1
    [ ! -d "$work" ] || return 0
    mkdir -p "$work/lists/partial"
    # shellcheck disable=SC2016 # apt fills it in
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | head -n 1)
    if [ -z "$mirror" ]; then
        echo "The libraries' sources come from Debian. Run this on Debian, after apt-get update."
        exit 1
    fi
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" \
        >"$work/sources.list"
    private_apt update
}

fetch() { # fetch PACKAGE VERSION RELEASE
    echo "Fetching the source of $1 $2."
    list_debian_sources "$3"
    (cd "$work" && private_apt source "$1" >"$work/log" 2>&1) || { cat "$work/log"; exit 1; }
    [ -d "$work/$1-$2" ] || { echo "Debian no longer has $1 $2; see cmake/libraries/sources.txt."; exit 1; }
    if [ "$1" = sqlite3 ]; then # it is compiled as one file, which its own tools put together
        make -s -C "$work/$1-$2" -f Makefile.linux-gcc TOP=. sqlite3.c >"$work/log" 2>&1 ||
            { cat "$work/log"; exit 1; }
    fi
    mv "$work/$1-$2" "$sources/"
}

# CMake ties a build folder to its sources' path, so every checkout works from one copy of these.
copy_recipes() {
    for file in cmake/libraries/* cmake/toolchains/*; do
        mkdir -p "$cache/$(dirname "$file")"
        cmp -s "$file" "$cache/$file" || cp "$file" "$cache/$file"
    done
}

build() {
    folder=$cache/$target
    toolchain=
    [ "$target" = native ] || toolchain=$cache/cmake/toolchains/$target.cmake
    if ! cmp -s cmake/libraries/sources.txt "$folder/sources.txt"; then # nothing of other versions may stay
        echo "Building the libraries for $target, in $folder."
        rm -rf "$folder"
        mkdir -p "$folder"
        cp cmake/libraries/sources.txt "$folder"
    fi
    {
        cmake -S "$cache/cmake/libraries" -B "$folder/build" "-DSOURCES=$sources" \
            "-DCMAKE_INSTALL_PREFIX=$folder/installed" ${toolchain:+--toolchain "$toolchain"} &&
            cmake --build "$folder/build" --parallel "$jobs" && cmake --install "$folder/build"
    } >"$folder/log" 2>&1 || { tail -n 40 "$folder/log"; exit 1; }
}

{
    while read -r package version release; do
        [ "$package" = '#' ] || [ -d "$sources/$package-$version" ] || fetch "$package" "$version" "$release"
    done <cmake/libraries/sources.txt
    [ "$target" != sources ] || exit 0
    copy_recipes
    build
} >&2
echo "$cache/$target/installed"
