export function popcount(bits: number): number {
  let x = bits - ((bits >>> 1) & 0x55555555);
  x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
  return Math.imul((x + (x >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest set bit; -1 for zero. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

const BYTE_COUNT = Uint8Array.from({ length: 256 }, (_, byte) => popcount(byte));
const BYTE_SELECT = Uint8Array.from({ length: 256 * 8 }, (_, index) => {
  let byte = index >> 3;
  for (let skip = index & 7; skip > 0; skip--) byte &= byte - 1;
  return lowestBit(byte);
});

export function popcount16(bits: number): number {
  return BYTE_COUNT[bits & 255] + BYTE_COUNT[bits >> 8];
}

/** The position of the `n`th set bit of 16, counted from 0. Branch-free, since `n` is random. */
export function nthBit16(bits: number, n: number): number {
  const inLowByte = BYTE_COUNT[bits & 255];
  const isHigh = (inLowByte - 1 - n) >> 31;
  const shift = isHigh & 8;
  return shift + BYTE_SELECT[(((bits >> shift) & 255) << 3) + n - (isHigh & inLowByte)];
}

export function nthBit32(bits: number, n: number): number {
  const inLowHalf = popcount16(bits & 0xffff);
  const isHigh = (inLowHalf - 1 - n) >> 31;
  const shift = isHigh & 16;
  return shift + nthBit16((bits >>> shift) & 0xffff, n - (isHigh & inLowHalf));
}
