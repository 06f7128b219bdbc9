/** Returns the built-in objects that cannot be reached from any global, so that they can be frozen too. */
export function hiddenIntrinsics(): unknown[] {
  const segments = new Intl.Segmenter().segment('');
  const instances = [
    function* () {},
    async function () {},
    async function* () {},
    [].values(),
    ''[Symbol.iterator](),
    ''.matchAll(/./g),
    new Map().values(),
    new Set().values(),
    [].values().drop(0),
    Iterator.from({ next: () => ({ done: true, value: undefined }) }),
    segments,
    segments[Symbol.iterator](),
  ];
  // Every error has its own `stack` property, but all share its getter and setter.
  const stack = Object.getOwnPropertyDescriptor(new Error(), 'stack');
  return [...instances.map((value) => Object.getPrototypeOf(value)), stack?.get, stack?.set];
}
