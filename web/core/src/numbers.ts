export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const argmax = (values: readonly number[]): number => values.indexOf(Math.max(...values));
