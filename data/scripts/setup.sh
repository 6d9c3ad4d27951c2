# shellcheck shell=bash
# Shared by the scripts here: finds the project, checks Swift and installs Debian packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

fail() {
    echo "$1" >&2
    exit 1
}

require_swift() {
    local advice="Get Swift 6.3 or later from https://www.swift.org/install/linux/ and put it on PATH."
    command -v swift >/dev/null || fail "Swift is not installed. $advice"
    local version
    version=$(swift --version 2>&1 | sed -n 's/.*Swift version \([0-9][0-9.]*\).*/\1/p')
    printf '6.3\n%s\n' "$version" | sort -C -V || fail "Swift ${version:-here} is too old. $advice"
}

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so have the equivalents of these installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # A broken third-party source fails the update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Puts DuckDB's own program, which its makers publish as a wheel, in .build/duckdb.
get_duckdb() {
    local version=2.0.1 folder=$root/.build/duckdb
    [[ ! -x $folder/duckdb || ! -e $folder/$version ]] || return 0
    python3 -m pip --version &>/dev/null || install_packages python3-pip || return
    echo "Getting DuckDB $version" >&2
    rm -rf "$folder"
    mkdir -p "$folder/wheel"
    # The hashes are those of the wheels for x86-64 and Arm.
    echo "duckdb-cli==$version" \
        --hash=sha256:44131cf22c717febcb9bb9f1ae117690f1e2ff6947a3154150ddf2ad40d8b31b \
        --hash=sha256:0086b3175b3bb7867fcc26558729c1764b61eb86f968fb14a7a4eac66105e028 \
        >"$folder/wheel/wanted"
    python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
        --require-hashes -r "$folder/wheel/wanted" -d "$folder/wheel" </dev/null >&2 &&
        python3 -m zipfile -e "$folder"/wheel/*.whl "$folder/wheel" &&
        install "$folder/wheel/duckdb_cli/duckdb" "$folder/duckdb" &&
        rm -r "$folder/wheel" && touch "$folder/$version"
}

# Puts the frictionless package, which the tests hold Rowan's rules against, in .build/oracle.
get_frictionless() {
    local version=5.21.0 folder=$root/.build/oracle
    [[ ! -d $folder/frictionless-$version.dist-info ]] || return 0
    python3 -m pip --version &>/dev/null || install_packages python3-pip || return
    rm -rf "$folder"
    python3 -m pip install --quiet --disable-pip-version-check --target "$folder" \
        "frictionless==$version" </dev/null >&2
}

# Installs what building and running take.
set_up() {
    require_swift
    install_packages pkg-config libgtk-3-dev libicu-dev libsqlite3-dev libuchardet-dev \
        zlib1g-dev libisal-dev libexif-dev libexempi-dev libpcre2-dev libmd4c-dev libzip-dev libexpat1-dev \
        libxlsxwriter-dev libsnappy-dev libarchive-dev libxml2-dev libgtksourceview-4-dev libpq-dev libcurl4-openssl-dev libsecret-1-dev adwaita-icon-theme \
        librsvg2-common at-spi2-core fonts-dejavu-core fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
    # A LibreOffice that is there already will do.
    command -v soffice >/dev/null || (install_packages libreoffice-calc-nogui) ||
        echo "LibreOffice is missing, so workbooks will not be recalculated." >&2
    get_duckdb || echo "DuckDB could not be fetched, so SQL and Parquet will not work." >&2
}

build_release() {
    swift build --package-path "$root" -c release --product "$1" </dev/null >&2
}

# Runs a command on a display of its own.
under_xvfb() {
    env -u WAYLAND_DISPLAY NO_AT_BRIDGE=1 xvfb-run -a -s '-screen 0 1400x1000x24' "$@"
}
