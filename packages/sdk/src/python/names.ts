import type { ToolManifest } from '@hardwall/protocol/manifest';

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

/** Converts a name so that Python can write it: `get-user` becomes `get_user`, and `from` becomes `from_`. */
export function pythonIdentifier(name: string): string {
  // Python reads identifiers in this normal form.
  const word = name.normalize('NFKC').replace(/\P{XID_Continue}/gu, '_');
  return KEYWORDS.has(word) ? `${word}_` : /^[\p{XID_Start}_]/u.test(word) ? word : `_${word}`;
}

/** Gives each tool its name as written and its name in Python. */
export function pythonManifest(manifest: ToolManifest): ToolManifest {
  return manifest.map((node) => {
    const keys = [node.keys[0]!, pythonIdentifier(node.keys[0]!)];
    return 'members' in node ? { keys, members: pythonManifest(node.members) } : { ...node, keys };
  });
}
