import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RuleRange } from '../../games/contract.ts';
import { profileOfGame, resolvePool } from '../../games/index.ts';
import { Badge, JEWELS } from '../board/jewels.tsx';
import { viewOf } from '../games/index.ts';
import { opponentsFor, type Opponent } from '../page-data.ts';
import { Dialog } from '../ui/dialog.tsx';
import { OPPONENTS } from './loading.ts';
import { firstChoice, type Setup } from './setup.ts';

/** A rule with more values is typed in. */
const MOST_CHOICES = 100;
const LONGEST_LABEL = 12;
const KIND_LABELS: Partial<Record<Opponent['kind'], string>> = {
  level: 'Levels',
  own: 'Your bots',
  recorded: 'From the record',
  builtin: 'Built-in bots',
};

function optionsOf(values: readonly (string | number)[]): JSX.Element[] {
  return values.map((value) => (
    <option key={value} value={value}>
      {value}
    </option>
  ));
}

interface RuleProps {
  readonly label: string;
  readonly range: RuleRange;
  readonly value: number;
  readonly choose: (value: number) => void;
}

function RuleField({ label, range: { min, max }, value, choose }: RuleProps): JSX.Element {
  return (
    <label>
      {label}
      {max - min < MOST_CHOICES ? (
        <select aria-label={label} value={value} onChange={(event) => choose(Number(event.currentTarget.value))}>
          {optionsOf(Array.from({ length: max - min + 1 }, (_, step) => min + step))}
        </select>
      ) : (
        <input
          type="number"
          required
          min={min}
          max={max}
          defaultValue={value}
          onInput={({ currentTarget: field }) => field.validity.valid && choose(field.valueAsNumber)}
        />
      )}
    </label>
  );
}

interface PlayerProps {
  readonly colour: number;
  readonly player: Opponent | null;
  readonly offered: readonly Opponent[];
  readonly usual: Opponent;
  readonly choose: (player: Opponent | null) => void;
}

function PlayerRow({ colour, player, offered, usual, choose }: PlayerProps): JSX.Element {
  const { name } = JEWELS[colour];
  // A closed list may cut off the end of a long name, which is what tells it apart.
  const about = [player && player.label.length > LONGEST_LABEL && player.label, player?.description]
    .filter(Boolean)
    .join(': ');
  const kinds = [...new Set(offered.map(({ kind }) => kind))];
  return (
    <div class="player-row">
      <span>
        <Badge jewel={JEWELS[colour]} /> {name}
      </span>
      <select
        aria-label={`${name} is played by`}
        value={player ? 'Computer' : 'Person'}
        onChange={(event) => choose(event.currentTarget.value === 'Person' ? null : usual)}
      >
        {optionsOf(['Person', 'Computer'])}
      </select>
      {player && (
        <select
          aria-label={`Strength of ${name}`}
          value={player.label}
          onChange={(event) => choose(offered[event.currentTarget.selectedIndex])}
        >
          {kinds.map((kind) => (
            <optgroup key={kind} label={KIND_LABELS[kind]}>
              {optionsOf(offered.filter((opponent) => opponent.kind === kind).map(({ label }) => label))}
            </optgroup>
          ))}
        </select>
      )}
      {about && <small>{about}</small>}
    </div>
  );
}

interface SetupProps {
  /** Of the match that is being played. */
  readonly setup: Setup;
  readonly apply: (setup: Setup) => void;
  readonly close: () => void;
}

export function SetupDialog({ setup, apply, close }: SetupProps): JSX.Element {
  const [draft, setDraft] = useState(setup);
  const { game, rules } = draft.pool;
  const { title, ruleRanges } = profileOfGame(draft.pool);
  const labels: Readonly<Record<string, string>> = { players: 'Players', ...viewOf(game).ruleLabels };
  const usual = firstChoice(draft.pool);
  const advice = viewOf(game).advice?.(rules);

  // A recorded bot is offered only as the setup has it, with the parameters and limits of its record.
  const listed = [
    ...OPPONENTS.filter(({ kind }) => kind !== 'recorded'),
    ...setup.players.flatMap((each) => each ?? []),
  ];
  const offered = opponentsFor([...new Map(listed.map((each) => [each.label, each])).values()], game);

  function setRules(changes: Record<string, number>): void {
    const pool = resolvePool(draft.pool, { ...rules, ...changes });
    const seats = pool.rules.players;
    const players = [...draft.players, ...Array<Opponent>(seats).fill(usual)].slice(0, seats);
    // A position to go on from belongs to its own rules.
    const opening = JSON.stringify(pool) === JSON.stringify(setup.pool) ? setup.opening : [];
    setDraft({ pool, players, first: draft.first < seats ? draft.first : 0, opening });
  }

  return (
    <Dialog
      title={`Set up ${title}`}
      close={close}
      accept={{ label: 'Apply', action: () => apply({ ...draft, notes: [] }) }}
    >
      <div class="fields">
        {Object.entries(ruleRanges).map(([rule, range]) => (
          <RuleField
            key={rule}
            label={labels[rule] ?? rule}
            range={range}
            value={rules[rule]}
            choose={(value) => setRules({ [rule]: value })}
          />
        ))}
        <label>
          Starting colour
          <select
            aria-label="Starting colour"
            value={JEWELS[draft.first].name}
            onChange={(event) => setDraft({ ...draft, first: event.currentTarget.selectedIndex })}
          >
            {optionsOf(draft.players.map((_, colour) => JEWELS[colour].name))}
          </select>
        </label>
      </div>
      {advice && (
        <p class="advice">
          <small>{advice.reason}</small>
          <button type="button" onClick={() => setRules(advice.rules)}>
            {advice.label}
          </button>
        </p>
      )}
      {draft.players.map((player, colour) => (
        <PlayerRow
          key={colour}
          colour={colour}
          player={player}
          offered={offered}
          usual={usual}
          choose={(chosen) => setDraft({ ...draft, players: draft.players.with(colour, chosen) })}
        />
      ))}
    </Dialog>
  );
}
