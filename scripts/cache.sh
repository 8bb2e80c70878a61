# Sourced by the scripts that keep things for other systems in the cache, which all checkouts share.
cache=${TILEYARD_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tileyard-build}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
