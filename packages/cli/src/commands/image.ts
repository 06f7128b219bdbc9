import type { Command } from 'commander';
import { print, stopSignal } from '../terminal.js';

interface BuildFlags {
  apt?: string[];
  pip?: string[];
  base?: string;
  bootstrap?: true;
  cache?: string;
  network?: string;
}

async function build(languages: string[], flags: BuildFlags): Promise<void> {
  const { buildImage } = await import('@hardwall/sdk/internal');
  print(await buildImage({ ...flags, languages }, stopSignal()));
}

async function runner(name: string): Promise<void> {
  const { tagRunnerImage } = await import('@hardwall/sdk/internal');
  await tagRunnerImage(name, stopSignal());
  print(name);
}

export function addImageCommand(program: Command): void {
  const image = program.command('image').description('make images for commands and for Kubernetes');
  image
    .command('runner')
    .description("build the runner's image, to be pushed and named in `kubernetes.runnerImage`")
    .argument('<name>', 'such as registry.example.com/hardwall-runner:1')
    .action(runner);
  image
    .command('build')
    .description('build an image with these languages and libraries, and print its tag for the `images` option')
    .argument('<language...>', 'such as python, shell or cpp; data-science is Python with pandas, matplotlib and more')
    .option('--apt <package...>', 'Debian packages to add')
    .option('--pip <requirement...>', 'Python packages to add')
    .option('--base <image>', 'a Debian-based image to start from')
    .option('--bootstrap', "use no registry: build from Debian's packages with mmdebstrap (Linux)")
    .option('--cache <folder>', 'keep the bootstrapped system here, so that other engines can reuse it')
    .option('--network <name>', "the network of the build's steps")
    .action(build);
}
