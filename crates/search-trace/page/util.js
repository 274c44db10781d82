// Small helpers for numbers.

/** @type {(number: number, min: number, max: number) => number} */
export const clamp = (number, min, max) => Math.max(min, Math.min(number, max));

/**
 * Returns the integers from 0 to `count - 1`.
 * @type {(count: number) => number[]}
 */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
