// Square matrices are arrays of rows. These few loops are here because a general matrix library takes
// longer to load than most pools take to rate.
export type Matrix = Float64Array[];

export function zeroMatrix(size: number): Matrix {
  const cells = new Float64Array(size * size);
  return Array.from({ length: size }, (_, row) => cells.subarray(row * size, (row + 1) * size));
}

export function dot(a: Float64Array, b: Float64Array, from = 0, to = a.length): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += a[i] * b[i];
  return sum;
}

/** Overwrites a positive definite matrix with its factor, mirrored so that `solve` reads only along rows. */
export function factor(matrix: Matrix): Matrix {
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j < i; j++) matrix[j][i] = row[j] = (row[j] - dot(row, matrix[j], 0, j)) / matrix[j][j];
    row[i] = Math.sqrt(Math.max(row[i] - dot(row, row, 0, i), row[i] * Number.EPSILON));
  }
  return matrix;
}

/** Overwrites `vector` with the factored matrix's inverse times it. Cells before `from` must be 0, and stay so. */
export function solve(factored: Matrix, vector: Float64Array, from = 0): Float64Array {
  const size = vector.length;
  for (let i = from; i < size; i++) vector[i] = (vector[i] - dot(factored[i], vector, from, i)) / factored[i][i];
  for (let i = size - 1; i >= from; i--) vector[i] = (vector[i] - dot(factored[i], vector, i + 1)) / factored[i][i];
  return vector;
}

export function inverse(factored: Matrix): Matrix {
  const result = zeroMatrix(factored.length);
  for (const [i, row] of result.entries()) {
    solve(factored, row.fill(1, i, i + 1), i);
    for (let j = 0; j < i; j++) row[j] = result[j][i];
  }
  return result;
}

/** By Gauss-Jordan elimination, in place, for a small matrix that is nearly symmetric and positive definite. */
export function invertSmall(matrix: Matrix): Matrix {
  for (const [i, row] of matrix.entries()) {
    const pivot = row[i];
    row[i] = 1;
    row.forEach((cell, j) => (row[j] = cell / pivot));
    for (const other of matrix.toSpliced(i, 1)) {
      const times = other[i];
      other[i] = 0;
      row.forEach((cell, j) => (other[j] -= times * cell));
    }
  }
  return matrix;
}

/** `bread * meat * transposed bread`, for a symmetric `meat`. */
export function sandwich(bread: Matrix, meat: Matrix): Matrix {
  const result = zeroMatrix(bread.length);
  for (const [i, row] of bread.entries()) {
    const half = row.map((_, j) => dot(row, meat[j]));
    for (let j = 0; j <= i; j++) result[i][j] = result[j][i] = dot(half, bread[j]);
  }
  return result;
}

/** Adds `weight` times the outer product of (e_i - e_j) with itself. */
export function addDifference(matrix: Matrix, i: number, j: number, weight: number): void {
  matrix[i][i] += weight;
  matrix[j][j] += weight;
  matrix[i][j] -= weight;
  matrix[j][i] -= weight;
}

/** The variance of x_i - x_j, given the covariance of x. */
export function varianceOfDifference(covariance: Matrix, i: number, j: number): number {
  return Math.max(0, covariance[i][i] + covariance[j][j] - 2 * covariance[i][j]);
}
