import { present } from '../common/lists.js';
import { plural, ranges } from '../common/wording.js';
import { redactionPhrases } from '../model/receipt.js';
import { open } from '../pipeline/open.js';
import { redact } from '../pipeline/redact.js';
import type { Doubtful, Removed, Suspect } from '../pipeline/review.js';
import { reviewOf } from '../pipeline/review.js';
import { loadPolicy } from '../policy/rules/load.js';
import { chooseThread, withLibrary } from './choose.js';
import type { ReplayFlags } from './options.js';
import { cell } from './terminal/columns.js';
import { print, printJson, styled } from './terminal/print.js';
import { warnOfRules } from './terminal/receipt.js';

export interface ReviewFlags extends ReplayFlags {
  json?: boolean;
  reveal?: boolean;
}

const MOST_DOUBTS = 15;
const HUMAN_READ =
  'No rule knows every name and business fact. ' +
  'Read the replay before you share it; "threadreel edit" masks with a click.';

const heading = (text: string): void => print(`\n${styled(process.stdout, 'bold', text)}`);

const turnsPhrase = (turns: number[]): string =>
  turns.length ? `${turns.length > 1 ? 'turns' : 'turn'} ${ranges(turns)}` : 'header';

const place = ({ turns, where, count }: Removed | Doubtful): string =>
  count > 1 ? `${count} times, ${turnsPhrase(turns)}` : `${turnsPhrase(turns)}, ${where}`;

function printEntry(name: string, details: string, ...lines: string[]): void {
  print(`  ${styled(process.stdout, 'cyan', cell(name))}  ${styled(process.stdout, 'dim', cell(details))}`);
  for (const line of lines) if (line) print(`      ${cell(line)}`);
}

/** Quotes that POSIX shells and PowerShell read alike. */
const maskFlag = (text: string): string => `--mask '${text.replaceAll("'", ' ')}'`;

function printSuspects(suspects: Suspect[]): void {
  heading(suspects.length ? 'Suspects: names that may be private' : 'Suspects: none');
  for (const { text, why, count, turns } of suspects)
    printEntry(text, `${plural(count, 'time')}, ${turnsPhrase(turns)}`, why, `to remove it: ${maskFlag(text)}`);
}

export async function reviewCommand(given: string | undefined, flags: ReviewFlags): Promise<void> {
  const choices = { policy: await loadPolicy(flags), edits: flags.edits };
  await withLibrary(flags, async (library) => {
    const thread = await chooseThread(given, flags, library);
    const proof = await redact(open([thread], { maxBytes: Number.POSITIVE_INFINITY }), choices);
    const { replay, applied, layers } = proof.first;
    const { policy } = applied;
    const { suspects, removed, doubtful } = await reviewOf(proof);
    warnOfRules(policy, proof.used);
    if (flags.json)
      return printJson({
        suspects,
        redaction: replay.redaction,
        removed: removed.map((each) => (flags.reveal ? each : { ...each, value: undefined })),
        doubtful,
      });

    const phrases = present([layers.length && 'saved edits applied', ...redactionPhrases(replay.redaction)]);
    print(`${cell(replay.thread.title)}\nPreset ${policy.preset}: ${phrases.join('; ') || 'nothing to redact'}`);
    printSuspects(suspects);
    heading(removed.length ? `Removed${flags.reveal ? '' : ' (--reveal shows the values)'}` : 'Removed: nothing');
    for (const each of removed)
      printEntry(
        each.label,
        `rule ${each.rule} · ${place(each)}`,
        each.context,
        flags.reveal ? `was: ${each.value}` : '',
      );
    const shown = doubtful.toSorted((a, b) => b.count - a.count).slice(0, MOST_DOUBTS);
    heading(doubtful.length ? 'Kept, but worth a look' : 'Kept, but worth a look: nothing');
    for (const each of shown)
      printEntry(each.value, `${each.kind} · ${place(each)}`, each.context, `to remove it: ${each.remedy}`);
    if (shown.length < doubtful.length) print(`  --json lists ${doubtful.length - shown.length} more.`);
    print(`\n${HUMAN_READ}`);
  });
}
