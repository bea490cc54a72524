// Finds the browser that the tests and the benchmark drive, and installs one when there is none.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const INSTALLED = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'LOCALAPPDATA'].map((name) => `${process.env[name]}\\Google\\Chrome\\Application\\chrome.exe`),
];

function present() {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  return [process.env.CHROME_PATH, ...onPath, ...INSTALLED, chromium.executablePath()].find(
    (file) => file && existsSync(file),
  );
}

function install() {
  const run = (program, ...args) =>
    execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    console.error('No Chrome or Chromium was found. Installing the system’s chromium package.');
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
  } else {
    console.error('No Chrome or Chromium was found. Downloading Playwright’s.');
    run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  }
}

/** @returns {string} */
export function findBrowser() {
  if (!present()) install();
  const found = present();
  if (!found) throw new Error('No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH.');
  return found;
}
