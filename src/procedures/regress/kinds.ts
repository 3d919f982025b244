import type { CheckKind } from './checks.ts';
import { COST } from './cost.ts';
import { GOLDEN } from './golden.ts';
import { HEALTH } from './health.ts';
import { LADDER } from './ladder.ts';
import { POSITIONS } from './positions.ts';
import { PROBE_CHECK } from './probe.ts';
import { STRENGTH } from './strength.ts';

export const CHECK_KINDS = {
  strength: STRENGTH,
  ladder: LADDER,
  positions: POSITIONS,
  golden: GOLDEN,
  health: HEALTH,
  probe: PROBE_CHECK,
  cost: COST,
} as Readonly<Record<string, CheckKind>>;
