// Runs a list of rows over a text.

import { ensured, words } from '../common/lists.js';
import type { CodeRow, Detector, Hints, PatternRow, Scan } from './detector.js';
import { lazy, matchAt } from './pattern.js';
import { isConfigSource } from './secrets/source.js';
import type { Group, Span } from './span.js';
import { hasForeignLetters } from './text/letters.js';
import { ANY_DIGIT, Triggers } from './triggers.js';

const IDENTITY_KINDS = new Set(
  words(`
    user name email host repository ip mac query commit card iban phone national-id account-id link address
    birth-date device-id company tenant branch thread-id`),
);
/** Where two rows find the same stretch, the earlier rule names it better. */
const VAGUE_RULES = ['secret-source', 'random-string'];
const rank = ({ rule }: Span): number => (rule === 'provider' ? -2 : VAGUE_RULES.indexOf(rule));

function maskGroups(scan: Scan, match: RegExpExecArray, { kind, rule, accept }: PatternRow): void {
  for (const range of match.indices?.slice(1) ?? []) {
    if (range && (accept?.(scan.text.slice(...range)) ?? true)) scan.add(...range, kind, rule);
  }
}

function finderOf(row: Detector): CodeRow['at'] {
  if ('at' in row) return row.at;
  const isTriggered = row.triggers.length > 0;
  const pattern = lazy(row.pattern, `${row.flags ?? ''}d${isTriggered ? 'y' : 'g'}`);
  return (scan, index) => {
    let match = matchAt(pattern, scan.text, index);
    for (; match; match = pattern().exec(scan.text)) {
      maskGroups(scan, match, row);
      if (isTriggered) return pattern().lastIndex;
    }
    return undefined;
  };
}

/** Every card, IBAN, mobile number and citizen's id holds one of these. */
const LONG_NUMBERS: Pick<CodeRow, 'triggers' | 'at'> = {
  triggers: ['#### ####', '###-####', '########'].map((shape) => shape.replaceAll('#', ANY_DIGIT)),
  at(scan) {
    scan.hasLongNumber = true;
    return scan.text.length;
  },
};

export class Runner {
  private readonly triggered: Triggers;
  /** These run last, and so know what the others have exempted. */
  private readonly untriggered = new Map<Detector['needs'], CodeRow['at'][]>();

  constructor(rows: Detector[]) {
    const finders = rows.map((row) => ({ triggers: row.triggers, needs: row.needs, at: finderOf(row) }));
    this.triggered = new Triggers([...finders, LONG_NUMBERS]);
    for (const { triggers, needs, at } of finders)
      if (triggers.length === 0) ensured(this.untriggered, needs, () => []).push(at);
  }

  run(text: string, hints: Hints): Span[] {
    const spans: Span[] = [];
    let exempt: Uint8Array | undefined;
    const scan: Scan = {
      text,
      hints,
      isConfig: isConfigSource(hints.file ?? hints.command),
      add(start, end, kind, rule) {
        const group: Group = IDENTITY_KINDS.has(kind) ? 'identity' : 'secret';
        spans.push({ start, end, kind, rule, group, value: text.slice(start, end) });
      },
      hasLongNumber: false,
      lastName: undefined,
      callsLocalMcp: undefined,
      columnsRead: undefined,
      isExempt: (at) => exempt?.[at] === 1,
      exempt(start, end) {
        exempt ??= new Uint8Array(text.length);
        exempt.fill(1, start, end);
      },
    };
    this.triggered.run(scan);
    for (const [needs, finders] of this.untriggered) {
      const isWorthIt = needs === 'long number' ? scan.hasLongNumber : !needs || hasForeignLetters(text);
      if (isWorthIt) for (const at of finders) at(scan, 0);
    }
    return spans.sort((a, b) => rank(a) - rank(b));
  }
}
