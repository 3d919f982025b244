/** "move-time", "moveTime" and "Move_Time" are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replaceAll(/[-_\s]/g, '');
}
