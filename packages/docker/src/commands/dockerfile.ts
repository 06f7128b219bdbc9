import { IMAGE_NAME } from '@hardwall/protocol/command';
import { HardwallError } from '@hardwall/protocol/errors';
import { type Preset, presetFor } from '@hardwall/protocol/command-presets';

export interface ImageRequest {
  languages: string[];
  apt?: string[] | undefined;
  pip?: string[] | undefined;
  /** A Debian-based image to start from. */
  base?: string | undefined;
  /** Whether to build the base system from Debian's packages with mmdebstrap, so that no registry is needed. */
  bootstrap?: boolean | undefined;
}

export interface ImagePlan {
  presets: Preset[];
  /** The image to name in `FROM`. It is undefined when the base system is bootstrapped. */
  base: string | undefined;
  apt: string[];
  pip: string[];
  /** The Dockerfile steps that compile the languages' standard libraries. */
  precompile: string[];
  /** Whether the build must copy Node into the image. */
  node: boolean;
  /** A second tag for the image. It is set when this build produces a preset's default image. */
  alias: string | undefined;
}

const APT_PACKAGE = /^[a-z0-9][a-z0-9+.-]+(:[a-z0-9]+)?(=[\w.+:~-]+)?$/;
/** Matches what pip reads as a requirement, never as an option. Each is passed as one argument, without a shell. */
const PIP_REQUIREMENT = /^[A-Za-z0-9][\x20-\x7e]*$/;

/**
 * A container's root is read-only and its home is new, so whatever an image leaves to be compiled on first use is
 * compiled again in every container.
 */
const PRECOMPILE = {
  // The official images come without bytecode. A file that does not compile, such as a test's, is no reason to fail.
  python: [
    `RUN python3 -c "import compileall, sysconfig; compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)"`,
  ],
  // Since 1.20, Go keeps its compiled library only in a cache, which must be writable. With this setting, it installs
  // the library in GOROOT and looks for it there.
  go: ['ENV GODEBUG=installgoroot=all', 'RUN GOCACHE=/tmp/go-cache go install std && rm -rf /tmp/go-cache'],
};

/** What `data-science` adds to Python: each library's name for pip, and for Debian. Both installers compile bytecode. */
const DATA_SCIENCE = {
  matplotlib: 'python3-matplotlib',
  numpy: 'python3-numpy',
  openpyxl: 'python3-openpyxl',
  pandas: 'python3-pandas',
  pillow: 'python3-pil',
  plotly: 'python3-plotly',
  'scikit-learn': 'python3-sklearn',
  scipy: 'python3-scipy',
  seaborn: 'python3-seaborn',
};

const distinct = (items: string[]): string[] => [...new Set(items)].sort();

function validateNames(option: string, pattern: RegExp, items: string[] = []): string[] {
  const bad = items.find((item) => !pattern.test(item));
  if (bad === undefined) return distinct(items);
  throw new HardwallError('INVALID_OPTIONS', `${option}: ${JSON.stringify(bad)} is not a valid name.`);
}

/** Validates a request, and decides which base image to start from and what to install on it. */
export function planImage(request: ImageRequest): ImagePlan {
  const languages = request.languages.map((name) => (/^data-science$/i.test(name) ? 'python' : name));
  const plan = planLanguages({ ...request, languages });
  if (languages.every((name, index) => name === request.languages[index])) return plan;
  return plan.apt.includes('python3')
    ? { ...plan, apt: distinct([...plan.apt, ...Object.values(DATA_SCIENCE)]) }
    : { ...plan, pip: distinct([...plan.pip, ...Object.keys(DATA_SCIENCE)]) };
}

function planLanguages(request: ImageRequest): ImagePlan {
  const presets = distinct(request.languages.map((language) => presetFor(language).name)).map(presetFor);
  if (presets.length === 0) throw new HardwallError('INVALID_OPTIONS', 'name at least one language.');
  const pip = validateNames('--pip', PIP_REQUIREMENT, request.pip);
  if (pip.length > 0 && !presets.some(({ name }) => name === 'python')) {
    throw new HardwallError('INVALID_OPTIONS', '--pip needs python among the languages.');
  }
  if (request.base !== undefined) {
    if (request.bootstrap) throw new HardwallError('INVALID_OPTIONS', 'give --base or --bootstrap, not both.');
    validateNames('--base', IMAGE_NAME, [request.base]);
  }

  // Every official image has a shell, so the `shell` language has no say in the choice of a base image.
  const withToolchain = presets.filter(({ debian }) => debian.length > 0);
  const [firstImage, ...others] = distinct(withToolchain.map(({ image }) => image));
  const sharedImage = request.base === undefined && others.length === 0 ? firstImage : undefined;
  const needsLocalBuild = withToolchain.some(({ builtLocally }) => builtLocally);
  const usesOfficialImage = !request.bootstrap && sharedImage !== undefined && !needsLocalBuild;
  const toolchains = usesOfficialImage
    ? []
    : [...presets.flatMap(({ debian }) => debian), ...(pip.length > 0 ? ['python3-pip'] : [])];
  const has = (language: string): boolean => presets.some(({ name }) => name === language);
  return {
    presets,
    base: request.bootstrap ? undefined : usesOfficialImage ? sharedImage : (request.base ?? presetFor('shell').image),
    apt: distinct([...toolchains, ...validateNames('--apt', APT_PACKAGE, request.apt)]),
    pip,
    // Debian compiles its own Python as it installs it.
    precompile: [
      ...(has('python') && !request.bootstrap ? PRECOMPILE.python : []),
      ...(has('go') ? PRECOMPILE.go : []),
    ],
    node: !usesOfficialImage && presets.some(({ node }) => node),
    alias: needsLocalBuild && !request.apt?.length ? sharedImage : undefined,
  };
}

/**
 * Writes the Dockerfile. Package names appear only as whole arguments in the JSON form of RUN, so they cannot inject
 * commands.
 */
export function dockerfile(from: string, { apt, pip, precompile }: ImagePlan, copies: string[]): string {
  const run = (...words: string[]): string => `RUN ${JSON.stringify(words)}`;
  const install =
    'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" && rm -rf /var/lib/apt/lists/*';
  const pipInstall = ['env', 'PIP_BREAK_SYSTEM_PACKAGES=1', 'python3', '-m', 'pip', 'install', '--no-cache-dir'];
  return [
    `FROM ${from}`,
    'USER 0',
    ...(apt.length > 0 ? [run('sh', '-c', install, 'sh', ...apt)] : []),
    ...copies,
    ...precompile,
    ...(pip.length > 0 ? [run(...pipInstall, ...pip)] : []),
    '',
  ].join('\n');
}
