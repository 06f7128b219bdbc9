/** What `process` and `os` report. It is the same on every host, so that it reveals nothing of one. */
export const MACHINE = {
  platform: 'linux',
  arch: 'x64',
  nodeVersion: '24.0.0',
  execPath: '/usr/local/bin/node',
  user: 'sandbox',
  uid: 1000,
} as const;
