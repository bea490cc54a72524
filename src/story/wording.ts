// Times, tokens and settings in words, so that what was reported stays apart from what was worked out.

import { present, sum } from '../common/lists.js';
import { compact, duration, longDate, NOT_RECORDED, plural } from '../common/wording.js';
import type { Agent } from '../model/agent.js';
import { versionOf } from '../model/naming.js';
import type { Clean, Replay } from '../model/replay.js';
import type { ContextSource, Settings, SettingsChange, ThreadStatus, Turn } from '../model/thread.js';
import { isGone } from '../model/traverse.js';

const DAY_MS = 86_400_000;
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

export const STATUS_NOTICES: Record<ThreadStatus, string> = {
  complete: '',
  incomplete: 'This thread is incomplete: its last turn never ended, or only part of it was stored.',
  'metadata-only': 'Only metadata is left of this thread: no transcript was found.',
};

export const UNREDACTED_NOTICE =
  'Not redacted: this export was made with --preset none, and may hold secrets and private paths.';

export const CONTEXT_NAMES: Record<ContextSource, string> = {
  instructions: 'instructions',
  environment: 'environment',
  ide: 'IDE context',
  skill: 'a skill',
  hook: 'hook output',
  goal: 'goal reminder',
  other: 'other context',
};

export const SETTING_NAMES: [keyof Settings<Clean>, string][] = [
  ['model', 'Model'],
  ['effort', 'Reasoning effort'],
  ['approval', 'Approval policy'],
  ['sandbox', 'Sandbox'],
];

export const ENDINGS: Record<Turn<Clean>['status'], string> = {
  completed: '',
  interrupted: 'Interrupted',
  open: 'This turn never ended',
  failed: 'This turn failed',
};

export const ownTurns = (turns: Turn<Clean>[]): Turn<Clean>[] => turns.filter(({ origin }) => origin !== 'inherited');

export const elapsedMs = ({ startedAt, endedAt }: Turn<Clean>): number | undefined =>
  startedAt === undefined || endedAt === undefined ? undefined : endedAt - startedAt;

/** "Worked" is the agent's own figure; "elapsed" is the distance between two timestamps. */
export function turnTime(turn: Turn<Clean>): string | undefined {
  const elapsed = elapsedMs(turn);
  if (turn.durationMs !== undefined) return `worked ${duration(turn.durationMs)}`;
  return elapsed === undefined ? undefined : `${duration(elapsed)} elapsed`;
}

export const turnTokens = ({ usage }: Turn<Clean>): string =>
  usage ? `${compact(usage.total)} tokens` : `tokens ${NOT_RECORDED}`;

export function turnFigures(turn: Turn<Clean>): string {
  if (turn.origin === 'inherited') return 'inherited';
  const time = turnTime(turn);
  if (!time && !turn.usage) return `time and tokens ${NOT_RECORDED}`;
  return `${time ?? `time ${NOT_RECORDED}`} · ${turnTokens(turn)}`;
}

export const dayOf = (at: number): number => Math.floor(at / DAY_MS);
const shortDate = (at: number): string => longDate(at).replace(/ \d+$/, '');

export const dayName = (at: number, isRelative: boolean): string =>
  isRelative ? `Day ${dayOf(at) + 1}` : `${WEEKDAYS[new Date(at).getUTCDay()]} ${shortDate(at)}`;

export function clockTime(at: number | undefined, isRelative: boolean, withDate: boolean): string {
  if (at === undefined) return '';
  if (isRelative) return at < 1000 ? '' : `+${duration(at)}`;
  return `${withDate ? `${shortDate(at)}, ` : ''}${new Date(at).toISOString().slice(11, 16)} UTC`;
}

function dates({ thread: { createdAt }, turns }: Replay): string {
  if (createdAt === undefined) return '';
  const last = turns.at(-1)?.startedAt ?? createdAt;
  if (dayOf(last) <= dayOf(createdAt)) return longDate(createdAt);
  const [from, to] = [longDate(createdAt).split(' '), longDate(last).split(' ')];
  const differing = from.findLastIndex((part, index) => part !== to[index]) + 1;
  return `${from.slice(0, differing).join(' ')}${differing > 1 ? ' – ' : '–'}${to.join(' ')}`;
}

/** Reported and inferred times are never added together. */
function workingTime(turns: Turn<Clean>[]): string {
  const reported = turns.flatMap(({ durationMs }) => durationMs ?? []);
  const times = reported.length ? reported : turns.flatMap((turn) => elapsedMs(turn) ?? []);
  if (times.length === 0) return `time ${NOT_RECORDED}`;
  const total = reported.length ? `worked ${duration(sum(times))}` : `${duration(sum(times))} elapsed`;
  if (times.length < turns.length) return `${total} in ${times.length} of them`;
  return reported.length || turns.length === 1 ? total : `${total} in them`;
}

export function turnCount({ turns, thread }: Replay): string {
  const shown = turns.filter((turn) => !isGone(turn)).length;
  return `${shown < thread.turnCount ? `${shown} of ` : ''}${plural(thread.turnCount, 'turn')}`;
}

function tokens({ usage, turns, thread }: Replay): string {
  if (!usage) return `tokens ${NOT_RECORDED}`;
  const cached =
    usage.input && usage.cachedInput ? `, ${Math.round((100 * usage.cachedInput) / usage.input)}% of input cached` : '';
  return `${compact(usage.total)} tokens${turns.length < thread.turnCount ? ' in all turns' : cached}`;
}

export function mainFacts(replay: Replay): string[] {
  const { thread, turns } = replay;
  return present<string>([
    dates(replay),
    turnCount(replay),
    turns.length && workingTime(ownTurns(turns).filter((turn) => !isGone(turn))),
    thread.models.join(', '),
    turns.length && tokens(replay),
    thread.archived && 'archived',
  ]);
}

export const sideFacts = ({ thread, redaction }: Replay, agent: Agent): string[] =>
  present<string>([
    !redaction.relativeTimes && thread.branch,
    versionOf(thread) && `${agent.name} ${versionOf(thread)}`,
  ]);

export function settingsChange({ from, to }: SettingsChange<Clean>): string {
  const changed = SETTING_NAMES.filter(([key]) => to[key] !== undefined && to[key] !== from[key]);
  return changed.map(([key, name]) => `${name}: ${from[key] ? `${from[key]} → ` : ''}${to[key]}`).join(' · ');
}
