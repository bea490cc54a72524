import { present } from '../../common/lists.js';
import { byteSize, plural } from '../../common/wording.js';
import { shortId } from '../../model/naming.js';
import { PRESET_ROWS } from '../../model/presets.js';
import { cutPhrase, redactionPhrases } from '../../model/receipt.js';
import type { Preset } from '../../model/replay.js';
import type { Figures } from '../../model/story.js';
import type { Receipt } from '../../pipeline/receipt.js';
import type { Policy } from '../../policy/policy.js';
import { tell, warn } from './print.js';

/** Up to this many files each get a receipt. More get one for all. */
export const MOST_RECEIPTS = 5;
const MOST_NOTES = 3;

function readsPhrase({ readBytes, textBytes }: Pick<Figures, 'readBytes' | 'textBytes'>, preset: Preset): string {
  const share = Math.round((100 * readBytes) / textBytes);
  return PRESET_ROWS[preset].hidesTraces && share > 0
    ? `${share}% of the text (${byteSize(readBytes)}) is files that were read, ` +
        `and search hits; --strip reads removes it`
    : '';
}

/** What the author must decide on, before they share the file. */
function decisionsOn({ change, figures, redaction, cut, notes, edits, suspects }: Receipt): string[] {
  const command = change ? 'Adding --edit' : `"threadreel edit ${shortId(suspects?.threadId ?? '')}"`;
  return present([
    suspects?.found.length && `${plural(suspects.found.length, 'suspect')} may be private. ${command} shows which.`,
    edits?.newTurns && `${plural(edits.newTurns, 'turn')} new since your saved edits, and included`,
    !redaction.stripped.reads && readsPhrase(figures, redaction.preset),
    cut.count && `${cutPhrase(cut)}; --max-size none keeps everything`,
    ...notes.slice(0, MOST_NOTES).map((note) => `Note: ${note}`),
    notes.length > MOST_NOTES && `The file has ${plural(notes.length - MOST_NOTES, 'more note')}.`,
  ]);
}

function tellOne(heading: string, receipt: Receipt): void {
  const { change, bytes, status, figures, redaction, edits } = receipt;
  const counts = present([
    byteSize(bytes),
    figures.turns,
    figures.unresolved && plural(figures.unresolved, 'unresolved failure'),
    status !== 'complete' && status,
  ]);
  const removed = redactionPhrases(redaction).join('; ') || 'nothing to redact';
  tell(`${heading} · ${counts.join(' · ')}`, 'bold');
  for (const decision of decisionsOn(receipt)) tell(`  ${decision}`, 'yellow');
  if (change) tell(`  ${change}`);
  tell(`  Preset ${redaction.preset}${edits ? ', with saved edits' : ''}: ${removed}`);
}

export class Receipts {
  private files = 0;
  private bytes = 0;
  private withNotes = 0;
  private withCuts = 0;
  private withEdits = 0;
  private newTurns = 0;
  private readonly text = { readBytes: 0, textBytes: 0 };
  private readonly warnings = new Set<string>();
  private readonly masked = new Map<string, number>();
  private readonly usedRules = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly expectedFiles: number,
  ) {}

  add(name: string, receipt: Receipt, verb = 'Wrote'): void {
    this.files++;
    this.bytes += receipt.bytes;
    this.withNotes += Math.sign(receipt.notes.length);
    this.withCuts += Math.sign(receipt.cut.count);
    for (const { kind, count } of receipt.redaction.masked) this.masked.set(kind, (this.masked.get(kind) ?? 0) + count);
    this.withEdits += Number(receipt.edits !== undefined);
    this.newTurns += receipt.edits?.newTurns ?? 0;
    this.text.readBytes += receipt.figures.readBytes;
    this.text.textBytes += receipt.figures.textBytes;
    for (const warning of receipt.ruleWarnings) this.warnings.add(warning);
    for (const rule of receipt.usedRules) this.usedRules.add(rule);
    if (this.expectedFiles <= MOST_RECEIPTS) tellOne(`${verb} ${name}`, receipt);
    else for (const note of receipt.storeNotes) this.warnings.add(note);
    if (receipt.warning) warn(`${name}: ${receipt.warning}`);
  }

  finish(): void {
    if (this.files === 0) return;
    if (this.expectedFiles > MOST_RECEIPTS) {
      tell(`${plural(this.files, 'replay')}, ${byteSize(this.bytes)}, preset ${this.policy.preset}`, 'bold');
      if (this.masked.size)
        tell(`  Masked: ${[...this.masked].map(([kind, count]) => `${count} × ${kind}`).join(', ')}`);
      if (this.withEdits) tell(`  With saved edits: ${this.withEdits}; turns new since then: ${this.newTurns}`);
      if (readsPhrase(this.text, this.policy.preset)) tell(`  ${readsPhrase(this.text, this.policy.preset)}`);
      if (this.withNotes) tell(`  With notes on what they lack: ${this.withNotes}`, 'yellow');
      if (this.withCuts) tell(`  With outputs cut to fit the size limit: ${this.withCuts}`, 'yellow');
    }
    warnOfRules({ ...this.policy, warnings: [...this.warnings] }, this.usedRules);
    if (this.policy.preset === 'none') warn('Nothing was redacted by the built-in rules. Do not share this as it is.');
    else tell('Read it before you share it. "threadreel review" lists what was masked, and what to look at.', 'dim');
  }
}

export function warnOfRules({ warnings, asked }: Policy, used: Set<string>): void {
  for (const warning of warnings) warn(warning);
  for (const { rule } of [...asked.paths, ...asked.mask, ...asked.allow, ...asked.strip])
    if (!used.has(rule) && !rule.startsWith('--strip')) warn(`${rule} matched nothing.`);
}
