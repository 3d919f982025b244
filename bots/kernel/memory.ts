/** A bare pointer to numbers, with no header and no bounds check. Narrow ones are read as `Value`. */
@unmanaged
export class Span<T, Value = T> {
  @inline @operator('[]')
  get(index: i32): Value {
    return <Value>load<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline @operator('[]=')
  set(index: i32, value: Value): void {
    store<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()), value);
  }

  @inline
  from(index: i32): Span<T, Value> {
    return changetype<Span<T, Value>>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline
  copy(source: Span<T, Value>, length: i32): void {
    memory.copy(changetype<usize>(this), changetype<usize>(source), (<usize>length) << alignof<T>());
  }

  /** Swaps the largest number from `start` up to `end` into `start`, and returns it. */
  @inline
  takeLargest(start: i32, end: i32): Value {
    let largest = this[start];
    let place = start;
    for (let index = start + 1; index < end; index++) {
      const value = this[index];
      place = select<i32>(index, place, value > largest);
      largest = select<Value>(value, largest, value > largest);
    }
    this[place] = this[start];
    this[start] = largest;
    return largest;
  }
}

/** Zeroed pages that are never given back. They take no real memory until they are written. */
export function reserve(bytes: usize): usize {
  const page = memory.grow(<i32>((bytes + 0xffff) >> 16));
  if (page < 0) unreachable();
  return (<usize>page) << 16;
}
