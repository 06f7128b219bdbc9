const SLICE_MEMBERS = 4096;
const OBJECT_BYTES = 32;
const MEMBER_BYTES = 8;

function membersOf(object: object): Iterable<unknown> {
  if (Array.isArray(object) || object instanceof Set) return object;
  return object instanceof Map ? object.entries() : Object.values(object);
}

/** Estimates the memory that a value holds. It yields after each slice of the work. */
export function* weigh(root: object): Generator<void, number> {
  const seen = new Set([root]);
  let bytes = 0;
  let members = 0;
  // The loop also visits what is added to the set meanwhile.
  for (const object of seen) {
    bytes += OBJECT_BYTES;
    if (object instanceof ArrayBuffer || ArrayBuffer.isView(object)) {
      bytes += object.byteLength;
    } else if (object instanceof String) {
      bytes += object.length;
    } else {
      for (const member of membersOf(object)) {
        if (typeof member === 'string') bytes += member.length;
        else if (typeof member === 'object' && member !== null) seen.add(member);
        if (++members % SLICE_MEMBERS === 0) yield;
      }
    }
  }
  return bytes + members * MEMBER_BYTES;
}
