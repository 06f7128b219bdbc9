# The runner image, for an engine that cannot run the caller's own Node: macOS, Windows, another architecture.
# Hardwall builds it on first use, from this folder plus hardwall/ (the runner) and prebuilds/ (the addon).

ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS gather
USER 0
COPY node-files.cjs /build/
COPY prebuilds /build/prebuilds
COPY hardwall /image/hardwall
RUN ["node", "/build/node-files.cjs", "/build/prebuilds", "/image"]

# Nothing else of the base image comes along: no shell, no package manager.
FROM scratch
COPY --from=gather /image/ /
