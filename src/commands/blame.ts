import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ThreadreelError, UsageError } from '../common/errors.js';
import { present } from '../common/lists.js';
import { grouped, plural, shortLine } from '../common/wording.js';
import type { Library } from '../library/library.js';
import { notesOf } from '../library/listing.js';
import { shortId } from '../model/naming.js';
import type { Blamed, BlameQuery } from '../pipeline/blame.js';
import { blameFile, pageAt } from '../pipeline/blame.js';
import { whereOf } from '../pipeline/trace.js';
import { jobOf } from './batch.js';
import { withLibrary } from './choose.js';
import { openFile } from './open.js';
import type { ReplayFlags } from './options.js';
import { cell, clipped } from './terminal/columns.js';
import { print, printable, printJson, progress, styled, tell, warn } from './terminal/print.js';
import { writerFor } from './write.js';

export interface BlameFlags extends ReplayFlags {
  rev?: string;
  json?: boolean;
}

type Run = Blamed['runs'][number];

const NOT_FOUND = 'no thread found';
const ANSWER_LINES = 6;
const SHOWN_LINES = 12;
const WIDEST_ROW = 160;

function queryOf(given: string, rev: string | undefined): BlameQuery {
  const [, file = given, first, last = first] = /^(.+?)(?::|#L)(\d+)(?::\d+|[-–]L?(\d+))?:?$/.exec(given) ?? [];
  if (first === undefined) return { file, rev };
  if (Number(first) < 1 || Number(last) < Number(first))
    throw new UsageError('Lines count from 1. Write FILE:12, or FILE:12-20.');
  return { file, rev, lines: [Number(first), Number(last)] };
}

const linesOf = ({ run: { from, to } }: Run): string => (from === to ? `${from}` : `${from}-${to}`);

function printTable(runs: Run[]): void {
  const { stdout } = process;
  const width = runs.reduce((most, run) => Math.max(most, linesOf(run).length), 0);
  for (const each of runs) {
    const { run, turn, answered } = each;
    const lines = linesOf(each).padStart(width);
    if (!run.thread || !turn) print(`${lines}  ${styled(stdout, 'dim', NOT_FOUND)}`);
    else {
      const request = answered ? `“${turn.request}”, after: ${answered.request}` : turn.request;
      const words = cell(`${run.match === 'exact' ? '' : '(reformatted) '}${shortLine(request, WIDEST_ROW)}`);
      const place = `turn ${run.turn}`.padEnd(8);
      const room = (stdout.columns || WIDEST_ROW) - width - place.length - 13;
      print(
        `${lines}  ${styled(stdout, 'cyan', cell(shortId(run.thread)))}  ${place} ` +
          `${clipped(words, Math.max(12, room))}`,
      );
    }
  }
}

function printStory({ run, turn, answered, author }: Run, { lines, threads }: Blamed, given: string): void {
  const { stdout } = process;
  const indented = (text: string): string => printable(text.replaceAll('\t', '  ').trim()).replace(/^/gm, '  ');
  for (const [index, line] of lines
    .slice(run.from - 1, run.to)
    .slice(0, SHOWN_LINES)
    .entries())
    print(`${styled(stdout, 'dim', `${run.from + index}`)}  ${printable(line.replaceAll('\t', '  ').trimEnd())}`);
  const stored = threads.get(run.thread ?? '')?.stored;
  if (!stored || !turn) {
    print('\nNo thread found. It may have been typed, generated, or written on another machine.');
    return;
  }
  const day = author?.at ? new Date(author.at).toISOString().slice(0, 10) : '';
  const facts = present([
    stored.home.agent.name,
    `turn ${run.turn}`,
    day,
    turn.isUndone && 'undone',
    run.match !== 'exact' && run.match,
  ]);
  print(
    `\n${styled(stdout, 'cyan', cell(shortId(stored.id)))}  ${styled(stdout, 'bold', cell(stored.summary().title))}`,
  );
  print(styled(stdout, 'dim', facts.join(' · ')));
  if (answered)
    print(`\n${styled(stdout, 'bold', `Before it, in turn ${answered.number}`)}\n${indented(answered.prompt)}`);
  print(`\n${styled(stdout, 'bold', 'Prompt')}\n${indented(turn.prompt || 'None was recorded.')}`);
  const answer = turn.answer.split('\n').filter((line) => line.trim());
  const more = answer.length > ANSWER_LINES ? '\n…' : '';
  if (answer.length)
    print(`\n${styled(stdout, 'bold', 'Answer')}\n${indented(answer.slice(0, ANSWER_LINES).join('\n') + more)}`);
  const quoted = /^[\w./:@+-]+$/.test(given) ? given : `'${given.replaceAll("'", "'\\''")}'`;
  tell(`\nTo open that step: threadreel blame --open ${given.startsWith('-') ? '-- ' : ''}${quoted}`, 'dim');
}

/** The page goes into a private temporary folder, so that nothing appears in the repository. */
async function openStep({ runs, threads }: Blamed, library: Library, flags: BlameFlags): Promise<void> {
  const author = runs.find((run) => run.author)?.author;
  const stored = threads.get(author?.threadId ?? '')?.stored;
  if (!author || !stored)
    throw new ThreadreelError('No thread was found for these lines, so there is nothing to open.');
  const { stem, pieces } = await pageAt(stored, author, await jobOf({ include: ['undone'] }));
  const file = path.join(mkdtempSync(path.join(tmpdir(), 'threadreel-page-')), `${stem}.html`);
  await writerFor(library, flags).write([file, pieces]);
  tell(`Wrote ${file}`);
  await openFile(file);
}

export function blameCommand(given: string, flags: BlameFlags): Promise<void> {
  const query = queryOf(given, flags.rev);
  return withLibrary(flags, async (library) => {
    const homes = await library.homes();
    const blamed = await blameFile(
      whereOf('.', homes, (words) => progress(() => words)),
      query,
    );
    const { runs } = blamed;
    const [only] = runs;
    for (const warning of [...notesOf(homes), ...blamed.warnings]) warn(warning);
    if (flags.json) printJson(runs.map(({ run }) => run));
    else if (only && query.lines && runs.length === 1) printStory(only, blamed, given);
    else printTable(runs);
    if (!flags.json && runs.every(({ author }) => !author))
      tell(
        `Of ${plural(blamed.looked, 'thread')} looked at, ${grouped(blamed.belonging)} ran in this repository.`,
        'dim',
      );
    if (flags.open) await openStep(blamed, library, flags);
  });
}
