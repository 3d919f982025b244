/** Freezes plain data all the way down, so that it can be shared with bots. */
export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** A frozen copy made by spreading would get a hidden class of its own, which slows code that reads many. */
export function frozenCopy<T>(value: T): T {
  return Object.freeze(structuredClone(value));
}

/** Bots share these classes with the referee and with each other, so none may patch a method. */
export function freezeClass(constructor: { prototype: object }): void {
  Object.freeze(constructor.prototype);
  Object.freeze(constructor);
}
