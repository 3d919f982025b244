import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RuleRange } from '../../games/contract.ts';
import { profileOfGame, resolvePool } from '../../games/index.ts';
import { Badge, JEWELS } from '../board/jewels.tsx';
import { viewOf } from '../games/index.ts';
import { opponentsFor, type Opponent } from '../page-data.ts';
import { Dialog } from '../ui/dialog.tsx';
import { firstChoice, type Setup } from './setup.ts';

/** A rule with more values is typed in. */
const MOST_CHOICES = 100;
const KIND_LABELS: Partial<Record<Opponent['kind'], string>> = {
  level: 'Levels',
  own: 'Your bots',
  recorded: 'From the record',
  builtin: 'Built-in bots',
};

interface ChoiceProps {
  readonly label: string;
  readonly options: readonly (string | number)[];
  readonly chosen: number;
  readonly choose: (index: number) => void;
}

function Choice({ label, options, chosen, choose }: ChoiceProps): JSX.Element {
  return (
    <select aria-label={label} value={options[chosen]} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

function Field(props: ChoiceProps): JSX.Element {
  return (
    <label>
      {props.label}
      <Choice {...props} />
    </label>
  );
}

interface RuleProps {
  readonly label: string;
  readonly range: RuleRange;
  readonly value: number;
  readonly choose: (value: number) => void;
}

function RuleField({ label, range: { min, max }, value, choose }: RuleProps): JSX.Element {
  if (max - min < MOST_CHOICES) {
    const options = Array.from({ length: max - min + 1 }, (_, step) => min + step);
    return <Field label={label} options={options} chosen={value - min} choose={(step) => choose(min + step)} />;
  }
  return (
    <label>
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        defaultValue={value}
        onInput={({ currentTarget: field }) => field.validity.valid && choose(field.valueAsNumber)}
      />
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
  const kinds = [...new Set(offered.map(({ kind }) => kind))];
  return (
    <div class="player-row">
      <span>
        <Badge jewel={JEWELS[colour]} /> {name}
      </span>
      <Choice
        label={`${name} is played by`}
        options={['Person', 'Computer']}
        chosen={player ? 1 : 0}
        choose={(index) => choose(index === 0 ? null : usual)}
      />
      {player && (
        <select
          aria-label={`Strength of ${name}`}
          value={player.label}
          onChange={(event) => choose(offered[event.currentTarget.selectedIndex])}
        >
          {kinds.map((kind) => (
            <optgroup key={kind} label={KIND_LABELS[kind]}>
              {offered
                .filter((opponent) => opponent.kind === kind)
                .map(({ label }) => (
                  <option key={label} value={label}>
                    {label}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      )}
      {player?.description && <small>{player.description}</small>}
    </div>
  );
}

interface SetupProps {
  /** Of the match that is being played. */
  readonly setup: Setup;
  /** What was chosen before, and not applied. */
  readonly chosen?: Setup;
  readonly opponents: readonly Opponent[];
  readonly apply: (setup: Setup) => void;
  readonly close: () => void;
}

export function SetupDialog({ setup, chosen: earlier, opponents, apply, close }: SetupProps): JSX.Element {
  const [draft, setDraft] = useState(earlier ?? setup);
  const { game, rules } = draft.pool;
  const { title, ruleRanges } = profileOfGame(draft.pool);
  const labels: Readonly<Record<string, string>> = { players: 'Players', ...viewOf(game).ruleLabels };
  const usual = firstChoice(opponents, draft.pool);

  // A record's bots stand in for the bare code that they were made from.
  const listed = [
    ...opponents.filter(({ kind }) => kind !== 'recorded'),
    ...setup.players.flatMap((each) => each ?? []),
  ];
  const offered = opponentsFor([...new Map(listed.map((each) => [each.label, each])).values()], game);

  function setRule(rule: string, value: number): void {
    const pool = resolvePool(draft.pool, { ...rules, [rule]: value });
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
            choose={(value) => setRule(rule, value)}
          />
        ))}
        <Field
          label="Starting colour"
          options={draft.players.map((_, colour) => JEWELS[colour].name)}
          chosen={draft.first}
          choose={(first) => setDraft({ ...draft, first })}
        />
      </div>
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
