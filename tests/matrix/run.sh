#!/usr/bin/env bash
# Verifies the committed goldens under each compiler, optimisation level and architecture.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build-matrix
sysroot=$work/arm64/root

# build NAME COMPILER FLAGS [CMAKE OPTIONS]: the program, and the C example as a plugin
build() {
    local log=$work/$1.log
    {
        cmake -S . -B "$work/$1" -G Ninja -DCMAKE_BUILD_TYPE=None -DRETICK_TESTS=OFF \
            -DRETICK_WERROR=OFF -DCMAKE_C_COMPILER="$2" -DOPTIMISE="${3// /;}" \
            -DCMAKE_PROJECT_retick_INCLUDE="$PWD/tests/matrix/optimise.cmake" "${@:4}" &&
            cmake --build "$work/$1" --target retick turret
    } >"$log" 2>&1 || {
        cat "$log" >&2
        return 1
    }
}

# check NAME LABEL [LAUNCHER...]
check() {
    local scenarios report
    for scenarios in scenarios "$work/$1/turret.so"; do
        if ! report=$("${@:3}" "$work/$1/retick" verify "$scenarios" 2>&1); then
            printf 'FAILED  %s\n%s\n' "$2" "$report" >&2
            return 1
        fi
    done
    echo "ok      $2"
}

native() {
    build "$1" "$1" "$2"
    check "$1" "$(uname -m) $1 $2"
}

cross() {
    local name=aarch64-$1$3
    PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
        build "$name" "$2" "$3" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu -DCMAKE_SYSROOT="$sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
    check "$name" "aarch64 $1 $3" qemu-aarch64 -L "$sysroot"
}

gcc_rows() {
    native gcc -O0
    native gcc '-O3 -march=native'
    check gcc "$(uname -m) gcc -O3 -march=native, C library without FMA" \
        env GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2
    cross gcc aarch64-linux-gnu-gcc -O3
}

clang_rows() {
    native clang -O0
    native clang '-O3 -march=native'
    cross clang clang -O3
}

tests/matrix/arm64_sysroot.sh "$work/arm64"
gcc_rows &
gcc_job=$!
clang_rows &
clang_job=$!
status=0
wait "$gcc_job" || status=1
wait "$clang_job" || status=1
exit "$status"
