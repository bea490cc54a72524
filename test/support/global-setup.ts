import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findBrowser, installedBrowser } from '../../scripts/browser.mjs';
import { installWine } from '../../scripts/wine.js';

/** Keeps the developer's own agents' homes, rule files and git identity out of every test. */
export default function setup() {
  const webkit = process.env.REQUIRE_WEBKIT ? findBrowser('webkit') : installedBrowser('webkit');
  const browsers = {
    TEST_WEBKIT: webkit ?? '',
    TEST_CHROMIUM: findBrowser('chromium'),
    TEST_FIREFOX: findBrowser('firefox'),
  };
  // Here, since apt cannot run twice at once.
  if (process.env.REQUIRE_WINE) installWine();
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'threadreel-test-')));
  for (const name of Object.keys(process.env).filter((each) =>
    /^(?:CODEX_|CLAUDE_|CURSOR_|NO_COLOR$|FORCE_COLOR$)/.test(each),
  ))
    delete process.env[name];
  Object.assign(process.env, {
    ...browsers,
    TEST_SCRATCH: scratch,
    TEST_REAL_HOME: process.env.HOME,
    HOME: scratch,
    XDG_CONFIG_HOME: scratch,
    USERPROFILE: scratch,
    APPDATA: scratch,
  });
  return () => rmSync(scratch, { recursive: true, force: true });
}
