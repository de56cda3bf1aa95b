# shellcheck shell=bash
# Set-up that the scripts share. Sourcing it moves to the repository's root.
# Each need_ function installs only what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export CARGO_TARGET_DIR=$PWD/target
tools=$CARGO_TARGET_DIR/tools
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

source scripts/lib/packages.sh

have() { command -v "$1" >/dev/null; }
say() { echo "==> $*" >&2; }
fail() {
    echo "error: $*" >&2
    exit 1
}

installed_rust() { { rustc --version 2>/dev/null || true; } | cut -d' ' -f2; }

# Any Rust from rust_version up, and a linker.
need_rust() {
    need_packages gcc libc6-dev ca-certificates
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    printf '%s\n' "$rust_version" "$(installed_rust)" | sort --check=quiet --version-sort || install_rust
}

# Exactly rust_version, since every release of clippy has new opinions.
need_rust_linters() {
    need_rust
    if [[ $(installed_rust) != "$rust_version".* ]] || ! { cargo clippy --version && cargo fmt --version; } &>/dev/null; then
        install_rust --component clippy,rustfmt
    fi
}

install_rust() {
    say "Installing Rust $rust_version with rustup"
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    if ! have rustup; then
        need_packages curl
        curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain none
    fi
    rustup toolchain install "$rust_version" --profile minimal --no-self-update "$@"
    export RUSTUP_TOOLCHAIN=$rust_version
}

# The loader, and Mesa where there is no driver: it covers AMD and Intel, and draws in software without a GPU.
need_vulkan() {
    need_packages libvulkan1
    compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ||
        need_packages mesa-vulkan-drivers
}

# What winit loads at run time.
need_window_libraries() {
    need_packages libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0
}

# Sets `bevel` to the release build of the program.
need_bevel() {
    need_rust
    need_vulkan
    cargo build --locked --release --package bevel-vk
    # shellcheck disable=SC2034 # for the scripts that source this one
    bevel=$CARGO_TARGET_DIR/release/bevel
}

need_shaderc() {
    local lib archive
    need_packages g++ libshaderc-dev glslang-dev spirv-tools
    # Debian 12's shaderc lacks the glslang and SPIRV-Tools code that it calls, so merge them into one archive.
    lib=/usr/lib/$(uname -m)-linux-gnu
    [[ -z ${SHADERC_LIB_DIR:-} && $(ldd -r "$lib/libshaderc.so" 2>&1) == *"undefined symbol"* ]] || return 0
    export SHADERC_LIB_DIR=$tools/shaderc
    [[ -f $SHADERC_LIB_DIR/libshaderc_combined.a ]] && return
    mkdir -p "$SHADERC_LIB_DIR"
    {
        echo "create libshaderc_combined.a"
        for archive in shaderc_combined glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler \
            SPIRV SPIRV-Tools-opt SPIRV-Tools; do
            echo "addlib $lib/lib$archive.a"
        done
        echo save
    } | (cd "$SHADERC_LIB_DIR" && ar -M)
}

python_tools=$tools/python/bin
need_python_linters() {
    need_packages python3-venv
    [[ -x $python_tools/mypy ]] && return
    python3 -m venv "$tools/python"
    "$python_tools/pip" install --quiet ruff==0.17.8 mypy==2.5.0
}

# Checked and not installed, since Debian's and Ubuntu's are too old.
need_node() {
    local version
    version=$(sed -n 's/.*"node": ">=\(.*\)".*/\1/p' bindings/web/package.json)
    if ! have npm || (($(node --print 'process.versions.node.split(".")[0]') < version)); then
        fail "this needs Node.js $version or later, with npm: https://nodejs.org/en/download"
    fi
}

# The Khronos validator, where the packing tests look for it.
need_gltf_validator() {
    need_node
    [[ -d $tools/validator/node_modules/gltf-validator ]] ||
        npm install --no-fund --no-audit --prefix "$tools/validator" gltf-validator@2.0.0-dev.3.10
}

# Sets CHROMIUM. Ubuntu has it only as a snap, so there Playwright fetches its own, from inside bindings/web.
need_chromium() {
    if [[ -n ${CHROMIUM:-} ]]; then return; fi
    if ! have chromium && grep -qs '^ID=debian' /etc/os-release; then need_packages chromium; fi
    if CHROMIUM=$(command -v chromium); then
        export CHROMIUM
    else
        npx playwright-core install --with-deps --only-shell chromium
    fi
}

# cross_build TARGET CARGO_BUILD_ARGUMENTS...
# Where rustup's server lacks the target, its standard library is built from source.
cross_build() {
    local target=$1
    shift
    if [[ -d $(rustc --print target-libdir --target "$target") ]] || RUST_BACKTRACE=0 rustup target add "$target"; then
        cargo build --target "$target" "$@"
    else
        say "Building the standard library for $target"
        rustup component add rust-src
        RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std=core,alloc --target "$target" "$@"
    fi
}
