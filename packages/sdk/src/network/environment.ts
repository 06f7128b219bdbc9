// The variables that make ordinary programs use the proxy and trust its certificates.

const PROXY = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'];
const NO_PROXY = ['NO_PROXY', 'no_proxy'];
const TRUST = [
  'SSL_CERT_FILE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'REQUESTS_CA_BUNDLE',
  'PIP_CERT',
  'NODE_EXTRA_CA_CERTS',
  'CARGO_HTTP_CAINFO',
  'AWS_CA_BUNDLE',
];

export const NETWORK_VARIABLES: ReadonlySet<string> = new Set([...PROXY, ...NO_PROXY, ...TRUST]);

/** `direct` names the hosts that are reached without the proxy. */
export function proxyVariables(port: number, certificatePath: string, direct: string[]): Record<string, string> {
  return Object.fromEntries([
    ...PROXY.map((name) => [name, `http://127.0.0.1:${port}`]),
    ...NO_PROXY.map((name) => [name, direct.join(',')]),
    ...TRUST.map((name) => [name, certificatePath]),
    ['NODE_USE_ENV_PROXY', '1'],
    // Debian's pip refuses to install without this. The root is read-only, so it installs into HOME.
    ['PIP_BREAK_SYSTEM_PACKAGES', '1'],
  ]);
}
