// Names that identify nobody, and words that would be masked all through ordinary text.

import { wordSet } from '../text/lines.js';

const SHARED_ACCOUNTS = wordSet(`
  root admin administrator user username users me you name yourname someone guest public shared default all ubuntu
  debian centos fedora ec2-user azureuser pi vagrant docker node app www www-data git runner runneradmin circleci
  travis jenkins gitlab-runner ci build builder deploy dev developer test vscode codespace coder linuxbrew jovyan
  postgres mysql redis nginx nobody daemon sandbox codex agent foo bar example localhost host hostname server linux
  macbook desktop laptop raspberrypi sshd syslog messagebus systemd dbus polkitd chrony avahi colord rtkit apache
  httpd caddy mongodb rabbitmq grafana prometheus elasticsearch kafka celery airflow tomcat nextjs nodejs appuser
  nonroot bun deno rails django wheel adm sudo postfix everyone octocat dependabot renovate github-actions copilot
  claude web-flow anonymous system shell media_rw sdcard_rw datasets spaces`);

/** Numbered by a system, or what a manual writes for the reader's own name. */
const NOBODYS_ACCOUNT =
  /^(?:user-?\d+|u\d+_a\d+|your[-_]?\w*|用[户戶]名|ユーザー?名|사용자(?:명|이름))$|^systemd-|^[你您]的/i;
/** No list holds every word, but few names end as these do. */
const WORD_ENDING = /^[a-z]{3,}(?:ment|tion|sion|ness|ity|ware|server|puter|machine|aging|esting)$/;

const ORDINARY_WORDS = wordSet(`
  mark will bill grace max may june april rose art ray rob pat sue jack frank chase hunter mason carter cook baker
  miller smith brown white black green gray grey young king long short small little page lane hill wood stone field
  ford bell bird fox wolf lamb bush rich price love hope joy faith sky rain summer winter dawn drew dean don gene guy
  jay ken lee miles nick norm pearl penny ruby rust swift victor wade ward west north south east day best good case
  chip cliff clay cole dale glen grant heath lance matt reed sage sandy skip tab van bob tom sam ben dan tim alice
  ada julia pascal crystal jade home work code data main info mail office media web api site demo temp tmp local
  cloud box core base lab team ops bot system service support master manager owner student staff client worker
  project source src lib bin log logs backup python java apple mac windows arch nova echo delta alpha beta omega
  atlas zero one dark light blue red star moon sun the and for new old your first last full unknown author actions
  github maintainers contributors developers software true false none null that this them and it its has was with
  from image text model seed storage gateway database primary replica`);

const WELL_KNOWN_DOMAINS = wordSet(`
  gmail.com googlemail.com outlook.com hotmail.com live.com yahoo.com icloud.com me.com proton.me protonmail.com
  fastmail.com gmx.de gmx.net web.de qq.com 163.com github.com githubusercontent.com github.io gitlab.com
  bitbucket.org codeberg.org sr.ht google.com googleapis.com gserviceaccount.com microsoft.com azure.com
  visualstudio.com apple.com amazon.com openai.com chatgpt.com anthropic.com npmjs.com npmjs.org nodejs.org
  python.org pypi.org crates.io docs.rs rust-lang.org golang.org go.dev mozilla.org w3.org ietf.org wikipedia.org
  stackoverflow.com apache.org debian.org ubuntu.com kernel.org gnu.org docker.com docker.io kubernetes.io k8s.io
  json-schema.org openssh.com slack.com discord.com stripe.com sentry.io gitee.com huggingface.co hf.co 126.com
  foxmail.com naver.com yandex.ru mail.ru cloudflare.com vercel.com facebook.com oracle.com nvidia.com intel.com
  jetbrains.com`);

export const isSharedAccount = (name: string): boolean =>
  SHARED_ACCOUNTS.has(name.toLowerCase()) || NOBODYS_ACCOUNT.test(name);

/** Neither an account that many share, nor a variable or placeholder. */
export const isName = (name: string): boolean => !isSharedAccount(name) && !/^[$<[{%*]/.test(name);

export const isCommonWord = (name: string): boolean =>
  (name.length < 4 && /^[ -~]*$/.test(name)) ||
  ORDINARY_WORDS.has(name.toLowerCase()) ||
  WORD_ENDING.test(name) ||
  isSharedAccount(name) ||
  /^[\d.]+$/.test(name);

const MADE_UP_DOMAIN = /(?:^|\.)(?:(?:your|my)-?(?:company|domain|site|app)|company|domain|test|foo|contoso)\.com$/i;

/** Reserved for documentation, plainly made up, or the machine itself. */
export const isExampleHost = (host: string): boolean =>
  /(?:^|\.)(?:example(?:\.\w{2,3})?|test|invalid|localhost)$/i.test(host) || MADE_UP_DOMAIN.test(host);

export const isWellKnownCompany = (name: string): boolean =>
  ['com', 'org'].some((ending) => WELL_KNOWN_DOMAINS.has(`${name.toLowerCase()}.${ending}`));

export const isWellKnownHost = (host: string): boolean =>
  WELL_KNOWN_DOMAINS.has(host.toLowerCase().split('.').slice(-2).join('.'));
