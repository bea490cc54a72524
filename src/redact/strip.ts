// Decides which texts leave the file whole.

import type { RE2JS } from 're2js';
import { ensured, present } from '../common/lists.js';
import type { Scanned } from '../detect/span.js';
import { keyOf, turnKeyOf } from '../model/keys.js';
import { UNKNOWN_COMMAND } from '../model/markers.js';
import { PRESET_ROWS, type PresetRow } from '../model/presets.js';
import type { StripKind } from '../model/replay.js';
import type { Call } from '../model/thread.js';
import type { Held, Tied } from '../model/ties.js';
import { TIES } from '../model/ties.js';
import type { Place, Role } from '../model/walk.js';
import { inRanges, type Policy, type StripRule } from '../policy/policy.js';
import { commandGlob, pathGlob } from '../policy/rules/patterns.js';

type Compiled = StripRule & { commandPattern?: RE2JS; pathPattern?: RE2JS; isSingledOut: boolean };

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
export function kindsOf(role: Role, { call, within, isExtract }: Place<Scanned>): Held[] {
  const own = present<Held>([KIND_OF_ROLE[role], isExtract && 'commands']);
  const ties = (call ?? (within?.holder as Tied | undefined))?.[TIES];
  const isInput = call ? role === 'command' || role === 'patch' : role === 'prompt';
  const held = role === 'output' ? ties?.output : isInput ? ties?.input : undefined;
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

/** Why a text goes. One that was singled out takes the lines that first appeared in it along. */
export interface Removal {
  kind: StripKind | 'context';
  isSingledOut?: boolean;
}

/** It names a step, a command or a file, and not a whole kind. */
const singlesOut = ({ within, command, path }: StripRule): boolean =>
  Boolean(command ?? path) || [...(within ?? [])].some((key) => key !== turnKeyOf(key));

export class Stripper {
  /** Those that hold anywhere. */
  private readonly general: Compiled[] = [];
  /** The others by their turns and steps, since an author can make thousands. */
  private readonly byKey = new Map<string, Compiled[]>();
  private readonly preset: PresetRow;
  readonly keepsContext: boolean;

  /** `used` hears which rules matched. */
  constructor(
    private readonly policy: Policy,
    private readonly used: Set<string>,
  ) {
    this.preset = PRESET_ROWS[policy.preset];
    this.keepsContext = policy.include.includes('context') && this.preset.allowsContext;
    const ofPreset = this.preset.strips.map((what): StripRule => ({ rule: policy.preset, what }));
    for (const rule of [...policy.strip, ...ofPreset]) {
      const compiled = {
        ...rule,
        commandPattern: rule.command ? commandGlob(rule.command) : undefined,
        pathPattern: rule.path ? pathGlob(rule.path) : undefined,
        isSingledOut: singlesOut(rule),
      };
      if (!rule.within) this.general.push(compiled);
      for (const key of rule.within ?? []) ensured(this.byKey, key, () => []).push(compiled);
    }
  }

  /** Undefined for a text that stays. */
  strips(role: Role, place: Place<Scanned>): Removal | undefined {
    const kinds = kindsOf(role, place);
    if (kinds.includes('context') && !this.keepsContext) return { kind: 'context' };
    const matching = this.rulesAt(place).filter((rule) => kinds.includes(rule.what) && this.applies(rule, place));
    for (const { rule } of matching) this.used.add(rule);
    const own = KIND_OF_ROLE[role] ?? 'commands';
    if (matching.length === 0) return this.unfitForPublic(kinds, own, place);
    const isRead = role === 'output' && matching.every(({ what }) => what === 'reads');
    return { kind: isRead ? 'reads' : own, isSingledOut: matching.some(({ isSingledOut }) => isSingledOut) };
  }

  /** For an output that stays: a test for the files whose lines must leave it, if a rule names any. */
  hiddenFiles(place: Place<Scanned>): ((path: string) => boolean) | undefined {
    const rules = this.rulesAt(place).filter(
      (rule) => rule.pathPattern && this.applies({ ...rule, pathPattern: undefined }, place),
    );
    if (rules.length === 0) return undefined;
    return (path) => {
      const matching = rules.filter(({ pathPattern }) => pathPattern && matchesPath(pathPattern, path));
      for (const { rule } of matching) this.used.add(rule);
      return matching.length > 0;
    };
  }

  /** A bug report keeps the output of what failed, and unless it was given a preset, no other read. */
  private unfitForPublic(kinds: Held[], own: StripKind, { call }: Place<Scanned>): Removal | undefined {
    const { report, asked } = this.policy;
    if (report && own === 'outputs' && (call?.verdict === 'failed' || call?.verdict === 'denied')) return undefined;
    if (this.preset.dropsMcpResults && kinds.includes('mcp')) return { kind: own };
    return report && !asked.preset && own === 'outputs' && kinds.includes('reads') ? { kind: 'reads' } : undefined;
  }

  private rulesAt({ within }: Place<Scanned>): Compiled[] {
    let rules = this.general;
    for (let each = this.byKey.size ? within : undefined; each; each = each.outer)
      rules = rules.concat(this.byKey.get(keyOf(each.holder)) ?? []);
    return rules;
  }

  private applies({ turns, commandPattern, pathPattern, what }: Compiled, place: Place<Scanned>): boolean {
    const { turn, call, file } = place;
    if (turns && !inRanges(turns, turn ?? 0)) return false;
    if (commandPattern && !commandsAt(place).some((command) => commandPattern.test(command))) return false;
    if (!pathPattern || !call) return !pathPattern;
    const named = file ? [file.path.text, file.movedTo?.text ?? ''] : (call[TIES]?.paths ?? []);
    // A patch names its files. Any other call may only mention them.
    return [...named, ...(what === 'patches' && call.files ? [] : commandsAt(place))].some((path) =>
      matchesPath(pathPattern, path),
    );
  }
}
