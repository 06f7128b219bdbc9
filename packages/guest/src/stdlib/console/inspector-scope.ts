import { unfrozenDescriptor } from '../freeze/overrides.js';
import { provide } from '../scope.js';

const LONG_LIST = 10_000;

/**
 * The inspector asks this only to find an array's named properties. Describing each of a million elements would use
 * up the isolate's memory, so a long list is shown without them.
 */
function getOwnPropertyDescriptors(value: unknown[]): object {
  return value.length > LONG_LIST ? {} : Object.getOwnPropertyDescriptors(value);
}

function copyWith(namespace: object, replacements: object): object {
  const descriptors = [namespace, replacements].map((source) => Object.getOwnPropertyDescriptors(source));
  return Object.create(null, Object.assign({}, ...descriptors));
}

provide({
  Atomics: {},
  // Its own handling of URLs is for Node's class. Ours has a custom inspector.
  URL: class {},
  // It copies the built-ins' methods, and finds a class's name, from descriptors, where freezing leaves accessors.
  Reflect: copyWith(Reflect, { getOwnPropertyDescriptor: unfrozenDescriptor }),
  Object: copyWith(Object, { getOwnPropertyDescriptor: unfrozenDescriptor, getOwnPropertyDescriptors }),
});
