# The daemon's image. `node scripts/daemon/image.mjs` prepares the build context (the built package with its
# dependencies) and builds it. No command runs during the build, so it needs no network, and the base image needs only
# Node 24 on its PATH.

ARG BASE_IMAGE=node:24-bookworm-slim
FROM ${BASE_IMAGE}

# The files are owned by root, so the daemon cannot change its own code.
COPY hardwall /opt/hardwall

# The user is numeric so that Kubernetes can verify that it is not root.
USER 65532:65532
ENV NODE_ENV=production HOME=/nonexistent
EXPOSE 7420 7421
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:7421/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/opt/hardwall/dist/cli.js"]
CMD ["serve", "--host", "0.0.0.0", "--admin-port", "7421"]
