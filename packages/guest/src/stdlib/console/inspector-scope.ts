// Sets up the globals that the inspector (node-inspect-extracted) needs. This must be imported before it.

import { unfrozenDescriptor, unfrozenReflect } from '../freeze/overrides.js';
import { provideGlobals } from '../scope.js';

const LONG_LIST = 10_000;

/**
 * The inspector calls this only to find an array's named properties. Creating a descriptor for each of a million
 * elements would use up the isolate's memory, so a long array is shown without its named properties.
 */
function getOwnPropertyDescriptors(value: unknown[]): object {
  return value.length > LONG_LIST ? {} : Object.getOwnPropertyDescriptors(value);
}

function copyWith(namespace: object, replacements: object): object {
  const descriptors = [namespace, replacements].map((source) => Object.getOwnPropertyDescriptors(source));
  return Object.create(null, Object.assign({}, ...descriptors));
}

provideGlobals({
  Atomics: {},
  // The inspector's special case for URLs works only with Node's class. The guest's URL has its own inspect method.
  URL: class {},
  // The inspector reads descriptors to copy built-in methods and to find a class's name. Freezing turns those
  // properties into accessors, so it is given functions that report them as they were before.
  Reflect: unfrozenReflect(),
  Object: copyWith(Object, { getOwnPropertyDescriptor: unfrozenDescriptor, getOwnPropertyDescriptors }),
});
