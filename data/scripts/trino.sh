# shellcheck shell=bash
# Runs a private Trino cluster on loopback until the script that sources this ends. Source setup.sh first.

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# start_trino_node NAME PORT SETTING...
start_trino_node() {
    local node=$trino_folder/$1 port=$2
    mkdir -p "$node/etc/catalog" "$node/plugin"
    for plugin in tpch memory; do
        ln -s "$trino_home/opt/trino-server/plugin/$plugin" "$node/plugin/"
        echo "connector.name=$plugin" >"$node/etc/catalog/$plugin.properties"
    done
    printf '%s\n' node.environment=test "node.id=$1" node.bind-ip=127.0.0.1 node.internal-address=127.0.0.1 \
        "plugin.dir=$node/plugin" "http-server.http.port=$port" http-server.log.enabled=false \
        "discovery.uri=http://127.0.0.1:$ROWAN_TRINO_PORT" "${@:3}" >"$node/etc/config.properties"
    (cd "$node" && exec "$trino_home/lib/jvm/bin/java" -Xmx2G -Djdk.attach.allowAttachSelf=true \
        -Dconfig=etc/config.properties -cp "$trino_home/opt/trino-server/lib/*" io.trino.server.TrinoServer) \
        </dev/null &>"$node/log" &
    trino_processes+=($!)
}

stop_trino() {
    kill -KILL "${trino_processes[@]}" 2>/dev/null || true
    wait "${trino_processes[@]}" 2>/dev/null || true
    rm -rf "$trino_folder"
}

# Starts a coordinator and one separate worker, and sets ROWAN_TRINO_PORT. Its argument is a built rowan, which
# finds out when they are ready. The caller has stop_trino run at its end.
start_trino() {
    # shellcheck disable=SC2154 # setup.sh sets root.
    trino_home=$root/.build/trino
    command -v micromamba >/dev/null || fail "Trino comes from conda-forge, so micromamba is needed."
    [[ -x $trino_home/bin/trino-server ]] ||
        micromamba create --quiet --yes --prefix "$trino_home" --override-channels --channel conda-forge trino-server=434 >&2
    trino_folder=$(mktemp -d)
    trino_processes=()
    ROWAN_TRINO_PORT=$(free_port)
    export ROWAN_TRINO_PORT
    start_trino_node coordinator "$ROWAN_TRINO_PORT" coordinator=true node-scheduler.include-coordinator=false
    start_trino_node worker "$(free_port)" coordinator=false
    for _ in {1..180}; do
        "$1" export "trino://test@127.0.0.1:$ROWAN_TRINO_PORT/tpch/tiny" --table nation --count &>/dev/null && return
        sleep 1
    done
    tail -n 20 "$trino_folder"/*/log >&2
    fail "Trino did not start."
}
