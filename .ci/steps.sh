# shellcheck shell=bash
# Steps that run side by side. Each one's output is shown whole, when it is waited for.

declare -A running
logs=$(mktemp -d)

stop_steps() {
    for group in "${running[@]}"; do kill -- "-$group" 2>/dev/null || true; done
    rm -rf "$logs"
}
trap stop_steps EXIT

# start NAME COMMAND...
start() {
    set -m # A process group of its own, so that a failure elsewhere can stop all of it.
    (
        TIMEFORMAT="$1 took %0R s, and %0U s of processor time."
        time "${@:2}"
    ) </dev/null >"$logs/$1" 2>&1 &
    running[$1]=$!
    set +m
}

# finish NAME...
finish() {
    local name status
    for name in "$@"; do
        status=0
        wait "${running[$name]}" || status=$?
        unset "running[$name]"
        cat "$logs/$name"
        if ((status)); then
            echo "$name failed."
            exit "$status"
        fi
    done
}
