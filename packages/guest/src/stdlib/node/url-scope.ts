// Sets up the globals that unenv's `url` needs. This must be imported before it.

// Its only use of the console is to warn, in its own name, that `url.parse` is deprecated.
Object.defineProperty(globalThis, 'console', { value: { warn: () => {} } });
