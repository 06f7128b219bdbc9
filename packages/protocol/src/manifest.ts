/**
 * A tool or a namespace, as a guest sees it. `keys` holds the name as written, then its identifier form if that
 * differs; `name` is the dotted name that a call carries.
 */
export type ToolNode = { keys: string[] } & ({ name: string } | { members: ToolNode[] });

export type ToolManifest = ToolNode[];
