# shellcheck shell=bash
# Installing Debian and Ubuntu packages: for the system as root or through sudo, otherwise under target/tools.

unpacked=${tools:?}/packages

# need_packages PACKAGE...
need_packages() {
    local package missing=()
    if ! have apt-get; then
        say "Not Debian or Ubuntu, so assuming that you have the likes of: $*"
        return
    fi
    for package; do
        if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed* &&
            ! -e $unpacked/done/$package ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        say "Installing ${missing[*]}"
        if ((EUID == 0)) || { have sudo && sudo true; }; then
            as_root apt-get update -qq
            as_root apt-get install -qq --no-install-recommends "${missing[@]}"
        else
            unpack_packages "${missing[@]}"
        fi
    fi
    if [[ -d $unpacked/done ]]; then use_unpacked_packages; fi
}

as_root() {
    if ((EUID == 0)); then
        DEBIAN_FRONTEND=noninteractive "$@"
    else
        sudo DEBIAN_FRONTEND=noninteractive "$@"
    fi
}

unpack_packages() {
    local apt=(apt-get -qq -o "Dir::State::Lists=$unpacked/lists" -o "Dir::Cache=$unpacked/cache" -o Debug::NoLocking=1)
    local file
    say "No root access, so unpacking them into $unpacked"
    mkdir -p "$unpacked"/{lists/partial,cache/archives/partial,done,usr/bin}
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "$@"
    for file in "$unpacked"/cache/archives/*.deb; do
        dpkg-deb --extract "$file" "$unpacked"
        rm "$file"
    done

    # Do what the packages' install scripts would, and redirect the absolute paths that matter.
    shopt -s nullglob
    for file in "$unpacked"/usr/bin/gcc*; do ln -sf gcc "$unpacked/usr/bin/cc"; done
    for file in "$unpacked"/usr/lib/*/lib[cm].{so,a}; do
        if grep -qI GROUP "$file"; then sed -Ei 's#/usr/lib/[^ /]+/##g' "$file"; fi
    done
    for file in "$unpacked"/usr/share/vulkan/*/*.json; do sed -Ei 's#"/usr/lib/[^/]+/#"#' "$file"; done
    for file in "$unpacked"/usr/share/ca-certificates/mozilla/*.crt; do cat "$file" >>"$unpacked/certificates.pem"; done
    shopt -u nullglob
    (cd "$unpacked/done" && touch "$@")
}

use_unpacked_packages() {
    local arch libraries
    [[ $PATH == *"$unpacked"* ]] && return
    arch=$(uname -m)-linux-gnu
    libraries=$unpacked/usr/lib/$arch:$unpacked/lib/$arch
    export PATH=$PATH:$unpacked/usr/bin
    export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export LIBRARY_PATH=$libraries${LIBRARY_PATH:+:$LIBRARY_PATH}
    export CPATH=$unpacked/usr/include:$unpacked/usr/include/$arch${CPATH:+:$CPATH}
    export XDG_DATA_DIRS=${XDG_DATA_DIRS:-/usr/local/share:/usr/share}:$unpacked/usr/share
    if [[ -f $unpacked/certificates.pem ]]; then
        export SSL_CERT_FILE=${SSL_CERT_FILE:-$unpacked/certificates.pem}
        export CURL_CA_BUNDLE=$SSL_CERT_FILE CARGO_HTTP_CAINFO=$SSL_CERT_FILE
    fi
}
