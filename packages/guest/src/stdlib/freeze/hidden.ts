/** Values whose prototypes are built in, but which no global leads to. */
export function hiddenIntrinsics(): unknown[] {
  const segments = new Intl.Segmenter().segment('');
  return [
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
  ].map((value) => Object.getPrototypeOf(value));
}
