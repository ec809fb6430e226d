# Makes the namespace if it is not there, and ends once it can be used. The server's port opens before it can.
ours() {
    temporal "$@" --namespace "$TEMPORAL_NAMESPACE"
}

for _ in $(seq 60); do
    ours workflow count >/dev/null 2>&1 && exit 0
    ours operator namespace describe >/dev/null 2>&1 || ours operator namespace create --retention 72h
    sleep 2
done
ours workflow count
