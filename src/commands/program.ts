// The commands and their exit codes. Each command loads its code only when it runs.

import { Command, CommanderError } from 'commander';
import { codeOf, reasonOf, ThreadreelError, UsageError } from '../common/errors.js';
import { VERSION } from '../common/package.js';
import { FORMATS } from '../model/formats.js';
import { PULL_REQUEST_FORMATS } from '../model/pull-request.js';
import {
  addFileOptions,
  addFilterOptions,
  addHomeOptions,
  addPageOptions,
  addRedactionOptions,
  addRemovalOptions,
  addRuleOptions,
  addSourceOptions,
} from './options.js';
import { clearProgress, fail, printable, tell } from './terminal/print.js';
import * as values from './values.js';

const WRONG_USAGE = 2;
const THREAD = 'an id, its last 8 characters, a name, the path of its file, or - for standard input';

const examples = (...lines: [command: string, meaning: string][]): string => {
  const width = Math.max(...lines.map(([command]) => command.length));
  const rows = lines.map(([command, meaning]) => `  threadreel ${command.padEnd(width)}  ${meaning}`);
  return `\nExamples:\n${rows.join('\n')}`;
};

const program = new Command('threadreel')
  .description('Turn a thread of Codex, Claude Code or Cursor into one self-contained, redacted replay page.')
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(printable(message)) })
  .showHelpAfterError('Run with --help to see the options.')
  .addHelpText(
    'after',
    examples(
      ['edit', 'pick a thread, and choose what to publish'],
      ['', 'pick a thread and export it'],
      ['--last --open', 'the newest thread, in your browser'],
      ['search coupon rounding', 'find a thread by its words'],
      ['pr --open', 'this branch’s diff, with its prompts'],
      ['blame src/cart.ts:42', 'the prompt behind a line'],
      ['report --last', 'files for a bug report'],
      ['site --all --cwd . -o site', 'publish this project’s threads'],
      ['export --help', 'the options of a command'],
    ),
  );

const editing = program
  .command('edit')
  .description('choose in your browser what a replay shows, and export it')
  .argument('[thread]', THREAD)
  .optionsGroup('The editor:')
  .option('-o, --output <path>', 'the file or folder that Export writes to', values.filePath)
  .option('--port <n>', 'listen on this port (default: a free one)', values.port)
  .option('--no-open', 'only print the address')
  .option('--rules <file>', 'a JSON rule file; repeats', values.repeated(values.filePath))
  .addHelpText('after', examples(['edit', 'pick a thread'], ['edit --last -o post/replay.html', 'the newest thread']))
  .action(async (thread, flags) => (await import('./edit.js')).editCommand(thread, flags));
addFilterOptions(editing, 'last');
addSourceOptions(editing);

const exporting = program
  .command('export', { isDefault: true })
  .description('write one replay for each thread (the default command)')
  .argument('[thread...]', THREAD)
  .optionsGroup('Output:')
  .option('-o, --output <path>', 'a file, a folder, or - for standard output', values.filePath)
  .option('--format <name>', `${FORMATS.join(', ')} (default: from -o, else html)`, values.oneOf(FORMATS))
  .option('--steps <list>', 'with a quote of one turn: only these steps, such as 2-4')
  .option('--base-url <url>', 'with a quote: the site that has the whole replay, for a link', values.siteAddress)
  .option('--gist', 'upload the Markdown and the page as a secret gist, through gh')
  .option('--yes', 'upload without asking')
  .option('--save', 'keep this run’s choices as the thread’s saved edits')
  .addHelpText(
    'after',
    examples(
      ['--last --open', 'the newest thread'],
      ['3f9c2a1e -o fix.md', 'one thread, as Markdown'],
      ['--last --turns 2-4 --strip outputs', 'part of a thread'],
      ['3f9c2a1e --turns 3 --format quote', 'one exchange, to paste into a post'],
      ['--all --since 7d -o replays/', 'a week of threads'],
    ),
  )
  .action(async (threads, flags) => (await import('./export.js')).exportCommand(threads, flags));
addPageOptions(exporting);
addFilterOptions(exporting, 'last or all');
addRedactionOptions(exporting, 'share');
addSourceOptions(exporting);

const listing = program
  .command('list')
  .description('show threads, newest first')
  .option('--json', 'print JSON, which is not redacted')
  .addHelpText(
    'after',
    examples(['list --cwd .', 'this project’s threads'], ['list --search coupon --since 2w', 'by words and age']),
  )
  .action(async (flags) => (await import('./list.js')).listCommand(flags));
addFilterOptions(listing, 'none');
addSourceOptions(listing);

const searching = program
  .command('search')
  .description('find threads by what was said and done in them')
  .argument('<words...>', 'all must stand in the thread; quote a phrase')
  .option('--outputs', 'also look in what commands and tools returned')
  .option('--json', 'print JSON, which is not redacted')
  .addHelpText(
    'after',
    examples(['search coupon rounding', 'both words'], ['search "gift card" --cwd .', 'a phrase, in this project']),
  )
  .action(async (words, flags) => (await import('./search.js')).searchCommand(words, flags));
addFilterOptions(searching, 'none');
addHomeOptions(searching);

