export { serve } from './daemon/serve.js';
export type { ConnectionRequest, Daemon, LogRecord, Policy, ServeOptions } from './daemon/types.js';
