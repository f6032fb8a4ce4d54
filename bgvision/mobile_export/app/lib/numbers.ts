export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
export const argmax = (values: readonly number[]): number => values.indexOf(Math.max(...values));
export const dot = (a: readonly number[], b: readonly number[]): number => sum(a.map((value, k) => value * b[k]));
export const squaredDistance = (a: readonly number[], b: readonly number[]): number =>
  sum(a.map((value, k) => (value - b[k]) ** 2));

export function normalised(values: readonly number[]): number[] {
  const total = sum(values);
  return values.map((value) => value / total);
}

export function weightedMean(rows: readonly (readonly number[])[], weights: readonly number[]): number[] {
  const total = sum(weights);
  return rows[0].map((_, k) => sum(rows.map((row, index) => row[k] * weights[index])) / total);
}

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Solve a square system given as rows with the right-hand side last. A singular one gives NaN. */
export function solve(rows: number[][]): number[] {
  const size = rows.length;
  for (let column = 0; column < size; column++) {
    const pivot = column + Math.max(0, argmax(rows.slice(column).map((row) => Math.abs(row[column]))));
    [rows[column], rows[pivot]] = [rows[pivot], rows[column]];
    for (const row of rows.filter((_, index) => index !== column)) {
      const factor = row[column] / rows[column][column];
      for (let k = column; k <= size; k++) row[k] -= factor * rows[column][k];
    }
  }
  return rows.map((row, index) => row[size] / row[index]);
}

/** The distribution of the sum of two counts, as long as the first's. */
export const convolved = (first: number[], second: number[]): number[] =>
  first.map((_, count) => sum(second.map((chance, added) => chance * (first[count - added] ?? 0))));
