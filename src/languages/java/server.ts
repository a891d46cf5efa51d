// Eclipse's JDT language server. Importing a Maven or Gradle build would run it, so by default it gets a generated
// Eclipse project that links to the source folders.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { groupBy } from '../../model/collections.ts';
import type { Sources } from '../../model/compiling.ts';
import type { LanguageServer, Launch, LaunchContext } from '../../model/language-server.ts';
import { baseName, directoryOf, isWithin } from '../../model/paths.ts';

const PACKAGE = /^\s*package\s+([\p{L}\p{M}\p{N}_$.]+)\s*;/mu;

/** The first two shorten its start. */
const JVM_OPTIONS = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Djava.import.generatesMetadataFilesAtProjectRoot=false',
];

export const jdtls: LanguageServer = {
  name: 'jdtls',
  languageIds: { '.java': 'java' },
  command: ['jdtls'],
  install: 'install Eclipse JDT LS (`jdtls` in conda-forge and Homebrew) and Java 21 or later, and put them on PATH',
  launch,
  layout: sourceRoots,
  needsFilesOnDisk: true,
  // Left alone it reports up to two seconds later, and a report on the text before may come first.
  checkCommand: (uri) => ({ command: 'java.project.refreshDiagnostics', arguments: [uri, 'thisFile', false] }),
  readiness: (method, { type }) => (method === 'language/status' && type === 'ServiceReady') || undefined,
};

function launch({ sources, paths, scratch, isTrusted }: LaunchContext): Launch {
  // Its workspace takes a lock and keeps state, so each process has its own and starts from nothing.
  const own = processFolder(scratch);
  const settings = {
    java: {
      autobuild: { enabled: false },
      import: { maven: { enabled: isTrusted }, gradle: { enabled: isTrusted } },
    },
  };
  return {
    args: ['-data', join(own, 'data'), ...JVM_OPTIONS.map((option) => `--jvm-arg=${option}`)],
    folder: isTrusted ? sources.root : writeProject(join(own, 'project'), sources, sourceRoots(sources, paths)),
    settings,
    initializationOptions: { settings, extendedClientCapabilities: { classFileContentsSupport: true } },
    limits: isTrusted
      ? []
      : ['The build is not imported, so types from dependencies and generated code are unresolved.'],
  };
}

/** An empty folder for this process. Those of processes that have ended are removed. */
function processFolder(scratch: string): string {
  for (const name of readdirSync(scratch))
    if (Number(name) === process.pid || !isAlive(Number(name)))
      rmSync(join(scratch, name), { recursive: true, force: true, maxRetries: 3 });
  return join(scratch, String(process.pid));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The folders that hold package folders. One file of each folder tells. */
function sourceRoots(sources: Sources, paths: readonly string[]): string[] {
  const classes = paths.filter((path) => baseName(path) !== 'module-info.java');
  const roots = [...groupBy(classes, directoryOf)].map(([directory, [first = '']]) => {
    const usual = /^(.*\/)?src\/\w+\/java(?=\/|$)/.exec(directory)?.[0];
    if (usual !== undefined) return usual;
    const folders = `/${PACKAGE.exec(sources.lines(first).text)?.[1]?.replaceAll('.', '/') ?? ''}`;
    return `/${directory}`.endsWith(folders) ? `/${directory}`.slice(1, -folders.length) : directory;
  });
  return [...new Set(roots)];
}

function writeProject(folder: string, sources: Sources, roots: readonly string[]): string {
  const links = roots.map(
    (root, number) =>
      `<link><name>s${number}</name><type>2</type><locationURI>${escaped(pathToFileURL(sources.onDisk(root)).href)}</locationURI></link>`,
  );
  const entries = roots.map((root, number) => {
    const inner = roots.filter((other) => other !== root && isWithin(other, root));
    // All modules share one class path, so none of them may declare itself a module.
    const excluded = [
      'module-info.java',
      ...inner.map((other) => `${other.slice(root === '' ? 0 : root.length + 1)}/`),
    ];
    return `<classpathentry kind="src" path="s${number}" excluding="${escaped(excluded.join('|'))}"/>`;
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, '.project'),
    `<projectDescription><name>sources</name><natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
<linkedResources>${links.join('\n')}</linkedResources></projectDescription>`,
  );
  writeFileSync(
    join(folder, '.classpath'),
    `<classpath>${entries.join('\n')}
<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/><classpathentry kind="output" path="bin"/></classpath>`,
  );
  return folder;
}

function escaped(text: string): string {
  return text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
