export { resultToText, type TextOptions } from './result.js';
