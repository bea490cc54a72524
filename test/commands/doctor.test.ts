import path from 'node:path';
import { expect, test } from 'vitest';
import { ok, ROOT, write } from '../support/cli.js';
import { catalog, event, home, idOf, rollout, turn } from '../support/rollouts.js';

const HOME = home({
  [idOf(1)]: `${rollout([turn('zzprivate', event('hologram'), event('hologram'))])}{"torn`,
  [idOf(2)]: rollout([turn('zzprivate')], { id: idOf(2) }),
});
catalog(HOME, [{ id: idOf(1), title: 'zzprivate', rollout_path: '/home/odile/old.jsonl' }, { id: idOf(3) }]).close();
write(
  path.join(HOME, 'history.jsonl'),
  `${JSON.stringify({ session_id: idOf(9), ts: 1_700_000_000, text: 'zzprivate' })}\n`,
);

test('doctor counts where the stores disagree', () => {
  const { problems, codexHomeChosenBy } = JSON.parse(ok(['doctor', '--json'], { env: { CODEX_HOME: HOME } }).stdout);
  expect(codexHomeChosenBy).toBe('CODEX_HOME');
  expect(problems).toMatchObject({
    rowsWithoutRollout: 1,
    rolloutsWithoutRow: 1,
    stalePaths: 1,
    threadsMissingFromHistory: 2,
    damagedLines: 1,
  });
  expect(Object.entries(problems.unknownRecords)).toEqual([[expect.stringContaining('hologram'), 2]]);
});

test('doctor does not expect the threads of other clients in history.jsonl', () => {
  const upgraded = path.join(ROOT, 'fixtures/recorded/0.177.3-upgraded/home');
  const { problems } = JSON.parse(ok(['doctor', '--json', '--codex-home', upgraded]).stdout);
  expect(problems.threadsMissingFromHistory).toBe(0);
});

test.each([[[]], [['--json']]])('doctor %j prints no text, id or path', (flags) => {
  const { stdout } = ok(['doctor', '--codex-home', HOME, ...flags]);
  expect(stdout).toContain('state_5.sqlite');
  for (const hidden of ['zzprivate', 'odile', HOME, idOf(1)]) expect(stdout).not.toContain(hidden);
});
