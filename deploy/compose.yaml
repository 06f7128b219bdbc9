# node scripts/daemon/image.mjs && HARDWALL_API_KEY=… docker compose -f deploy/compose.yaml up
#
# It has no Docker socket, so it serves the isolate tier and refuses untrusted runs and commands.
# docs/deployment.md says how to give it a remote engine.
# It has nowhere to write, so it refuses durable runs. docs/store.md says how to give it a store.

services:
  hardwall:
    image: ${HARDWALL_IMAGE:-hardwall-daemon}
    command: [serve, --host, 0.0.0.0, --admin-port, '7421', --config, /etc/hardwall/config.json]
    environment:
      HARDWALL_API_KEY: ${HARDWALL_API_KEY:?Set HARDWALL_API_KEY, for one to the output of openssl rand -hex 32}
    ports:
      - 127.0.0.1:7420:7420
    volumes:
      - ./k8s/standalone/config.json:/etc/hardwall/config.json:ro
    user: 65532:65532
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # Sized for config.json: see "Memory" in docs/deployment.md.
    mem_limit: 4g
    pids_limit: 512
    stop_grace_period: 35s
    restart: unless-stopped
