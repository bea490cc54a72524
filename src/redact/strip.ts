// Decides which texts leave the file whole.

import type { RE2JS } from 're2js';
import { present } from '../common/lists.js';
import type { Scanned } from '../detect/span.js';
import { UNKNOWN_COMMAND } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { StripKind } from '../model/replay.js';
import type { Call } from '../model/thread.js';
import type { Held } from '../model/ties.js';
import { TIES } from '../model/ties.js';
import { liesIn, type Place, type Role } from '../model/walk.js';
import { inRanges, type Policy, type StripRule } from '../policy/policy.js';
import { commandGlob, pathGlob } from '../policy/rules/patterns.js';

type Compiled = StripRule & { commandPattern?: RE2JS; pathPattern?: RE2JS };

export const KIND_OF_ROLE: Partial<Record<Role, StripKind>> = {
  prompt: 'prompts',
  reply: 'replies',
  reasoning: 'reasoning',
  command: 'commands',
  output: 'outputs',
  patch: 'patches',
};
const matchesPath = (pattern: RE2JS, path: string): boolean => pattern.test(path.replace(/\\+/g, '/'));

/** The same words can be of more than one kind: a patch in a command, a task in a tool's arguments. */
export function kindsOf(role: Role, { call, isExtract }: Place<Scanned>): Held[] {
  const own = present<Held>([KIND_OF_ROLE[role], isExtract && 'commands']);
  const held = role === 'command' ? call?.[TIES]?.input : role === 'output' ? call?.[TIES]?.output : undefined;
  return held ? [...own, ...held] : own;
}

/** Input sent to a process, and what it answers, belong to the command that started it. */
function commandsAt({ within }: Place<Scanned>): string[] {
  const commands: string[] = [];
  for (
    let each = within, inner: Call<Scanned> | undefined;
    each?.holder && 'action' in each.holder;
    each = each.outer
  ) {
    const call: Call<Scanned> = each.holder;
    // A command that is not known could be any that its script mentions.
    const isOwn = inner?.action !== 'input' && inner?.input?.text !== UNKNOWN_COMMAND;
    if (inner && call.action === 'script' && isOwn) break;
    const ran =
      call.action === 'script'
        ? [...(call.commands ?? []), ...(call.calls ?? []).flatMap(({ input }) => input ?? [])]
        : [];
    commands.push(call.name.text, call.input?.text ?? '', ...ran.map(({ text }) => text));
    inner = call;
  }
  return commands;
}

export class Stripper {
  private readonly rules: Compiled[];
  private readonly preset: PresetRow;

  /** `used` hears which rules matched. */
  constructor(
    policy: Policy,
    private readonly used: Set<string>,
  ) {
    this.preset = PRESET_ROWS[policy.preset];
    const ofPreset = this.preset.strips.map((what): StripRule => ({ rule: policy.preset, what }));
    this.rules = [...policy.strip, ...ofPreset].map((rule) => ({
      ...rule,
      commandPattern: rule.command ? commandGlob(rule.command) : undefined,
      pathPattern: rule.path ? pathGlob(rule.path) : undefined,
    }));
  }

  /** The kind that this text is stripped as, if it is. */
  strips(role: Role, place: Place<Scanned>): StripKind | undefined {
    if (this.rules.length === 0 && !this.preset.dropsMcpResults) return undefined;
    const kinds = kindsOf(role, place);
    if (this.preset.dropsMcpResults && kinds.includes('mcp')) return 'outputs';
    const matching = this.rules.filter((rule) => kinds.includes(rule.what) && this.applies(rule, place));
    for (const { rule } of matching) this.used.add(rule);
    if (matching.length === 0) return undefined;
    const isRead = role === 'output' && matching.every(({ what }) => what === 'reads');
    return isRead ? 'reads' : (KIND_OF_ROLE[role] ?? 'commands');
  }

  /** For an output that stays: a test for the files whose lines must leave it, if a rule names any. */
  hiddenFiles(place: Place<Scanned>): ((path: string) => boolean) | undefined {
    const rules = this.rules.filter(
      (rule) => rule.pathPattern && this.applies({ ...rule, pathPattern: undefined }, place),
    );
    if (rules.length === 0) return undefined;
    return (path) => {
      const matching = rules.filter(({ pathPattern }) => pathPattern && matchesPath(pathPattern, path));
      for (const { rule } of matching) this.used.add(rule);
      return matching.length > 0;
    };
  }

  private applies({ turns, within, commandPattern, pathPattern, what }: Compiled, place: Place<Scanned>): boolean {
    const { turn, call, file } = place;
    if ((turns && !inRanges(turns, turn ?? 0)) || (within && !liesIn(place, within))) return false;
    if (commandPattern && !commandsAt(place).some((command) => commandPattern.test(command))) return false;
    if (!pathPattern || !call) return !pathPattern;
    const named = file ? [file.path.text, file.movedTo?.text ?? ''] : (call[TIES]?.paths ?? []);
    // A patch names its files. Any other call may only mention them.
    return [...named, ...(what === 'patches' && call.files ? [] : commandsAt(place))].some((path) =>
      matchesPath(pathPattern, path),
    );
  }
}
