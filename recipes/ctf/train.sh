#!/bin/sh
# Usage: recipes/ctf/train.sh FOLDER
# Trains the weights of Capture the Flag's champion, as FOLDER/ctf.weights, in 45 minutes of one
# core. It needs `pip install ".[train]"`. Run it again to carry on after a stop.
set -eu
mkdir -p "$1/levels"
cd "$1"
train() { python -m tileyard.train ctf --seed 1 --threads 1 "$@"; }

train --minutes 30

# The second stage adds maps of every shape up to 64 squares of width and height together.
set --
for seed in $(seq 1000 1399); do
    width=$((8 + seed % 37))
    height=$((8 + seed * 7 % (49 - seed % 37)))
    [ $((seed % 4)) != 0 ] || { width=19; height=13; }
    tileyard generate ctf --seed "$seed" --size "${width}x$height" \
        --difficulty $((1 + seed % 5)) >"levels/$seed.level"
    set -- "$@" --level "levels/$seed.level"
    if [ $((seed % 16)) = 0 ]; then
        for name in crossroads classic courtyard minefield warren three-bridges; do
            set -- "$@" --level "$name"
        done
    fi
done
train --minutes 45 "$@"
