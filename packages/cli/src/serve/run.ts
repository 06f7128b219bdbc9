import { serve, type ServeOptions } from '@hardwall/server';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { UsageError } from '../exit.js';
import { readText } from '../read.js';
import { printError } from '../terminal.js';
import { parseKeys } from './keys.js';

const FILE_LIMIT = { bytes: 1024 * 1024 };
const LAST_LINES_MS = 1000;

interface Flags extends Pick<ServeOptions, 'port' | 'host' | 'adminPort' | 'adminHost' | 'store'> {
  keys?: string;
  config?: string;
  trust?: 'untrusted' | 'semi-trusted';
}

async function readConfig(file: string): Promise<ServeOptions> {
  const text = await readText(file, FILE_LIMIT);
  const errors: ParseError[] = [];
  let config: unknown;
  try {
    config = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new UsageError(`${file} is nested too deeply to be a config.`);
  }
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new UsageError(`${file}:${line}: this is not valid JSON (${printParseErrorCode(errors[0].error)}).`);
  }
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw new UsageError(`${file} must hold an object, such as { "policy": { "concurrency": 50 } }.`);
  }
  return config;
}

export async function runDaemon({ keys: keyFile, config: configFile, trust, ...settings }: Flags): Promise<void> {
  const config = configFile === undefined ? {} : await readConfig(configFile);
  const keys = keyFile === undefined ? config.keys : parseKeys(await readText(keyFile, FILE_LIMIT), keyFile);
  const keyless = !keys && config.apiKey === undefined && !process.env.HARDWALL_API_KEY?.trim();

  // The first signal starts a graceful shutdown, and a second one cuts it short. The handlers are installed before the
  // daemon starts, so that a signal sent right after its first log line does not simply kill the process.
  const stop = Promise.withResolvers<void>();
  const forceStop = Promise.withResolvers<void>();
  let signals = 0;
  for (const name of ['SIGTERM', 'SIGINT']) process.on(name, () => (signals++ === 0 ? stop : forceStop).resolve());

  const daemon = await serve({ ...config, ...settings, keys, ...(trust && { policy: { ...config.policy, trust } }) });
  // The key goes to stderr, to keep it out of the log on stdout.
  if (keyless) printError(`No key was given, so this one was made. It is not shown again:\n${daemon.apiKey}`);
  await stop.promise;
  await Promise.race([daemon.close(), forceStop.promise.then(() => daemon.close({ drainMs: 0 }))]);
  // Lines that the log's reader has not taken would keep this process alive for ever.
  setTimeout(() => process.exit(), LAST_LINES_MS).unref();
}
