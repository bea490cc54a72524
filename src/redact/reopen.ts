// Reads a JSON export back into a replay.

import * as v from 'valibot';
import { ThreadreelError } from '../common/errors.js';
import { isTooNested } from '../common/limits.js';
import { settled } from '../common/settle.js';
import { isFromTerminal } from '../detect/text/shown-text.js';
import { STRIPPED } from '../model/markers.js';
import { type Clean, PRESETS, type Replay } from '../model/replay.js';
import { Walk } from '../model/walk.js';
import { clean } from './clean.js';

const [text, count] = [v.string(), v.pipe(v.number(), v.finite())];
const [someText, someCount, flag] = [v.optional(text), v.optional(count), v.optional(v.boolean())];
const time = v.optional(v.pipe(count, v.minValue(0), v.maxValue(Date.UTC(9999, 11, 31))));
const some = (item: v.GenericSchema): v.GenericSchema => v.optional(v.array(item));
const oneOf = (words: string): v.GenericSchema => v.picklist(words.split(' '));
const fields = (names: string, schema: v.GenericSchema): v.ObjectEntries =>
  Object.fromEntries(names.split(' ').map((name) => [name, schema]));

const usage = v.nullable(
  v.object({ ...fields('input cachedInput output total', count), ...fields('cacheWrite reasoningOutput', someCount) }),
);
const settings = v.object(fields('model effort approval sandbox', someText));
const images = some(v.object(fields('path data', someText)));
const finding = v.object({
  title: text,
  body: text,
  path: someText,
  ...fields('priority startLine endLine', someCount),
});
const child = v.optional(v.lazy((): v.GenericSchema => v.object(THREAD)));
const calls = some(v.lazy((): v.GenericSchema => v.object({ kind: v.literal('call'), ...CALL })));

const stripped = some(oneOf('step text explanation input output path diff'));

const CALL: v.ObjectEntries = {
  at: time,
  stripped,
  verdict: v.optional(oneOf('ok failed denied aborted running unknown no-matches differs stopped not-sent relayed')),
  ...fields('reads aims', some(count)),
  check: v.optional(v.object({ command: text, aims: v.array(count), result: oneOf('passed failed unknown') })),
  action: oneOf('command input patch script plan mcp search question agent image tool'),
  name: text,
  status: oneOf('ok failed denied aborted running unknown'),
  ...fields('input output cwd justification', someText),
  ...fields('cutBytes exitCode durationMs', someCount),
  ...fields('byUser inferred orphan glance writesMore commits', flag),
  ...fields('commands carries', some(text)),
  files: some(
    v.object({
      path: text,
      change: oneOf('add update delete'),
      movedTo: someText,
      diff: text,
      ...fields('added removed cutBytes id movedToId', someCount),
      ...fields('byCommand whole', flag),
      applied: v.optional(oneOf('yes no unknown')),
      stripped,
    }),
  ),
  steps: some(v.object({ text, status: oneOf('pending in-progress completed') })),
  questions: some(
    v.object({ text, options: v.array(v.object({ label: text, description: someText })), answers: v.array(text) }),
  ),
  images,
  calls,
  thread: child,
};

const ITEMS: Record<string, v.ObjectEntries> = {
  prompt: { text, sender: v.optional(oneOf('agent automation voice')), attachments: some(text), images },
  reply: { text, phase: v.optional(oneOf('commentary final')), findings: some(finding) },
  call: CALL,
  review: { ...fields('request verdict explanation', someText), findings: v.array(finding), calls, thread: child },
  compaction: { summary: someText },
  settings: { from: settings, to: settings },
  context: { source: oneOf('instructions environment ide skill hook goal other'), text: someText },
  goal: { text, state: someText },
  ...Object.fromEntries(['reasoning', 'error', 'proposed-plan', 'agent-message'].map((kind) => [kind, { text }])),
};

const THREAD: v.ObjectEntries = {
  thread: v.object({
    ...fields('id title titleSource', text),
    status: oneOf('complete incomplete metadata-only'),
    archived: v.boolean(),
    ...fields('agent parentId forkedFromId agentName cwd branch commit', someText),
    ...fields('agentVersion codexVersion client memoryMode', someText),
    ...fields('createdAt updatedAt', time),
    ...fields('models stores', v.array(text)),
    settings,
    turnCount: count,
  }),
  turns: v.array(
    v.object({
      number: count,
      origin: oneOf('own inherited undone'),
      status: oneOf('completed failed interrupted open'),
      ...fields('startedAt endedAt', time),
      ...fields('durationMs contextWindow', someCount),
      usage,
      context: v.array(v.object({ tokens: count, compacted: flag })),
      items: v.array(
        v.variant(
          'kind',
          Object.entries(ITEMS).map(([kind, own]) => v.object({ kind: v.literal(kind), at: time, stripped, ...own })),
        ),
      ),
      annotations: some(text),
    }),
  ),
  usage,
  notes: v.array(v.object({ code: text, message: text })),
};

const REPLAY = v.object({
  format: v.literal(1),
  ...THREAD,
  shortId: text,
  redaction: v.object({
    preset: v.picklist(PRESETS),
    masked: v.array(v.object({ kind: text, count })),
    ...fields('pathsRewritten uncheckedImages', count),
    stripped: v.record(text, count),
    leftOut: v.object({ ...fields('images context undone turns steps', count), chosenSteps: someCount }),
    relativeTimes: v.boolean(),
  }),
});

const MARKER = new RegExp(`^${STRIPPED}$`);

function problemWith(given: unknown): string | undefined {
  if (isTooNested(given)) return 'it is nested too deeply';
  const [issue] = v.safeParse(REPLAY, given, { abortEarly: true }).issues ?? [];
  const field = issue && (v.getDotPath(issue)?.replace(/\.(\d+)/g, '[$1]') ?? 'the replay');
  return (
    issue && `${field} ${issue.input === undefined ? 'is missing' : `must be ${issue.expected ?? 'a finite number'}`}`
  );
}

export function reopen(given: unknown): Replay {
  const problem = problemWith(given);
  if (problem)
    throw new ThreadreelError(
      `This is not a replay of format 1: ${problem}. Pass what loadThread returned, or a parsed JSON export.`,
    );
  const stored = given as Replay;
  // Up to 0.2.0, only its words told a marker from a text.
  const isEarly = stored.thread.agent === undefined;
  const walk = new Walk<Clean, Clean>({
    text: (value, role) => (isFromTerminal(role) ? clean(settled(value)) : value),
    image: (data) => data,
    isRemoved: isEarly ? (value) => MARKER.test(value) : undefined,
    item: (item) =>
      isEarly && item.kind === 'call' && MARKER.test(item.name) && item.action === 'tool' && !item.input
        ? { ...item, stripped: ['step'] }
        : item,
  });
  return { ...stored, ...walk.thread(stored) };
}
