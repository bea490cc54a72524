// The options that several commands share, and what they parse to.

import { type Command, Option } from 'commander';
import type { LibraryOptions } from '../library/library.js';
import type { Filters } from '../library/listing.js';
import { INCLUDE_KINDS, PRESETS, type Preset, STRIP_KINDS } from '../model/replay.js';
import type { GitFilters } from '../pipeline/filters.js';
import type { Authoring } from '../policy/authoring.js';
import type { RedactOptions } from '../policy/rules/load.js';
import * as values from './values.js';

export interface ChoiceFlags extends LibraryOptions, Filters, GitFilters {
  last?: boolean;
  all?: boolean;
}

export interface ReplayFlags extends ChoiceFlags, RedactOptions {
  title?: string;
  annotate?: Authoring['annotations'];
  maxSize?: number;
  output?: string;
  open?: boolean;
}

export function addHomeOptions(command: Command): void {
  command
    .optionsGroup('Where to read:')
    .option(
      '--agent <names>',
      'only threads of any of: codex, claude, cursor',
      values.listOf(['codex', 'claude', 'cursor']),
    )
    .option('--codex-home <dir>', 'the Codex home (default: $CODEX_HOME, else ~/.codex)', values.filePath)
    .option('--sqlite-home <dir>', 'the folder of state_5.sqlite, if it is elsewhere', values.filePath)
    .option('--claude-home <dir>', 'Claude Code’s home (default: $CLAUDE_CONFIG_DIR, else ~/.claude)', values.filePath)
    .option(
      '--cursor-home <path>',
      'a .cursor folder, Cursor’s User folder or a state.vscdb; repeats',
      values.repeated(values.filePath),
    );
}

export function addSourceOptions(command: Command): void {
  addHomeOptions(command);
  command.addOption(
    new Option('--app-server [command]', 'read through Codex’s API in place of the files')
      .preset('codex app-server')
      .argParser(values.words),
  );
}

export function addFilterOptions(command: Command, choices: 'none' | 'last' | 'last or all'): void {
  command.optionsGroup('Which threads:');
  if (choices !== 'none') command.option('--last', 'the newest thread that the filters match');
  if (choices === 'last or all')
    command.addOption(new Option('--all', 'every thread that the filters match').conflicts('last'));
  command
    .option('--search <text>', 'with these words in the title, first prompt, folder or branch')
    .option('--grep <words>', 'with these words in prompts, answers, commands or changed paths', values.words)
    .option('--cwd <dir>', 'run in this folder or below it', values.folder)
    .option('--file <path>', 'that changed this file of the repository', values.filePath)
    .option('--branch <name>', 'run on this branch', values.words)
    .option('--commit <rev>', 'that wrote lines of this commit or range', values.words)
    .option('--since <when>', 'active since a date, or an age such as 3d', values.since)
    .option('--limit <n>', 'at most this many', values.count)
    .option('--archived', 'archived threads too')
    .option('--children', 'sub-agents and internal threads too');
}

export function addRuleOptions(command: Command, preset: Preset): void {
  command
    .optionsGroup('Redaction:')
    .option('--preset <name>', `${PRESETS.join(', ')} (default: ${preset})`, values.oneOf(PRESETS))
    .option('--mask <text>', 'also mask this text; repeats', values.repeated(values.words))
    .option('--rules <file>', 'a JSON rule file; repeats', values.repeated(values.filePath));
}

export function addRemovalOptions(command: Command, preset: Preset): void {
  addRuleOptions(command, preset);
  command
    .option('--strip <kinds>', `remove any of: ${STRIP_KINDS.join(', ')}`, values.listOf(STRIP_KINDS))
    .option('--include <kinds>', `keep any of: ${INCLUDE_KINDS.join(', ')}`, values.listOf(INCLUDE_KINDS))
    .option('--no-edits', 'ignore saved edits');
}

export function addRedactionOptions(command: Command, preset: Preset): void {
  addRemovalOptions(command, preset);
  command.option('--turns <list>', 'only these turns, such as 2-5,9');
}

export function addFileOptions(command: Command): void {
  command
    .option('--title <text>', 'a title of your own', values.words)
    .option('--max-size <size>', 'such as 10MB, or none (default: 25MB)', values.size)
    .option('--open', 'open the result');
}

export function addPageOptions(command: Command): void {
  addFileOptions(command);
  command.option(
    '--annotate <turn=text>',
    'a remark of your own beside a turn; repeats',
    values.repeated(values.annotation),
  );
}
