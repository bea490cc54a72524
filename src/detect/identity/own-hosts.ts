// A company's own machines under its public domain. A name such as `vpn` or `db01` shows that they are not for
// visitors.

import { words } from '../../common/lists.js';
import type { Detector, Scan } from '../detector.js';
import { anyWord, lazy, re } from '../pattern.js';
import { before } from '../text/lines.js';
import { isCoined } from '../text/vocabulary.js';
import { isExampleHost, isWellKnownHost } from './common.js';
import { isService } from './tenants.js';

const ENDINGS = words(
  'com net org io dev co cloud app tech site de nl fr uk ch se no fi dk pl cz it es at be eu ' +
    'ca au in cn jp br us ai coop biz info',
);
const INFRASTRUCTURE = lazy(
  re`(?:^|[.-])${anyWord(re`
  vpn staging stage stg preprod prod qa uat int internal intra intranet corp ops infra mgmt admin k8s kube
  cluster bastion jump gw gateway db pg mysql redis mongo kafka rabbit ldap ad dc sso idp vault grafana kibana
  prometheus jenkins ci argocd gitlab git gitea harbor nexus artifactory sonar jira confluence nas backup sftp edi
  erp crm [a-z]{2,8}-?\d\d (?:web|app|node|db|mx|srv|vpn)\d ocp openshift portal home cloud minio lab`)}(?=[.-]|$)`,
  'i',
);
const HOST_BEFORE =
  /(?<![\w.-]|(?<!:[^\s@]+)@)((?:[a-z\d][a-z\d-]{0,40}\.){1,5}?)([a-z\d][a-z\d-]{2,40})(?:\.(?:com?|org|ac))?$/i;
const GOES_ON = /^(?:[\w(-]|\.\w)/;

const FOR_VISITORS = new RegExp(
  String.raw`^(?:www\d?|api|app|docs?|cdn|static|assets|smtp|imap|registry|downloads?|dl|mirrors?|repo|pypi|` +
    String.raw`files|hooks|blog|developers?)\.[^.]+\.[a-z.]{2,6}$`,
);

/** For a host that stands where a machine is named. A service's public ones are nobody's. */
export function isOwnHost(host: string): boolean {
  const [, company = ''] = /\.([a-z\d-]+)\.(?:(?:com?|org|ac)\.)?[a-z]+$/i.exec(host) ?? [];
  return (
    !FOR_VISITORS.test(host) &&
    !isWellKnownHost(host) &&
    !isExampleHost(host) &&
    !isService(host) &&
    company.split('-').some(isCoined)
  );
}

function maskOwnHost({ text, add }: Scan, index: number): undefined {
  const [ending = ''] = /^\.[a-z]{2,5}/.exec(text.slice(index, index + 6)) ?? [];
  const end = index + ending.length;
  if (!ENDINGS.includes(ending.slice(1)) || GOES_ON.test(text.slice(end, end + 2))) return;
  const [name = '', machine = ''] = HOST_BEFORE.exec(before(text, index, 200)) ?? [];
  const host = name + ending;
  if (!name || !INFRASTRUCTURE().test(machine) || !isOwnHost(host)) return;
  add(end - host.length, end, 'host', 'internal-host');
}

export const OWN_HOSTS: Detector[] = [
  {
    name: 'company-host',
    triggers: ENDINGS.map((ending) => `.${ending}`),
    at: maskOwnHost,
    example: 'server: https://«k8s.prod.{word}.io»:6443',
    counterExample: 'see https://docs.{word}.io and git.kernel.org',
  },
];
