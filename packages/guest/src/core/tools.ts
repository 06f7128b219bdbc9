import { define, defineProperty, hasOwn } from '@hardwall/protocol/codec/intrinsics';
import type { ToolManifest, ToolNode } from '@hardwall/protocol/manifest';
import type { Calls } from './calls.js';
import { misuseWatcher } from './missing-await.js';

function isNamespace(node: ToolNode): node is ToolNode & { members: ToolNode[] } {
  return hasOwn(node, 'members');
}

function makeTool(name: string, key: string, calls: Calls): unknown {
  let watch: ReturnType<typeof misuseWatcher> | undefined;
  const tool = (...args: unknown[]): Promise<unknown> =>
    (watch ??= misuseWatcher(name))(calls.request('tool', name, args).reply);
  return defineProperty(tool, 'name', { __proto__: null, value: key } as object);
}

/**
 * Defines the tools on `target`. A tool may have a second name that is a valid identifier. Only its original name is
 * enumerable, so that listing a namespace shows each tool once.
 */
export function installTools(target: object, manifest: ToolManifest, calls: Calls): void {
  for (let index = 0; index < manifest.length; index++) {
    const node = manifest[index]!;
    const value = isNamespace(node) ? {} : makeTool(node.name, node.keys[0]!, calls);
    if (isNamespace(node)) installTools(value as object, node.members, calls);
    for (let key = 0; key < node.keys.length; key++) {
      define(target, node.keys[key]!, value, key === 0);
    }
  }
}

export function removeTools(target: object, manifest: ToolManifest): void {
  for (let index = 0; index < manifest.length; index++) {
    const { keys } = manifest[index]!;
    for (let key = 0; key < keys.length; key++) {
      delete (target as Record<string, unknown>)[keys[key]!];
    }
  }
}
