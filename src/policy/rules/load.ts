// Builds the policy from the options, the named rule files, the user's own, and the project's.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { configFolder } from '../../common/config.js';
import { UsageError } from '../../common/errors.js';
import { isFolder } from '../../common/paths.js';
import { isAbsent } from '../../common/private-file.js';
import { stricter } from '../../model/presets.js';
import {
  INCLUDE_KINDS,
  type IncludeKind,
  PRESETS,
  type Preset,
  STRIP_KINDS,
  type StripKind,
} from '../../model/replay.js';
import { emptyPolicy, type Policy, type Rules, turnRanges } from '../policy.js';
import type { RuleFile } from './file.js';

export interface RedactOptions {
  /** Default: `share`, or a stricter one that a rule file extends. */
  preset?: Preset;
  strip?: StripKind[];
  include?: IncludeKind[];
  /** Such as `2-5,9`. */
  turns?: string;
  /** Texts to mask, in any case. */
  mask?: string[];
  /** Paths of rule files. */
  rules?: string[];
  /** False ignores the edits that were saved for the thread. */
  edits?: boolean;
}

export const PROJECT_FILE = '.threadreel.json';

export const userRuleFile = (): string => path.join(configFolder(), 'rules.json');

function projectRuleFile(folder: string): string | undefined {
  const file = path.join(folder, PROJECT_FILE);
  if (isFolder(folder) && !isAbsent(file)) return file;
  return existsSync(path.join(folder, '.git')) || folder === path.dirname(folder)
    ? undefined
    : projectRuleFile(path.dirname(folder));
}

/** A mistyped name from a JavaScript caller must not pass as "strip nothing". */
function checked<Name extends string>(option: string, given: Name[], names: readonly Name[]): Name[] {
  const wrong = given.find((name) => !names.includes(name));
  if (wrong !== undefined) throw new UsageError(`"${wrong}" is not a value of ${option}. Use ${names.join(', ')}.`);
  return given;
}

async function read(file: string | undefined): Promise<RuleFile> {
  return file ? (await import('./file.js')).readRuleFile(file) : { paths: [], mask: [], allow: [], strip: [] };
}

const joined = (all: Rules[]): Rules => ({
  paths: all.flatMap(({ paths }) => paths),
  mask: all.flatMap(({ mask }) => mask),
  allow: all.flatMap(({ allow }) => allow),
  strip: all.flatMap(({ strip }) => strip),
});

/** No flag loosens a rule file. Whoever asked for less is told why they get more. */
function overruled(asked: Preset | undefined, files: [file: string, preset: Preset | undefined][]): string[] {
  return files.flatMap(([file, preset]) =>
    asked && stricter(asked, preset) !== asked
      ? `${file} extends the preset ${preset}, which is stricter than ${asked}, and so it holds.`
      : [],
  );
}

/** Adds the rule file of the project around a folder of this machine, if it has one. It can only tighten. */
export async function withProjectRules(policy: Policy, folder: string | undefined): Promise<Policy> {
  const file = folder && path.isAbsolute(folder) ? projectRuleFile(folder) : undefined;
  if (!file || policy.files.includes(file)) return policy;
  const { paths, mask, strip, allow, extends: preset } = await read(file);
  const warning =
    `${file}: "allow" was not applied, since a project's file may only tighten. ` + `Pass it with --rules to apply it.`;
  return {
    ...policy,
    preset: stricter(policy.preset, preset),
    paths: [...policy.paths, ...paths],
    mask: [...policy.mask, ...mask],
    strip: [...policy.strip, ...strip],
    files: [...policy.files, file],
    warnings: [
      ...policy.warnings,
      ...(allow.length ? [warning] : []),
      ...overruled(policy.asked.preset, [[file, preset]]),
    ],
  };
}

export async function loadPolicy(options: RedactOptions, fallback: Preset = 'share'): Promise<Policy> {
  const files = (options.rules ?? []).map((file) => path.resolve(file));
  const userFile = userRuleFile();
  const named = await Promise.all((options.rules ?? []).map(read));
  const user = await read(!isAbsent(userFile) && !files.includes(userFile) ? userFile : undefined);

  if (options.mask?.some((text) => text.trim() === ''))
    throw new UsageError('--mask was given an empty text. If it came from a variable, check that the variable is set.');
  const given: Rules = {
    paths: [],
    mask: (options.mask ?? []).map((text, index) => ({
      rule: `--mask number ${index + 1}`,
      kind: 'masked',
      text: text.trim(),
    })),
    allow: [],
    strip: checked('--strip', options.strip ?? [], STRIP_KINDS).map((what) => ({ rule: `--strip ${what}`, what })),
  };
  const [preset] = checked('--preset', options.preset ? [options.preset] : [], PRESETS);
  // The strictest wins. Only --preset, or a named file that extends "none", goes below the command's default.
  const base = preset ?? (named.some((file) => file.extends === 'none') ? 'none' : fallback);
  const strictest = (some: RuleFile[], least: Preset): Preset =>
    some.reduce((most, file) => stricter(most, file.extends), least);
  const hasPreset = preset !== undefined || named.some((file) => file.extends);

  const policy: Policy = {
    ...emptyPolicy(),
    preset: strictest([...named, user], base),
    asked: { ...joined([given, ...named]), preset: hasPreset ? strictest(named, preset ?? 'none') : undefined },
    warnings: overruled(
      preset,
      [...files, userFile].map((file, index) => [file, [...named, user][index]?.extends]),
    ),
    files,
    include: checked('--include', options.include ?? [], INCLUDE_KINDS),
    turns: options.turns === undefined ? undefined : turnRanges(options.turns),

    ...joined([given, ...named, user]),
  };
  return withProjectRules(policy, process.cwd());
}
