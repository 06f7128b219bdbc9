import { dataDescriptor } from '../freeze/overrides.js';
import { provide } from '../scope.js';

// The inspector copies the built-ins' methods, and finds a class's name, by reading descriptors. Frozen intrinsics
// have accessors in those places, which it must see through.
function seeingThrough(namespace: object): object {
  const descriptors = Object.getOwnPropertyDescriptors(namespace);
  return Object.create(Object.getPrototypeOf(namespace), {
    ...descriptors,
    getOwnPropertyDescriptor: { value: dataDescriptor },
  });
}

provide({
  Atomics: {},
  // Its own handling of URLs is for Node's class. Ours has a custom inspector.
  URL: class {},
  Reflect: seeingThrough(Reflect),
  Object: seeingThrough(Object),
});
