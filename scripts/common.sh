# shellcheck shell=bash
# Set-up shared by the scripts here and .ci/run. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

BUILD_PACKAGES=(
    g++ cmake ninja-build
    libboost-dev librecast-dev
    libtinyobjloader-dev libtinygltf-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev
    libmeshoptimizer-dev libdraco-dev
    libgtest-dev libgmock-dev libbenchmark-dev
)
RELEASES="Debian 12 and Ubuntu 24.04, or later, have all that Wend needs. Ubuntu 22.04 has no toml++, and its g++ is 11."
# These shorten a full build, and lengthen a small one.
FULL_BUILD_OPTIONS=(-DWEND_UNITY_BUILD=ON -DWEND_PRECOMPILED_HEADERS=ON)
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$CTEST_PARALLEL_LEVEL}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Without apt it does nothing, and
# configure_release lists what is needed if the build finds something absent.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}"
    # One unreachable third-party source fails the update, yet the packages may still be there.
    as_root apt-get update -qq || true
    if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; then
        echo "As root, run: apt-get install ${missing[*]}" >&2
        echo "$RELEASES" >&2
        return 1
    fi
}

# install_from_conda_forge FOLDER PACKAGE
install_from_conda_forge() {
    [[ ! -e $1/installed-$2 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches $2 from conda-forge." >&2
        return 1
    fi
    echo "Installing $2"
    rm -rf "$1"
    micromamba create --quiet --yes --prefix "$1" --channel conda-forge "$2"
    touch "$1/installed-$2"
}

list_requirements() {
    cat >&2 <<'LIST'

Configuring failed. Wend and its tests need:
  a C++20 compiler (g++ 12 or clang 19), CMake 3.22, Ninja, the Boost 1.74 headers,
  Recast Navigation, tinyobjloader, tinygltf, toml++, nlohmann-json, CLI11,
  GoogleTest and Google Benchmark.
Later versions will do. meshoptimizer and Draco are optional. See docs/building.md.
LIST
    echo "$RELEASES" >&2
}

# Prepares build/release. Warnings are errors only with WEND_STRICT=ON, because a newer compiler's
# opinions should not stop a first build.
configure_release() {
    install_packages "${BUILD_PACKAGES[@]}"
    if ! cmake --preset release --log-level=WARNING \
        "${FULL_BUILD_OPTIONS[@]}" -DWEND_WARNINGS_AS_ERRORS="${WEND_STRICT:-OFF}" >/dev/null; then
        list_requirements
        return 1
    fi
}

# Prepares build/wasm, for the portable tests and the playground alike. It installs the tested Emscripten in
# build/cache, unless EMCC_PROGRAM names an emcc, or there is no micromamba and the PATH has one.
configure_wasm() {
    local emcc=${EMCC_PROGRAM:-}
    [[ -n $emcc ]] || command -v micromamba >/dev/null || emcc=$(command -v emcc || true)
    if [[ -z $emcc ]]; then
        install_from_conda_forge "$PWD/build/cache/emscripten" emscripten=4.0.9
        emcc=$PWD/build/cache/emscripten/bin/emcc
    fi
    PATH=$PATH:$(dirname "$emcc")
    cmake --preset wasm --log-level=WARNING "${FULL_BUILD_OPTIONS[@]}" -DWEND_WARNINGS_AS_ERRORS="${WEND_STRICT:-OFF}" \
        -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DEMCC_PROGRAM="$emcc" >/dev/null
}