const describing = program
  .command('pr')
  .description('write one page for a pull request, with the prompt beside each change')
  .argument('[range]', 'A..B, A...B or one commit (default: this branch since it left the default one)')
  .option('--uncommitted', 'also the work that is not committed')
  .option('--whole-threads', 'also the turns that have no part in the change')
  .optionsGroup('Output:')
  .option('-o, --output <path>', 'a file, a folder, or - for standard output', values.filePath)
  .option(
    '--format <name>',
    `${PULL_REQUEST_FORMATS.join(', ')} (default: from -o, else html)`,
    values.oneOf(PULL_REQUEST_FORMATS),
  )
  .option('--edit', 'choose in your browser what it shows')
  .addHelpText(
    'after',
    examples(
      ['pr --open', 'this branch'],
      ['pr HEAD~3..HEAD --edit', 'three commits, in the editor'],
      ['pr --format summary -o -', 'the text for "gh pr create --body-file -"'],
    ),
  )
  .action(async (range, flags) => (await import('./pr.js')).pullRequestCommand(range, flags));
addFileOptions(describing);
addRemovalOptions(describing, 'publish');
addHomeOptions(describing);

const blaming = program
  .command('blame')
  .description('show which thread, turn and prompt wrote the lines of a file')
  .argument('<file>', 'FILE, FILE:LINE or FILE:LINE-LINE')
  .option('--rev <rev>', 'the file at this commit (default: the working file)', values.words)
  .option('--open', 'open the replay at the step that wrote the line')
  .option('--json', 'print JSON')
  .addHelpText(
    'after',
    examples(['blame src/cart.ts', 'each run of lines'], ['blame src/cart.ts:42 --open', 'one line’s step']),
  )
  .action(async (file, flags) => (await import('./blame.js')).blameCommand(file, flags));
addHomeOptions(blaming);

const reviewing = program
  .command('review')
  .description('show names that may be private, and what redaction removes')
  .argument('[thread]', THREAD)
  .option('--reveal', 'show the removed values')
  .option('--json', 'print JSON')
  .addHelpText(
    'after',
    examples(['review --last', 'before you share'], ['review --last --preset publish', 'before you publish']),
  )
  .action(async (thread, flags) => (await import('./review.js')).reviewCommand(thread, flags));
addFilterOptions(reviewing, 'last');
addRedactionOptions(reviewing, 'share');
addSourceOptions(reviewing);

const checking = program
  .command('check')
  .description('scan finished files for secrets and private paths')
  .argument('<file...>', 'HTML, Markdown, SVG or JSON')
  .option('--reveal', 'show the values that were found')
  .option('--json', 'print JSON')
  .addHelpText('after', examples(['check site/*.html', 'exits with 1 if it finds something']))
  .action(async (files, flags) => (await import('./check.js')).checkCommand(files, flags));
addRuleOptions(checking, 'share');

const reporting = program
  .command('report')
  .description('write a replay and a text for a bug report')
  .argument('[thread]', THREAD)
  .optionsGroup('Output:')
  .option('-o, --output <dir>', 'the folder to write to', values.filePath)
  .option('--focus <turn>', 'centre the report on this turn', values.count)
  .option('--zip', 'also bundle both with the JSON')
  .addHelpText(
    'after',
    examples(
      ['report --last', 'a page to attach, and a text to paste'],
      ['report 3f9c2a1e --zip', 'one file to attach'],
    ),
  )
  .action(async (thread, flags) => (await import('./report.js')).reportCommand(thread, flags));
addPageOptions(reporting);
addFilterOptions(reporting, 'last');
addRedactionOptions(reporting, 'publish');
addSourceOptions(reporting);

const publishing = program
  .command('site')
  .description('write a folder of replays with a searchable index')
  .argument('[thread...]', THREAD)
  .optionsGroup('Output:')
  .requiredOption('-o, --output <dir>', 'the site’s folder', values.filePath)
  .option('--embed', 'print an iframe for each page, in place of its path')
  .option('--prune', 'remove the pages of earlier runs that this run does not write')
  .option('--reset', 'forget what earlier runs removed from these pages')
  .option('--site-title <text>', 'the name of the site', values.words)
  .option('--base-url <url>', 'the site’s address, for whole links and a feed', values.siteAddress)
  .addHelpText(
    'after',
    examples(
      ['site --all --cwd . -o site', 'this project’s threads'],
      ['site --last -o blog/replays --embed', 'a replay for a blog post'],
    ),
  )
  .action(async (threads, flags) => (await import('./site.js')).siteCommand(threads, flags));
addPageOptions(publishing);
addFilterOptions(publishing, 'last or all');
addRedactionOptions(publishing, 'publish');
addSourceOptions(publishing);

const diagnosing = program
  .command('doctor')
  .description('show which stores were found, and where they disagree')
  .option('--json', 'print JSON')
  .addHelpText('after', examples(['doctor', 'safe to paste into a report about threadreel']))
  .action(async (flags) => (await import('./doctor.js')).doctorCommand(flags));
addHomeOptions(diagnosing);

async function suggestCommand(): Promise<void> {
  const { commandMeantBy } = await import('./mistyped.js');
  const meant = commandMeantBy(
    process.argv[2] ?? '',
    program.commands.map((command) => command.name()),
  );
  if (meant) tell(`Did you mean "threadreel ${meant}"?`);
}

function report(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && WRONG_USAGE;
  else if (error instanceof ThreadreelError) fail(error.message, error instanceof UsageError ? WRONG_USAGE : 1);
  else if (process.env.THREADREEL_DEBUG) throw error;
  else
    fail(
      `Something unexpected went wrong: ${reasonOf(error)}. ` +
        `Please report it with the output of "threadreel doctor". THREADREEL_DEBUG=1 shows where.`,
    );
}

export async function run(): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no failure, and the files are still wanted.
  process.stdout.on('error', (error) => {
    if (codeOf(error) === 'EPIPE') return;
    fail(`Cannot write to standard output: ${reasonOf(error)}. Pass a file with -o.`);
    process.exit();
  });
  process.stderr.on('error', () => {});

  await program.parseAsync().catch(report);
  if (process.exitCode) await suggestCommand();
  clearProgress();
}
