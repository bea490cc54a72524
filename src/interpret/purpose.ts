// What a program is started for: reading files, searching, listing, or checking the work.

import type { Cargo } from '../model/thread.js';
import type { Invocation } from './shell/invocation.js';
import { isFile, textsOf } from './shell/invocation.js';

/** `plumbing` only moves about, or shapes what others print. */
export type Purpose = Cargo | 'plumbing';

const oneOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;
const opening = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})(?: |$)`);

const CHECK_WORD = '(?:test|vitest|build|(?:es|style)?lint|type-?check|check|e2e|verify|tsc|compile)';
const SCRIPT_NAME = String.raw`(?!-)(?:[\w:-]*[:_-])?${CHECK_WORD}s?(?:[:_A-Z\d-][\w:-]*)?`;
const CHECKERS =
  oneOf(String.raw`pytest, unittest, tox, nox, mypy, pyright, ruff(?! format), flake8, pylint, py_compile, compileall,
  vitest, jest, mocha, ava, tsc, vue-tsc, eslint, stylelint, oxlint, biome, rspec, rubocop, phpunit, phpstan,
  ctest, ninja,
  msbuild, xcodebuild, shellcheck, luac\S*, luacheck, golangci-lint, playwright test, cypress run, cmake --build,
  node --test, node --check, (?:black|prettier|isort|ruff format) --check, (?:vite|next|docker) build, pre-commit run`);
const PACKAGERS = oneOf('npm, pnpm, yarn, bun');
const TOOLCHAINS = oneOf('cargo, go, dotnet, swift, deno, mix, zig, flutter, dart, bazel, mvnw?, gradlew?, sbt, rake');
/** After one of these, a checker's name is only a package's. */
const MANAGES = oneOf(
  'install, i, ci, add, remove, rm, uninstall, update, up, upgrade, ls, list, view, info, ' +
    'why, init, create, get, new, dlx',
);
const GIT = String.raw`git (?:-[cC] \S+ |-\S+ )*`;
const READERS =
  'cat, nl, bat, less, more, type, get-content, gc, import-csv, sed, head, tail, awk, jq, yq, xxd, strings';
const SEARCHERS = 'rg, [ef]?grep, ag, ack, select-string, sls, findstr';
const SHOWS_DIFF = opening(
  `${GIT}(?:diff(?! --(?:check|stat|name|numstat))|show)`,
  'diff',
  `${GIT}(?:log|stash show) (?:.* )?(?:-p|--patch)`,
);
const LONGEST_WORDING = 1000;

/** The first row that fits names a program. */
const PURPOSES: [Purpose, RegExp][] = [
  ['other', /^(?:sed (?:.* )?-(?:[a-zA-Z]*i|-in-place)|find .* -(?:delete|exec)|sort .*-o\b|git .*--output)/],
  ['listing', opening(oneOf('rg (?:.* )?--files, ls, tree, find, fd, dir, git ls-files, get-childitem, gci'))],
  ['listing', opening(oneOf('pwd, get-location, test-path, resolve-path, get-item, stat, file, git status'))],
  ['hits', opening(oneOf(SEARCHERS), `${GIT}grep`)],
  [
    'contents',
    opening(
      oneOf(READERS),
      `${GIT}(?:blame|cat-file)`,
      'unzip -p',
      String.raw`tar -?x\w*O\w*`,
      String.raw`\[file\]::read\w+`,
    ),
  ],
  ['contents', SHOWS_DIFF],
  [
    'other',
    new RegExp(
      ' (?:--version|--help|--init|--collect-only|--co|--list(?:Tests)?)(?: |$)| -h$|^biome format|' +
        String.raw`^(?:luac\S*|tsc|eslint) -v$`,
    ),
  ],
  ['other', opening(`(?:${PACKAGERS}|${TOOLCHAINS}) (?:-\\S+ (?:\\S+ )?)?(?:tool )?${MANAGES}`)],
  ['check', opening(CHECKERS, `${PACKAGERS} (?:\\S+ ){0,3}?(?:run )?${SCRIPT_NAME}`, 'npm t')],
  ['check', opening(`${TOOLCHAINS} (?:\\S+ ){0,3}?(?:${SCRIPT_NAME}|clippy|vet|analyze|package)`)],
  [
    'check',
    new RegExp(`^(?:make|just)(?:$| -j| (?:-C \\S+ )?${SCRIPT_NAME})|^(?:node|bash|sh|python) \\S*\\btests?\\.\\w+$`),
  ],
  [
    'plumbing',
    opening(oneOf(String.raw`cd, pushd, popd, set, export, echo, printf, true, sort, uniq, cut, tr, wc, \{, %, \?`)),
  ],
  [
    'plumbing',
    /^(?:(?:select|where|foreach|sort|measure|group|new)-object|format-|write-(?:output|host)|out-(?:string|null))/,
  ],
  [
    'plumbing',
    opening(oneOf('(?:set|push|pop)-location, (?:join|split)-path, convert(?:from|to)-json, select, where')),
  ],
];

/** A program that is written into the line cannot be followed. With one of these, it may print a file. */
const OPENS_FILE =
  /\.read(?:_text|lines)?\(|readFile(?:Sync)?\(|\bopen\(|\bGet-Content\b|\bSelect-String\b|::ReadAll|git diff --check/i;
/** These run a command of their own, here or on another machine. Their options are too many to know. */
const CARRIER = new RegExp(
  '^(?:ssh|docker(?:-compose)?|podman|kubectl|oc|adb|wsl|vagrant|lxc|multipass|gcloud|flyctl|fly|' +
    'heroku|find|parallel|watch|su|eval|cmd)$',
);
const CARRIED_READ = new RegExp(
  String.raw`(?:^|[\s;|&'"/(])${oneOf(`${READERS}, ${SEARCHERS}, git (?:show|diff)`)}\s`,
  'i',
);

const wordingOf = ({ program, args }: Invocation): string =>
  [program, ...args.map(({ text }) => text.slice(0, LONGEST_WORDING))]
    .join(' ')
    .slice(0, LONGEST_WORDING)
    .replace(/^xargs (?:-[InP] \S+ |-\S+ )*/, '');

/** Of the program itself, wherever it stands. */
export function ownPurpose(invocation: Invocation): Purpose {
  const wording = wordingOf(invocation);
  return PURPOSES.find(([, pattern]) => pattern.test(wording))?.[0] ?? 'other';
}

export const showsDiff = (invocation: Invocation): boolean => SHOWS_DIFF.test(wordingOf(invocation));
export const isCarrier = ({ program }: Invocation): boolean => CARRIER.test(program);

/** In its line. After a pipe, `head` or `grep` only trims what came before, and `cat > file` shows nothing. */
export function purposeOf(invocation: Invocation): Purpose {
  const { program, upstream, redirects } = invocation;
  const purpose = ownPurpose(invocation);
  if (purpose === 'check' || purpose === 'other') return purpose;
  if (redirects.some(({ target }) => isFile(target))) return 'other';
  return upstream && !['xargs', 'select-string', 'get-content'].includes(program) ? 'plumbing' : purpose;
}

const carriesRead = (invocation: Invocation): boolean =>
  isCarrier(invocation) && CARRIED_READ.test([...textsOf(invocation.args), invocation.stdin?.text].join(' '));

/** Undefined for a line that is none of the known kinds. */
export function cargoOf(line: string, steps: { invocation: Invocation; purpose: Purpose }[]): Cargo[] | undefined {
  const found = new Set(steps.map(({ purpose }) => purpose));
  if (found.has('other') && (OPENS_FILE.test(line) || steps.some(({ invocation }) => carriesRead(invocation))))
    found.add('contents');
  const cargo = [...found].filter((purpose) => purpose !== 'plumbing');
  return cargo.some((each) => each !== 'other') ? cargo : undefined;
}
