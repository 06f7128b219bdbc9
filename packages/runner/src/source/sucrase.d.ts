declare module 'sucrase/dist/NameManager.js' {
  export default class NameManager {
    usedNames: Set<string>;
    findFreeName(name: string): string;
  }
}
