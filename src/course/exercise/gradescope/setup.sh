#!/bin/bash
# Gradescope runs this once, when it builds the autograder. It installs whatever is missing.
set -eu
missing=()
command -v python3 >/dev/null || missing+=(python3)
command -v c++ >/dev/null || missing+=(build-essential)
command -v javac >/dev/null || missing+=(default-jdk-headless)
command -v node >/dev/null || missing+=(nodejs)
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi
