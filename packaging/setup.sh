# Sourced by the scripts beside it and by .ci/run. Each step does nothing where its work is done.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Without byte-code every start would compile the product again.
unset PYTHONDONTWRITEBYTECODE

QT_LIBRARIES=(
    libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2 libxkbcommon0 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0
)
# The window and the report draw evidence with the system's fonts.
FONTS=(fonts-dejavu-core fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core)

# system_packages NAME...: where there is apt, install those that are missing.
system_packages() {
    command -v apt-get > /dev/null || return 0
    local present name missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    # A package that was renamed still provides its old name.
    present=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Provides}\n' | grep '^.i' | tr ' ,' '\n\n')
    for name; do
        grep -qxF "$name" <<< "$present" || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing system packages: ${missing[*]}" >&2
    "${apt[@]}" update >&2 || true  # one unreachable source need not stop the others
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        echo "Going on without ${missing[*]}. If ChatBio fails, ask an administrator to install them." >&2
}

find_python() {
    local name
    for name in ${PYTHON:-} python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

# environment FOLDER: make a virtual environment, and put it first on the path.
environment() {
    ENVIRONMENT=$1
    local python programs=$1/bin
    [[ $OSTYPE != msys* && $OSTYPE != cygwin* ]] || programs=$1/Scripts
    if ! "$programs/python" -c '' 2> /dev/null || [[ $(cat "$1/made-in" 2> /dev/null) != "$ROOT" ]]; then
        find_python > /dev/null || system_packages python3 python3-venv
        find_python > /dev/null || system_packages python3.11 python3.11-venv
        if ! python=$(find_python); then
            echo "ChatBio needs Python 3.11 or later. Install it, or name it in the variable PYTHON." >&2
            exit 1
        fi
        "$python" -m venv --clear "$1"
        echo "$ROOT" > "$1/made-in"  # an environment does not survive a move
    fi
    PATH=$programs:$PATH
}

pip_install() {
    (cd "$ROOT" && python -m pip install --quiet --disable-pip-version-check -c packaging/constraints.txt "$@" >&2)
}

# set_up [EXTRA...]: the checkout itself, ready to run from .venv.
set_up() {
    system_packages "${QT_LIBRARIES[@]}" "${FONTS[@]}"
    environment "$ROOT/.venv"
    local extras part missing="" record=$ENVIRONMENT/installed
    local definition=$(cat "$ROOT/pyproject.toml" "$ROOT/packaging/constraints.txt" | cksum)
    grep -qsxF "$definition" "$record" || echo "$definition" > "$record"
    for part in chatbio "$@"; do
        grep -qxF "$part" "$record" || missing=yes
    done
    [[ $missing ]] || return 0
    echo "Installing Python packages in $ENVIRONMENT. The first time takes a few minutes." >&2
    extras=$(IFS=,; echo "$*")
    pip_install --editable ".${extras:+[$extras]}"
    python -m compileall -q "$ROOT/core" "$ROOT/chatbio_gui" "$ROOT/resources"
    printf '%s\n' chatbio "$@" >> "$record"
}
