const SLICE_MEMBERS = 16_384;
const OBJECT_BYTES = 32;
const MEMBER_BYTES = 8;

function membersOf(object: object): unknown[] {
  if (Array.isArray(object)) return object;
  if (object instanceof Map) return [...object.keys(), ...object.values()];
  return object instanceof Set ? [...object] : Object.values(object);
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
      // An iterator would take several times as long as the guest took to make the array.
      for (let all = membersOf(object), at = 0; at < all.length; at++) {
        const member = all[at];
        if (typeof member === 'string') bytes += member.length;
        else if (typeof member === 'object' && member !== null) seen.add(member);
        if (++members % SLICE_MEMBERS === 0) yield;
      }
    }
  }
  return bytes + members * MEMBER_BYTES;
}
