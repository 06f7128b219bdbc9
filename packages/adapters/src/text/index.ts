export { describeEnvironment } from './environment.js';
export { resultToText, type TextOptions } from './result.js';
