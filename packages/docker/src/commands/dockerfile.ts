import { IMAGE_NAME } from '@hardwall/protocol/command';
import { HardwallError } from '@hardwall/protocol/errors';
import { type Preset, presetFor } from '@hardwall/protocol/command-presets';

export interface ImageRequest {
  languages: string[];
  apt?: string[] | undefined;
  pip?: string[] | undefined;
  /** A Debian-based image to start from. */
  base?: string | undefined;
  /** Take everything from Debian's packages, through mmdebstrap, and nothing from a registry. */
  bootstrap?: boolean | undefined;
}

export interface ImagePlan {
  presets: Preset[];
  /** What `FROM` names; none when it is bootstrapped. */
  base: string | undefined;
  apt: string[];
  pip: string[];
  /** Node has to be brought in. */
  node: boolean;
  /** A preset's own image, which this one is to be known as too. */
  alias: string | undefined;
}

const APT_PACKAGE = /^[a-z0-9][a-z0-9+.-]+(:[a-z0-9]+)?(=[\w.+:~-]+)?$/;
/** Anything that pip reads as a requirement and not as an option. It reaches pip as one argument, through no shell. */
const PIP_REQUIREMENT = /^[A-Za-z0-9][\x20-\x7e]*$/;

const distinct = (items: string[]): string[] => [...new Set(items)].sort();

function checked(option: string, pattern: RegExp, items: string[] = []): string[] {
  const bad = items.find((item) => !pattern.test(item));
  if (bad === undefined) return distinct(items);
  throw new HardwallError('INVALID_OPTIONS', `${option}: ${JSON.stringify(bad)} is not a name that it can take.`);
}

export function planImage(request: ImageRequest): ImagePlan {
  const presets = distinct(request.languages.map((language) => presetFor(language).name)).map(presetFor);
  if (presets.length === 0) throw new HardwallError('INVALID_OPTIONS', 'name at least one language.');
  const pip = checked('--pip', PIP_REQUIREMENT, request.pip);
  if (pip.length > 0 && !presets.some(({ name }) => name === 'python')) {
    throw new HardwallError('INVALID_OPTIONS', '--pip needs python among the languages.');
  }
  if (request.base !== undefined) {
    if (request.bootstrap) throw new HardwallError('INVALID_OPTIONS', 'give --base or --bootstrap, not both.');
    checked('--base', IMAGE_NAME, [request.base]);
  }

  // Every official image has a shell, so that language never decides.
  const deciding = presets.filter(({ debian }) => debian.length > 0);
  const [usual, ...others] = distinct(deciding.map(({ image }) => image));
  const sole = request.base === undefined && others.length === 0 ? usual : undefined;
  const local = deciding.some(({ builtLocally }) => builtLocally);
  const ready = !request.bootstrap && sole !== undefined && !local;
  const toolchains = ready
    ? []
    : [...presets.flatMap(({ debian }) => debian), ...(pip.length > 0 ? ['python3-pip'] : [])];
  return {
    presets,
    base: request.bootstrap ? undefined : ready ? sole : (request.base ?? presetFor('shell').image),
    apt: distinct([...toolchains, ...checked('--apt', APT_PACKAGE, request.apt)]),
    pip,
    node: !ready && presets.some(({ node }) => node),
    alias: local && !request.apt?.length ? sole : undefined,
  };
}

/** The caller's words stand only in the JSON form of RUN, as whole arguments. */
export function dockerfile(from: string, { apt, pip }: Pick<ImagePlan, 'apt' | 'pip'>, copies: string[]): string {
  const run = (...words: string[]): string => `RUN ${JSON.stringify(words)}`;
  const install =
    'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" && rm -rf /var/lib/apt/lists/*';
  const pipInstall = ['env', 'PIP_BREAK_SYSTEM_PACKAGES=1', 'python3', '-m', 'pip', 'install', '--no-cache-dir'];
  return [
    `FROM ${from}`,
    'USER 0',
    ...(apt.length > 0 ? [run('sh', '-c', install, 'sh', ...apt)] : []),
    ...copies,
    ...(pip.length > 0 ? [run(...pipInstall, ...pip)] : []),
    '',
  ].join('\n');
}
