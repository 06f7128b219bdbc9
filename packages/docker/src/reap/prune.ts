// Implements `hardwall prune`. It removes only what Hardwall makes by itself and can make again, and nothing that is in use.

import { HardwallError } from '@hardwall/protocol/errors';
import { homeFolder } from '@hardwall/protocol/home';
import type Docker from 'dockerode';
import { etcVolumeName } from '../commands/mounts.js';
import { VOLUME_LABEL } from '../commands/volume.js';
import { connect } from '../connect/connect.js';
import { placesToTry } from '../connect/places.js';
import { reasonOf, request, statusOf } from '../connect/request.js';
import { explain } from '../engine.js';
import { IMAGE_LABEL, planRunnerImage, REPOSITORY } from '../image/runner-image.js';
import { OWNER_LABEL } from './owner.js';
import { ABANDONED_AFTER_MS, isLeftover } from './sweep.js';

/** Podman puts a host before the name of a local image. */
const RUNNER_TAG = new RegExp(`^(?:localhost/|docker\\.io/library/)?${REPOSITORY}:([0-9a-f]{16})$`);
/** `hardwall verify` removes its probe's image, unless it is killed. */
const PROBE_TAG = /^(?:localhost\/|docker\.io\/library\/)?hardwall-probe:[0-9a-f-]{36}$/;
const FILL_CONTAINER = /^\/hardwall-(runner|etc\d*|linux|seccomp)-[0-9a-f]+-fill$/;

export interface PruneRequest {
  /** Whether to remove what this installation still uses, too. */
  all?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface Pruned {
  kind: 'container' | 'image' | 'volume';
  name: string;
  /** In a dry run, `removed` means that it would be. */
  outcome: 'removed' | 'in-use' | 'failed';
  reason?: string;
}

interface Survey {
  docker: Docker;
  /** The tag of the runner image to keep. */
  current: string | undefined;
  /** The engine's clock, in milliseconds. */
  now: number;
}

const isAbandoned = ({ Created }: { Created: number }, now: number): boolean =>
  now - Created * 1000 > ABANDONED_AFTER_MS;

async function isOldContainer({ docker, now }: Survey, container: Docker.ContainerInfo): Promise<boolean> {
  if (container.Labels?.[OWNER_LABEL]) return isLeftover(docker, container, now);
  // A process that is killed while it fills a volume leaves this container, which holds on to the volume and the image.
  return container.State === 'created' && FILL_CONTAINER.test(container.Names[0] ?? '') && isAbandoned(container, now);
}

/** An image that someone built from ours inherits the label, so the history must also end where ours does. */
async function isRunnerImage(docker: Docker, { Id, Labels }: Docker.ImageInfo): Promise<boolean> {
  if (!Labels?.[IMAGE_LABEL]) return false;
  const steps = await request<{ CreatedBy?: string }[]>(() => docker.getImage(Id).history());
  // It is imported in one step, or is a stage of the Dockerfile: the first ends with the label, and the second has only
  // the label and a COPY.
  return steps.length === 1 || steps[steps.length === 2 ? 1 : 0]?.CreatedBy?.includes(IMAGE_LABEL) === true;
}

/** Gives the names by which to remove an image. A tag that someone else gave it stays, and so keeps the image. */
async function oldNamesOf({ docker, current, now }: Survey, image: Docker.ImageInfo): Promise<string[]> {
  const tags = (image.RepoTags ?? []).filter((tag) => tag !== '<none>:<none>');
  if (tags.length === 0) return (await isRunnerImage(docker, image)) ? [image.Id] : [];
  return tags.filter((tag) =>
    RUNNER_TAG.test(tag) ? RUNNER_TAG.exec(tag)![1] !== current : PROBE_TAG.test(tag) && isAbandoned(image, now),
  );
}

function isOldVolume({ current }: Survey, { Name, Labels }: Docker.VolumeInspectInfo, keptImages: string[]): boolean {
  const kind = Labels?.[VOLUME_LABEL];
  if (!kind || !Name.startsWith(`hardwall-${kind}`)) return false;
  if (current === undefined) return true;
  if (kind === 'runner') return Name !== `${REPOSITORY}-${current}`;
  if (kind === 'etc') return !keptImages.some((id) => Name === etcVolumeName(id));
  // The name of one of these does not tell which version wants it, and it is quickly written again.
  return kind === 'linux' || kind === 'seccomp';
}

async function removeOld(survey: Survey, dryRun: boolean | undefined, signal: AbortSignal): Promise<Pruned[]> {
  const { docker } = survey;
  const report: Pruned[] = [];
  /** Returns true if it is gone. */
  async function remove(
    kind: Pruned['kind'],
    name: string,
    inUse: boolean,
    send: () => Promise<unknown>,
  ): Promise<boolean> {
    const entry: Pruned = { kind, name, outcome: inUse ? 'in-use' : 'removed' };
    report.push(entry);
    if (inUse || dryRun) return !inUse;
    await request(send, { signal }).catch((error: unknown) => {
      if (!statusOf(error)) throw error;
      if (statusOf(error) === 409) entry.outcome = 'in-use';
      else if (statusOf(error) !== 404) Object.assign(entry, { outcome: 'failed', reason: reasonOf(error) });
    });
    return entry.outcome === 'removed';
  }

  // Volumes are listed before images, so that a volume's image cannot be too new to be in the list.
  const { Volumes } = await request(() => docker.listVolumes({ filters: { label: [VOLUME_LABEL] } }), { signal });
  const images = await request(() => docker.listImages(), { signal });
  const used = new Set<string | undefined>();
  for (const container of await request(() => docker.listContainers({ all: true }), { signal })) {
    const { Id, Names, ImageID, Mounts } = container;
    const send = (): Promise<unknown> => docker.getContainer(Id).remove({ force: true, v: true });
    if ((await isOldContainer(survey, container)) && (await remove('container', Names[0]!.slice(1), false, send)))
      continue;
    for (const name of [ImageID, ...(Mounts ?? []).map(({ Name }) => Name)]) used.add(name);
  }

  const keptImages: string[] = [];
  for (const image of images) {
    let removed = 0;
    for (const name of await oldNamesOf(survey, image)) {
      if (await remove('image', name, used.has(image.Id), () => docker.getImage(name).remove())) removed++;
    }
    if (removed < (image.RepoTags?.length || 1)) keptImages.push(image.Id);
  }
  for (const { Name } of (Volumes ?? []).filter((volume) => isOldVolume(survey, volume, keptImages))) {
    await remove('volume', Name, used.has(Name), () => docker.getVolume(Name).remove());
  }
  return report;
}

/** It does not go through `Engine`, which would build a runner image, and refuse an engine that cannot run one. */
export async function prune(
  packageRoot: string,
  { all, dryRun }: PruneRequest,
  signal: AbortSignal,
): Promise<Pruned[]> {
  try {
    const places = placesToTry(undefined, { env: process.env, home: homeFolder(), platform: process.platform });
    const connection = await connect(places, signal);
    const { docker } = connection;
    const current = all ? undefined : (await planRunnerImage(packageRoot, connection)).tag;
    const { SystemTime } = await request<{ SystemTime: string }>(() => docker.info(), { signal });
    return await removeOld({ docker, current, now: Date.parse(SystemTime) }, dryRun, signal);
  } catch (error) {
    throw signal.aborted
      ? new HardwallError('SANDBOX_CLOSED', 'the prune was stopped before it had finished.')
      : explain(error);
  }
}
