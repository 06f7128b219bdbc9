// dockerode is bundled, because installing it brings some 60 packages for gRPC and SSH, three with install scripts.

/**
 * Its clients for BuildKit and SSH, and its reader of certificates. We build without BuildKit, and open each connection
 * ourselves, over TLS or the ssh command: see packages/docker/src/connect/transport.ts.
 */
const UNUSED = /^(\.\/(session|buildkit|ssh)|split-ca)$/;

/** @type {import('esbuild').Plugin} */
export const lighterDockerode = {
  name: 'lighter-dockerode',
  setup(build) {
    build.onResolve({ filter: UNUSED }, ({ path, importer }) =>
      /node_modules[\\/](dockerode|docker-modem)[\\/]/.test(importer) ? { path, namespace: 'left-out' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({
      contents: `module.exports = () => { throw new Error("Hardwall's dockerode leaves out BuildKit, SSH and TLS."); };`,
    }));
  },
};
