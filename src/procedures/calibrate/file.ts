// Writes a calibration's file, with its yardstick beside it. `roster/ladder-file.ts` reads it.
import { dirname, join } from 'node:path';
import { InputError, unlessRefused } from '../../base/errors.ts';
import { checkWritable, writeFiles } from '../../files/output.ts';
import { yardstickOf, type NewYardstick } from '../../roster/yardstick.ts';
import { loadVersion } from '../../store/bots.ts';
import type { Steps } from '../steps.ts';
import type { Calibration, PoolCalibration } from './calibrate.ts';
import { partsOf, type CalibrationPlan } from './plan.ts';

export interface Written {
  readonly out: string | null;
  readonly yardstick?: string;
}

export function poolsOf(calibration: Calibration): readonly PoolCalibration[] {
  return 'pools' in calibration ? calibration.pools : [calibration];
}

/** Returns what was written, and what the user must know of it. Rules with no ladder are left out. */
export async function writeCalibration(
  { session, parent }: Steps,
  plan: CalibrationPlan,
  calibration: Calibration,
): Promise<Written & { notices: readonly string[] }> {
  const { out, folder } = plan;
  const notices = [...calibration.notices];
  const pools = poolsOf(calibration).flatMap(({ checkRun, ...portable }, at) =>
    checkRun === null ? [] : [{ ...portable, gameFile: partsOf(plan)[at].gameFile }],
  );
  if (out === null || pools.length === 0) return { out: null, notices };
  if (plan.replacesMatched && calibration.verdict !== 'pass')
    return {
      out: null,
      notices: [...notices, 'The old ladder is not replaced. To keep this one, give another --out.'],
    };

  const hashes = new Set(pools.flatMap((pool) => ('levels' in pool ? pool.levels.map(({ hash }) => hash) : [])));
  const versions = [...hashes].map((hash) => loadVersion(session.db, hash, parent.id));
  const withoutYardstick = ({ message }: InputError): undefined =>
    void notices.push(
      `The ladder has no yardstick, so its check will be inconclusive once its code changes. ${message}`,
    );
  // A pipe has no folder to put it in.
  const isKept = versions.length > 0 && checkWritable(out) !== undefined;
  const keep = (): Promise<NewYardstick> => yardstickOf(versions, dirname(out), session.roster());
  const kept = isKept ? await unlessRefused(keep, withoutYardstick) : undefined;
  const content = {
    ...('pools' in calibration ? { ...calibration, pools } : pools[0]),
    notices,
    folder,
    yardstick: kept && { file: kept.file, sha256: kept.sha256 },
  };
  const beside = kept ? [[join(dirname(out), kept.file), kept.text] as const] : [];
  await writeFiles([...beside, [out, `${JSON.stringify(content, null, 2)}\n`]]);
  return { out, yardstick: beside.at(0)?.[0], notices };
}
