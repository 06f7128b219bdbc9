/**
 * A tool or a namespace, as a guest sees it. `keys` holds the name as the caller wrote it, followed by a form that is a
 * valid identifier if the name is not one. `name` is the full dotted name by which a call refers to the tool.
 */
export type ToolNode = { keys: string[] } & ({ name: string } | { members: ToolNode[] });

export type ToolManifest = ToolNode[];
