# The runner's image, for an engine that cannot run the caller's own Node binary, as on macOS, on Windows or on another
# architecture. Hardwall builds it on first use, from this folder plus hardwall/ (the runner) and prebuilds/ (the
# isolated-vm addon).

ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS gather
USER 0
COPY node-files.cjs /build/
COPY prebuilds /build/prebuilds
COPY hardwall /image/hardwall
RUN ["node", "/build/node-files.cjs", "/build/prebuilds", "/image"]
LABEL hardwall.image=runner

# The final image has nothing else from the base image, so it has no shell and no package manager.
FROM scratch
LABEL hardwall.image=runner
COPY --from=gather /image/ /
