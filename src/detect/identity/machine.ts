import { readFileSync } from 'node:fs';
import { homedir, hostname, userInfo } from 'node:os';
import path from 'node:path';

/** Who is exporting. A thread can name them without ever saying that the name is theirs. */
export interface Machine {
  home?: string;
  login?: string;
  host?: string;
  fullName?: string;
  email?: string;
}

/** Any of these can be missing, as in a container whose user has no name. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function thisMachine(): Machine {
  const home = homedir();
  const gitConfigs = [
    path.join(home, '.gitconfig'),
    path.join(process.env.XDG_CONFIG_HOME || path.join(home, '.config'), 'git', 'config'),
  ];
  const section = gitConfigs
    .map((file) => /^\[user\][^[]*/im.exec(attempt(() => readFileSync(file, 'utf8')) ?? '')?.[0] ?? '')
    .join('\n');
  const setting = (name: string): string | undefined =>
    new RegExp(`^\\s*${name}\\s*=\\s*"?([^"\\r\\n]+)`, 'im').exec(section)?.[1]?.trim();
  return {
    home,
    login: attempt(() => userInfo().username),
    host: hostname(),
    fullName: setting('name'),
    email: setting('email'),
  };
}
