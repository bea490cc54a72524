// Replays a real app-server's replies, a few entries to a page: node app-server.mjs MODE LOG

import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [mode, log] = process.argv.slice(2);
const PAGE = 2;
const recorded = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/recorded/0.177.3/oracle/${name}.json`, import.meta.url))).result;
const threadOf = ({ threadId }) => recorded(`read/${threadId}`).thread;

function page(all, { cursor }) {
  const from = Number(cursor ?? 0);
  return { data: all.slice(from, from + PAGE), nextCursor: from + PAGE < all.length ? String(from + PAGE) : null };
}

const METHODS = {
  initialize: () => ({}),
  'thread/list': (params) =>
    page(
      recorded(params.archived ? 'list-archived' : 'list').data.flatMap((thread) => [thread, thread]),
      params,
    ),
  'thread/read': (params) => ({
    thread: { ...threadOf(params), turns: params.includeTurns ? threadOf(params).turns : [] },
  }),
  ...(mode === 'paged' && {
    'thread/turns/list': (params) =>
      page(
        threadOf(params).turns.map((turn) => ({ ...turn, items: [] })),
        params,
      ),
    'thread/items/list': (params) =>
      page(
        threadOf(params).turns.flatMap(({ id, items }) => items.map((item) => ({ turnId: id, item }))),
        params,
      ),
  }),
};

appendFileSync(log, `${process.pid}\n`);
console.log('Welcome to devbox');
if (mode === 'exiting') {
  console.error('out of luck');
  process.exit(3);
}
if (mode === 'silent') {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  appendFileSync(log, `${method}\n`);
  const answer = mode === 'refusing' ? undefined : METHODS[method];
  if (id && mode !== 'silent')
    console.log(JSON.stringify(answer ? { id, result: answer(params) } : { id, error: { message: 'not today' } }));
}
