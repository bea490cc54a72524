// Listing and searching a home of very many threads.

import path from 'node:path';
import { writeCatalog } from '../generate/catalog.js';
import { writeHome } from '../generate/home.js';
import { times } from '../generate/random.js';
import { RARE_WORD } from '../generate/turn.js';
import { compare } from '../measure.js';
import { threadreel } from '../programs.js';
import { type Rows, row } from '../table.js';
import { KB, MB, type Workspace } from '../workspace.js';

/** The newest threads are long, or reading their heads would cost the same as reading them whole. */
const LONG_THREADS = 30;

export async function* home(workspace: Workspace): Rows {
  const threads = workspace.scaled(50_000);
  const sizes = times(threads, (index) => (index < threads - LONG_THREADS ? KB : workspace.scaled(2 * MB)));
  const codexHome = workspace.input(`home-${threads}`, (folder) => {
    // Only a run that names this folder finds the catalog.
    writeCatalog(path.join(folder, 'catalog'), writeHome(folder, 'paginated', sizes));
  });
  const { list, listByCatalog, search } = await compare(workspace, 3, {
    list: threadreel('list', '--codex-home', codexHome),
    listByCatalog: threadreel('list', '--codex-home', codexHome, '--sqlite-home', path.join(codexHome, 'catalog')),
    search: threadreel('search', RARE_WORD, '--codex-home', codexHome),
  });
  const work = `\`list\` on ${threads.toLocaleString('en')} threads`;
  yield row(`${work}, with a catalog: time`, listByCatalog.wall, 'without', list.wall);
  yield row(`${work}, without a catalog: time`, list.wall, '`search` for a rare word', search.wall);
}
