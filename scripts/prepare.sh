# shellcheck shell=bash
# Shared by the scripts: checks for Rust, installs the system packages that are missing, and builds.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# A C toolchain links, Vulkan draws (in software if there is no GPU), and the X11 libraries open a window.
WINDOW_PACKAGES=(libvulkan1 libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libxkbcommon0 libxkbcommon-x11-0)
EDITOR_PACKAGES=(gcc libc6-dev mesa-vulkan-drivers "${WINDOW_PACKAGES[@]}")

need_rust() {
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    if ! command -v cargo >/dev/null; then
        echo "Highground needs Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
        exit 1
    fi
}

# Takes the Debian packages that are needed beside the editor's own.
need_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "If this fails, install your distribution's packages for: ${EDITOR_PACKAGES[*]} $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "${EDITOR_PACKAGES[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source fails the update, but need not stop the install.
    "${as_root[@]}" apt-get update -qq || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}

# Only unpacked, into Cargo's folder: installing the package would start a web server on every address.
need_nginx() {
    PATH=$PATH:/usr/sbin:$(cargo_folder)/nginx/usr/sbin
    if command -v nginx >/dev/null || ! command -v apt-get >/dev/null; then
        return
    fi
    local folder
    folder=$(cargo_folder)/nginx
    mkdir -p "$folder"
    ((EUID != 0)) || apt-get update -qq || true
    (cd "$folder" && apt-get download -qq nginx && dpkg-deb --extract nginx_*.deb .) ||
        echo "Could not fetch nginx, which one test of the manual needs." >&2
}

cargo_folder() {
    cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# Builds both programs in the PROFILE (dev), and sets `highground`, `studio` and `target`, which is Cargo's folder.
# shellcheck disable=SC2034
build_programs() {
    need_rust
    need_packages
    # With an example, Cargo picks the features that it picks for the tests, so Bevy is compiled once for both.
    local profile=${PROFILE:-dev}
    cargo build --locked --workspace --bins --example plateau --profile "$profile"
    target=$(cargo_folder)
    highground=$target/${profile/#dev/debug}/highground
    studio=$highground-studio
}

# Writes the demo maps to the folder `demos` in Cargo's.
make_demos() {
    "$highground" demo "$target/demos" --force >/dev/null
}

# Writes the map that the pictures of the look and the drawing benchmark use to a path.
make_showcase() {
    "$highground" new "$target/flat.rtsmap" --force --name Showcase --size 128x128 --level-height 2.5 \
        --symmetry rotate2 >/dev/null
    "$highground" apply "$target/flat.rtsmap" demo/showcase.jsonl -o "$1" --force
}
