# shellcheck shell=bash
# Sourced by the other scripts: the Debian and Ubuntu packages that Graze needs, and how to get them.
# shellcheck disable=SC2034

program_packages=(
    g++ cmake ninja-build
    libcli11-dev libexpected-dev libfmt-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev
    libb64-dev libgeos-dev libgif-dev libmuparser-dev libpng-dev libsimdjson-dev libutfcpp-dev
    qt6-base-dev qt6-multimedia-dev qt6-svg-dev qt6-qpa-plugins libgl-dev fonts-dejavu-core
    dpkg-dev file
)
test_packages=(
    libbenchmark-dev libbox2d-dev libchipmunk-dev pulseaudio pulseaudio-utils tiled
    lua5.1 lua5.4 luajit python3-pygame python3-jsonschema desktop-file-utils git
    python3-numpy love godot3-server chromium esbuild
)
lint_packages=(clang-16 clang-format-16 clang-tidy-16 python3 shellcheck)

# The option that makes CMake compile through ccache, which keeps no precompiled header without this setting.
with_ccache="-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_SLOPPINESS=pch_defines,time_macros;ccache"

# What to look for on other systems: a command, or a CMake package.
needed_commands=(cmake c++)
needed_libraries=(CLI11 tl-expected fmt nlohmann_json pugixml ZLIB zstd B64 PNG GEOS GIF muparser simdjson utf8cpp
    Qt6Widgets Qt6Multimedia Qt6Svg)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

install_with_apt() {
    local missing=() as_root=() package
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages${as_root:+ with sudo}: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update >&2 || echo "The package lists could not all be updated; trying with what there is." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

missing_libraries() {
    local probe
    probe=$(mktemp -d)
    {
        echo 'cmake_minimum_required(VERSION 3.24)'
        echo 'project(Probe CXX)'
        echo "foreach(name ${needed_libraries[*]})"
        cat <<'CMAKE'
    find_package(${name} QUIET)
    if(NOT ${name}_FOUND)
        message("missing ${name}")
    endif()
endforeach()
CMAKE
    } >"$probe/CMakeLists.txt"
    cmake -S "$probe" -B "$probe/build" -DCMAKE_MODULE_PATH="$(realpath "$(dirname "${BASH_SOURCE[0]}")/../cmake")" 2>&1 |
        sed -n 's/^missing //p'
    rm -r "$probe"
}

name_what_is_missing() {
    local lacking="" name
    for name in "${needed_commands[@]}"; do
        command -v "$name" >/dev/null || lacking+=" $name"
    done
    [[ -n $lacking ]] || lacking=$(missing_libraries | sed 's/^/ /' | tr -d '\n')
    [[ -n $lacking ]] || return 0
    echo "Graze needs these, which are missing:$lacking" >&2
    echo "Install them with this system's package manager (the README lists all that Graze needs), then try again." >&2
    return 1
}

# Installs those of the given packages that are missing. Without apt, it names what the programs lack.
need_packages() {
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        install_with_apt "$@"
    else
        name_what_is_missing
    fi
}
