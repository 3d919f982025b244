/** Whole numbers that are appended, at half the memory of an array. */
export class Column {
  cells: Int32Array;
  length = 0;

  constructor(expected: number) {
    this.cells = new Int32Array(expected + 16);
  }

  push(value: number): void {
    if (this.length === this.cells.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[this.length++] = value;
  }

  get filled(): Int32Array {
    return this.cells.subarray(0, this.length);
  }
}
