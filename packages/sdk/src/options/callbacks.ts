// The types that the options of runs and of commands share.

import type { StandardSchema } from '../tools/schema.js';

export type MaybePromise<T> = T | PromiseLike<T>;
export type Optional<T> = { [K in keyof T]?: T[K] | undefined };

export interface ApprovalRequest {
  /** The `id` that this call has in the result's `calls`. */
  id: string;
  name: string;
  /** The validated arguments. A `tool()` has exactly one. */
  args: unknown[];
}

export type ApprovalAnswer = boolean | { approved: boolean; reason?: string | undefined };

export type Approve = (request: ApprovalRequest, context: { signal: AbortSignal }) => MaybePromise<ApprovalAnswer>;

export type CheckFunction<Value> = (
  value: Value,
  context: { signal: AbortSignal },
) => MaybePromise<boolean | { pass: boolean; reason?: string | undefined }>;

// Its parameters are those of a CheckFunction, or TypeScript would give an unannotated check's none.
type CheckGuard<T, Value> = (value: Value, context: { signal: AbortSignal }) => value is Extract<T, Value>;

/** A schema or a type guard also types the result's `value`. */
// A guest's value has no static type, and `any` lets `(value) => value.open > 0` be written without a cast.
// oxlint-disable-next-line typescript/no-explicit-any
export type Check<T, Value = any> = StandardSchema<unknown, T> | CheckGuard<T, Value> | CheckFunction<Value>;
