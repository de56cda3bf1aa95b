# shellcheck shell=bash
# Set-up that the scripts share. Sourcing it moves to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
tools=$PWD/target/tools

# Debian 12's shaderc lacks the glslang and SPIRV-Tools code that it calls, so merge them into one archive.
need_shaderc() {
    local lib archive
    lib=/usr/lib/$(cc -print-multiarch)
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
