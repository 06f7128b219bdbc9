// Node queues what does not fit in a pipe, and loses that queue at a kill or at process.exit(). This makes it wait.
// The sockets through which Node reads its own children are left alone, since it may never read them.
'use strict';

const { fstatSync } = require('fs');

for (const [fd, name] of [
  [1, 'stdout'],
  [2, 'stderr'],
]) {
  const handle = fstatSync(fd).isFIFO() && process[name]._handle;
  if (handle) handle.setBlocking(true);
}
