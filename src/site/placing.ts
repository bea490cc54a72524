// Puts a page in the place of the one before it, and keeps the promise that it shows no more than that one did.

import { expected, ThreadreelError } from '../common/errors.js';
import type { SitePage } from '../pipeline/job.js';
import { htmlTexts } from '../pipeline/pages.js';
import type { SiteFolder } from './folder.js';
import { recall, remember } from './memory.js';
import { omissionsOf } from './omissions.js';
import { returning } from './returning.js';

const MOST_OTHER_MARKS = 20;

export interface Placed {
  /** What `--reset` brought back. */
  returned: string[];
  /** How many turns it shows that were not published before. */
  newTurns: number;
  warnings: string[];
}

function refusal(name: string, what: string): ThreadreelError {
  return new ThreadreelError(
    `${name} was not written, because this run would bring back ${what}. ` +
      'The choices that made the page are not on this machine. Repeat the flags that it was made ' +
      'with, or pass --reset.',
  );
}

/** `basis` says where the page's earlier choices were: applied already, forgotten on request, or not found. */
export async function placePage(
  site: SiteFolder,
  name: string,
  page: SitePage & { pieces: string[] },
  basis: 'remembered' | 'reset' | 'missing',
): Promise<Placed> {
  const { pieces, entry, choices } = page;
  const omissions = omissionsOf(page);
  const was = site.omissionsOf(name);
  const placed: Placed = {
    returned: [],
    newTurns: omissions.turns.filter((turn) => was && !was.turns.includes(turn)).length,
    warnings: [],
  };
  if (basis === 'missing' && site.isGuarded(name)) throw refusal(name, 'what was removed from a page that is now gone');
  const unknownMarks = basis === 'reset' ? [] : site.marksOf(name).filter((mark) => !recall(mark));
  // The latest run may have been another machine's, and may have removed more than this one knows.
  if (was && (basis !== 'remembered' || unknownMarks[0] === site.marksOf(name)[0])) {
    site.claim(name);
    const textOf = (html: string): string => [...htmlTexts(html)].join('\n');
    placed.returned = returning(
      { omissions: was, text: () => textOf(site.read(name) ?? '') },
      { omissions, text: () => textOf(pieces.join('')) },
      choices,
    );
    if (basis !== 'reset' && placed.returned.length) throw refusal(name, placed.returned.join('; '));
    if (site.recordOf(name)?.entry?.title !== entry.title)
      placed.warnings.push(`${name} has a new title: ${entry.title}`);
    if (was.notes > omissions.notes)
      placed.warnings.push(`${name} lost notes of yours. Pass --annotate to put them back.`);
  }
  // A read-only home, as in a build, must not stop the site. The next run then compares with the page.
  const mark = await remember(choices).catch(expected);
  if (typeof mark !== 'string') placed.warnings.push(`The site cannot remember its choices. ${mark.message}`);
  const otherMarks = unknownMarks.filter((each) => each !== mark);
  await site.put(name, pieces, {
    mark: typeof mark === 'string' ? mark : undefined,
    // A build has no choices of its own, and makes a new mark each time. The oldest are those of the authors.
    otherMarks: otherMarks.length ? otherMarks.slice(-MOST_OTHER_MARKS) : undefined,
    omissions: { ...omissions, isClosed: omissions.isClosed || (basis === 'missing' && was?.isClosed === true) },
    entry,
  });
  return placed;
}
