// What a bot reports about a move. A mistake here costs no game, since the move may be sound, but it is told.
import { clip, didYouMean } from '../base/errors.ts';
import type { MoveReport } from '../sdk/bot.ts';
import type { MoveNote } from './record.ts';
import type { Turn } from './seats/seat.ts';

export type Said = { -readonly [Field in keyof MoveReport]: MoveNote[Field] };

const MAX_NOTE_LENGTH = 200;
const POLICY_DIGITS = 4;
const FORMS: Record<keyof MoveReport, string> = {
  nodes: 'a finite number from 0 up',
  eval: 'a finite number',
  note: 'text',
  policy: 'a list with a finite number for each legal move',
};

function policyOf(value: unknown, { referee }: Turn): number[] | undefined {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const policy = isList ? Array.from(value as ArrayLike<number>) : [];
  if (policy.length !== referee.countLegalMoves() || !policy.every(Number.isFinite)) return undefined;
  return policy.map((weight) => Number(weight.toPrecision(POLICY_DIGITS)));
}

function take(said: Said, field: string, value: unknown, turn: Turn): boolean {
  if (field === 'nodes' && Number.isFinite(value) && (value as number) >= 0) said.nodes = value as number;
  else if (field === 'eval' && Number.isFinite(value)) said.eval = value as number;
  else if (field === 'note' && typeof value === 'string') said.note = value.slice(0, MAX_NOTE_LENGTH);
  else if (field === 'policy') return !turn.settings.notes || (said.policy = policyOf(value, turn)) !== undefined;
  else return false;
  return true;
}

function describeDropped(field: string): string {
  if (Object.hasOwn(FORMS, field)) return `Its "${field}" is dropped unless it is ${FORMS[field as keyof MoveReport]}.`;
  const known = Object.keys(FORMS);
  return `It reports "${clip(field, 40)}", which is dropped.${didYouMean(field, known)} Known: ${known.join(', ')}.`;
}

export function addReport(said: Said, report: MoveReport, turn: Turn): void {
  for (const field in report) {
    const value: unknown = report[field as keyof MoveReport];
    if (value === undefined || value === null || take(said, field, value, turn)) continue;
    if (Object.hasOwn(report, field)) turn.monitor.advise(describeDropped(field));
  }
}
